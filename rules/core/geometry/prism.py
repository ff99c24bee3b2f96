"""One terrain piece in the form that geometry reads: a clockwise outline, its bounds and what it does."""

import math
from collections.abc import Iterable
from functools import cache

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.plane import is_near, signed_area
from rules.core.geometry.space import TOLERANCE, Point


class Prism:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.outline = terrain.outline if signed_area(terrain.outline) > 0 else terrain.outline[::-1]
        xs, ys = zip(*self.outline, strict=True)
        self.west: float = min(xs)
        self.east: float = max(xs)
        self.north: float = min(ys)
        self.south: float = max(ys)
        self.x, self.y = (self.west + self.east) / 2, (self.north + self.south) / 2
        self.reach = max(math.dist(point, (self.x, self.y)) for point in self.outline)
        self.base, self.top = round(terrain.base, 2), round(terrain.top, 2)
        self.tags = _shared(frozenset(terrain.tags))
        self.walkable = Tag.WALKABLE in self.tags
        self.solid = self.walkable or Tag.SOLID in self.tags
        self.ramp = self.walkable and Tag.RAMP in self.tags
        self.opaque = Tag.OPAQUE in self.tags or (self.walkable and self.base > 0)
        self.flat = self.top <= TOLERANCE
        self.obscures = (self.opaque or Tag.SCREEN in self.tags) and not self.flat

    def near(self, x: float, y: float, distance: float) -> bool:
        """Whether the point is inside the outline or within `distance` of it."""
        return (
            self.west - distance <= x <= self.east + distance
            and self.north - distance <= y <= self.south + distance
            and is_near(self.outline, x, y, distance)
        )

    def reaches(self, z: float) -> bool:
        """Whether feet at this height are in the piece or on it."""
        return self.base - TOLERANCE <= z <= self.top + TOLERANCE

    def bars(self, z: float, height: float) -> bool:
        """Whether the piece is in the way of a figure this tall whose feet are at `z`."""
        if not self.solid or self.ramp or self.base >= z + max(height - TOLERANCE, TOLERANCE):
            return False
        is_pit = self.base == self.top and not self.walkable
        return self.top >= z if is_pit else self.top > z


def near_segment(prisms: Iterable[Prism], start: Point, end: Point, margin: float) -> list[Prism]:
    """The pieces whose bounds come within `margin` of a segment: a quick way to rule most of a board out."""
    (x, y), (end_x, end_y) = start, end
    west, east = (x - margin, end_x + margin) if x < end_x else (end_x - margin, x + margin)
    north, south = (y - margin, end_y + margin) if y < end_y else (end_y - margin, y + margin)
    dx, dy = end_x - x, end_y - y
    length = math.hypot(dx, dy)
    return [
        prism
        for prism in prisms
        if prism.west <= east
        and prism.east >= west
        and prism.north <= south
        and prism.south >= north
        and abs(dx * (prism.y - y) - dy * (prism.x - x)) <= (prism.reach + margin) * length
    ]


@cache
def _shared(tags: frozenset[Tag]) -> frozenset[Tag]:
    """One object for each set of tags, since thousands of prisms are kept."""
    return tags
