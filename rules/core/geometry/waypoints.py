"""The nodes of the visibility graph: corners to walk round, and places to climb, drop or jump.

Each is entered at one spot and left from another, for a toll. A corner is left where it is entered, for nothing. So the
foot of a wall is never a node of its own, and a search looks at a climb only when it is worth its price.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Outlines, Points, Proximity, repeated, rounded
from rules.core.geometry.levels import Level, MoverType, levels
from rules.core.geometry.path import LegKind
from rules.core.geometry.space import TOLERANCE, within
from rules.core.geometry.terrain_index import TerrainIndex

KINDS: tuple[LegKind, ...] = ("walk", "climb", "fall", "jump", "step")

_MARGIN = 0.01
"""Keeps a waypoint clear of its corner once it has been rounded."""
_SHARPEST_TURN = math.pi / 4 + 0.02
_LIP = 0.05
"""How far in from the rim a climb ends."""
_CLIMB_SPACING_INCHES = 1.0
_JUMP_STEP_INCHES = 0.2


class Waypoint(NamedTuple):
    entry: complex
    entry_z: float
    exit: complex
    exit_z: float
    toll: float = 0
    kind: int = 0
    """An index into `KINDS`."""
    normal: complex = 0
    """For a corner, scaled so that a unit direction brushes past it when their dot product is within 1."""


Waypoints: TypeAlias = NDArray[np.void]
"""A row to each, with the fields of `Waypoint`."""

_COLUMNS = np.dtype(list(zip(Waypoint._fields, ("c16", "f8", "c16", "f8", "f8", "i8", "c16"), strict=True)))


def stops(points: Points, z: Numbers | float, tolls: Numbers | float = 0, normals: Points | complex = 0) -> Waypoints:
    """Waypoints that are left where they are entered."""
    nodes = _transfers("walk", points, z, points, z, tolls)
    nodes["normal"] = normals
    return nodes


def joined(parts: Iterable[Waypoints]) -> Waypoints:
    """As `np.concatenate`, which is slow to compare the fields of each part."""
    return np.frombuffer(b"".join([part.tobytes() for part in parts]), dtype=_COLUMNS)


def round_bases(centres: Points, radii: Numbers, z: float) -> Waypoints:
    """The corners of an octagon drawn just outside each circle."""
    points = rounded(centres[:, None] + _OCTAGON.offsets(radii[:, None]))
    return stops(points.ravel(), z, normals=np.resize(_OCTAGON.normals, points.size))


class BoardWaypoints:
    """The waypoints for one type of mover. Most searches keep to one level, so each is worked out on first use."""

    def __init__(self, terrain: TerrainIndex, mover_type: MoverType) -> None:
        self._levels, self._jump = levels(terrain, mover_type), mover_type.mobility.jump
        self._walker = board_waypoints(terrain, mover_type.without_jumps()) if self._jump else None
        self._by_level: dict[float, Waypoints] = {}
        self.heights: Numbers = np.array(list(self._levels))
        self._lifts = np.array(_least_climbing(list(self._levels.values())))
        self._climbs_down = not mover_type.mobility.max_fall

    def height_cost(self, starts: Numbers | float, ends: Numbers | float) -> Numbers:
        """The least that going from one level to another adds to the distance across the board."""
        rise: Numbers = self._lifts[self.heights.searchsorted(ends)] - self._lifts[self.heights.searchsorted(starts)]
        return np.abs(rise) if self._climbs_down else np.maximum(rise, 0)

    def on_level(self, z: float) -> list[Waypoints]:
        """The corners on a level, and the ways between it and those below."""
        if z not in self._by_level:
            level, below = self._levels[z], [other for other in reversed(self._levels.values()) if other.z < z]
            found = _jumps(level, below, self._jump) if self._jump else [_corners(level), *_links(level, below)]
            self._by_level[z] = joined(found)
        return [*(self._walker.on_level(z) if self._walker else ()), self._by_level[z]]


@lru_cache(maxsize=48)
def board_waypoints(terrain: TerrainIndex, mover_type: MoverType) -> BoardWaypoints:
    return BoardWaypoints(terrain, mover_type)


class _Arcs(NamedTuple):
    """The corners of polygons drawn just outside some arcs: for each, its arc, its direction and half its turn."""

    owners: Indexes
    directions: Points
    halves: Numbers

    @classmethod
    def of(cls, starts: Numbers, turns: Numbers) -> "_Arcs":
        counts = np.ceil(turns / _SHARPEST_TURN).astype(np.intp)
        owners, places = repeated(counts)
        halves = (turns / counts / 2)[owners]
        return cls(owners, np.exp(1j * (starts[owners] + halves * (2 * places + 1))), halves)

    def offsets(self, radius: Numbers | float) -> Points:
        return self.directions * (radius + _MARGIN) / np.cos(self.halves)

    @property
    def normals(self) -> Points:
        return self.directions / (np.sin(self.halves) + 0.1)


_OCTAGON = _Arcs.of(np.zeros(1), np.full(1, math.tau))


def _transfers(
    kind: LegKind,
    entries: Points,
    entry_z: Numbers | float,
    exits: Points,
    exit_z: Numbers | float,
    tolls: Numbers | float,
) -> Waypoints:
    nodes = np.zeros(entries.size, dtype=_COLUMNS)
    nodes["entry"], nodes["entry_z"], nodes["exit"], nodes["exit_z"] = entries, entry_z, exits, exit_z
    nodes["toll"], nodes["kind"] = tolls, KINDS.index(kind)
    return nodes


def _corners(level: Level) -> Waypoints:
    """A level's waypoints: outside each wall and slow zone, and inside each bend of a floor's rim."""
    rims = [(level.walls, level.radius), *((zone.rims, TOLERANCE) for zone in level.zones)]
    bends = [(rim.preceding, rim.corners, rim.following, np.full(rim.corners.size, radius)) for rim, radius in rims]
    if floor := level.floor:
        bends.append((floor.following, floor.corners, floor.preceding, np.full(floor.corners.size, TOLERANCE)))
    before, corners, after, radii = map(np.concatenate, zip(*bends, strict=True))
    turns = np.angle((after - corners) / (corners - before))
    convex = (turns > 1e-6).nonzero()[0]
    arcs = _Arcs.of(np.angle(corners - before)[convex] - math.pi / 2, turns[convex])
    points = rounded(corners[convex[arcs.owners]] + arcs.offsets(radii[convex[arcs.owners]]))
    legal = level.admits_each(level.proximity(points))
    return stops(points[legal], level.z, normals=arcs.normals[legal])


def _least_climbing(all_levels: Sequence[Level]) -> list[float]:
    """From the ground to each storey. The toll of each climb also pays for its step across, so that is taken off."""
    rate, stride = all_levels[0].mover_type.mobility.climb or 0, all_levels[0].radius + _MARGIN + _LIP + TOLERANCE
    if any(top.ramp for level in all_levels for top in level.tops):
        rate = 0
    rises = (max(0, rate * (upper.z - lower.z - TOLERANCE) - stride) for lower, upper in pairwise(all_levels))
    return list(accumulate(rises, initial=0.0))


def _rim_points(floor: Outlines, inch: float) -> tuple[Points, Points, Points]:
    """Places along a floor's edge: on the rim, just inside it, and the way out."""
    steps = floor.following - floor.corners
    lengths = np.abs(steps)
    counts = np.ceil(lengths / (_CLIMB_SPACING_INCHES * inch)).astype(np.intp)
    edges, places = repeated(counts)
    rims = floor.corners[edges] + steps[edges] * ((places + 0.5) / counts[edges])
    outward = (-1j * steps / lengths)[edges]
    return rims, rounded(rims - outward * _LIP), outward


