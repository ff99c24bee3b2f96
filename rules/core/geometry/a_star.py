"""A* over the visibility graph, within a bound on the cost.

The hops between waypoints are never stored with the board: finding them all costs far more than any one move needs.
They are priced as the search gets to them, and for many waypoints at once, since most of the cost of a small array
operation is in starting it.
"""

import math
from collections.abc import Iterator, MutableSequence, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, cast

import numpy as np

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Points, where_true
from rules.core.geometry.search_area import LevelGraph, SearchArea
from rules.core.geometry.search_space import Goal, SearchSpace
from rules.core.geometry.space import TOLERANCE
from rules.core.geometry.walking_costs import WalkingCosts
from rules.core.geometry.waypoints import Waypoint

_EFFORT_PER_BATCH = 10_000
_EFFORT_PER_HOP = 20
_BATCH = 3000
"""How many pairs of waypoints one batch looks at, unless a single waypoint has more."""
_FEW_RUNS = 80
"""Among no more runs of edges than this, pricing a waypoint for nothing costs less than starting another batch."""
_GREEDY_HOPS = 80
"""How many of the nearest waypoints a greedy search tries from each."""
_GREEDY_WEIGHT = 1.3
"""It counts the distance still to go this many times over."""
_POCKET = 40
"""Goals that no more waypoints than this lead to are found to be shut in without searching the whole board."""


class Stop(NamedTuple):
    """A waypoint on a route, with the cost of the walk to its entry."""

    waypoint: Waypoint
    walk: float


class BoundedSearch:
    """One search among the nodes of a `SearchArea`, which it knows by their indexes."""

    _weight = 1.0

    def __init__(self, space: SearchSpace, goals: Sequence[Goal], bound: float) -> None:
        self._space, self._area, self._goals = space, SearchArea(space, goals, bound), len(goals)
        self._nodes, self._remaining = self._area.nodes, self._area.remaining
        self._ceilings = bound + 1e-9 - self._remaining
        """The cost that a route to each must beat: the best so far, or what the bound leaves. -inf once it is final."""
        self._parents: dict[int, tuple[int, float]] = {}
        """The node before each that has been reached, and the cost of the walk from it."""
        self._hops: dict[int, list[tuple[int, float, float]]] = {}
        """From each waypoint that has been priced: where to, the cost of the walk, and the toll there."""
        self._unpriced = np.ones(self._nodes.size, dtype=np.bool_)
        self._unpriced[: len(goals)] = False
        self._keys = np.full(self._nodes.size, math.inf)
        """Where each stands in the queue: its cost so far, with the estimate of what remains."""
        self._queue = [(0.0, self._nodes.size - 1)]
        self._ceilings[-1] = 0

    @property
    def exhausted(self) -> bool:
        """It has tried every way within its bound, rather than run out of effort."""
        return all(self._ceilings[index] == -math.inf for _, index in self._queue)

    def arrivals(self, most_effort: int, *, just_one: bool = False) -> Iterator[int]:
        """The index of each goal that is within the bound, cheapest first. Wanting `just_one` saves work."""
        queue, parents, weight = self._queue, self._parents, self._weight
        ceilings, remaining, keys = map(_floats, (self._ceilings, self._remaining, self._keys))
        while queue:
            key, index = queue[0]
            if (cost := ceilings[index]) > -math.inf and index >= self._goals and index not in self._hops:
                if self._parents and self._space.effort >= most_effort:
                    return
                self._price_hops(index, key, just_one=just_one)
            heappop(queue)
            if cost == -math.inf:
                continue
            ceilings[index] = -math.inf
            if index < self._goals:
                yield index
                continue
            for target, walk, toll in self._hops.pop(index):
                if (total := cost + walk + toll) < ceilings[target] - 1e-12:
                    ceilings[target], parents[target] = total, (index, walk)
                    keys[target] = estimate = total + weight * remaining[target]
                    heappush(queue, (estimate, target))

    def route(self, index: int) -> list[Stop]:
        """The cheapest way to a waypoint that the search has reached."""
        route = []
        while index in self._parents:
            waypoint, (index, walk) = Waypoint(*self._nodes[index].item()), self._parents[index]
            route.append(Stop(waypoint, walk))
        return route[::-1]

    def is_shut_in(self) -> bool:
        """Whether it is sure that no way leads to any goal. It works back from them, as far as a small pocket goes."""
        found = np.arange(self._nodes.size) < self._goals
        pending = list(range(self._goals))
        while pending:
            waypoint = Waypoint(*self._nodes[pending.pop()].item())
            sources, _, costs = self._area.graph(waypoint.entry_z)
            others = sources[~found[sources]]
            leading = others[np.isfinite(costs.of(np.full(others.size, waypoint.entry), self._nodes["exit"][others]))]
            found[leading] = True
            if found[-1] or found.sum() > self._goals + _POCKET:
                return False
            pending += leading.tolist()
        return True

    def _price_hops(self, index: int, key: float, *, just_one: bool) -> None:
        """Price the hops from the next waypoint in the queue, and from others on its level that may follow it."""
        nodes = self._nodes
        graph = self._area.graph(nodes["exit_z"].item(index))
        sources, targets = self._batch(index, graph), graph.targets
        # Whatever is still in the queue, or yet to join it, comes no earlier than this one.
        least = np.maximum(self._area.least[sources], key - self._remaining[sources] - 1e-9)
        ceilings = self._ceilings[targets]
        if just_one:
            ceilings = np.minimum(ceilings, self._keys[: self._goals].min() + 1e-9 - self._remaining[targets])
        starts, ends, tolls = nodes["exit"][sources], nodes["entry"][targets], nodes["toll"][targets]
        offsets = ends - starts[:, None]
        distances = np.abs(offsets)
        rows, columns = where_true(distances + least[:, None] < ceilings - tolls)
        useful = self._brushes(sources[rows], targets[columns], offsets[rows, columns], distances[rows, columns])
        rows, columns = rows[useful], columns[useful]
        self._space.effort += offsets.size
        self._keep(sources, rows, targets[columns], self._walks(graph.costs, starts[rows], ends[columns]))

    def _batch(self, index: int, graph: LevelGraph) -> Indexes:
        """Every node that is left on the level if they are few, or else the front of the queue.

        Room that the queue leaves may go to the nodes nearest to the straight way, which are likely to join it.
        """
        waiting, size = graph.sources[self._unpriced[graph.sources]], _BATCH // max(1, graph.targets.size)
        if waiting.size <= size:
            return waiting
        others = waiting[waiting != index]
        is_queued = self._keys[others] < math.inf
        queued = others[is_queued]
        front = queued[self._keys[queued].argsort(kind="stable")[:size]]
        room = size - front.size if graph.costs.edges.roles.size <= _FEW_RUNS else 0
        return np.concatenate(((index,), front, others[~is_queued][:room]))

    def _brushes(self, sources: Indexes, targets: Indexes, offsets: Points, distances: Numbers) -> Indexes:
        """The hops that only brush past their corners, as a shortest path does.

        Close to a corner, the test is too fine for rounded positions.
        """
        normals, reverse = self._nodes["normal"], offsets.conj()
        slant = np.maximum(np.abs((reverse * normals[sources]).real), np.abs((reverse * normals[targets]).real))
        close = distances < 2 * self._space.mover_type.radius + 0.5
        useful: Flags = ((slant <= distances) | close) & (sources != targets)
        return useful.nonzero()[0]

    def _walks(self, costs: WalkingCosts, starts: Points, ends: Points) -> Numbers:
        self._space.effort += _EFFORT_PER_BATCH + starts.size * (_EFFORT_PER_HOP + costs.edges.roles.size)
        return costs.of(starts, ends)

    def _keep(self, sources: Indexes, rows: Indexes, targets: Indexes, walks: Numbers) -> None:
        """`rows` holds each hop's place in `sources`, in order."""
        open_ = (walks < math.inf).nonzero()[0]
        targets = targets[open_]
        hops = list(zip(targets.tolist(), walks[open_].tolist(), self._nodes["toll"][targets].tolist(), strict=True))
        first = 0
        for source, count in zip(sources.tolist(), np.bincount(rows[open_], None, sources.size).tolist(), strict=True):
            self._hops[source] = hops[first : first + count]
            first += count
        self._unpriced[sources] = False


