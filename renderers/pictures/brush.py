"""Smooth, translucent painting for pictures that are drawn once and kept."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from typing import TypeAlias

from PIL import Image, ImageChops, ImageDraw, ImageFilter
from shapely.geometry.base import BaseGeometry

from renderers.pictures.colours import BLACK, WHITE, Colour, faded
from renderers.pictures.outlines import boundaries, facets, polygons, rings
from rules.core.geometry.space import Point

Box: TypeAlias = tuple[int, int, int, int]

BLUR_REACH = 2.5
"""A blurred shape shows this many times its blur beyond its edge."""
_OVERSAMPLING = 2
_SMOOTH_BLUR, _SMOOTH_SOFTNESS = 1.5, 0.2
"""An edge blurred over this many pixels, or a mottle this soft, is smooth without oversampling."""


class Brush:
    """Paints over a copy of an RGB image at twice its size, which `finish` averages down.

    Points and lengths are in the caller's units: `zoom` pixels each, with `origin` at the image's corner.
    """

    def __init__(self, under: Image.Image, origin: Point = (0, 0), zoom: float = 1) -> None:
        size = under.width * _OVERSAMPLING, under.height * _OVERSAMPLING
        self._take_up(under.resize(size, Image.Resampling.NEAREST), origin)
        self._scale = zoom * _OVERSAMPLING

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def sees(self, shape: BaseGeometry, reach: float) -> bool:
        return self._box(shape, reach) is not None

    def polygon(self, points: Sequence[Point], colour: Colour, opacity: float = 1) -> None:
        if opacity == 1:
            self._opaque_pen.polygon(self._pixels(points), colour)
        else:
            self._pen.polygon(self._pixels(points), faded(colour, opacity))

    def line(self, points: Sequence[Point], colour: Colour, width: float, opacity: float = 1) -> None:
        self._pen.line(self._pixels(points), faded(colour, opacity), self._width(width))

    def disc(self, centre: Point, radius: float, colour: Colour, opacity: float = 1) -> None:
        self._pen.circle(self._pixels([centre])[0], radius * self._scale, faded(colour, opacity))

    def circle(self, centre: Point, radius: float, colour: Colour, width: float, opacity: float = 1) -> None:
        self._pen.circle(
            self._pixels([centre])[0], radius * self._scale, None, faded(colour, opacity), self._width(width)
        )

    def fill(self, shape: BaseGeometry, colour: Colour, opacity: float = 1) -> None:
        for part in polygons(shape):
            outline, *holes = boundaries(part)
            if holes:
                self.wash(part, colour, opacity)
            else:
                self.polygon(outline, colour, opacity)

    def edge(self, shape: BaseGeometry, colour: Colour, width: float, opacity: float = 1) -> None:
        for ring in rings(shape):
            self.line(ring, colour, width, opacity)

    def bevel(self, outline: BaseGeometry | list[Point], depth: float, strength: float) -> None:
        """Lights and shades the rim of a shape, so that it looks raised; or sunken, if `strength` is negative."""
        for ring in [[*outline, outline[0]]] if isinstance(outline, list) else rings(outline):
            for facet, light in facets(ring, depth):
                self.polygon(facet, WHITE if light * strength > 0 else BLACK, abs(light * strength))

    def wash(self, shape: BaseGeometry, colour: Colour, opacity: float, blur: float = 0) -> None:
        """Fills `shape`, fading over about `blur` at its edge."""
        if box := self._box(shape, blur * BLUR_REACH):
            tint(self._image, box, colour, self._mask(shape, box, opacity, blur))

    def mottle(
        self,
        shape: BaseGeometry,
        colour: Colour,
        opacity: float,
        random: Random,
        *,
        grain: float,
        cover: float = 0.5,
        softness: float = 0.4,
        blur: float = 0,
    ) -> None:
        """Covers about `cover` of `shape` in patches about `grain` across."""
        seed = random.random()
        if not (box := self._box(shape, blur * BLUR_REACH)):
            return
        west, north, east, south = shape.buffer(blur * BLUR_REACH + 2, quad_segs=1).bounds
        cloud = clouds(Random(seed), (east - west) / grain, (south - north) / grain)
        (left, top), (right, bottom) = self._pixels([(west, north), (east, south)])
        across, down = cloud.width / (right - left), cloud.height / (bottom - top)
        part = (
            max(0, (box[0] - left) * across),
            max(0, (box[1] - top) * down),
            min(cloud.width, (box[2] - left) * across),
            min(cloud.height, (box[3] - top) * down),
        )
        size = _size(box, _OVERSAMPLING if softness >= _SMOOTH_SOFTNESS else 1)
        patches = cloud.resize(size, Image.Resampling.BILINEAR, part).point(_patch_levels(cover, softness))
        patches = patches.resize(_size(box), Image.Resampling.NEAREST)
        tint(self._image, box, colour, ImageChops.multiply(patches, self._mask(shape, box, opacity, blur)))

    @contextmanager
    def clipped(self, shape: BaseGeometry, opacity: float = 1) -> Iterator[None]:
        """Shows what is painted in this block only inside `shape`."""
        box = self._box(shape, 0) or (0, 0, _OVERSAMPLING, _OVERSAMPLING)
        outer, (west, north) = self._image, self._origin
        mask, inner = self._mask(shape, box, opacity, 0), outer.crop(box)
        self._take_up(inner, (west + box[0] / self._scale, north + box[1] / self._scale))
        yield
        self._take_up(outer, (west, north))
        outer.paste(inner, box, mask)

    def _take_up(self, image: Image.Image, origin: Point) -> None:
        self._image, self._origin = image, origin
        # A pen that can blend is slower, even with paint that hides what is under it.
        self._pen, self._opaque_pen = ImageDraw.Draw(image, "RGBA"), ImageDraw.Draw(image)

    def _width(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        (west, north), scale = self._origin, self._scale
        return [((x - west) * scale, (y - north) * scale) for x, y in points]

    def _box(self, shape: BaseGeometry, reach: float) -> Box | None:
        """The part of the image within `reach` of a shape's bounds, in whole pixels of the finished picture."""
        if shape.is_empty:
            return None
        west, north, east, south = shape.bounds
        (left, top), (right, bottom) = self._pixels([(west - reach, north - reach), (east + reach, south + reach)])
        step, (width, height) = _OVERSAMPLING, self._image.size
        left, top = max(0, math.floor(left / step) * step), max(0, math.floor(top / step) * step)
        right, bottom = min(width, math.ceil(right / step) * step), min(height, math.ceil(bottom / step) * step)
        return (left, top, right, bottom) if left < right and top < bottom else None

    def _mask(self, shape: BaseGeometry, box: Box, opacity: float, blur: float) -> Image.Image:
        # A blurred mask has no fine detail, so it is drawn small and enlarged.
        coarseness = _OVERSAMPLING if blur * self._scale >= _SMOOTH_BLUR * _OVERSAMPLING else 1
        shrink = max(coarseness, blur * self._scale / 2)
        width, height = _size(box)
        mask = Image.new("L", (math.ceil(width / shrink), math.ceil(height / shrink)))
        pen = ImageDraw.Draw(mask)
        for part in polygons(shape):
            for number, ring in enumerate(boundaries(part)):
                pixels = [((x - box[0]) / shrink, (y - box[1]) / shrink) for x, y in self._pixels(ring)]
                pen.polygon(pixels, 0 if number else round(255 * opacity))
        if not blur:
            return mask
        mask = mask.filter(ImageFilter.GaussianBlur(blur * self._scale / shrink))
        mask = mask.resize(_size(box, coarseness), Image.Resampling.BILINEAR, (0, 0, width / shrink, height / shrink))
        return mask.resize((width, height), Image.Resampling.NEAREST)


