"""What one search works on: a start, the levels of the board, and the figures in the way."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np

from rules.core.geometry.levels import MoverType, levels
from rules.core.geometry.plane import between, share_nearest
from rules.core.geometry.prism import near_segment
from rules.core.geometry.space import TOLERANCE, Body, Point, Position
from rules.core.geometry.terrain_index import TerrainIndex
from rules.core.geometry.walking_costs import Edges, WalkingCosts
from rules.core.geometry.waypoints import BoardWaypoints, board_waypoints
from rules.core.model.lazy import lazy

Cylinder: TypeAlias = tuple[float, float, float, float, float]
"""A body as x, y, z, radius and height, which are far quicker to hash and to loop over."""


class Goal(NamedTuple):
    """A legal place to stop. A search weighs its `penalty` as if it were cost."""

    x: float
    y: float
    z: float
    penalty: float = 0


class SearchStart(NamedTuple):
    """A legal spot to search from, and the figures to go round."""

    terrain: TerrainIndex
    mover_type: MoverType
    start: Position
    figures: tuple[Cylinder, ...]


def cylinders(bodies: Iterable[Body]) -> tuple[Cylinder, ...]:
    return tuple([(position.x, position.y, position.z, radius, height) for position, radius, height in bodies])


def in_the_way(figures: Iterable[Cylinder], z: float, height: float) -> list[tuple[float, float, float]]:
    """The x, y and radius of those that a figure this tall would meet at `z`, rather than pass above or below."""
    return [
        (x, y, radius)
        for x, y, feet, radius, tall in figures
        if -TOLERANCE <= (rise := feet - z) <= TOLERANCE or TOLERANCE - tall < rise < height - TOLERANCE
    ]


class SearchSpace:
    """What every attempt of one search shares, with the effort that they have spent."""

    def __init__(self, search_start: SearchStart) -> None:
        self.terrain, self.mover_type, self.start, self._figures = search_start
        self.levels = levels(self.terrain, self.mover_type)
        self.origin, self.z = complex(self.start.x, self.start.y), self.start.z
        self.effort = 0
        """Roughly how many pairs of things have been compared so far."""
        self._discs: dict[float, Edges | None] = {}
        self._costs: dict[float, WalkingCosts] = {}

    @lazy
    def waypoints(self) -> BoardWaypoints:
        return board_waypoints(self.terrain, self.mover_type)

    def is_bare_up_to(self, end: Point) -> bool:
        """Whether a straight walk on the ground comes near no hindrance or figure, and so needs no pricing."""
        start, level = self.start.point, self.levels[self.z]
        radius = level.radius
        if self.z or near_segment(level.hindrances, start, end, radius + TOLERANCE):
            return False
        return all(
            math.dist(between(start, end, share_nearest(start, end, (x, y))), (x, y)) > other + radius - TOLERANCE / 2
            for x, y, _, other, _ in self._figures
        )

    def costs(self, z: float) -> WalkingCosts:
        """The costs of walking at this height, among the terrain and the figures."""
        if z not in self._costs:
            costs, discs = self.levels[z].costs, self.discs(z)
            self._costs[z] = costs.among(Edges.joined((costs.edges, discs))) if discs else costs
        return self._costs[z]

    def discs(self, z: float) -> Edges | None:
        """The figures in the way at this height, each grown by the mover's radius."""
        if z not in self._discs:
            self._discs[z] = None
            if near := in_the_way(self._figures, z, self.mover_type.height):
                centres = np.array([complex(x, y) for x, y, _ in near])
                radii = np.array([radius + self.mover_type.radius - TOLERANCE for _, _, radius in near])
                self._discs[z] = Edges.discs(centres, radii)
        return self._discs[z]
