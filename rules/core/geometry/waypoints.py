"""The nodes of the visibility graph: corners to walk round, and places to climb, drop or jump.

Each is entered at one spot and left from another, for a toll. A corner is left where it is entered, for nothing. So the
foot of a wall is never a node of its own, and a search looks at a climb only when it is worth its price.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry.fans import Fan
from rules.core.geometry.legs import LegKind
from rules.core.geometry.levels import Level, Traveller, levels
from rules.core.geometry.plane import Outline, circle_round, rim_points
from rules.core.geometry.space import TOLERANCE, Point, within
from rules.core.geometry.survey import Survey
from rules.core.model.lazy import lazy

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


_COLUMNS = np.dtype(list(zip(Waypoint._fields, ("c16", "f8", "c16", "f8", "f8", "i8", "c16"), strict=True)))


class _Patch:
    """The waypoints along one outline. Most searches come near few outlines, so they are found on first use."""

    def __init__(self, outline: Outline, margin: float, waypoints: Callable[[], Iterable[Waypoint]]) -> None:
        centre, radius = circle_round(outline)
        self.centre, self.reach = complex(*centre), radius + margin
        self._waypoints = waypoints

    @lazy
    def rows(self) -> bytes:
        return tabulate(self._waypoints()).tobytes()


class Network:
    def __init__(self, storeys: Sequence[Level], inch: float) -> None:
        self._patches = [patch for level in storeys for patch in _corner_patches(level)]
        self._patches += [patch for level in storeys for patch in _link_patches(level, storeys, inch)]
        mobility, climb = storeys[0].traveller.mobility, _least_climbing(storeys)
        self.rise_cost = climb
        """The least that gaining one unit of height adds to the distance across the board."""
        self.drop_cost = 0 if mobility.max_fall else climb

    def with_jumps(self, storeys: Sequence[Level], widest: float, inch: float) -> "Network":
        jumping = copy(self)
        jumping._patches = self._patches + [
            _Patch(outline, _furthest_out(level.radius), partial(_jumps, level, storeys, outline, widest, inch))
            for level in storeys
            for outline in level.floor
        ]
        return jumping

    def near(self, one: complex, other: complex, span: float) -> NDArray[np.void]:
        """At least those waypoints that a route of length `span` between the two points could enter."""
        near = (p for p in self._patches if abs(p.centre - one) + abs(p.centre - other) - 2 * p.reach <= span)
        return np.frombuffer(b"".join(patch.rows for patch in near), dtype=_COLUMNS)


def tabulate(waypoints: Iterable[Waypoint]) -> NDArray[np.void]:
    return np.array(list(waypoints), dtype=_COLUMNS)


@lru_cache(maxsize=48)
def network(survey: Survey, traveller: Traveller) -> Network:
    storeys, inch = list(levels(survey, traveller).values()), survey.board.inch
    if traveller.mobility.jump:
        return network(survey, traveller.without_jumps()).with_jumps(storeys, traveller.mobility.jump, inch)
    return Network(storeys, inch)


def around(centre: complex, radius: float, z: float, start: float = 0, turn: float = math.tau) -> Iterator[Waypoint]:
    """The corners of a polygon drawn just outside an arc."""
    count = math.ceil(turn / _SHARPEST_TURN)
    half = turn / count / 2
    for index in range(count):
        normal = cmath.rect(1, start + half * (2 * index + 1))
        point = _rounded(centre + normal * (radius + _MARGIN) / math.cos(half))
        yield Waypoint(point, z, point, z, normal=normal / (math.sin(half) + 0.1))


def _corner_patches(level: Level) -> Iterator[_Patch]:
    phases = level.traveller.mobility.phases
    outlines = [(prism.outline, level.radius) for prism in level.solids if not phases]
    outlines += [(outline, TOLERANCE) for zone in level.zones for outline in zone.outlines]
    outlines += [(outline[::-1], TOLERANCE) for outline in level.floor]
    for outline, radius in outlines:
        yield _Patch(outline, _furthest_out(radius), partial(_corners, level, outline, radius))


def _corners(level: Level, outline: Outline, radius: float) -> Iterator[Waypoint]:
    return (corner for corner in _round_outline(outline, radius, level.z) if level.admits(*_xy(corner.entry)))


def _round_outline(outline: Outline, radius: float, z: float) -> Iterator[Waypoint]:
    points = [complex(*point) for point in dict.fromkeys(outline)]
    for index, corner in enumerate(points):
        arriving, leaving = corner - points[index - 1], points[(index + 1) % len(points)] - corner
        if (turn := cmath.phase(leaving / arriving)) > 1e-6:
            yield from around(corner, radius, z, cmath.phase(arriving) - math.pi / 2, turn)


def _furthest_out(radius: float) -> float:
    """How far from its outline a waypoint can lie."""
    return (radius + _MARGIN) / math.cos(_SHARPEST_TURN / 2) + _LIP + TOLERANCE


def _least_climbing(storeys: Sequence[Level]) -> float:
    """For each unit of height. A climb's toll also pays for its step across, which tells most on the lowest one."""
    rate, stride = storeys[0].traveller.mobility.climb, storeys[0].radius + _MARGIN + _LIP + TOLERANCE
    if any(top.ramp for level in storeys for top in level.tops):
        return 0
    rises = [upper.z - lower.z for lower, upper in pairwise(storeys)]
    return max(0, rate - stride / min(rises)) if rate and rises else 0