def tint(image: Image.Image, box: Box, colour: Colour, mask: Image.Image) -> None:
    """Paints through a large mask. Pillow pastes an image nearly twice as fast as it does a colour."""
    image.paste(Image.new("RGB", mask.size, colour), box, mask)


def clouds(random: Random, columns: float, rows: float, octaves: int = 3) -> Image.Image:
    """Grey fractal noise, with `columns` by `rows` of its largest features."""
    width, height = math.ceil(columns) + 1, math.ceil(rows) + 1
    size = width << octaves, height << octaves
    cloud = Image.new("L", size)
    for octave in range(octaves):
        cells = width << octave, height << octave
        layer = Image.frombytes("L", cells, random.randbytes(cells[0] * cells[1]))
        share = 0.6**octave / sum(0.6**earlier for earlier in range(octave + 1))
        cloud = Image.blend(cloud, layer.resize(size, Image.Resampling.BICUBIC), share)
    return cloud


@lru_cache(maxsize=64)
def _patch_levels(cover: float, softness: float) -> bytes:
    """How opaque a mottle is at each level of its cloud."""
    threshold = 128 + (0.5 - cover) * 120
    return bytes(round(255 * min(1, max(0, 0.5 + (level - threshold) / (softness * 255)))) for level in range(256))


def _size(box: Box, coarseness: int = 1) -> tuple[int, int]:
    return (box[2] - box[0]) // coarseness, (box[3] - box[1]) // coarseness
