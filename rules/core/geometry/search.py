"""The cheapest path to any of some goals, and which of them a move can pay for.

A straight walk is tried first. Then A* runs within a bound that grows until a path fits. A long way across a crowded
board can cost too much to search like that, and a greedy search then takes over.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from rules.core.geometry.a_star import BoundedSearch, GreedySearch, Stop
from rules.core.geometry.areas import area_at
from rules.core.geometry.levels import levels
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.search_space import Goal, SearchSpace, SearchStart
from rules.core.geometry.space import TOLERANCE, Position
from rules.core.geometry.waypoints import KINDS, Waypoint

_EFFORT = 40_000_000
"""The effort after which a search gives up, so that no board can stall the bot."""
_GREEDY_EFFORT = 20_000_000
_SURE_SLACK = 8
"""A bound that is sure to fit is used at once, if it is no more than this many times as slack as the usual first."""
_SEARCHES_KEPT = 48
"""One move is looked for when it is suggested, when it is checked and when it is made."""


class SearchResult(NamedTuple):
    """With no path, there is certainly none. If the search gave up, the path only leads as near as it got."""

    path: Path | None
    gave_up: bool = False


class AffordableGoals(NamedTuple):
    goals: tuple[Goal, ...]
    gave_up: bool = False


@lru_cache(maxsize=_SEARCHES_KEPT)
def cheapest(search_start: SearchStart, goals: tuple[Goal, ...], limit: float = math.inf) -> SearchResult:
    """The path to whichever goal costs least, if any costs no more than `limit`."""
    space = SearchSpace(search_start)
    if not (wanted := _not_walled_off(space, goals)):
        return SearchResult(None)
    costs = _least_costs(space, wanted)
    if (least := min(costs)) > limit:
        return SearchResult(None)
    nearest = wanted[costs.index(least)]
    end, walk = complex(nearest.x, nearest.y), math.inf
    if nearest.z == space.z:
        walk = abs(end - space.origin) if space.is_bare_up_to(nearest[:2]) else _direct(space, [nearest])[0]
    if walk + nearest.penalty <= least + 1e-6:
        return SearchResult(_path(space, [Stop(Waypoint(end, nearest.z, end, nearest.z), walk)]))
    return _search_round_obstacles(space, wanted, costs, limit, walk + nearest.penalty)


@lru_cache(maxsize=_SEARCHES_KEPT)
def affordable(search_start: SearchStart, goals: tuple[Goal, ...], limit: float) -> AffordableGoals:
    """Those of the goals that cost no more than `limit`. One search answers for them all."""
    space = SearchSpace(search_start)
    level = [goal for goal in goals if goal.z == space.z]
    found = {goal for goal, cost in zip(level, _direct(space, level), strict=True) if cost <= limit}
    costs = zip(goals, _least_costs(space, goals), strict=True)
    doubtful = [goal for goal, least in costs if goal not in found and least < limit * 0.95]
    attempt = BoundedSearch(space, doubtful, limit) if doubtful else None
    if attempt:
        found |= {doubtful[index] for index in attempt.arrivals(_EFFORT)}
    return AffordableGoals(tuple(goal for goal in goals if goal in found), bool(attempt and not attempt.exhausted))


def _search_round_obstacles(
    space: SearchSpace, goals: Sequence[Goal], costs: Sequence[float], limit: float, straight: float
) -> SearchResult:
    """`costs` holds the least that each goal could cost, and `straight` what a straight walk to the nearest does."""
    board, least = space.terrain.board, min(costs)
    slack, looked_back = 2 * board.inch + least / 20, False
    if space.mover_type.avoiding and straight - least < _SURE_SLACK * slack:
        slack = straight - least + TOLERANCE
    while space.effort < _EFFORT:
        bound = limit if slack > board.width + board.depth else min(limit, least + slack)
        attempt = BoundedSearch(space, [goal for goal, cost in zip(goals, costs, strict=True) if cost <= bound], bound)
        if (index := next(attempt.arrivals(_EFFORT, just_one=True), None)) is not None:
            return SearchResult(_path(space, attempt.route(index)))
        if bound == limit and attempt.exhausted:
            return SearchResult(None)
        if not looked_back and space.effort > _EFFORT // 20:
            looked_back = True
            if BoundedSearch(space, goals, limit).is_shut_in():
                return SearchResult(None)
        slack *= 2
    greedy = GreedySearch(space, goals, limit)
    index = next(greedy.arrivals(space.effort + _GREEDY_EFFORT), None)
    route = greedy.nearest_route() if index is None else greedy.route(index)
    return SearchResult(_path(space, route), gave_up=index is None)


def _not_walled_off(space: SearchSpace, goals: Sequence[Goal]) -> Sequence[Goal]:
    """A search would try every corner of a cave before it gave up on the rock outside."""
    if space.mover_type.mobility.phases or len(space.levels) > 1:
        return goals
    area = area_at(space.terrain.board, space.mover_type.radius, space.start.point)
    return goals if area is None else [goal for goal in goals if shapely.contains_xy(area, goal.x, goal.y)]


def _least_costs(space: SearchSpace, goals: Sequence[Goal]) -> list[float]:
    return [abs(complex(x, y) - space.origin) + penalty for x, y, _, penalty in goals]


def _direct(space: SearchSpace, goals: Sequence[Goal]) -> list[float]:
    """The cost of walking straight to each goal on the starting level."""
    ends = np.array([complex(goal.x, goal.y) for goal in goals], dtype=np.complex128)
    return list(space.costs(space.z).of(np.full(ends.size, space.origin), ends).tolist())


def _path(space: SearchSpace, route: Sequence[Stop]) -> Path:
    mover_type = space.mover_type
    plain = levels(space.terrain, mover_type._replace(avoiding=False)) if mover_type.avoiding else space.levels
    legs: list[Leg] = []
    here = space.start
    for waypoint, walk in route:
        level = plain[waypoint.entry_z]
        entry = level.position(waypoint.entry.real, waypoint.entry.imag)
        legs += level.walk(here, entry, slowed=walk > math.dist(here.point, entry.point) + 1e-9)
        here = plain[waypoint.exit_z].position(waypoint.exit.real, waypoint.exit.imag) if waypoint.kind else entry
        if waypoint.kind:
            legs += _transfer(waypoint, entry, here)
    return Path(start=space.start, legs=tuple(legs))


def _transfer(link: Waypoint, start: Position, end: Position) -> list[Leg]:
    kind, cost = KINDS[link.kind], round(link.toll, 3)
    if kind != "jump" or start.z == end.z:
        return [Leg(kind=kind, start=start, end=end, cost=cost)]
    above = Position(x=end.x, y=end.y, z=start.z)
    return [Leg(kind="jump", start=start, end=above, cost=cost), Leg(kind="fall", start=above, end=end, cost=0)]
