"""Forced movement in a straight line, which takes no notice of difficult ground and never climbs."""

import math
from collections.abc import Callable, Sequence

from rules.core.geometry.board import Board
from rules.core.geometry.free_space import FreeSpace
from rules.core.geometry.levels import Level
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.search_space import cylinders, in_the_way
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, at, offset

_STEP = 0.05
_PRECISION = 0.002


def push(
    board: Board, free_space: FreeSpace, body: Body, obstacles: Sequence[Body], degrees: float, distance: float
) -> Path:
    start = body.position
    level = free_space.levels.get(start.z) or free_space.levels[0]
    mobility = level.mover_type.mobility

    def point(along: float) -> Point:
        x, y = offset(start.point, degrees, along)
        return round(x, 2), round(y, 2)

    to_edge = _to_edge(board, body, degrees)
    is_open = _openness(level, body, () if mobility.flies else obstacles)
    wanted = max(0.0, min(distance, to_edge))
    free = _furthest(lambda along: is_open(point(along)), wanted)
    held = free if mobility.flies or level.floor is None else _furthest(lambda along: level.holds(*point(along)), free)
    if held < free and start.z:
        # Once its centre is over the rim, the base topples clear of the wall, even if the push ends sooner.
        clear_of_wall = min(max(free, held + 2 * level.radius + _STEP), to_edge)
        limit = _furthest(lambda along: is_open(point(along)), clear_of_wall)
        points = [point(held + _STEP * step) for step in range(1, int((limit - held) / _STEP) + 1)]
        if landing := _landing(free_space, level, points):
            rim = level.position(*point(held))
            fall = Leg(kind="fall", start=rim, end=landing, cost=round(math.dist(rim.point, landing.point), 3))
            return _slide(start, rim, flies=False).then(Path(start=rim, legs=(fall,)))
    end = (
        at(*point(held), start.z) if mobility.flies and not level.holds(*point(held)) else level.position(*point(held))
    )
    path = free_space.shorten(_slide(start, end, flies=mobility.flies), math.inf)
    blocked = held < wanted - TOLERANCE
    return Path(start=start, legs=path.legs, hit_edge=not blocked and distance > to_edge + TOLERANCE, blocked=blocked)


def _slide(start: Position, end: Position, *, flies: bool) -> Path:
    cost = round(math.dist(start.point, end.point), 3)
    return Path.stay(start).cut(0, Leg(kind="fly" if flies else "walk", start=start, end=end, cost=cost))


def _to_edge(board: Board, body: Body, degrees: float) -> float:
    (x, y), (dx, dy) = body.position.point, offset((0, 0), degrees, 1)
    axes = ((x, dx, board.width), (y, dy, board.depth))
    return min(
        max(0.0, (side - body.radius - here if step > 0 else here - body.radius) / abs(step))
        for here, step, side in axes
        if abs(step) > 1e-9
    )


def _openness(level: Level, body: Body, obstacles: Sequence[Body]) -> Callable[[Point], bool]:
    """A test of whether the base fits at a point. It may move away from whatever it overlaps at the start."""
    start, mobility = body.position, level.mover_type.mobility
    ignores_walls = mobility.flies or mobility.phases or not level.is_clear(*start.point)
    discs = [
        ((x, y), min(radius + body.radius, math.dist((x, y), start.point)) - TOLERANCE / 2)
        for x, y, radius in in_the_way(cylinders(obstacles), start.z, body.height)
    ]

    def is_open(point: Point) -> bool:
        return (ignores_walls or level.is_clear(*point)) and all(math.dist(point, c) >= reach for c, reach in discs)

    return is_open


def _furthest(passable: Callable[[float], bool], limit: float) -> float:
    """How far one gets from 0 toward `limit` before `passable` first fails."""
    good = 0.0
    while good < limit:
        bad = min(good + _STEP, limit)
        if not passable(bad):
            while bad - good > _PRECISION:
                middle = (good + bad) / 2
                good, bad = (middle, bad) if passable(middle) else (good, middle)
            break
        good = bad
    return good


def _landing(free_space: FreeSpace, level: Level, points: Sequence[Point]) -> Position | None:
    below = [lower for lower in reversed(free_space.levels.values()) if lower.z < level.z]
    for x, y in points:
        lower = next((lower for lower in below if lower.holds(x, y)), None)
        if lower and not level.holds(x, y) and free_space.allows(x, y, lower.z):
            return lower.position(x, y)
    return None
