"""Where a caption could go if no token were in the way."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from renderers.pictures.lettering import Line
from renderers.pictures.outlines import corners, polygons
from renderers.pictures.viewport import Viewport
from rules.core.geometry.space import Point


def is_inside(size: tuple[int, int], point: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]


def visible(view: Viewport, outline: Sequence[Point]) -> BaseGeometry:
    pixels, size = [view.pixel(point) for point in outline], view.size
    shape = shapely.make_valid(shapely.polygons(pixels))
    return shape if all(is_inside(size, pixel) for pixel in pixels) else shape.intersection(shapely.box(0, 0, *size))


def spots_on(shape: BaseGeometry, line: Line) -> list[Point]:
    """Where a caption could go on a shape, starting with the point deepest inside its largest part."""
    if not (parts := polygons(shape)):
        return []
    part = max(parts, key=lambda part: part.area)
    others = [spot for spot in spots_for(part, line) if shapely.contains_xy(part, *spot)]
    return corners(shapely.maximum_inscribed_circle(part, 2))[:1] + others


def spots_for(shape: BaseGeometry, line: Line) -> list[Point]:
    """Where a caption could go: on a shape that is big enough to bear its name, else just outside it."""
    if shape.is_empty:
        return []
    west, north, east, south = shape.bounds
    ((x, y),) = corners(shape.representative_point())
    on = [(x, y + drop * line.size) for drop in (0, 1.2, -1.2, 2.2, -2.2) if north < y + drop * line.size < south]
    on += [(x + side * (east - west) * 0.3, y) for side in (-1, 1) if east - west > 2 * line.width]
    # Measured straight across the middle, since the box round a bent or slanting shape is mostly empty.
    middle, gap = (west + east) / 2, line.size * 0.8
    # Not `clip_by_rect`, which raises on the hair-thin spurs that taking one floor from another leaves.
    strip = shapely.box(middle - line.width / 2, north - 1, middle + line.width / 2 + 1, south + 1)
    _, top, _, bottom = shape.intersection(strip).bounds
    outside = [(middle, bottom + gap), (middle, top - gap)] if top <= bottom else []
    outside += [(east + line.width / 2 + 6, y), (west - line.width / 2 - 6, y)]
    return on + outside if shape.area > 24 * line.size**2 else outside + on