class GreedySearch(BoundedSearch):
    """It makes short hops and presses toward the goal. Its path may not be the cheapest, and failure proves nothing."""

    _weight = _GREEDY_WEIGHT

    def nearest_route(self) -> list[Stop]:
        """To the waypoint nearest a goal, of those that it reached. It is empty if none is nearer than the start."""
        remaining = np.where(self._ceilings == -math.inf, self._remaining, math.inf)
        remaining[-1] = self._area.straight - 1e-9
        return self.route(int(remaining.argmin()))

    def _price_hops(self, index: int, key: float, *, just_one: bool) -> None:
        source = Waypoint(*self._nodes[index].item())
        _, targets, costs = self._area.graph(source.exit_z)
        offsets = self._nodes["entry"][targets] - source.exit
        distances = np.abs(offsets)
        useful = self._brushes(np.full(targets.size, index), targets, offsets, distances)
        totals = self._ceilings[index] + distances[useful] + self._nodes["toll"][targets[useful]]
        useful = useful[totals < self._ceilings[targets[useful]]]
        useful = useful[distances[useful].argsort(kind="stable")]
        near, far = targets[useful[:_GREEDY_HOPS]], targets[useful[_GREEDY_HOPS:]]
        span = 2 * float(distances[useful[:_GREEDY_HOPS]].max(initial=0)) + TOLERANCE
        groups = [(near, costs.among(costs.edges.near(source.exit, source.exit, span)))]
        groups += [(goal, costs)] if (goal := far[far < self._goals][:1]).size else []
        walks = [self._walks(each, np.full(to.size, source.exit), self._nodes["entry"][to]) for to, each in groups]
        tried = np.concatenate([to for to, _ in groups])
        self._keep(np.array([index]), np.zeros(tried.size, dtype=np.intp), tried, np.concatenate(walks))


def _floats(array: Numbers) -> MutableSequence[float]:
    """The same memory, in a form whose single numbers are far quicker to read and write."""
    return cast("MutableSequence[float]", array.data)
