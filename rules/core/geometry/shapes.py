"""Outlines for terrain and templates, and how bases lie against them. Angles are degrees clockwise from north."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

import shapely

from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.plane import Outline, distance_to
from rules.core.geometry.prism import near_segment
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, offset
from rules.core.geometry.terrain_index import terrain_index, well_inside

_CIRCLE_CORNERS = 24
_BLOB_CORNERS = 10
_BLOB_DEEPEST_DENT = 0.25
_HANDHOLD = 0.3


class RandomSource(Protocol):
    """The part of `random.Random` that shapes and layouts use."""

    def random(self) -> float: ...


def rectangle(centre: Point, width: float, depth: float, degrees: float = 0) -> Outline:
    """`width` runs west to east until the rectangle is turned."""
    corners = ((-1, 1), (1, 1), (1, -1), (-1, -1))
    return rounded(
        offset(offset(centre, degrees + 90, east * width / 2), degrees, north * depth / 2) for east, north in corners
    )


def circle(centre: Point, radius: float) -> Outline:
    return rounded(offset(centre, 360 * index / _CIRCLE_CORNERS, radius) for index in range(_CIRCLE_CORNERS))


def blob(centre: Point, radius: float, rng: RandomSource) -> Outline:
    """An uneven round shape that fits inside the circle of this radius."""
    turn = rng.random()
    return rounded(
        offset(centre, 360 * (index + turn) / _BLOB_CORNERS, radius * (1 - _BLOB_DEEPEST_DENT * rng.random()))
        for index in range(_BLOB_CORNERS)
    )


def teardrop(origin: Point, degrees: float, length: float, width: float) -> Outline:
    """A flame template: its point is at `origin`, and its round end, `width` across, finishes `length` away."""
    radius = min(width, length) / 2
    centre = offset(origin, degrees, length - radius)
    sweep = 90 + math.degrees(math.asin(min(1.0, radius / (length - radius))))
    steps = _CIRCLE_CORNERS // 3
    arc = [offset(centre, degrees + sweep * index / steps, radius) for index in range(-steps, steps + 1)]
    return rounded([origin, *arc])


def rounded(points: Iterable[Point]) -> Outline:
    """The points to the nearest 0.01, without any that then repeat."""
    # Adding zero turns -0.0 into 0.0, which is equal to it but is stored differently.
    return tuple(dict.fromkeys((round(x, 2) + 0, round(y, 2) + 0) for x, y in points))


def centre_of(outline: Sequence[Point]) -> Point:
    """The centre of area, or a point well inside when that falls outside, as it may for an L."""
    shape = shapely.Polygon(outline)
    centre = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return round(centre.x, 2), round(centre.y, 2)


def overlaps(outline: Sequence[Point], body: Body) -> bool:
    """Whether any of the base lies inside the outline, seen from above. Merely touching it is not enough."""
    return distance_to(outline, *body.position.point) <= max(body.radius - TOLERANCE, 0)


def gap_to(outline: Sequence[Point], body: Body) -> float:
    """From the edge of the base to the outline, seen from above; zero if they touch or overlap."""
    return max(0.0, distance_to(outline, *body.position.point) - body.radius)


def terrain_at(board: Board, body: Body) -> tuple[Terrain, ...]:
    """The pieces that a base is in or on, lowest first. A base on a bridge is not in the water."""
    (x, y), z = body.position.point, body.position.z
    reach = max(body.radius - TOLERANCE, TOLERANCE / 2)
    nearby = near_segment(terrain_index(board).prisms, (x, y), (x, y), reach)
    found = [prism for prism in nearby if prism.reaches(z) and prism.near(x, y, reach)]
    if any(prism.walkable and Tag.WATER not in prism.tags and prism.near(x, y, TOLERANCE / 2) for prism in found):
        found = [prism for prism in found if Tag.WATER not in prism.tags]
    return tuple(prism.terrain for prism in sorted(found, key=lambda prism: prism.top))


def is_wet(board: Board, position: Position) -> bool:
    """Whether a base here is in water, by the same test that prices its routes."""
    return well_inside(terrain_index(board).water(position.z), position.point)


def is_clinging(board: Board, body: Body) -> bool:
    """Whether a figure is part of the way up something: off its feet, with a hold in reach."""
    position, reach = body.position, body.radius + _HANDHOLD * board.inch
    if not position.z or position.surface:
        return False
    above = (prism for prism in terrain_index(board).prisms if prism.solid and prism.top > position.z)
    holds = [prism for prism in above if prism.near(*position.point, reach)]
    buried = (prism.base <= position.z and prism.near(*position.point, 0) for prism in holds)
    return bool(holds) and not any(buried)
