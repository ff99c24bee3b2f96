"""Putting a piece down by hand: anywhere that it fits, however far away."""

import math
import re
from itertools import chain
from typing import Any

import shapely

from rules.core.context.world import World
from rules.core.geometry.areas import area_at
from rules.core.geometry.board import BASE
from rules.core.geometry.mover import Mover
from rules.core.geometry.place_refusals import NoRoomAtPlace
from rules.core.geometry.places import spot
from rules.core.geometry.space import Body, Point, Position
from rules.core.offers.naming import PieceLandmarks
from rules.core.state.pieces import MAX_LABEL, Piece

MARKER = "marker"
"""The kind of piece that no game's rules know: an objective, a clue, a note on the map."""


def named_place(view: World[Any], text: str, piece: Piece | None = None) -> Position:
    """The position that typed text names. `piece` is what `NE 4` and `toward X` start from."""
    origin = piece.body if piece and piece.position else None
    return spot(text, view.board, origin, PieceLandmarks(view, piece), standing=False)


def room_for(world: World[Any], piece: Piece, wanted: Position, beside: Point | None = None) -> Position:
    """The nearest spot that is clear of walls and other bases. A hidden piece never gives itself away by a nudge.

    While there is room, it is not walled off from `beside`, which by default is the wanted spot.
    """
    others = [
        other.body
        for other in world.on_board()
        if other.id != piece.id and other.seen_by in (None, piece.seen_by) and MARKER not in (other.kind, piece.kind)
    ]
    stander = Mover(world.board, Body(wanted, piece.radius, piece.height), math.inf, occupied=others)
    found = wanted if stander.can_stand(wanted) else stander.free_space.nearest(wanted.point, wanted.z)
    if found is None:
        raise NoRoomAtPlace(world.board.square_name(wanted.point))
    usual_radius = BASE[world.board.unit] / 2
    if (beside or found is not wanted) and (area := area_at(world.board, usual_radius, beside or wanted.point)):
        nearest = shapely.shortest_line(area, shapely.Point(found.point)).coords[0]
        spots = chain([found], stander.free_space.outward((nearest[0], nearest[1]), [0]))
        return next((each for each in spots if shapely.contains_xy(area, *each.point)), found)
    return found


def among_the_others(world: World[Any], piece: Piece, spot: Position) -> Position:
    """Where an arrival that the rules place should stand.

    It is the same spot, unless a map's walls shut that off from every other piece.
    """
    others = [
        other.body.position.point
        for other in world.on_board()
        if other is not piece and other.seen_by is None and other.kind != MARKER
    ]
    area = area_at(world.board, BASE[world.board.unit] / 2, spot.point)
    if area is None or not others or any(shapely.contains_xy(area, *point) for point in others):
        return spot
    return room_for(world, piece, spot, min(others, key=lambda point: math.dist(point, spot.point)))


def initials(name: str) -> str:
    """A board label: `Orc Chief` is OC, and `Goblin 2` is G2."""
    parts = [part if part.isdecimal() else part[0] for part in re.findall(r"\d+|[^\W\d_]+", name)]
    return "".join(parts).upper()[:MAX_LABEL] or "?"
