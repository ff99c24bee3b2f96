"""How far it is through the air, over whatever stands between."""

import math
from itertools import pairwise

import numpy as np

from rules.core.geometry.board import Board
from rules.core.geometry.plane import spans
from rules.core.geometry.space import TOLERANCE, Point, Position
from rules.core.geometry.terrain_index import terrain_index


def arc_length(board: Board, start: Position, end: Position) -> float:
    """The length of a string pulled taut from one place to the other, above the line between them.

    It is infinite if the string would have to pass through a floor that is over either end.
    """
    across = math.dist(start.point, end.point)
    solids = [prism for prism in terrain_index(board).prisms if prism.solid and not prism.ramp]
    blocks = [
        (enter * across, leave * across, prism.base, prism.top)
        for prism in solids
        for enter, leave in spans(prism.outline, start.point, end.point)
    ]
    string: list[Point] = [(0, start.z), (across, end.z)]
    # Clearing one piece can lift the string into a floor that it had passed under.
    while met := [block for block in blocks if _meets(string, *block)]:
        if any((not enter and base > start.z) or (leave >= across and base > end.z) for enter, leave, base, _ in met):
            return math.inf
        blocks = [block for block in blocks if block not in met]
        corners = [(along, top) for enter, leave, _, top in met for along in (enter, leave)]
        string = _taut([string[0], *sorted([*string[1:-1], *corners]), string[-1]])
    return math.fsum(math.dist(one, other) for one, other in pairwise(string))


def _meets(string: list[Point], enter: float, leave: float, base: float, top: float) -> bool:
    along, heights = zip(*string, strict=True)
    over = [*np.interp((enter, leave), along, heights), *(z for at, z in string if enter <= at <= leave)]
    return bool(min(over) < top - TOLERANCE and max(over) >= base)


def _taut(points: list[Point]) -> list[Point]:
    """The upper hull of points that are in order along the way."""
    hull: list[Point] = []
    for x, z in points:
        while len(hull) > 1:
            (ax, az), (bx, bz) = hull[-2:]
            if (bx - ax) * (z - az) < (bz - az) * (x - ax):
                break
            hull.pop()
        hull.append((x, z))
    return hull
