"""The board at one height, as one size of base finds it: where it can stand, and what walking costs."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Tag
from rules.core.geometry.cells import Cells
from rules.core.geometry.fans import Edges, Fan
from rules.core.geometry.going import Area, Going
from rules.core.geometry.legs import Leg, Mobility
from rules.core.geometry.plane import Outline, between
from rules.core.geometry.space import TOLERANCE, Position
from rules.core.geometry.survey import SEAM, Survey, union, well_inside
from rules.core.model.lazy import lazy

_SLIMMEST = 0.05
_AVOIDED_COST = 4.0
"""A wary route goes this much further to keep out of one unit of what it avoids."""


class Traveller(NamedTuple):
    """Everything about a figure that decides where it can go on an empty board."""

    radius: float
    height: float
    mobility: Mobility
    wary: bool = False

    def without_jumps(self) -> "Traveller":
        """Jumps only add links between levels, so all else that is worked out for it can be shared."""
        return self._replace(mobility=replace(self.mobility, jump=0))


class Zone(NamedTuple):
    """Ground that costs `extra` for each unit crossed, on top of the unit itself."""

    area: BaseGeometry
    outlines: list[Outline]
    extra: float


class Level:
    """A base may overhang: its centre decides which floor holds it and what ground slows it."""

    def __init__(self, survey: Survey, traveller: Traveller, z: float) -> None:
        self.z = z
        self.traveller = traveller
        self.radius = max(traveller.radius, _SLIMMEST)
        self.unit = survey.board.inch if traveller.mobility.whole_inches else 0
        """Slow ground and climbs are paid for in whole lengths of this, if it is not 0."""
        self._survey = survey
        self._margin = traveller.radius - TOLERANCE
        self._width, self._depth = survey.board.width, survey.board.depth
        self._here = [prism for prism in survey.prisms if prism.reaches(z)]
        self.tops = [prism for prism in self._here if prism.walkable and prism.top == z]
        self.solids = [prism for prism in survey.prisms if prism.bars(z, traveller.height)]
        self._water = [prism for prism in self._here if Tag.WATER in prism.tags]
        self._bridges = [prism for prism in self.tops if Tag.WATER not in prism.tags]
        self._deep = self._water if traveller.mobility.water is None else []
        self._solid_cells = Cells(self.solids, self.radius - TOLERANCE, self._width, self._depth)
        self._top_cells = Cells(self.tops, SEAM, self._width, self._depth)

    def holds(self, x: float, y: float) -> bool:
        """Whether there is footing here."""
        wet = self._deep and any(prism.near(x, y, 0) for prism in self._deep)
        if wet and not any(prism.near(x, y, SEAM) for prism in self._bridges):
            return False
        return not self.z or self._top_cells.any_near(x, y)

    def is_clear(self, x: float, y: float) -> bool:
        """Whether a base here is out of all solid terrain."""
        return not self._solid_cells.any_near(x, y)

    def admits(self, x: float, y: float) -> bool:
        """Whether a base may stop here."""
        on_board = min(x, y, self._width - x, self._depth - y) >= self._margin
        return on_board and self.holds(x, y) and self.is_clear(x, y)

    def position(self, x: float, y: float) -> Position:
        x, y = round(x, 2), round(y, 2)
        surface = next((top.terrain.id for top in self.tops if top.near(x, y, SEAM)), None) if self.z else None
        return Position(x=x, y=y, z=self.z, surface=surface)

    @lazy
    def walls(self) -> Edges:
        solids = [] if self.traveller.mobility.phases else self.solids
        return Edges.of((prism.outline for prism in solids), self.radius - TOLERANCE)

    @lazy
    def floor(self) -> list[Outline]:
        """The rims of the footing, holes running anticlockwise; none for ground that has no gap in it."""
        if not self.z and not self._deep:
            return []
        board = shapely.box(-1, -1, self._width + 1, self._depth + 1)
        footing = union(self.tops, SEAM).intersection(board) if self.z else board
        return _rims(footing.difference(self._survey.water(self.z)) if self._deep else footing)

    @lazy
    def zones(self) -> list[Zone]:
        mobility = self.traveller.mobility
        rough = [prism for prism in self._here if Tag.DIFFICULT in prism.tags and Tag.WATER not in prism.tags]
        areas = []
        if rough and mobility.difficult > 1:
            ramps = union(prism for prism in self.tops if prism.ramp)
            areas.append((union(rough) if ramps.is_empty else union(rough) - ramps, mobility.difficult - 1))
        if self._water and mobility.water and mobility.water > 1:
            areas.append((self._survey.water(self.z), mobility.water - 1))
        if len(areas) > 1:  # Where they overlap, only the dearer is paid.
            (cheaper, less), (dearer, more) = sorted(areas, key=lambda area: area[1])
            areas = [(cheaper.difference(dearer), less), (dearer, more)]
        avoided = [prism for prism in self._here if prism.tags.intersection(mobility.avoids)]
        if avoided and self.traveller.wary:
            areas.append((union(avoided, self.radius), _AVOIDED_COST))
        return [Zone(area, rims, extra) for area, extra in areas if (rims := _rims(area))]

    @lazy
    def going(self) -> Going:
        slow = [(Area.of(zone.outlines), zone.extra) for zone in self.zones]
        return Going(self.walls, slow, Area.of(self.floor) if self.floor else None, self.unit)

    def rate(self, x: float, y: float) -> float:
        """What each unit walked here costs."""
        return 1 + sum(zone.extra for zone in self.zones if well_inside(zone.area, (x, y)))

    def on_ramp(self, x: float, y: float) -> bool:
        return any(prism.ramp and prism.near(x, y, SEAM) for prism in self.tops)

    def climbing(self, height: float) -> float:
        """What a climb of this height costs."""
        rate = self.traveller.mobility.climb or 1
        return rate * (self.unit * math.ceil((height - TOLERANCE) / self.unit) if self.unit and rate > 1 else height)

    def walk(self, start: Position, end: Position) -> Iterator[Leg]:
        """A straight walk, as one leg for each kind of ground."""
        origin, length = complex(*start.point), math.dist(start.point, end.point)
        if not length:
            return
        if not self.zones:
            yield Leg(kind="walk", start=start, end=end, cost=round(length, 3))
            return
        fan = Fan(origin, np.array([complex(*end.point)]))
        rims = [area.edges for area, _ in self.going.slow]
        borders = {distance for edges in rims for distance in edges.crossings(fan, fan.view(edges.starts))[1].tolist()}
        inner = sorted(distance for distance in borders if TOLERANCE < distance < length - TOLERANCE)
        points = [between(start.point, end.point, distance / length) for distance in inner]
        totals = self.going.effort(Fan(origin, np.array([complex(*point) for point in (*points, end.point)])))
        spent = 0.0
        for stop, total in zip([*(self.position(*point) for point in points), end], totals.tolist(), strict=True):
            if stop.point != start.point:
                yield Leg(kind="walk", start=start, end=stop, cost=round(total - spent, 3))
                start, spent = stop, total


@lru_cache(maxsize=48)
def levels(survey: Survey, traveller: Traveller) -> dict[float, Level]:
    """Every level of the board by its height, lowest first."""
    if traveller.mobility.jump:
        return levels(survey, traveller.without_jumps())
    return {z: Level(survey, traveller, z) for z in survey.heights}


def _rims(area: BaseGeometry) -> list[Outline]:
    parts = shapely.get_parts(shapely.orient_polygons(area.simplify(0)))
    polygons = [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]
    rings = [ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors)]
    return [tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()) for ring in rings]
