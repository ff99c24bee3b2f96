"""Plane figures for drawing: walking along them, filling them with patterns, and lighting their edges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.space import Point

SHADOW = (0.6, 0.8)
"""The way that shadows fall: the light is in the north-west."""

_MOST_SCATTERED = 700


class Pose(NamedTuple):
    """A point with a heading, in radians clockwise from east."""

    x: float
    y: float
    angle: float = 0

    @property
    def point(self) -> Point:
        return self.x, self.y

    def at(self, ahead: float, aside: float = 0) -> Point:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + ahead * cos - aside * sin, self.y + ahead * sin + aside * cos

    def moved(self, ahead: float, aside: float = 0, turn: float = 0) -> "Pose":
        return Pose(*self.at(ahead, aside), self.angle + turn)

    def box(self, length: float, width: float, chamfer: float = 0) -> list[Point]:
        """A rectangle centred here, clockwise, with its corners cut by `chamfer`."""
        u, v, c = length / 2, width / 2, chamfer
        half = ((c - u, -v), (u - c, -v), (u, c - v), (u, v - c)) if chamfer else ((-u, -v), (u, -v))
        x, y, angle = self
        cos, sin = math.cos(angle), math.sin(angle)
        near, far = [], []
        for ahead, aside in half:
            east, south = ahead * cos - aside * sin, ahead * sin + aside * cos
            near.append((x + east, y + south))
            far.append((x - east, y - south))
        return near + far


def heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def shifted(points: Sequence[Point], distance: float) -> list[Point]:
    """Points moved the way that shadows fall, or toward the light if `distance` is negative."""
    return [(x + SHADOW[0] * distance, y + SHADOW[1] * distance) for x, y in points]


def nudged(shape: BaseGeometry, distance: float) -> BaseGeometry:
    return affinity.translate(shape, SHADOW[0] * distance, SHADOW[1] * distance)


def swept(shape: BaseGeometry, distance: float) -> BaseGeometry:
    """All that a shape covers as it moves the way that shadows fall."""
    shaded = [edge for ring in rings(shape) for edge in pairwise(ring) if lit(*edge) < 0]
    sides = shapely.convex_hull(shapely.linestrings([[*edge, *shifted(edge, distance)] for edge in shaded]))
    return shapely.union_all([shape, *sides])


def radial(centre: Point, radii: Sequence[float], turn: float = 0) -> list[Point]:
    """A corner at each of `radii` from `centre`, evenly spaced clockwise from north."""
    step, start = math.tau / len(radii), turn - math.pi / 2
    return [
        (centre[0] + radius * math.cos(start + index * step), centre[1] + radius * math.sin(start + index * step))
        for index, radius in enumerate(radii)
    ]


def polygons(shape: BaseGeometry) -> list[Polygon]:
    parts = [shape] if isinstance(shape, Polygon) else shapely.get_parts(shape)
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def corners(line: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(line).tolist()]


def boundaries(polygon: Polygon) -> list[list[Point]]:
    """A polygon's outline, and then those of its holes."""
    # Most have no holes, and making an object of a ring costs more than reading it.
    lines = shapely.get_rings(polygon) if shapely.get_num_interior_rings(polygon) else [polygon]
    return [corners(line) for line in lines]


def rings(shape: BaseGeometry) -> list[list[Point]]:
    """Each closed boundary of `shape`, running so that the inside is on its right as drawn."""
    return [ring for part in polygons(shapely.orient_polygons(shape)) for ring in boundaries(part)]


def inset(shape: BaseGeometry, distance: float) -> BaseGeometry:
    return shape.buffer(-distance, join_style="mitre")


def girth(shape: BaseGeometry) -> float:
    """The thickness of a strip, or the radius of a disc. Insetting by half of it always leaves something."""
    return 2 * shape.area / shape.length


def rounded(shape: BaseGeometry) -> BaseGeometry:
    radius = girth(shape) * 0.35
    return shape.buffer(-radius, quad_segs=5).buffer(radius, quad_segs=5)


def axis(shape: BaseGeometry) -> tuple[Pose, float, float]:
    """The centre and heading of the smallest rectangle round `shape`, with its length and its width."""
    a, b, c, *_ = corners(shapely.oriented_envelope(shape))
    if math.dist(a, b) < math.dist(b, c):
        a, c = c, a
    return Pose((a[0] + c[0]) / 2, (a[1] + c[1]) / 2, heading(a, b)), math.dist(a, b), math.dist(b, c)


