"""A* over the visibility graph.

Edges are never stored: a node's are tested together, in one array operation, when the search gets there. Only the
waypoints and walls within an ellipse round the start and the goal take part, and the ellipse grows until a path fits.

A long way across a crowded board can cost too much to search like that. A hasty search then takes over, which makes
short hops and presses toward the goal. Its path may not be the cheapest, and its failure proves nothing.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.core.geometry.areas import area_at
from rules.core.geometry.fans import Edges, Fan, Flags, Indexes, Numbers, Points
from rules.core.geometry.going import Going
from rules.core.geometry.legs import Leg, Path
from rules.core.geometry.levels import Level, Traveller, levels
from rules.core.geometry.space import TOLERANCE, Body, Position
from rules.core.geometry.survey import Survey
from rules.core.geometry.waypoints import KINDS, Network, Waypoint, around, network, tabulate
from rules.core.model.lazy import lazy

_EFFORT = 40_000_000
"""Segment-against-edge tests after which a search gives up, so that no board can stall the bot."""
_EFFORT_PER_NODE = 10_000
_HASTY_EFFORT = 20_000_000
_HASTY_HOPS = 80
"""How many of the nearest waypoints a hasty search tries from each."""
_HASTE = 1.3
"""It counts the distance still to go this many times over."""
_POCKET = 40
"""Goals that no more waypoints than this lead to are found to be shut in without searching the whole board."""
_BATCH = 200_000
"""The most such tests held in memory at once."""
_SEARCHES_KEPT = 48
"""One move is looked for when it is suggested, when it is checked and when it is made."""


class Goal(NamedTuple):
    """A legal place to stop. A search weighs its `penalty` as if it were cost."""

    x: float
    y: float
    z: float
    penalty: float = 0


class Outset(NamedTuple):
    """A legal spot to search from, and the figures to go round."""

    survey: Survey
    traveller: Traveller
    start: Position
    figures: tuple[Body, ...]


class Found(NamedTuple):
    """With no path, there is certainly none. If the search gave up, the path only leads as near as it got."""

    path: Path | None
    gave_up: bool = False


class Affordable(NamedTuple):
    goals: tuple[Goal, ...]
    gave_up: bool = False


@lru_cache(maxsize=_SEARCHES_KEPT)
def cheapest(outset: Outset, goals: tuple[Goal, ...], limit: float = math.inf) -> Found:
    """The path to whichever goal costs least, if any costs no more than `limit`."""
    return _Search(outset).cheapest(goals, limit)


@lru_cache(maxsize=_SEARCHES_KEPT)
def affordable(outset: Outset, goals: tuple[Goal, ...], limit: float) -> Affordable:
    """Those of the goals that cost no more than `limit`."""
    return _Search(outset).affordable(goals, limit)


def shares_height(one: Body, z: float, height: float) -> bool:
    """Whether a figure this tall with its feet at `z` would meet `one`, rather than pass above or below."""
    rise = one.position.z - z
    return abs(rise) <= TOLERANCE or -one.height + TOLERANCE < rise < height - TOLERANCE


class _Search:
    def __init__(self, outset: Outset) -> None:
        survey, traveller, start, figures = outset
        self.levels = levels(survey, traveller)
        self.origin, self.z = complex(start.x, start.y), start.z
        self.traveller = traveller
        self.effort = 0
        self._survey, self._start, self._figures = survey, start, figures
        self._discs: dict[float, Edges] = {}

    def cheapest(self, goals: Sequence[Goal], limit: float) -> Found:
        if not (goals := self._not_walled_off(goals)):
            return Found(None)
        nearest = min(goals, key=self._least_cost)
        least = self._least_cost(nearest)
        if least > limit:
            return Found(None)
        if nearest.z == self.z and self.direct([nearest])[0] + nearest.penalty <= least + 1e-6:
            return Found(self._path([_arrival(nearest)]))
        board = self._survey.board
        slack, looked_back = board.inch + least / 12, False
        while self.effort < _EFFORT:
            bound = limit if slack > board.width + board.depth else min(limit, least + slack)
            attempt = _Attempt(self, goals, bound)
            if route := next(attempt.arrivals(), None):
                return Found(self._path(route))
            if bound == limit and attempt.exhausted:
                return Found(None)
            if not looked_back and self.effort > _EFFORT // 20:
                looked_back = True
                if _Attempt(self, goals, limit).is_shut_in():
                    return Found(None)
            slack *= 3
        hasty = _HastyAttempt(self, goals, limit)
        route = next(hasty.arrivals(), None)
        return Found(self._path(route or hasty.nearest_route()), gave_up=route is None)

    def _not_walled_off(self, goals: Sequence[Goal]) -> Sequence[Goal]:
        """A search would try every corner of a cave before it gave up on the rock outside."""
        if self.traveller.mobility.phases or len(self.levels) > 1:
            return goals
        area = area_at(self._survey.board, self.traveller.radius, self._start.point)
        return goals if area is None else [goal for goal in goals if shapely.contains_xy(area, goal.x, goal.y)]

    def affordable(self, goals: Sequence[Goal], limit: float) -> Affordable:
        level = [goal for goal in goals if goal.z == self.z]
        found = {goal for goal, cost in zip(level, self.direct(level).tolist(), strict=True) if cost <= limit}
        doubtful = [goal for goal in goals if goal not in found and self._least_cost(goal) < limit * 0.95]
        attempt = _Attempt(self, doubtful, limit) if doubtful else None
        if attempt:
            ends = (route[-1] for route in attempt.arrivals())
            found |= {Goal(end.entry.real, end.entry.imag, end.entry_z) for end in ends}
        return Affordable(tuple(goal for goal in goals if goal in found), bool(attempt and not attempt.exhausted))

    def direct(self, goals: Sequence[Goal]) -> Numbers:
        """The cost of walking straight to each goal on the starting level."""
        fan = Fan(self.origin, np.array([complex(goal.x, goal.y) for goal in goals], dtype=np.complex128))
        return self.going(self.z).costs(fan)

    def going(self, z: float) -> Going:
        going = self.levels[z].going
        return going._replace(walls=going.walls.joined(self.discs(z)))

    def discs(self, z: float) -> Edges:
        """The figures in the way at this height, each grown by the traveller's radius."""
        if z not in self._discs:
            near = [body for body in self._figures if shares_height(body, z, self.traveller.height)]
            self._discs[z] = Edges.discs(
                [complex(*body.position.point) for body in near],
                [body.radius + self.traveller.radius - TOLERANCE for body in near],
            )
        return self._discs[z]

    @lazy
    def network(self) -> Network:
        return network(self._survey, self.traveller)

    def height_cost(self, rise: Numbers) -> Numbers:
        """The least that these changes of height can add to a path."""
        return np.maximum(rise * self.network.rise_cost, -rise * self.network.drop_cost)

    def _least_cost(self, goal: Goal) -> float:
        return abs(complex(goal.x, goal.y) - self.origin) + goal.penalty

    def _path(self, route: Sequence[Waypoint]) -> Path:
        plain = levels(self._survey, self.traveller._replace(wary=False)) if self.traveller.wary else self.levels
        legs: list[Leg] = []
        here = self._start
        for waypoint in route:
            entry = _position(plain[waypoint.entry_z], waypoint.entry)
            legs += plain[waypoint.entry_z].walk(here, entry)
            here = _position(plain[waypoint.exit_z], waypoint.exit) if waypoint.kind else entry
            if waypoint.kind:
                legs += _transfer(waypoint, entry, here)
        return Path(start=self._start, legs=tuple(legs))


