"""What many straight walks across one level cost, worked out together.

Multiplying by the conjugate of a walk's direction turns the plane so that the walk lies along the real axis: the real
part of a point is then how far along it is, and the imaginary part how far to the side.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Outlines, Points, repeated, where_true
from rules.core.geometry.space import TOLERANCE

WALL, FLOOR = -2, -1
"""What an edge bounds. Any other role is the index of a slow zone."""

_RUN = 4
_PLACES = np.arange(_RUN + 1)[:, None]
_MOST_TESTS = 100_000
"""Of a walk against a run's circle, held in memory at once."""
_MANY_RUNS, _MANY_TESTS, _NEAREST_RUNS = 150, 15_000, 40


class Edges(NamedTuple):
    """Edges in runs of four, each run inside a circle. A walk is tested only against runs whose circles it meets."""

    corners: Points
    """A column of five to a run. A shorter run repeats its last corner, and a round base is five times its centre."""
    centres: Points
    radii: Numbers
    clearances: Numbers
    """How far a walk must keep from the corners."""
    roles: Indexes

    @classmethod
    def of(cls, outlines: Outlines, role: int, clearance: float = 0) -> "Edges":
        owners, runs = repeated(-(-outlines.counts // _RUN))
        corners = outlines.corner(owners, np.minimum(runs * _RUN + _PLACES, outlines.counts[owners]))
        if role == WALL:
            xs, ys = corners.real, corners.imag
            centres = (xs.min(axis=0) + xs.max(axis=0) + 1j * (ys.min(axis=0) + ys.max(axis=0))) / 2
            radii = np.abs(corners - centres).max(axis=0)
        else:  # What is inside an outline is told from all its edges, so they share one circle.
            centres, radii = outlines.centres[owners], outlines.radii[owners]
        size = owners.size
        return cls(corners, centres, radii + clearance + TOLERANCE, np.full(size, clearance), np.full(size, role))

    @classmethod
    def discs(cls, centres: Points, radii: Numbers) -> "Edges":
        return cls(centres[None].repeat(_RUN + 1, axis=0), centres, radii, radii, np.full(centres.size, WALL))

    @classmethod
    def joined(cls, parts: Sequence["Edges"]) -> "Edges":
        if len(parts) == 1:
            return parts[0]
        return cls(*(np.concatenate(columns, axis=-1) for columns in zip(*parts, strict=True)))

    def only(self, runs: Indexes) -> "Edges":
        corners, centres, radii, clearances, roles = self
        return Edges(corners.take(runs, axis=1), centres[runs], radii[runs], clearances[runs], roles[runs])

    def near(self, one: complex, other: complex, span: float) -> "Edges":
        """Without what no route of length `span` between the two points could meet."""
        detours = np.abs(self.centres - one) + np.abs(self.centres - other) - 2 * self.radii
        return self.only((detours <= span).nonzero()[0])

    def intersect(self, starts: Points, ends: Points) -> "Intersections":
        offsets = ends - starts
        lengths = np.abs(offsets)
        turns = offsets.conj() / np.maximum(lengths, 1e-9)
        blocked = np.zeros(lengths.size, dtype=np.bool_)
        circles = self.centres[:, None] - (starts + offsets / 2)
        circles *= turns
        runs, walks = where_true(np.abs(circles.imag) <= self.radii[:, None])
        beside = (np.abs(circles[runs, walks].real) <= self.radii[runs] + lengths[walks] / 2).nonzero()[0]
        if not beside.size:
            return Intersections(lengths, blocked, None)
        runs, walks = runs[beside], walks[beside]
        corners = (self.corners.take(runs, axis=1) - starts[walks]) * turns[walks]
        along, aside, limits = corners.real[:-1], corners.imag, lengths[walks]
        grazes = (np.abs(aside[:-1]) < self.clearances[runs]) & (along > 0) & (along < limits)
        blocked[walks[grazes.any(axis=0)]] = True
        right = aside > 0
        edges = (right[1:] != right[:-1]).ravel().nonzero()[0]
        a, b, pairs = corners.ravel()[edges], corners.ravel()[edges + runs.size], edges % runs.size
        distances = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
        walks, roles, limits = walks[pairs], self.roles[runs[pairs]], limits[pairs]
        walls = roles == WALL
        blocked[walks[walls & (distances > 0) & (distances < limits)]] = True
        rims = (~(walls | blocked[walks])).nonzero()[0]
        if not rims.size:
            return Intersections(lengths, blocked, None)
        # The endless line of a walk leaves each area as often as it enters, so in order its crossings pair off.
        rims = rims[np.lexsort((distances[rims], roles[rims], walks[rims]))]
        reached, entries = np.minimum(np.maximum(distances[rims], 0), limits[rims]), rims[::2]
        return Intersections(lengths, blocked, Stretches(walks[entries], roles[entries], reached[::2], reached[1::2]))


class Stretches(NamedTuple):
    """Each unbroken part of a walk that lies on a floor or in a slow zone, by its distances from the walk's start."""

    walks: Indexes
    roles: Indexes
    entering: Numbers
    leaving: Numbers


class Intersections(NamedTuple):
    """How some walks lie against some edges."""

    lengths: Numbers
    blocked: Flags
    """It crosses a wall or passes too near a corner. Its own ends are taken to be clear."""
    stretches: Stretches | None
    """Of the walks that are not blocked."""


class WalkingCosts(NamedTuple):
    edges: Edges
    extras: Numbers
    """What each slow zone costs for each unit crossed, on top of the unit itself. A last 0 stands for the floor."""
    has_floor: bool
    """False where the ground has no gap in it."""
    unit: float
    """If not 0, slow ground is paid for in whole lengths of this."""

    def among(self, edges: Edges) -> "WalkingCosts":
        return WalkingCosts(edges, self.extras, self.has_floor, self.unit)

    def of(self, starts: Points, ends: Points) -> Numbers:
        """The cost of each walk; infinite where it meets a wall or leaves the floor."""
        runs = self.edges.roles.size
        if runs < _MANY_RUNS or runs * starts.size < _MANY_TESTS:
            return self._in_batches(starts, ends)
        # Among long walls, the few that are nearest to the starts stop most walks.
        gaps = np.abs(self.edges.centres - starts.mean()) - self.edges.radii
        nearest = np.argpartition(np.where(self.edges.roles == WALL, gaps, math.inf), _NEAREST_RUNS)[:_NEAREST_RUNS]
        walls = self.edges.only(nearest[self.edges.roles[nearest] == WALL])
        unblocked = (~walls.intersect(starts, ends).blocked).nonzero()[0]
        costs = np.full(starts.size, math.inf)
        costs[unblocked] = self._in_batches(starts[unblocked], ends[unblocked])
        return costs

    def _in_batches(self, starts: Points, ends: Points) -> Numbers:
        size = _MOST_TESTS // (1 + self.edges.roles.size)
        if starts.size <= size:
            return self._priced(self.edges.intersect(starts, ends))
        batches = (slice(first, first + size) for first in range(0, starts.size, size))
        return np.concatenate([self._priced(self.edges.intersect(starts[batch], ends[batch])) for batch in batches])

    def _priced(self, intersections: Intersections) -> Numbers:
        lengths, blocked, stretches = intersections
        costs, held = lengths, None
        if stretches:
            crossed, extras = stretches.leaving - stretches.entering, self.extras[stretches.roles]
            if self.unit:
                whole = (1 + extras) * self.unit * np.ceil((crossed - TOLERANCE) / self.unit)
                surcharges = np.maximum(whole - crossed, 0) * (extras > 0)
            else:
                surcharges = extras * crossed
            costs = lengths + np.bincount(stretches.walks, surcharges, lengths.size)
            if self.has_floor:
                held = np.bincount(stretches.walks, crossed * (stretches.roles == FLOOR), lengths.size)
        if self.has_floor:
            blocked = blocked | ((0 if held is None else held) < lengths - TOLERANCE)
        return np.where(blocked, math.inf, costs)
