"""The waypoints and walls that a path could meet without costing more than some bound."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Points
from rules.core.geometry.prism import Prism
from rules.core.geometry.search_space import Goal, SearchSpace
from rules.core.geometry.space import TOLERANCE
from rules.core.geometry.walking_costs import Edges, WalkingCosts
from rules.core.geometry.waypoints import Waypoints, joined, round_bases, stops

_MOST_PAIRS = 100_000
"""Of points, compared at once."""


class LevelGraph(NamedTuple):
    """The nodes that are left on one level, those that are entered on it, and the ground between them."""

    sources: Indexes
    """Those nearest to the straight way come first."""
    targets: Indexes
    costs: WalkingCosts


class SearchArea:
    """An ellipse round the start and the goals. Its `nodes` are the goals, the waypoints inside it, and the start."""

    def __init__(self, space: SearchSpace, goals: Sequence[Goal], bound: float) -> None:
        self._space, self._bound = space, bound
        numbers = np.array([each for goal in (*goals, (*space.start.point, space.z, 0)) for each in goal], dtype=float)
        points, heights, penalties = numbers.view(np.complex128)[::2], numbers[2::4], numbers[3::4]
        self._goals, self._penalties = points[:-1], penalties[:-1]
        self._lowest, self._highest = min(goal.z for goal in goals), max(goal.z for goal in goals)
        centre = complex(self._goals.sum()) / len(goals)
        self._ellipse = space.origin, centre, bound + float(np.abs(self._goals - centre).max())
        self.straight = float((np.abs(self._goals - space.origin) + self._penalties).min())
        """From the start to the best goal, as if the board were bare and flat."""
        between, least, remaining = self._within_bound()
        ends = stops(points, heights, penalties)
        self.nodes = joined((ends[:-1], between, ends[-1:]))
        self.least: Numbers = np.concatenate((self._penalties, least, (0,)))
        """The least that it can cost to get to each node's exit."""
        self.remaining: Numbers = np.concatenate((np.zeros(len(goals)), remaining, (0,)))
        """The least that it can cost to get from there to a goal."""
        self._graphs: dict[float, LevelGraph] = {}

    def graph(self, z: float) -> LevelGraph:
        if z not in self._graphs:
            costs = self._space.costs(z)
            sources, targets = (self.nodes["exit_z"] == z).nonzero()[0], (self.nodes["entry_z"][:-1] == z).nonzero()[0]
            sources = sources[(self.least[sources] + self.remaining[sources]).argsort(kind="stable")]
            self._graphs[z] = LevelGraph(sources, targets, costs.among(costs.edges.near(*self._ellipse)))
        return self._graphs[z]

    def _within_bound(self) -> tuple[Waypoints, Numbers, Numbers]:
        """The waypoints, with the least cost of getting through each, and of getting on from it."""
        space, waypoints = self._space, self._space.waypoints
        climbing = waypoints.height_cost(space.z, waypoints.heights) + self._height_to_go(waypoints.heights)
        heights = waypoints.heights[climbing <= self._bound - self.straight + 1e-9].tolist()
        # Working out a level's waypoints is most of the cost of a search on a new board.
        heights = [z for z in heights if not z or any(map(self._may_meet, space.levels[z].tops))]
        figures = {z: discs for z in heights if (discs := self._figures(z))}
        parts = [self._in_ellipse(part) for z in heights for part in waypoints.on_level(z)]
        fixed = sum(part.size for part in parts)
        parts += [round_bases(discs.centres, discs.clearances + TOLERANCE, z) for z, discs in figures.items()]
        nodes = joined(parts)
        least = np.abs(nodes["entry"] - space.origin) + nodes["toll"]
        remaining = _nearest(nodes["exit"], self._goals, self._penalties)
        if heights != [0] or self._highest or space.z:
            least += waypoints.height_cost(space.z, nodes["entry_z"])
            remaining += self._height_to_go(nodes["exit_z"])
        kept = least + remaining <= self._bound
        for z, discs in figures.items():
            kept &= _is_vacant(nodes, "entry", z, discs) & _is_vacant(nodes, "exit", z, discs)
        # The corners round figures have not been tested against the terrain yet.
        for index in (fixed + kept[fixed:].nonzero()[0]).tolist():
            point, z, *_ = nodes[index].item()
            kept[index] = space.levels[z].admits(point.real, point.imag)
        found = kept.nonzero()[0]
        return nodes.take(found), least[found], remaining[found]

    def _may_meet(self, prism: Prism) -> bool:
        origin, centre, span = self._ellipse
        middle = complex(prism.x, prism.y)
        return abs(middle - origin) + abs(middle - centre) - 2 * (prism.reach + TOLERANCE) <= span

    def _figures(self, z: float) -> Edges | None:
        """Those on a level with a corner inside the ellipse. The corners round a base lie a little outside it."""
        if (discs := self._space.discs(z)) is None:
            return None
        origin, centre, span = self._ellipse
        near = discs.near(origin, centre, span + float(discs.radii.max()) / 4 + 4 * TOLERANCE)
        return near if near.roles.size else None

    def _in_ellipse(self, waypoints: Waypoints) -> Waypoints:
        origin, centre, span = self._ellipse
        lengths: Numbers = np.abs(waypoints["entry"] - origin) + waypoints["toll"] + np.abs(waypoints["exit"] - centre)
        return waypoints.take((lengths <= span).nonzero()[0])

    def _height_to_go(self, heights: Numbers) -> Numbers:
        nearest = np.minimum(np.maximum(heights, self._lowest), self._highest)
        return self._space.waypoints.height_cost(heights, nearest)


def _is_vacant(nodes: Waypoints, end: str, z: float, discs: Edges) -> Flags:
    vacant: Flags = (nodes[f"{end}_z"] != z) | (_nearest(nodes[end], discs.centres, -discs.clearances) >= 0)
    return vacant


def _nearest(points: Points, others: Points, extras: Numbers) -> Numbers:
    """For each point, the least of its distances to the others, each with its extra added."""
    if points.size > (size := _MOST_PAIRS // others.size + 1):
        blocks = (points[first : first + size] for first in range(0, points.size, size))
        return np.concatenate([_nearest(block, others, extras) for block in blocks])
    least: Numbers = (np.abs(others[:, None] - points) + extras[:, None]).min(axis=0)
    return least