class _Attempt:
    """One search among the waypoints that a path costing no more than `bound` could use. Goals come first."""

    _haste = 1.0

    def __init__(self, search: _Search, goals: Sequence[Goal], bound: float) -> None:
        self._search, self._bound, self._goals = search, bound, len(goals)
        self._most_effort = _EFFORT
        arrivals = tabulate(map(_arrival, goals))
        self._targets, self._heights = arrivals["entry"], (arrivals["entry_z"].min(), arrivals["entry_z"].max())
        self._penalties = arrivals["toll"]
        self._centre = complex(self._targets.mean())
        self._spread = float(np.abs(self._targets - self._centre).max())
        self._ellipse = search.origin, self._centre, bound + self._spread
        self._going: dict[float, Going] = {}
        fixed = self._promising(search.network.near(*self._ellipse))
        heights = {search.z, *arrivals["entry_z"].tolist(), *fixed["exit_z"].tolist()}
        parts = [fixed, *(self._round_figures(z) for z in sorted(heights) if search.discs(z).starts.size)]
        self._table = np.concatenate([arrivals, *map(self._unoccupied, parts)], dtype=arrivals.dtype, casting="no")
        self._remaining = self._estimate(self._table)
        self._remaining[: self._goals] = 0
        self._entries, self._entry_zs, self._tolls, self._normals = (
            self._table[column].copy() for column in ("entry", "entry_z", "toll", "normal")
        )
        self._ceilings = bound + 1e-9 - self._remaining
        """The cost that a route to each node must beat: the best so far, or what the bound leaves."""
        self._queue = np.full(len(self._table), math.inf)
        self._parents = np.full(len(self._table), -1)

    @property
    def exhausted(self) -> bool:
        """It has tried every way within its bound, rather than run out of effort."""
        return not np.isfinite(self._queue).any()

    def arrivals(self) -> Iterator[list[Waypoint]]:
        """The route to each goal that is within the bound, cheapest first."""
        search = self._search
        self._expand(-1, Waypoint(search.origin, search.z, search.origin, search.z), 0)
        while search.effort < self._most_effort and self._queue[index := int(self._queue.argmin())] < math.inf:
            cost = float(self._ceilings[index])
            self._queue[index], self._ceilings[index] = math.inf, -math.inf
            if index < self._goals:
                yield self._route(index)
            else:
                self._expand(index, Waypoint(*self._table[index].item()), cost)

    def is_shut_in(self) -> bool:
        """Whether it is sure that no way leads to any goal. It works back from them, as far as a small pocket goes."""
        search = self._search
        exits, heights = np.append(self._table["exit"], search.origin), np.append(self._table["exit_z"], search.z)
        found = np.arange(exits.size) < self._goals
        pending = list(range(self._goals))
        while pending:
            index = pending.pop()
            z = float(self._entry_zs[index])
            others = (~found & (heights == z)).nonzero()[0]
            if others.size:
                leading = others[np.isfinite(self._going_at(z).costs(Fan(self._entries[index], exits[others])))]
                found[leading] = True
                if found[-1] or found.sum() > self._goals + _POCKET:
                    return False
                pending += leading.tolist()
        return True

    def _expand(self, index: int, node: Waypoint, cost: float) -> None:
        offsets = self._entries - node.exit
        distances = np.abs(offsets)
        worthwhile = (cost + distances + self._tolls < self._ceilings) & (self._entry_zs == node.exit_z)
        # A shortest path only brushes past a corner. Close to one, the test is too fine for rounded positions.
        brushes = np.abs((offsets * self._normals.conj()).real) <= distances
        if node.normal:
            brushes &= np.abs((offsets * node.normal.conjugate()).real) <= distances
        close = distances < 2 * self._search.traveller.radius + 0.5
        for candidates, going in self._hops(node, (worthwhile & (brushes | close)).nonzero()[0], distances):
            totals = cost + self._walking(node, candidates, going) + self._tolls[candidates]
            better = totals < self._ceilings[candidates] - 1e-12
            improved, totals = candidates[better], totals[better]
            self._ceilings[improved], self._parents[improved] = totals, index
            self._queue[improved] = totals + self._haste * self._remaining[improved]

    def _hops(self, node: Waypoint, candidates: Indexes, distances: Numbers) -> Iterator[tuple[Indexes, Going]]:
        """The nodes to try from this one, with whatever could be in the way of them."""
        if candidates.size:
            yield candidates, self._going_at(node.exit_z)

    def _walking(self, node: Waypoint, candidates: Indexes, going: Going) -> Numbers:
        edges = 1 + going.edges
        self._search.effort += _EFFORT_PER_NODE + candidates.size * edges
        ends, size = self._entries[candidates], max(1, _BATCH // edges)
        batches = [going.costs(Fan(node.exit, ends[first : first + size])) for first in range(0, len(ends), size)]
        return batches[0] if len(batches) == 1 else np.concatenate(batches)

    def _going_at(self, z: float) -> Going:
        if z not in self._going:
            self._going[z] = self._search.going(z).near(*self._ellipse)
        return self._going[z]

    def _estimate(self, table: NDArray[np.void]) -> Numbers:
        """The least that it can cost to get from each waypoint's exit to a goal."""
        across = (np.abs(table["exit"][:, None] - self._targets) + self._penalties).min(axis=1)
        heights = table["exit_z"]
        rise = np.minimum(np.maximum(heights, self._heights[0]), self._heights[1]) - heights
        estimate: Numbers = across + self._search.height_cost(rise)
        return estimate

    def _promising(self, table: NDArray[np.void]) -> NDArray[np.void]:
        search = self._search
        spent = np.abs(table["entry"] - search.origin) + search.height_cost(table["entry_z"] - search.z) + table["toll"]
        roughly = spent + np.maximum(np.abs(table["exit"] - self._centre) - self._spread, 0) <= self._bound
        near = table[roughly]
        return np.compress(spent[roughly] + self._estimate(near) <= self._bound, near)

    def _round_figures(self, z: float) -> NDArray[np.void]:
        discs, level = self._search.discs(z).near(*self._ellipse), self._search.levels[z]
        circles = zip(discs.starts.tolist(), discs.clearances.tolist(), strict=True)
        corners = (corner for centre, radius in circles for corner in around(centre, radius + TOLERANCE, z))
        return tabulate(corner for corner in corners if level.admits(corner.entry.real, corner.entry.imag))

    def _unoccupied(self, table: NDArray[np.void]) -> NDArray[np.void]:
        free = np.ones(len(table), dtype=np.bool_)
        for end in ("entry", "exit"):
            heights = table[f"{end}_z"]
            for z in set(heights.tolist()):
                if (discs := self._search.discs(z)).starts.size:
                    free &= (heights != z) | _outside(discs, table[end])
        return table[free]

    def _route(self, index: int) -> list[Waypoint]:
        route = []
        while index >= 0:
            route.append(Waypoint(*self._table[index].item()))
            index = int(self._parents[index])
        return route[::-1]


class _HastyAttempt(_Attempt):
    _haste = _HASTE

    def __init__(self, search: _Search, goals: Sequence[Goal], bound: float) -> None:
        super().__init__(search, goals, bound)
        self._most_effort = search.effort + _HASTY_EFFORT

    def nearest_route(self) -> list[Waypoint]:
        """To the waypoint nearest a goal, of those that it reached. It is empty if none is nearer than the start."""
        remaining = np.where(self._ceilings == -math.inf, self._remaining, math.inf)
        best, origin = int(remaining.argmin()), self._search.origin
        nearer = remaining[best] < (np.abs(self._targets - origin) + self._penalties).min()
        return self._route(best) if nearer else []

    def _hops(self, node: Waypoint, candidates: Indexes, distances: Numbers) -> Iterator[tuple[Indexes, Going]]:
        ranked, going = candidates[distances[candidates].argsort(kind="stable")], self._going_at(node.exit_z)
        near, far = ranked[:_HASTY_HOPS], ranked[_HASTY_HOPS:]
        if near.size:
            yield near, going.near(node.exit, node.exit, 2 * float(distances[near[-1]]) + TOLERANCE)
        if (goal := far[far < self._goals][:1]).size:
            yield goal, going


def _outside(discs: Edges, points: Points) -> Flags:
    return np.asarray((np.abs(points[:, None] - discs.starts) >= discs.clearances).all(axis=1), dtype=np.bool_)


def _arrival(goal: Goal) -> Waypoint:
    point = complex(goal.x, goal.y)
    return Waypoint(point, goal.z, point, goal.z, goal.penalty)


def _position(level: Level, point: complex) -> Position:
    return level.position(point.real, point.imag)


def _transfer(link: Waypoint, start: Position, end: Position) -> list[Leg]:
    kind, cost = KINDS[link.kind], round(link.toll, 3)
    if kind != "jump" or start.z == end.z:
        return [Leg(kind=kind, start=start, end=end, cost=cost)]
    above = Position(x=end.x, y=end.y, z=start.z)
    return [Leg(kind="jump", start=start, end=above, cost=cost), Leg(kind="fall", start=above, end=end, cost=0)]