def _link_patches(level: Level, storeys: Sequence[Level], inch: float) -> Iterator[_Patch]:
    mobility = level.traveller.mobility
    if mobility.climb is None and not (mobility.max_fall or any(top.ramp for top in level.tops)):
        return
    below = [other for other in reversed(storeys) if other.z < level.z]
    for outline in level.floor:
        yield _Patch(outline, _furthest_out(level.radius), partial(_links, level, below, outline, inch))


def _brinks(level: Level, outline: Outline, inch: float) -> Iterator[tuple[complex, complex, complex]]:
    """Places along a floor's edge: on the rim, just inside it, and the way out."""
    for point, normal in rim_points(outline, _CLIMB_SPACING_INCHES * inch):
        rim, outward = complex(*point), complex(*normal)
        top = _rounded(rim - outward * _LIP)
        if level.admits(*_xy(top)):
            yield rim, top, outward


def _links(level: Level, below: Sequence[Level], outline: Outline, inch: float) -> Iterator[Waypoint]:
    for rim, top, outward in _brinks(level, outline, inch):
        for foot, lower in _feet(level, below, top, _rounded(rim + outward * (level.radius + _MARGIN))):
            yield from _up_and_down(level, top, lower, foot)


def _feet(level: Level, below: Sequence[Level], top: complex, beside: complex) -> Iterator[tuple[complex, Level]]:
    """Where a climb to `top` may start: beside the piece, and on a storey directly under its rim."""
    if level.holds(*_xy(beside)) or not level.is_clear(*_xy(beside)):
        return
    outer = _first_footing(below, beside)
    if outer and outer.admits(*_xy(beside)):
        yield beside, outer
    under = _first_footing(below, top)
    if under and under is not outer and under.admits(*_xy(top)):
        yield top, under


def _first_footing(below: Sequence[Level], point: complex) -> Level | None:
    return next((level for level in below if level.holds(point.real, point.imag)), None)


def _up_and_down(upper: Level, top: complex, lower: Level, foot: complex) -> Iterator[Waypoint]:
    mobility, height, across = upper.traveller.mobility, upper.z - lower.z, abs(top - foot)
    if upper.on_ramp(*_xy(top)) and lower.on_ramp(*_xy(foot)):
        # A slope is longer than the ground that it covers, of which each tread takes about two radii.
        toll = across + math.hypot(2 * upper.radius, height) - 2 * upper.radius
        yield Waypoint(top, upper.z, foot, lower.z, toll, KINDS.index("step"))
        yield Waypoint(foot, lower.z, top, upper.z, toll, KINDS.index("step"))
        return
    drops = mobility.max_fall > 0 and within(height, mobility.max_fall)
    if drops:
        yield Waypoint(top, upper.z, foot, lower.z, across, KINDS.index("fall"))
    if mobility.climb is not None and within(height, mobility.max_climb):
        # Stepping over the lip is part of the climb, so that 6" of movement climbs 3" at double cost.
        toll = max(upper.climbing(height), across)
        yield Waypoint(foot, lower.z, top, upper.z, toll, KINDS.index("climb"))
        if not drops:
            yield Waypoint(top, upper.z, foot, lower.z, toll, KINDS.index("climb"))


def _jumps(level: Level, storeys: Sequence[Level], outline: Outline, widest: float, inch: float) -> Iterator[Waypoint]:
    """From each place on the rim, the shortest jump straight out to a floor that is no higher."""
    drop = level.traveller.mobility.max_fall
    landings = [level, *(each for each in reversed(storeys) if 0 < each.z < level.z and within(level.z - each.z, drop))]
    steps = math.ceil(widest / (_JUMP_STEP_INCHES * inch))
    for _, top, outward in _brinks(level, outline, inch):
        for step in range(1, steps + 1):
            point = _rounded(top + outward * (2 * _LIP + widest * step / steps))
            landing = _first_footing(landings, point)
            is_open = landing and level.is_clear(*_xy(point)) and landing.admits(*_xy(point))
            if landing and is_open and not level.walls.block(Fan(top, np.array([point])))[0]:
                yield Waypoint(top, level.z, point, landing.z, abs(point - top), KINDS.index("jump"))
                break


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 2), round(point.imag, 2))


def _xy(point: complex) -> Point:
    return point.real, point.imag
