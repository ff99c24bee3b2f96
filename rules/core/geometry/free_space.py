"""Where one base may stop, among terrain and other figures."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from rules.core.geometry.levels import MoverType, levels
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.plane import between, nearest_on_rim
from rules.core.geometry.search_space import Cylinder, Goal, in_the_way
from rules.core.geometry.space import TOLERANCE, Point, Position, bearing, offset
from rules.core.geometry.terrain_index import TerrainIndex

_BACK_STEP = 0.05
_RING_POINTS = 24
_CELL = 4.0
"""Figures are sorted into strips of the board this wide, and those into squares, as each is first asked about."""

_Disc: TypeAlias = tuple[float, float, float]


class FreeSpace:
    """The spots on every level at which one base may stop."""

    def __init__(self, terrain: TerrainIndex, mover_type: MoverType, figures: Sequence[Cylinder]) -> None:
        self._terrain = terrain
        self.levels = levels(self._terrain, mover_type)
        self._board, self._mover_type, self._figures = terrain.board, mover_type, figures
        self._strips: dict[tuple[float, float], list[_Disc]] = {}
        self._squares: dict[tuple[float, float, float], list[_Disc]] = {}
        self._rings: dict[tuple[Point, float, Point, float], tuple[Goal, ...]] = {}

    def allows(self, x: float, y: float, z: float) -> bool:
        level = self.levels.get(z)
        return level is not None and self.is_vacant(x, y, z) and level.admits(x, y)

    def goals(self, points: Iterable[Point], heights: Iterable[float] | None = None) -> list[Goal]:
        """The legal spots at these points, on the given levels or on all."""
        spots = dict.fromkeys([(round(x, 2), round(y, 2)) for x, y in points])
        goals = []
        for z in self._heights_at(spots) if heights is None else heights:
            if level := self.levels.get(z):
                goals += [Goal(x, y, z) for x, y in spots if self.is_vacant(x, y, z) and level.admits(x, y)]
        return goals

    def on_ring(self, centre: Point, radius: float, facing: Point, z: float) -> tuple[Goal, ...]:
        """The legal spots of a `ring` on one level."""
        if (key := (centre, radius, facing, z)) not in self._rings:
            self._rings[key] = tuple(self.goals(ring(centre, radius, facing), [z]))
        return self._rings[key]

    def position(self, goal: Goal) -> Position:
        return self.levels[goal.z].position(goal.x, goal.y)

    def nearest(self, point: Point, z: float = 0, facing: Point | None = None) -> Position | None:
        """The legal spot nearest to `point`, seen from above. Ties go to the height `z`, then the side of `facing`.

        If only a figure is in the way, another level counts as being at least as far off as it is high or low.
        """
        centre = self._board.clamp(point, self._mover_type.radius)
        jostled = z in self.levels and self.levels[z].admits(*centre)
        covered = self._depth_in_figures(centre, z) if jostled else 0
        for distance, ring in self.rings(centre, facing or centre):
            heights = [height for height in self.levels if abs(height - z) <= distance] if jostled else None
            if heights == [z] and distance < covered:
                continue
            if goals := self.goals(ring, heights):
                snug = self.goals(self._snug(centre, distance), heights) if distance else []
                return self.position(
                    min(snug + goals, key=lambda goal: (round(math.dist(goal[:2], centre), 1), abs(goal.z - z)))
                )
        return None

    def outward(self, point: Point, heights: Sequence[float], facing: Point | None = None) -> Iterator[Position]:
        """The legal spots at these heights, from the point outward."""
        for _, points in self.rings(point, facing or point):
            yield from map(self.position, self.goals(points, heights))

    def rings(self, centre: Point, facing: Point, first: float = 0) -> Iterator[tuple[float, Iterator[Point]]]:
        """Ever wider rings of points, out to the far corner of the board."""
        board, distance = self._board, first
        while distance <= math.hypot(board.width, board.depth):
            count = max(_RING_POINTS, int(distance / board.inch * 6))
            yield distance, _round_circle(centre, distance, facing, count)
            distance += max(board.inch / 4, (distance - first) / 5)

    def shorten(self, path: Path, allowance: float) -> Path:
        """As much of the path as the allowance pays for, drawn back to the last spot where the base may stop."""
        spent = math.fsum(leg.cost for leg in path.legs)
        for index in reversed(range(len(path.legs))):
            leg = path.legs[index]
            if spent <= allowance + TOLERANCE / 2 and self.allows(leg.end.x, leg.end.y, leg.end.z):
                return path.cut(index + 1)
            spent -= leg.cost
            if leg.divisible and leg.length:
                share = leg.share_for(allowance - spent)
                while share > 0:
                    if end := self._landing(leg, share):
                        return path.cut(index, leg.ending(end, share))
                    share -= _BACK_STEP / leg.length
        return Path.stay(path.start)

    def _landing(self, leg: Leg, share: float) -> Position | None:
        """Where the base stands if it stops this far along the leg, if it may."""
        (x, y), low, high = between(leg.start.point, leg.end.point, share), leg.start.z, leg.end.z
        x, y, z = round(x, 2), round(y, 2), round(low + (high - low) * share, 2)
        for height in [below for below in reversed(self.levels) if below <= z] if leg.kind == "fly" else (z,):
            if self.allows(x, y, height):
                return self.levels[height].position(x, y)
        return None

    def _depth_in_figures(self, point: Point, z: float) -> float:
        """Nowhere as near to the point as this is vacant, since one figure covers it all."""
        figures, radius = in_the_way(self._figures, z, self._mover_type.height), self._mover_type.radius - 2 * TOLERANCE
        return max((other + radius - math.dist((x, y), point) for x, y, other in figures), default=0)

    def _snug(self, point: Point, distance: float) -> Iterator[Point]:
        """The points that just touch each wall and figure within `distance` of where the base would be."""
        radius = self._mover_type.radius
        for prism in self._terrain.prisms:
            if prism.solid and prism.near(*point, distance + radius):
                rim = nearest_on_rim(prism.outline, *point)
                yield from (offset(rim, bearing(rim, point), side * radius) for side in (1, -1))
        for x, y, _, other, _ in self._figures:
            if math.dist((x, y), point) < other + radius:
                yield offset((x, y), bearing((x, y), point), other + radius)

    def is_vacant(self, x: float, y: float, z: float) -> bool:
        square = z, x // _CELL, y // _CELL
        if (discs := self._squares.get(square)) is None:
            discs = self._squares[square] = self._in_square(z, square[1] * _CELL, square[2] * _CELL)
        for cx, cy, reach in discs:  # noqa: SIM110 (a generator would double its cost)
            if -reach < y - cy < reach and math.hypot(x - cx, y - cy) < reach:
                return False
        return True

    def _in_square(self, z: float, west: float, north: float) -> list[_Disc]:
        if (z, west) not in self._strips:
            self._strips[z, west] = self._in_strip(z, west)
        return [(x, y, reach) for x, y, reach in self._strips[z, west] if north - reach <= y <= north + _CELL + reach]

    def _in_strip(self, z: float, west: float) -> list[_Disc]:
        """The figures in the way in one strip of the board, each grown by the base's radius."""
        extra, east = self._mover_type.radius - TOLERANCE, west + _CELL
        near = [each for each in self._figures if west - extra - each[3] <= each[0] <= east + extra + each[3]]
        return [(x, y, radius + extra) for x, y, radius in in_the_way(near, z, self._mover_type.height)]

    def _heights_at(self, points: Iterable[Point]) -> list[float]:
        """The ground, and each level that might hold one of the points."""
        tops, width, depth = self._terrain.walkable_grid, self._board.width + TOLERANCE, self._board.depth + TOLERANCE
        on_board = ((x, y) for x, y in points if -TOLERANCE <= x <= width and -TOLERANCE <= y <= depth)
        return sorted({0.0, *(prism.top for x, y in on_board for prism in tops.in_cell(x, y))})


@lru_cache(maxsize=8)
def free_space(terrain: TerrainIndex, mover_type: MoverType, figures: tuple[Cylinder, ...]) -> FreeSpace:
    """Shared, since each of the places that one figure might go to is tried by a mover of its own."""
    return FreeSpace(terrain, mover_type, figures)


def ring(centre: Point, radius: float, facing: Point, count: int = _RING_POINTS) -> list[Point]:
    """Evenly spaced points on a circle, starting from the one nearest to `facing` and working round both ways."""
    return list(_round_circle(centre, radius, facing, count))


def _round_circle(centre: Point, radius: float, facing: Point, count: int) -> Iterator[Point]:
    first = bearing(centre, facing)
    for index in range(count if radius else 1):
        turn = -((index + 1) // 2) if index % 2 else index // 2
        yield offset(centre, first + 360 * turn / count, radius)