def _links(level: Level, below: Sequence[Level]) -> Iterator[Waypoints]:
    """A climb may start beside the piece, and on a storey directly under its rim."""
    mobility = level.mover_type.mobility
    has_ramps = any(top.ramp for top in level.tops)
    if not (level.floor and below) or (mobility.climb is None and not (mobility.max_fall or has_ramps)):
        return
    rims, tops, outward = _rim_points(level.floor, level.terrain.board.inch)
    # In pairs, so that points which are near each other are measured together.
    feet = np.stack((rounded(rims + outward * (level.radius + _MARGIN)), tops), axis=1).ravel()
    near, beside, under = level.proximity(feet, below), np.s_[::2], np.s_[1::2]
    is_brink = level.admits_each(near)[under] & (level.is_clear_each(near) & ~level.holds_each(near))[beside]
    usable, tops, ramp_tops = is_brink.repeat(2), tops.repeat(2), level.on_ramp_each(near)[under].repeat(2)
    for lower, held in _first_floor(below, near, usable):
        held[under] &= ~held[beside]
        found = (held & lower.admits_each(near)).nonzero()[0]
        sloping = (ramp_tops & lower.on_ramp_each(near))[found] if has_ramps else np.zeros(found.size, dtype=np.bool_)
        if sloping.any():
            yield from _steps(level, tops[found[sloping]], lower, feet[found[sloping]])
        yield from _climbs(level, tops[found[~sloping]], lower, feet[found[~sloping]])