def along(points: Sequence[Point], step: float) -> Iterator[Pose]:
    """Poses spaced evenly along a line, about `step` apart."""
    total = sum(math.dist(*leg) for leg in pairwise(points))
    step = total / max(1, round(total / step))
    ahead = step / 2
    for start, end in pairwise(points):
        leg, length = Pose(*start, heading(start, end)), math.dist(start, end)
        while ahead < length:
            yield leg.moved(ahead)
            ahead += step
        ahead -= length


def beads(shape: BaseGeometry, length: float, width: float, rows: int) -> list[Pose]:
    """Places for things laid end to end: down the middle of a thin shape, or in rows round a broad one."""
    placed: list[Pose] = []
    first = min(girth(shape) * 0.45, width / 2)
    for row in range(rows):
        for ring in rings(inset(shape, first + row * width)):
            laid: list[Pose] = []
            for pose in along(ring, length):
                if not any(_crowds(pose, other, length, width) for other in laid):
                    laid.append(pose)
            placed += laid
    return placed


def _crowds(pose: Pose, other: Pose, length: float, width: float) -> bool:
    x, y = other.x - pose.x, other.y - pose.y
    if abs(x) > length or abs(y) > length:
        return False
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
    return abs(x * cos + y * sin) < length * 0.6 and abs(y * cos - x * sin) < width * 0.6


def scatter(shape: BaseGeometry, spacing: float, random: Random) -> list[Pose]:
    """Irregular but evenly spread poses inside `shape`, north first; at least one unless it is empty."""
    if shape.is_empty:
        return []
    west, north, east, south = shape.bounds
    spacing = max(spacing, math.sqrt((east - west) * (south - north) / _MOST_SCATTERED))
    columns, rows = math.ceil((east - west) / spacing), math.ceil((south - north) / spacing)
    poses = [
        Pose(
            west + (column + random.uniform(0.1, 0.9)) * (east - west) / columns,
            north + (row + random.uniform(0.1, 0.9)) * (south - north) / rows,
            random.uniform(0, math.tau),
        )
        for row in range(rows)
        for column in range(columns)
    ]
    inside = shapely.contains_xy(shape, [pose.x for pose in poses], [pose.y for pose in poses])
    kept = [pose for pose, within in zip(poses, inside, strict=True) if within]
    return kept or [Pose(*corners(shape.representative_point())[0])]


def courses(shape: BaseGeometry, length: float, width: float, *, across: bool = False) -> list[tuple[Pose, float]]:
    """Bricks in a running bond that covers `shape`, square to its longest side, each with its fitted width."""
    start, end = max((edge for ring in rings(shape) for edge in pairwise(ring)), key=lambda edge: math.dist(*edge))
    origin = Pose(*start, heading(start, end) + (math.pi / 2 if across else 0))
    local = [Pose(0, 0, -origin.angle).at(x - origin.x, y - origin.y) for x, y in corners(shape)]
    us, vs = zip(*local, strict=True)
    rows = max(1, round((max(vs) - min(vs)) / width))
    width = (max(vs) - min(vs)) / rows
    poses = [
        origin.moved(min(us) + (column + row % 2 / 2) * length, min(vs) + (row + 0.5) * width)
        for row in range(rows)
        for column in range(math.ceil((max(us) - min(us)) / length) + 1)
    ]
    near = shapely.contains_xy(shape.buffer(length * 0.7), [pose.x for pose in poses], [pose.y for pose in poses])
    return [(pose, width) for pose, within in zip(poses, near, strict=True) if within]


def lit(start: Point, end: Point) -> float:
    """How an edge is lit: from 1 for a clockwise edge that faces the light, to -1 for one that faces away."""
    return _light_along(heading(start, end))


def _light_along(angle: float) -> float:
    return math.cos(angle) * SHADOW[1] - math.sin(angle) * SHADOW[0]


def facets(ring: Sequence[Point], depth: float) -> Iterator[tuple[list[Point], float]]:
    """The mitred strip inside each edge of a closed ring, and how it is lit."""
    angles = [heading(*edge) for edge in pairwise(ring)]
    inner = []
    for index, (x, y) in enumerate(ring[:-1]):
        half_turn = math.remainder(angles[index] - angles[index - 1], math.tau) / 2
        mitre, reach = angles[index] - half_turn, depth / max(math.cos(half_turn), 0.4)
        inner.append((x - reach * math.sin(mitre), y + reach * math.cos(mitre)))
    for index, (start, end) in enumerate(pairwise(ring)):
        yield [start, end, inner[(index + 1) % len(inner)], inner[index]], _light_along(angles[index])
