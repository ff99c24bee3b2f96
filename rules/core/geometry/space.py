"""Points, bodies and distances. The origin is the north-west corner; x runs east, y south and z up."""

import math
from typing import NamedTuple, TypeAlias

from pydantic.dataclasses import dataclass

from rules.core.model.base import AS_MODEL

Point: TypeAlias = tuple[float, float]

TOLERANCE = 0.02
"""Slack in every comparison of lengths. It covers the rounding of two positions to 0.01."""


@dataclass(frozen=True, slots=True, kw_only=True, config=AS_MODEL)
class Position:
    """Where a base stands: on the ground, or on top of the terrain piece whose id is `surface`, at height `z`."""

    x: float
    y: float
    z: float = 0
    surface: str | None = None

    @property
    def point(self) -> Point:
        return self.x, self.y


class Body(NamedTuple):
    """An upright cylinder: a figure, a token, or with no size a bare spot."""

    position: Position
    radius: float = 0
    height: float = 0

    def moved_to(self, position: Position) -> "Body":
        return Body(position, self.radius, self.height)


def at(x: float, y: float, z: float = 0, surface: str | None = None) -> Position:
    return Position(x=round(x, 2), y=round(y, 2), z=round(z, 2), surface=surface)


def within(distance: float, limit: float) -> bool:
    return distance <= limit + TOLERANCE


def at_least(distance: float, limit: float) -> bool:
    return distance >= limit - TOLERANCE


def gap(one: Body, other: Body) -> float:
    """The distance from base edge to base edge, counting the difference in height."""
    a, b = one.position, other.position
    across = math.hypot(a.x - b.x, a.y - b.y) - one.radius - other.radius
    return math.hypot(across if across > 0 else 0.0, a.z - b.z)


def touching(one: Body, other: Body) -> bool:
    return within(gap(one, other), 0)


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def offset(start: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


EDGE_BEARINGS = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}
