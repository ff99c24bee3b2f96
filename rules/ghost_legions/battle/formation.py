"""Keeping a unit in one legal body, so that a player never places a single figure."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

from rules.core.geometry.plane import between
from rules.core.geometry.space import TOLERANCE, Point, offset, within
from rules.ghost_legions.battle.ground import LINK, Ground

ELBOW_ROOM = 0.2
"""The gap between bases in close order. Diagonal neighbours are then linked too."""
_DEPTH_DISLIKE = 1.15
"""A unit forms up this much wider than deep, for each step back from its front rank."""
_COHESION = 0.6
"""How strongly a figure that has lost its place in the ranks closes on the one that leads the way."""
_WAYPOINT_SPACING = 2.0
_DIRECTIONS = tuple(offset((0, 0), degrees, 1) for degrees in range(0, 360, 30))


class FormationMove(NamedTuple):
    """Where each figure ends, and the longest walk that any of them makes."""

    points: list[Point]
    cost: float


def form_up(ground: Ground, count: int, near: Point, facing: float = 0, search: float = 90) -> list[Point] | None:
    """Points in ranks facing a bearing, as close to `near` as there is room. The first point is the commander's."""
    for seed in spiral(near, search):
        if ground.allows(seed) and (points := ranks(ground, count, seed, facing)):
            return points
    return None


def march(
    ground: Ground, starts: Sequence[Point], pilot: int, way: Sequence[Point], allowance: float
) -> FormationMove | None:
    """Move a whole formation, or return None if it cannot follow.

    The figure at index `pilot` walks the `way`. The rest keep their places if they can, and else close up on it.
    """
    end = way[-1]
    # The way was planned on its owner's view, which may have lacked a hidden enemy.
    if not (ground.allows(end) and all(ground.is_clear(*leg) for leg in pairwise(way))):
        return None
    shift = end[0] - way[0][0], end[1] - way[0][1]
    wanted = [moved(start, shift) for start in starts]
    followers = sorted((i for i in range(len(starts)) if i != pilot), key=lambda i: math.dist(starts[i], way[0]))
    if ground.suits(wanted):
        longest = max((ground.cost(starts[index], wanted[index]) for index in followers), default=0)
        if within(longest, allowance):
            return FormationMove(wanted, longest)
    placed, longest, waypoints = {pilot: end}, 0.0, _waypoints(way)
    forming = _Forming(ground, end)
    for index in followers:
        found = forming.join(_Walker(ground, starts[index], waypoints, allowance), wanted[index])
        if found is None:
            return None
        placed[index], longest = found[0], max(longest, found[1])
    return FormationMove([placed[index] for index in range(len(starts))], longest)


def spiral(centre: Point, furthest: float) -> Iterator[Point]:
    """The point itself, then ever wider rings round it."""
    yield moved(centre, (0, 0))
    distance = 0.25
    while distance <= furthest:
        count = min(48, 8 + int(distance * 4))
        yield from (moved(offset(centre, 360 * step / count, distance), (0, 0)) for step in range(count))
        distance += max(0.25, distance / 6)


class _Forming:
    """The figures that have arrived, and the places beside them for those that have not."""

    def __init__(self, ground: Ground, pilot: Point) -> None:
        self._ground, self._width, self._placed = ground, 2 * ground.radius, [pilot]
        self._unfit: set[Point] = set()
        """Places found to be taken or barred, as they will be for every later figure."""

    def join(self, walker: "_Walker", wanted: Point) -> tuple[Point, float] | None:
        """Give a figure the best place that it can walk to, and return that with the cost of the walk."""
        for rough in self._places(walker, wanted):
            spot = moved(rough, (0, 0))
            if self._to_nearest(spot) < self._width or not self._ground.allows(spot):
                self._unfit.add(rough)
            elif within(cost := walker.cost(spot), walker.allowance):
                self._placed.append(spot)
                return spot, cost
        return None

    def _places(self, walker: "_Walker", wanted: Point) -> Iterator[Point]:
        """The figure's own place in the ranks, and then the others, best first."""
        placed, width, start, reach = self._placed, self._width, walker.start, walker.allowance + TOLERANCE
        if math.dist(start, wanted) <= reach and self._to_nearest(wanted) <= width + LINK:
            yield wanted
        spots = [
            (x + dx * pitch, y + dy * pitch)
            for pitch in (width + ELBOW_ROOM, width + LINK - TOLERANCE)
            for x, y in placed
            for dx, dy in _DIRECTIONS
        ]
        near = [spot for spot in spots if math.dist(start, spot) <= reach and spot not in self._unfit]
        yield from sorted(near, key=lambda spot: math.dist(spot, wanted) + _COHESION * math.dist(spot, placed[0]))

    def _to_nearest(self, spot: Point) -> float:
        return min(map(math.dist, repeat(spot), self._placed))


class _Walker:
    """One figure following the pilot."""

    def __init__(self, ground: Ground, start: Point, waypoints: Sequence[Point], allowance: float) -> None:
        self._ground, self.start, self._waypoints, self.allowance = ground, start, waypoints, allowance
        self._costs: dict[int, float] = {}

    def cost(self, spot: Point) -> float:
        """The cost of walking to a spot: straight, or else by joining the pilot's way round whatever is between."""
        cost = self._ground.cost(self.start, spot)
        if cost < math.inf:
            return cost
        for index, waypoint in enumerate(self._waypoints):
            so_far = self._cost_to(index)
            if so_far + math.dist(waypoint, spot) < min(cost, self.allowance + TOLERANCE):
                cost = min(cost, so_far + self._ground.cost(waypoint, spot))
        return cost

    def _cost_to(self, index: int) -> float:
        if index not in self._costs:
            self._costs[index] = self._cost_to_waypoint(index)
        return self._costs[index]

    def _cost_to_waypoint(self, index: int) -> float:
        here = self._waypoints[index]
        direct = self._ground.cost(self.start, here)
        if direct < math.inf or not index:
            return direct
        return self._cost_to(index - 1) + self._ground.cost(self._waypoints[index - 1], here)


def _waypoints(way: Sequence[Point]) -> list[Point]:
    points = [way[0]]
    for start, end in pairwise(way):
        steps = max(1, math.ceil(math.dist(start, end) / _WAYPOINT_SPACING))
        points += [between(start, end, step / steps) for step in range(1, steps + 1)]
    return points


def ranks(ground: Ground, count: int, seed: Point, facing: float = 0) -> list[Point] | None:
    """Grows a block from `seed`, a neighbouring place at a time."""
    pitch = 2 * ground.radius + ELBOW_ROOM
    points: list[Point] = []
    frontier, seen = [(0, 0)], {(0, 0)}
    while frontier and len(points) < count:
        file, rank = min(frontier, key=lambda cell: (math.hypot(cell[0], cell[1] * _DEPTH_DISLIKE), -cell[1]))
        frontier.remove((file, rank))
        point = moved(offset(offset(seed, facing + 90, file * pitch), facing + 180, rank * pitch), (0, 0))
        if ground.allows(point):
            points.append(point)
            beside = [(file - 1, rank), (file + 1, rank), (file, rank + 1), (file, rank - 1)]
            frontier += [cell for cell in beside if cell not in seen]
            seen.update(beside)
    return points if len(points) == count else None


def moved(point: Point, shift: Point) -> Point:
    return round(point[0] + shift[0], 2), round(point[1] + shift[1], 2)
