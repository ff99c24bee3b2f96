"""Smooth painting for shapes that come back, in the same place, from one picture to the next."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from PIL import Image
from shapely.geometry.base import BaseGeometry

from renderers.pictures.brush import BLUR_REACH, Box, Brush, tint
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import WHITE, Colour
from rules.core.geometry.space import Point

_Bounds: TypeAlias = tuple[float, float, float, float]


class Stencils:
    """Paints as `Brush` does, but on the image itself. Each shape is smoothed once, and kept as a mask."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def line(self, points: Sequence[Point], colour: Colour, width: float, opacity: float = 1) -> None:
        xs, ys = zip(*points, strict=True)
        box = _around((min(xs), min(ys), max(xs), max(ys)), width)
        self._paint(Brush.line, box, colour, points=tuple(points), width=width, opacity=opacity)

    def disc(self, centre: Point, radius: float, colour: Colour, opacity: float = 1) -> None:
        box = _around((*centre, *centre), radius)
        self._paint(Brush.disc, box, colour, centre=centre, radius=radius, opacity=opacity)

    def circle(self, centre: Point, radius: float, colour: Colour, width: float, opacity: float = 1) -> None:
        box = _around((*centre, *centre), radius)
        self._paint(Brush.circle, box, colour, centre=centre, radius=radius, width=width, opacity=opacity)

    def fill(self, shape: BaseGeometry, colour: Colour, opacity: float = 1) -> None:
        self._paint_shape(Brush.fill, shape, 0, colour, opacity=opacity)

    def edge(self, shape: BaseGeometry, colour: Colour, width: float, opacity: float = 1) -> None:
        self._paint_shape(Brush.edge, shape, width, colour, width=width, opacity=opacity)

    def wash(self, shape: BaseGeometry, colour: Colour, opacity: float, blur: float = 0) -> None:
        self._paint_shape(Brush.wash, shape, blur * BLUR_REACH, colour, opacity=opacity, blur=blur)

    def _paint_shape(
        self, stroke: Callable[..., None], shape: BaseGeometry, reach: float, colour: Colour, **manner: float
    ) -> None:
        if not shape.is_empty:
            self._paint(stroke, _around(shape.bounds, reach), colour, shape=shape, **manner)

    def _paint(self, stroke: Callable[..., None], box: Box, colour: Colour, **manner: object) -> None:
        tint(self.image, box, colour, _stencil(stroke, box, **manner))


def _around(bounds: _Bounds, reach: float) -> Box:
    (west, north, east, south), margin = bounds, reach + 1
    return math.floor(west - margin), math.floor(north - margin), math.ceil(east + margin), math.ceil(south + margin)


@SPRITES.keep
def _stencil(stroke: Callable[..., None], box: Box, **manner: object) -> Image.Image:
    left, top, right, bottom = box
    brush = Brush(Image.new("RGB", (right - left, bottom - top)), (left, top))
    stroke(brush, colour=WHITE, **manner)
    return brush.finish().getchannel(0)
