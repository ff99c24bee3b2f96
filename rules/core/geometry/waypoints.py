"""The nodes of the visibility graph: corners to walk round, and places to climb, drop or jump.

Each is entered at one spot and left from another, for a toll. A corner is left where it is entered, for nothing. So the
foot of a wall is never a node of its own, and a search looks at a climb only when it is worth its price.
"""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.core.geometry.fans import Fan
from rules.core.geometry.legs import LegKind
from rules.core.geometry.levels import Level, Traveller, levels
from rules.core.geometry.plane import Outline, rim_points
from rules.core.geometry.space import TOLERANCE, Point, within
from rules.core.geometry.survey import Survey

KINDS: tuple[LegKind, ...] = ("walk", "climb", "fall", "jump")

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


class Network(NamedTuple):
    table: NDArray[np.void]
    rise_cost: float
    """The least that gaining one unit of height adds to the distance across the board."""
    drop_cost: float


def tabulate(waypoints: Iterable[Waypoint]) -> NDArray[np.void]:
    return np.array(list(waypoints), dtype=_COLUMNS)


@lru_cache(maxsize=48)
def network(survey: Survey, traveller: Traveller) -> Network:
    storeys = list(levels(survey, traveller).values())
    links = [link for level in storeys for link in _links(level, storeys, survey.board.inch)]

    def least_surcharge(sign: int) -> float:
        changes = [(link, change) for link in links if (change := sign * (link.exit_z - link.entry_z)) > 0]
        return min((max(0, link.toll - abs(link.exit - link.entry)) / change for link, change in changes), default=0)

    corners = [corner for level in storeys for corner in _corners(level)]
    return Network(tabulate(corners + links), least_surcharge(1), least_surcharge(-1))


def around(centre: complex, radius: float, z: float, start: float = 0, turn: float = math.tau) -> Iterator[Waypoint]:
    """The corners of a polygon drawn just outside an arc."""
    count = math.ceil(turn / _SHARPEST_TURN)
    half = turn / count / 2
    for index in range(count):
        normal = cmath.rect(1, start + half * (2 * index + 1))
        point = _rounded(centre + normal * (radius + _MARGIN) / math.cos(half))
        yield Waypoint(point, z, point, z, normal=normal / (math.sin(half) + 0.1))


def _corners(level: Level) -> Iterator[Waypoint]:
    phases = level.traveller.mobility.phases
    outlines = [(prism.outline, level.radius) for prism in level.solids if not phases]
    outlines += [(outline, TOLERANCE) for zone in level.zones for outline in zone.outlines]
    outlines += [(outline[::-1], TOLERANCE) for outline in level.floor]
    for outline, radius in outlines:
        for corner in _round_outline(outline, radius, level.z):
            if level.admits(corner.entry.real, corner.entry.imag):
                yield corner


def _round_outline(outline: Outline, radius: float, z: float) -> Iterator[Waypoint]:
    points = [complex(*point) for point in dict.fromkeys(outline)]
    for index, corner in enumerate(points):
        arriving, leaving = corner - points[index - 1], points[(index + 1) % len(points)] - corner
        if (turn := cmath.phase(leaving / arriving)) > 1e-6:
            yield from around(corner, radius, z, cmath.phase(arriving) - math.pi / 2, turn)


def _links(level: Level, storeys: Sequence[Level], inch: float) -> Iterator[Waypoint]:
    mobility = level.traveller.mobility
    if mobility.climb is None and not mobility.max_fall and not mobility.jump:
        return
    below = [other for other in reversed(storeys) if other.z < level.z]
    for outline in level.floor:
        for point, normal in rim_points(outline, _CLIMB_SPACING_INCHES * inch):
            rim, outward = complex(*point), complex(*normal)
            top = _rounded(rim - outward * _LIP)
            if level.admits(*_xy(top)):
                for foot, lower in _feet(level, below, top, _rounded(rim + outward * (level.radius + _MARGIN))):
                    yield from _up_and_down(level, top, lower, foot)
                if mobility.jump:
                    yield from _jump(level, below, top, outward, inch)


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
    drops = mobility.max_fall > 0 and within(height, mobility.max_fall)
    if drops:
        yield Waypoint(top, upper.z, foot, lower.z, across, KINDS.index("fall"))
    if mobility.climb is not None and within(height, mobility.max_climb):
        # Stepping over the lip is part of the climb, so that 6" of movement climbs 3" at double cost.
        toll = max(height * mobility.climb, across)
        yield Waypoint(foot, lower.z, top, upper.z, toll, KINDS.index("climb"))
        if not drops:
            yield Waypoint(top, upper.z, foot, lower.z, toll, KINDS.index("climb"))


def _jump(level: Level, below: Sequence[Level], top: complex, outward: complex, inch: float) -> Iterator[Waypoint]:
    """The shortest jump straight out from the rim to a floor that is no higher."""
    mobility = level.traveller.mobility
    landings = [level, *(lower for lower in below if lower.z and within(level.z - lower.z, mobility.max_fall))]
    steps = math.ceil(mobility.jump / (_JUMP_STEP_INCHES * inch))
    for step in range(1, steps + 1):
        point = _rounded(top + outward * (2 * _LIP + mobility.jump * step / steps))
        if landing := _first_footing(landings, point):
            is_open = level.is_clear(*_xy(point)) and landing.admits(*_xy(point))
            if is_open and not level.walls.block(Fan(top, np.array([point])))[0]:
                yield Waypoint(top, level.z, point, landing.z, abs(point - top), KINDS.index("jump"))
                return


def _rounded(point: complex) -> complex:
    return complex(round(point.real, 2), round(point.imag, 2))


def _xy(point: complex) -> Point:
    return point.real, point.imag
