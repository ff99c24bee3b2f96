"""Planks laid from one building's upper floor to another's."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Board, Look, Tag
from rules.core.geometry.layout import Part
from rules.core.geometry.shapes import rounded
from rules.core.model.text_keys import text_key
from rules.frostgrave.setup.buildings import boards
from rules.frostgrave.setup.plots import ALLEY

_HALF_WIDTH = 0.55
_LONGEST = 9
_LANDING = 0.3
"""How far each end lies over its floor."""


def walkways(board: Board, buildings: Sequence[Sequence[Part]], clear: BaseGeometry) -> Iterator[Part]:
    """The planks between buildings, shortest first, and one to a building at most.

    None crosses another, a higher wall, or what is to be clear.
    """
    solids = [(part, Polygon(part.outline)) for building in buildings for part in building if Tag.SOLID in part.tags]
    platforms = [
        (number, round(part.base + part.height), Polygon(part.outline).buffer(-_LANDING, join_style="mitre"))
        for number, building in enumerate(buildings)
        for part in building
        if Tag.WALKABLE in part.tags and part.look is not Look.WALL
    ]
    # A large creature cannot pass under one, so there must be a way round.
    inland = [all(board.contains(corner, ALLEY) for corner in building[0].outline) for building in buildings]
    spans = [
        (plank, top, {one, other})
        for (one, top, start), (other, other_top, end) in combinations(platforms, 2)
        if one != other and (inland[one] or inland[other]) and top == other_top and start.distance(end) < _LONGEST
        for plank in _planks(start, end)
    ]
    joined: set[int] = set()
    for plank, top, ends in sorted(spans, key=lambda span: span[0].area):
        in_the_way = [clear, *(shape for part, shape in solids if part.height > top)]
        if joined.isdisjoint(ends) and not shapely.intersects(plank, in_the_way).any():
            joined |= ends
            clear = clear.union(plank)
            yield boards(
                text_key("frostgrave.walkway"), Look.BRIDGE, rounded(shapely.get_coordinates(plank).tolist()), top
            )


def _planks(start: Polygon, end: Polygon) -> Iterator[Polygon]:
    """A plank from the middle of each side of one floor to the middle of each side of the other."""
    for ends in product(_middles(start), _middles(end)):
        if (line := shapely.LineString(ends)).length < _LONGEST:
            yield line.buffer(_HALF_WIDTH, cap_style="flat")


def _middles(floor: Polygon) -> list[list[float]]:
    corners = shapely.get_coordinates(floor)
    return list(((corners[:-1] + corners[1:]) / 2).tolist())
