"""The board at one height, as one size of base finds it: where it can stand, and what walking costs."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.arrays import Flags, Outlines, Points, Proximity
from rules.core.geometry.board import Tag
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.path import Leg
from rules.core.geometry.plane import between
from rules.core.geometry.prism import Prism
from rules.core.geometry.space import TOLERANCE, Position
from rules.core.geometry.terrain_grid import TerrainGrid
from rules.core.geometry.terrain_index import SEAM, TerrainIndex, well_inside
from rules.core.geometry.walking_costs import FLOOR, WALL, Edges, WalkingCosts
from rules.core.model.lazy import lazy

_SLIMMEST = 0.05
_AVOIDED_COST = 4.0
"""An avoiding route goes this much further to keep out of one unit of what it avoids."""


class MoverType(NamedTuple):
    """Everything about a figure that decides where it can go on an empty board."""

    radius: float
    height: float
    mobility: Mobility
    avoiding: bool = False
    """It treats what its mobility `avoids` as very slow ground, so as to go round."""

    def without_jumps(self) -> "MoverType":
        """Jumps only add links between levels, so all else that is worked out for it can be shared."""
        return self._replace(mobility=replace(self.mobility, jump=0))


class Zone(NamedTuple):
    """Ground that costs `extra` for each unit crossed, on top of the unit itself."""

    area: BaseGeometry
    rims: Outlines
    extra: float


class Level:
    """A base may overhang: its centre decides which floor holds it and what ground slows it.

    Each question about one point has a twin, ending in `_each`, that answers it for an array of them.
    """

    def __init__(self, terrain: TerrainIndex, mover_type: MoverType, z: float) -> None:
        self.z = z
        self.mover_type = mover_type
        self.radius = max(mover_type.radius, _SLIMMEST)
        self.unit = terrain.board.inch if mover_type.mobility.whole_inches else 0
        """Slow ground and climbs are paid for in whole lengths of this, if it is not 0."""
        self.terrain = terrain
        self.tops = terrain.tops.get(z, [])
        self._margin = mover_type.radius - TOLERANCE
        self._width, self._depth = terrain.board.width, terrain.board.depth
        self._top_grid = TerrainGrid(self.tops, SEAM)
        water = terrain.water(z) if mover_type.mobility.water is None else None
        self._deep = None if water is None or water.is_empty else water
        self._is_whole = not z and self._deep is None

    def holds(self, x: float, y: float) -> bool:
        """Whether there is ground or a floor here."""
        if self._deep is not None and shapely.intersects_xy(self._deep, x, y):
            return False
        return not self.z or self._top_grid.first_near(x, y) is not None

    def is_clear(self, x: float, y: float) -> bool:
        """Whether a base here is out of all solid terrain."""
        return self._solid_grid.first_near(x, y) is None

    def admits(self, x: float, y: float) -> bool:
        """Whether a base may stop here."""
        margin = self._margin
        on_board = x >= margin and y >= margin and self._width - x >= margin and self._depth - y >= margin
        return on_board and (self._is_whole or self.holds(x, y)) and self.is_clear(x, y)

    def on_ramp_each(self, near: Proximity) -> Flags:
        return near.within(SEAM, self.terrain.chosen([top for top in self.tops if top.ramp]))

    def holds_each(self, near: Proximity) -> Flags:
        held = near.within(SEAM, self._is_top) if self.z else np.ones(near.points.size, dtype=np.bool_)
        if self._deep is not None:
            held &= ~shapely.intersects_xy(self._deep, near.points.real, near.points.imag)
        return held

    def is_clear_each(self, near: Proximity) -> Flags:
        return ~near.within(self.radius - TOLERANCE, self._is_solid)

    def admits_each(self, near: Proximity) -> Flags:
        x, y = near.points.real, near.points.imag
        on_board = np.minimum(np.minimum(x, y), np.minimum(self._width - x, self._depth - y)) >= self._margin
        return on_board & self.holds_each(near) & self.is_clear_each(near)

    def proximity(self, points: Points, others: Sequence["Level"] = ()) -> Proximity:
        """What this level and the others need, to answer for each of the points."""
        wanted = np.logical_or.reduce([level._is_top | level._is_solid for level in (self, *others)])
        return Proximity(points, self.terrain.outlines, wanted, self.radius)

    def position(self, x: float, y: float) -> Position:
        x, y = round(x, 2), round(y, 2)
        top = self._top_grid.first_near(x, y) if self.z else None
        return Position(x=x, y=y, z=self.z, surface=top.terrain.id if top else None)

    @lazy
    def hindrances(self) -> Sequence[Prism]:
        """At least the pieces that could stop or slow a walk."""
        mobility = self.mover_type.mobility
        heeds_ground = self.mover_type.avoiding or mobility.difficult != 1 or mobility.water != 1
        return self.terrain.prisms if heeds_ground else self._solids

    @lazy
    def walls(self) -> Outlines:
        return self.terrain.outlines.only(self._is_solid & (not self.mover_type.mobility.phases))

    @lazy
    def floor(self) -> Outlines | None:
        """The rims of what can be stood on, holes running anticlockwise; None for ground that has no gap in it."""
        if self._deep is not None:
            return Outlines.rims_of(self.terrain.standable(self.z).difference(self._deep))
        return self.terrain.floor(self.z) if self.z else None

    @lazy
    def zones(self) -> list[Zone]:
        mobility, union = self.mover_type.mobility, self.terrain.union
        here = [prism for prism in self.terrain.prisms if prism.reaches(self.z)]
        rough = [prism for prism in here if Tag.DIFFICULT in prism.tags and Tag.WATER not in prism.tags]
        areas = []
        if rough and mobility.difficult > 1:
            ramps = [prism for prism in self.tops if prism.ramp]
            areas.append((union(rough) - union(ramps) if ramps else union(rough), mobility.difficult - 1))
        if mobility.water and mobility.water > 1 and any(Tag.WATER in prism.tags for prism in here):
            areas.append((self.terrain.water(self.z), mobility.water - 1))
        if len(areas) > 1:  # Where they overlap, only the dearer is paid.
            (cheaper, less), (dearer, more) = sorted(areas, key=lambda area: area[1])
            areas = [(cheaper.difference(dearer), less), (dearer, more)]
        avoided = [prism for prism in here if self.mover_type.avoiding and prism.tags.intersection(mobility.avoids)]
        if avoided:
            areas.append((union(avoided, self.radius), _AVOIDED_COST))
        return [Zone(area, Outlines.rims_of(area), extra) for area, extra in areas if area.area]

    @lazy
    def wall_edges(self) -> Edges:
        return Edges.of(self.walls, WALL, self.radius - TOLERANCE)

    @lazy
    def costs(self) -> WalkingCosts:
        parts = [self.wall_edges, *(Edges.of(zone.rims, index) for index, zone in enumerate(self.zones))]
        parts += [Edges.of(self.floor, FLOOR)] if self.floor else []
        extras = np.array([*(zone.extra for zone in self.zones), 0], dtype=np.float64)
        return WalkingCosts(Edges.joined(parts), extras, self.floor is not None, self.unit)

    def rate(self, x: float, y: float) -> float:
        """What each unit walked here costs."""
        if self._slow_grid.first_near(x, y) is None:
            return 1
        return 1 + sum(zone.extra for zone in self.zones if well_inside(zone.area, (x, y)))

    def climbing(self, height: float) -> float:
        """What a climb of this height costs."""
        rate = self.mover_type.mobility.climb or 1
        return rate * (self.unit * math.ceil((height - TOLERANCE) / self.unit) if self.unit and rate > 1 else height)

    def walk(self, start: Position, end: Position, *, slowed: bool = True) -> Iterator[Leg]:
        """A straight walk, as one leg for each kind of ground. A caller may know that it is not `slowed` at all."""
        origin, length = complex(*start.point), math.dist(start.point, end.point)
        if not length:
            return
        slow = self._slow_costs if slowed and self.zones else None
        stretches = (
            slow.edges.intersect(np.array([origin]), np.array([complex(*end.point)])).stretches if slow else None
        )
        if slow is None or stretches is None:
            yield Leg(kind="walk", start=start, end=end, cost=round(length, 3))
            return
        borders = {*stretches.entering.tolist(), *stretches.leaving.tolist()}
        inner = sorted(distance for distance in borders if TOLERANCE < distance < length - TOLERANCE)
        points = [between(start.point, end.point, distance / length) for distance in inner]
        ends = np.array([complex(*point) for point in (*points, end.point)])
        totals, spent = slow.of(np.full(ends.size, origin), ends), 0.0
        for stop, total in zip([*(self.position(*point) for point in points), end], totals.tolist(), strict=True):
            if stop.point != start.point:
                yield Leg(kind="walk", start=start, end=stop, cost=round(total - spent, 3))
                start, spent = stop, total

    @lazy
    def _slow_costs(self) -> WalkingCosts:
        """The costs of walking, as if nothing barred the way."""
        edges, extras, _, unit = self.costs
        return WalkingCosts(edges.only((edges.roles > FLOOR).nonzero()[0]), extras, has_floor=False, unit=unit)

    @lazy
    def _solids(self) -> list[Prism]:
        return [prism for prism in self.terrain.prisms if prism.bars(self.z, self.mover_type.height)]

    @lazy
    def _solid_grid(self) -> TerrainGrid:
        return TerrainGrid(self._solids, self.radius - TOLERANCE)

    @lazy
    def _slow_grid(self) -> TerrainGrid:
        """The terrain that could slow the mover. Every zone lies within it."""
        tags = {Tag.DIFFICULT, Tag.WATER, *self.mover_type.mobility.avoids}
        slow = [prism for prism in self.terrain.prisms if not tags.isdisjoint(prism.tags) and prism.reaches(self.z)]
        return TerrainGrid(slow, math.inf if self.mover_type.avoiding else 0)

    @lazy
    def _is_top(self) -> Flags:
        return self.terrain.chosen(self.tops)

    @lazy
    def _is_solid(self) -> Flags:
        return self.terrain.chosen(self._solids)


@lru_cache(maxsize=48)
def levels(terrain: TerrainIndex, mover_type: MoverType) -> dict[float, Level]:
    """Every level of the board by its height, lowest first."""
    if mover_type.mobility.jump:
        return levels(terrain, mover_type.without_jumps())
    return {z: Level(terrain, mover_type, z) for z in terrain.heights}
