"""Painting open ground."""

from collections.abc import Callable
from random import Random

import shapely
from PIL import Image, ImageChops, ImageOps

from renderers.pictures.brush import Brush, clouds
from renderers.pictures.colours import BLACK, RGB, WHITE, mix, shade
from renderers.pictures.outlines import Pose, scatter, shifted
from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.space import Point

_PATCH = 190
_GREYS = Image.frombytes("L", (256, 1), bytes(range(256)))
_RELIEF = {Texture.EARTH: 1.5, Texture.GRASS: 0.7, Texture.SNOW: 1.1, Texture.PAVING: 0.4, Texture.STARS: 0}


def draw_ground(theme: Theme, extent: Point, origin: Point, zoom: float, size: tuple[int, int]) -> Image.Image:
    """`size` pixels of a ground that is `extent` in all, from `origin` on, enlarged by `zoom`."""
    random = Random(theme.texture.value)
    heights = clouds(random, extent[0] / _PATCH, extent[1] / _PATCH, octaves=6)
    sunward = ImageChops.offset(heights, 1, 1)
    slopes = ImageChops.subtract(heights, sunward, scale=1 / max(_RELIEF[theme.texture] * 2, 0.01), offset=128)
    tones = ImageChops.add(ImageOps.autocontrast(heights), slopes, offset=-128)
    # The margin leaves out the seam that the offset wraps round.
    density = (tones.width - 4) / max(extent[0], _PATCH * (tones.width / 64 - 1))
    left, top = 2 + origin[0] * density, 2 + origin[1] * density
    part = left, top, left + size[0] / zoom * density, min(tones.height, top + size[1] / zoom * density)
    tones = tones.resize(size, Image.Resampling.BICUBIC, part)
    tones.putpalette(ImageOps.colorize(_GREYS, *theme.ground).tobytes())
    brush = Brush(tones.convert("RGB"), origin, zoom)
    field = shapely.box(0, 0, *extent)
    _DETAILS[theme.texture](brush, theme, lambda spacing: scatter(field, spacing, random), random)
    return brush.finish()


_Spots = Callable[[float], list[Pose]]


def _earth(brush: Brush, theme: Theme, spots: _Spots, random: Random) -> None:
    dark, light = theme.ground
    rut, pebble = shade(dark, -0.5), shade(light, 0.15)
    for pose in spots(400):
        for side in (-7, 7):
            for step in range(-130, 130, 6):
                tread = pose.moved(step, side + step * step / 870)
                brush.polygon(tread.box(3, 6), rut, 0.26 * (1 - abs(step) / 130))
    for pose in spots(46):
        radius = random.uniform(0.8, 2.4)
        brush.disc(shifted([pose.point], 1.4)[0], radius, rut, 0.5)
        brush.disc(pose.point, radius, pebble, 0.7)
    _tufts(brush, spots(110), mix(light, "#a5a06a", 0.5), random)


def _grass(brush: Brush, theme: Theme, spots: _Spots, random: Random) -> None:
    dark, light = theme.ground
    _tufts(brush, spots(44), shade(dark, -0.22), random)
    _tufts(brush, spots(60), shade(light, 0.2), random)
    for pose in spots(190):
        petal = random.choice(("#f4efd8", "#ecd875"))
        for _ in range(5):
            brush.disc(pose.at(random.gauss(0, 9), random.gauss(0, 9)), 1.2, petal, 0.7)


def _tufts(brush: Brush, poses: list[Pose], colour: RGB, random: Random) -> None:
    for x, y, _ in poses:
        for lean in (-1, 0, 1):
            brush.line([(x + lean * 1.5, y), (x + lean * 4, y - random.uniform(4, 8))], colour, 1.1, 0.6)


def _snow(brush: Brush, theme: Theme, spots: _Spots, random: Random) -> None:
    cobble = shade(theme.ground[0], -0.3)
    for pose in spots(210):
        street = Pose(pose.x, pose.y, 0.1)
        for row in range(-4, 5):
            for column in range(-4, 5):
                bare = 1 - (row * row + column * column) / 18 - random.uniform(0, 0.6)
                if bare > 0:
                    brush.polygon(street.moved((column + row % 2 / 2) * 13, row * 9).box(11, 7, 1.5), cobble, bare / 2)
    for pose in spots(50):
        brush.disc(pose.point, random.uniform(0.6, 1.4), WHITE, 0.8)


def _paving(brush: Brush, theme: Theme, spots: _Spots, random: Random) -> None:
    dark, light = theme.ground
    for pose in spots(170):
        brush.polygon(Pose(pose.x, pose.y).box(random.uniform(30, 90), random.uniform(24, 60)), BLACK, 0.07)
    for pose in spots(130):
        crack = [pose.at(step * 9, random.uniform(-5, 5)) for step in range(random.randint(3, 7))]
        brush.line(crack, shade(dark, -0.5), 1, 0.6)
    for pose in spots(420):
        brush.disc(pose.point, 9, shade(dark, -0.3))
        for radius in (9, 5):
            brush.circle(pose.point, radius, shade(light, 0.12), 1.2)
    if theme.night:
        for pose in spots(380):
            brush.wash(shapely.Point(pose.point).buffer(52), "#ffc477", 0.2, blur=34)
    for pose in spots(44):
        brush.disc(pose.point, 0.8, shade(light, 0.3), 0.5)


def _stars(brush: Brush, theme: Theme, spots: _Spots, random: Random) -> None:
    for pose in spots(42):
        brush.disc(pose.point, 0.5 + random.random() ** 4 * 1.6, WHITE, random.uniform(0.25, 0.9))
    for x, y, _ in spots(300):
        brush.line([(x - 7, y), (x + 7, y)], theme.accent, 0.8, 0.6)
        brush.line([(x, y - 7), (x, y + 7)], theme.accent, 0.8, 0.6)
        brush.disc((x, y), 1.8, WHITE)


_DETAILS = {
    Texture.EARTH: _earth,
    Texture.GRASS: _grass,
    Texture.SNOW: _snow,
    Texture.PAVING: _paving,
    Texture.STARS: _stars,
}