def _first_floor(all_levels: Sequence[Level], near: Proximity, wanted: Flags) -> Iterator[tuple[Level, Flags]]:
    """Each storey, with those of the wanted points that it is the first to hold."""
    for level in all_levels:
        if (held := wanted & level.holds_each(near)).any():
            wanted = wanted & ~held
            yield level, held


def _steps(upper: Level, tops: Points, lower: Level, feet: Points) -> Iterator[Waypoints]:
    # A slope is longer than the ground that it covers, of which each tread takes about two radii.
    tolls = np.abs(tops - feet) + math.hypot(2 * upper.radius, upper.z - lower.z) - 2 * upper.radius
    yield _transfers("step", tops, upper.z, feet, lower.z, tolls)
    yield _transfers("step", feet, lower.z, tops, upper.z, tolls)


def _climbs(upper: Level, tops: Points, lower: Level, feet: Points) -> Iterator[Waypoints]:
    mobility, height, across = upper.mover_type.mobility, upper.z - lower.z, np.abs(tops - feet)
    drops = mobility.max_fall > 0 and within(height, mobility.max_fall)
    if drops:
        yield _transfers("fall", tops, upper.z, feet, lower.z, across)
    if mobility.climb is not None and within(height, mobility.max_climb):
        # Stepping over the lip is part of the climb, so that 6" of movement climbs 3" at double cost.
        tolls = np.maximum(upper.climbing(height), across)
        yield _transfers("climb", feet, lower.z, tops, upper.z, tolls)
        if not drops:
            yield _transfers("climb", tops, upper.z, feet, lower.z, tolls)


def _jumps(level: Level, below: Sequence[Level], widest: float) -> list[Waypoints]:
    """From each place on the rim, the shortest jump straight out to a floor that is no higher."""
    if not level.floor:
        return []
    drop, inch = level.mover_type.mobility.max_fall, level.terrain.board.inch
    landings = [level, *(lower for lower in below if lower.z and within(level.z - lower.z, drop))]
    _, tops, outward = _rim_points(level.floor, inch)
    legal = level.admits_each(level.proximity(tops))
    tops, outward, count = tops[legal], outward[legal], math.ceil(widest / (_JUMP_STEP_INCHES * inch))
    points = rounded(tops[:, None] + outward[:, None] * (2 * _LIP + widest * np.arange(1, count + 1) / count)).ravel()
    near, heights = level.proximity(points, landings), np.full(points.size, math.nan)
    for landing, held in _first_floor(landings, near, level.is_clear_each(near)):
        heights[held & landing.admits_each(near)] = landing.z
    found = (~np.isnan(heights)).nonzero()[0]
    # Whatever blocks the shortest jump from a place blocks every longer one.
    found = found[np.unique(found // count, return_index=True)[1]]
    found = found[~level.wall_edges.intersect(tops[found // count], points[found]).blocked]
    starts, ends = tops[found // count], points[found]
    return [_transfers("jump", starts, level.z, ends, heights[found], np.abs(ends - starts))]
