"""Where the two ends of a conjured wall, fog or bridge lie."""

import math

from rules.core.geometry.board import Board
from rules.core.geometry.plane import between, spans
from rules.core.geometry.space import TOLERANCE, Point, Position, at, bearing, offset
from rules.core.geometry.terrain_index import terrain_index
from rules.core.state.pieces import Piece

_OVERLAP = 0.2
"""How far a bridge lies on the floor that it starts from."""
_STEEPEST = 0.94
"""The most that a ramp rises, as a share of its length, which leaves room for three treads."""


def barrier_ends(caster: Piece, spot: Position, toward: Position | None, length: float) -> tuple[Point, Point]:
    """The two ends of a wall or fog.

    It runs through `spot` as far `toward` the other place as it can. With no other, it faces the caster.
    """
    if toward is None:
        way, ahead = bearing(caster.body.position.point, spot.point) + 90, length / 2
    else:
        way, ahead = bearing(spot.point, toward.point), min(length, math.dist(spot.point, toward.point))
    return offset(spot.point, way, ahead - length), offset(spot.point, way, ahead)


def bridge_ends(
    board: Board, caster: Piece, spot: Position, toward: Position | None, length: float
) -> tuple[Position, Position]:
    """The two ends of a bridge.

    It starts at the higher of two places, the second being by default the caster's, and slopes toward the other.
    """
    high, low = sorted((spot, toward or caster.body.position), key=lambda end: -end.z)
    way, rise = bearing(high.point, low.point), min(high.z - low.z, _STEEPEST * length)
    start = offset(_brink(board, high, low), way, -_OVERLAP)
    return at(*start, high.z), at(*offset(start, way, math.sqrt(length**2 - rise**2)), high.z - rise)


def _brink(board: Board, high: Position, low: Position) -> Point:
    """Where the way from one place to the other leaves the first one's floor."""
    tops = [prism for prism in terrain_index(board).prisms if prism.walkable and high.z and prism.top == high.z]
    left = 0.0
    for enter, leave in sorted(span for top in tops for span in spans(top.outline, high.point, low.point)):
        left = max(left, leave) if enter <= left + TOLERANCE else left
    return between(high.point, low.point, left) if left < 1 else high.point
