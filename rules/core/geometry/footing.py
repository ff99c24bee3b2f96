"""Where one base may stop, among terrain and other figures."""

import math
from collections.abc import Iterable, Iterator, Sequence

from rules.core.geometry.board import Board
from rules.core.geometry.legs import Path
from rules.core.geometry.levels import Traveller, levels
from rules.core.geometry.plane import nearest_on_rim
from rules.core.geometry.search_space import Goal, cylinders, in_the_way
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, bearing, offset
from rules.core.geometry.survey import survey

_BACK_STEP = 0.05
_RING_POINTS = 24


class Footing:
    def __init__(self, board: Board, traveller: Traveller, figures: Sequence[Body]) -> None:
        self.levels = levels(survey(board), traveller)
        self._board, self._traveller, self._figures = board, traveller, figures
        self._taken: dict[float, list[tuple[float, float, float]]] = {}

    def allows(self, x: float, y: float, z: float) -> bool:
        level = self.levels.get(z)
        return level is not None and level.admits(x, y) and self.is_vacant(x, y, z)

    def goals(self, points: Iterable[Point], heights: Iterable[float] | None = None) -> list[Goal]:
        """The legal spots at these points, on the given levels or on all."""
        spots = dict.fromkeys((round(x, 2), round(y, 2)) for x, y in points)
        zs = self.levels if heights is None else heights
        return [Goal(x, y, z) for z in zs for x, y in spots if self.allows(x, y, z)]

    def position(self, goal: Goal) -> Position:
        return self.levels[goal.z].position(goal.x, goal.y)

    def nearest(self, point: Point, z: float = 0, facing: Point | None = None) -> Position | None:
        """The legal spot nearest to `point`, seen from above. Ties go to the height `z`, then the side of `facing`.

        If only a figure is in the way, another level counts as being at least as far off as it is high or low.
        """
        centre = self._board.clamp(point, self._traveller.radius)
        jostled = z in self.levels and self.levels[z].admits(*centre)
        for distance, ring in self.rings(centre, facing or centre):
            heights = [height for height in self.levels if not jostled or abs(height - z) <= distance]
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

    def rings(self, centre: Point, facing: Point, first: float = 0) -> Iterator[tuple[float, list[Point]]]:
        """Ever wider rings of points, out to the far corner of the board."""
        board, distance = self._board, first
        while distance <= math.hypot(board.width, board.depth):
            count = max(_RING_POINTS, int(distance / board.inch * 6))
            yield distance, ring(centre, distance, facing, count)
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
                    if end := self._landing(leg.part(share).end, flying=leg.kind == "fly"):
                        return path.cut(index, leg.ending(end, share))
                    share -= _BACK_STEP / leg.length
        return Path.stay(path.start)

    def _landing(self, spot: Position, *, flying: bool) -> Position | None:
        heights = [z for z in reversed(self.levels) if z <= spot.z] if flying else [spot.z]
        goals = self.goals([spot.point], heights)
        return self.position(goals[0]) if goals else None

    def _snug(self, point: Point, distance: float) -> Iterator[Point]:
        """The points that just touch each wall and figure within `distance` of where the base would be."""
        radius = self._traveller.radius
        for prism in survey(self._board).prisms:
            if prism.solid and prism.near(*point, distance + radius):
                rim = nearest_on_rim(prism.outline, *point)
                yield from (offset(rim, bearing(rim, point), side * radius) for side in (1, -1))
        for body in self._figures:
            centre = body.position.point
            if math.dist(centre, point) < body.radius + radius:
                yield offset(centre, bearing(centre, point), body.radius + radius)

    def is_vacant(self, x: float, y: float, z: float) -> bool:
        for cx, cy, reach in self._discs(z):
            if -reach < x - cx < reach and math.hypot(x - cx, y - cy) < reach:
                return False
        return True

    def _discs(self, z: float) -> list[tuple[float, float, float]]:
        if z not in self._taken:
            self._taken[z] = [
                (x, y, radius + self._traveller.radius - TOLERANCE)
                for x, y, radius in in_the_way(cylinders(self._figures), z, self._traveller.height)
            ]
        return self._taken[z]


def ring(centre: Point, radius: float, facing: Point, count: int = _RING_POINTS) -> list[Point]:
    """Evenly spaced points on a circle, starting from the one nearest to `facing` and working round both ways."""
    if not radius:
        return [centre]
    first = bearing(centre, facing)
    turns = ((index + 1) // 2 * (-1) ** index for index in range(count))
    return [offset(centre, first + 360 * turn / count, radius) for turn in turns]
