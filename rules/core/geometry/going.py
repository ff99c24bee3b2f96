"""What it costs to walk in straight lines across one level."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.core.geometry.fans import Edges, Fan, Numbers, Points
from rules.core.geometry.plane import Outline, circle_round
from rules.core.geometry.space import TOLERANCE


class Area(NamedTuple):
    """The edges of some outlines, each with the circle round its whole outline."""

    edges: Edges
    centres: Points
    reaches: Numbers

    @classmethod
    def of(cls, outlines: Sequence[Outline]) -> "Area":
        circles, sides = list(map(circle_round, outlines)), list(map(len, outlines))
        centres = np.array([complex(*centre) for centre, _ in circles], dtype=np.complex128)
        return cls(Edges.of(outlines), centres.repeat(sides), np.array([reach for _, reach in circles]).repeat(sides))

    def near(self, one: complex, other: complex, span: float) -> "Area":
        """Outlines go whole or not at all, since what is inside one is told from all its edges."""
        kept = np.abs(self.centres - one) + np.abs(self.centres - other) - 2 * self.reaches <= span + TOLERANCE
        return Area(Edges(*(column[kept] for column in self.edges)), self.centres[kept], self.reaches[kept])


class Going(NamedTuple):
    walls: Edges
    slow: Sequence[tuple[Area, float]]
    """Each with what it costs for each unit crossed, on top of the unit itself."""
    floor: Area | None
    """None where the ground has no gap in it."""
    unit: float = 0
    """If given, slow ground is paid for in whole lengths of this."""

    @property
    def edges(self) -> int:
        return self.walls.starts.size + sum(area.centres.size for area, _ in self.slow)

    def near(self, one: complex, other: complex, span: float) -> "Going":
        """Without what no route of length `span` between the two points could meet."""
        slow = [(near, extra) for area, extra in self.slow if (near := area.near(one, other, span)).centres.size]
        floor = self.floor and self.floor.near(one, other, span)
        return Going(self.walls.near(one, other, span), slow, floor, self.unit)

    def costs(self, fan: Fan) -> Numbers:
        """The cost of walking each segment; infinite where it meets a wall or leaves the floor."""
        costs = self.effort(fan)
        if self.walls.starts.size:
            costs[self.walls.block(fan)] = math.inf
        if self.floor:
            costs[self.floor.edges.length_inside(fan) < fan.lengths - TOLERANCE] = math.inf
        return costs

    def effort(self, fan: Fan) -> Numbers:
        """The cost of each segment if nothing barred it."""
        costs = fan.lengths.copy()
        for area, extra in self.slow:
            if self.unit:
                rows, lengths = area.edges.stretches_inside(fan)
                paid = np.maximum(lengths, (1 + extra) * self.unit * np.ceil((lengths - TOLERANCE) / self.unit))
                costs += np.bincount(rows, paid - lengths, len(costs))
            else:
                costs += extra * area.edges.length_inside(fan)
        return costs
