"""Small smooth images that are drawn once and stamped often: tokens, pills, meters and dots."""

import math
from io import BytesIO

import shapely
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import RGB, SOOT, WHITE, Colour, faded, ink_on, shade
from renderers.pictures.icons import draw_icon
from renderers.pictures.lettering import Line, write
from renderers.pictures.outlines import Pose, along, corners, radial, shifted
from renderers.pictures.scene import Meter, Shape
from rules.core.geometry.space import Point

HEALTHY: RGB = (92, 214, 110)
HURT: RGB = (246, 196, 62)
FAILING: RGB = (255, 84, 72)
FACE_CENTRE = (0.5, 0.25)
"""Faces are usually above the middle of a tall picture."""

_FINE = 3
_MOST_PIPS = 6
_EMPTY: RGB = (70, 71, 76)
_SILHOUETTES: dict[Shape, list[Point]] = {
    Shape.CIRCLE: radial((0, 0), [1] * 72),
    Shape.SQUARE: Pose(0, 0).box(1.8, 1.8, 0.14),
    Shape.HEXAGON: radial((0, 0), [1.09] * 6, math.pi / 6),
    Shape.SPIKED: radial((0, 0), [1.16, 0.93] * 12),
    Shape.DIAMOND: Pose(0, 0, math.pi / 4).box(1.86, 1.86, 0.16),
}
_ICON_ROOM = {Shape.DIAMOND: 1.08, Shape.SQUARE: 1.24}
_REACHES = {shape: max(abs(part) for point in points for part in point) for shape, points in _SILHOUETTES.items()}


def stamp(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    if image.mode == "RGBA":
        image.alpha_composite(sprite, corner)
    else:
        image.paste(sprite, corner, sprite)


def silhouette(shape: Shape, centre: Point, radius: float) -> list[Point]:
    return [(centre[0] + x * radius, centre[1] + y * radius) for x, y in _SILHOUETTES[shape]]


def reach_of(shape: Shape) -> float:
    """How far a shape reaches across or down from its centre, in radii."""
    return _REACHES[shape]


@SPRITES.keep
def counter(
    shape: Shape,
    paint: RGB,
    radius: int,
    icon: str = "",
    portrait: bytes | None = None,
    *,
    ghost: bool = False,
    lift: float = 0,
    rim: RGB | None = None,
) -> Image.Image:
    """A token with its portrait, or else its icon. With `lift`, it casts a shadow that many pixels long."""
    blank = _blank(shape, paint, radius, portrait, ghost, rim)
    sprite = _shadow(shape, radius, lift).copy() if lift else Image.new("RGBA", blank.size)
    middle = sprite.width / 2
    stamp(sprite, blank, (middle, middle))
    if icon and (ghost or not portrait):
        size = round(radius * _ICON_ROOM.get(shape, 1.2))
        draw_icon(sprite, (middle, middle - radius * 0.04), icon, size, WHITE if ghost else ink_on(shade(paint, -0.1)))
    return sprite


@SPRITES.keep
def cross(paint: RGB, radius: int) -> Image.Image:
    """The mark of a fallen figure."""
    side = 2 * radius + 2
    fine = Image.new("RGBA", (side * _FINE, side * _FINE))
    middle, unit = fine.width / 2, radius * _FINE
    bars = [shapely.Polygon(Pose(middle, middle, turn * math.pi / 4).box(unit * 1.75, unit * 0.42)) for turn in (1, 3)]
    for swell, colour in ((0.21, SOOT), (0.13, WHITE), (0, paint)):
        ImageDraw.Draw(fine).polygon(corners(shapely.union_all(bars).buffer(unit * swell)), colour)
    return fine.reduce(_FINE)


@SPRITES.keep
def _blank(shape: Shape, paint: RGB, radius: int, portrait: bytes | None, ghost: bool, band: RGB | None) -> Image.Image:
    """A token with no icon: a pale rim, or a broad `band`, inside a dark one, so that it stands out on any ground."""
    side = _side(shape, radius, 2)
    fine = Image.new("RGBA", (side * _FINE, side * _FINE))
    pen = ImageDraw.Draw(fine)
    body = shapely.Polygon(silhouette(shape, (fine.width / 2, fine.height / 2), radius * _FINE))
    rim = min(max(1.2, radius / 12), 2 + radius / 40) * _FINE
    if ghost:
        pen.polygon(corners(body), faded(shade(paint, -0.35), 0.55))
        for dash in along(corners(body.buffer(-rim)), rim * 4.4):
            pen.polygon(dash.box(rim * 2.7, rim * 1.2), WHITE)
    else:
        pen.polygon(corners(body), SOOT)
        pen.polygon(corners(body.buffer(-rim * 0.8)), paint if portrait else band or shade(paint, 0.8))
        top_to_bottom = bytes(part for light in (0.1, 0.03, -0.03, -0.1, -0.18) for part in shade(paint, light))
        face = Image.frombytes("RGB", (1, 5), top_to_bottom).resize(fine.size, Image.Resampling.BILINEAR)
        if portrait:
            face = _framed(portrait, face, radius * 2 * _FINE)
        mask = Image.new("L", fine.size)
        ImageDraw.Draw(mask).polygon(corners(body.buffer(-rim * (3 if portrait else 2.6 if band else 1.6))), 255)
        fine.paste(face, mask=mask)
    return fine.reduce(_FINE)


def _framed(portrait: bytes, ground: Image.Image, side: int) -> Image.Image:
    with Image.open(BytesIO(portrait)) as source:
        picture = ImageOps.fit(source.convert("RGBA"), (side, side), centering=FACE_CENTRE)
    stamp(ground, picture, (ground.width / 2, ground.height / 2))
    return ground


def _side(shape: Shape, radius: int, margin: float) -> int:
    """The side of a token's image.

    It is no larger than it must be, since stamping costs as much for a clear pixel as for any other.
    """
    return 2 * math.ceil(radius * reach_of(shape) + margin)


@SPRITES.keep
def _shadow(shape: Shape, radius: int, lift: float) -> Image.Image:
    side = _side(shape, radius, lift + 5)
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).polygon(shifted(silhouette(shape, (side / 2, side / 2), radius + 1), lift), 140)
    sprite = Image.new("RGBA", mask.size)
    sprite.putalpha(mask.filter(ImageFilter.GaussianBlur(2.5)))
    return sprite


@SPRITES.keep
def plate(width: int, height: int, corner: float, fill: Colour, edge: Colour | None = None) -> Image.Image:
    """A rounded rectangle."""
    fine = Image.new("RGBA", (width * _FINE, height * _FINE))
    box = 0, 0, fine.width - 1, fine.height - 1
    ImageDraw.Draw(fine).rounded_rectangle(box, corner * _FINE, fill, edge, 5)
    return fine.reduce(_FINE)


def pill_size(line: Line) -> tuple[int, int]:
    return round(line.width + line.size * 0.65), round(line.size * 1.22)


@SPRITES.keep
def pill(line: Line, fill: Colour, edge: Colour | None = SOOT) -> Image.Image:
    width, height = pill_size(line)
    sprite = plate(width, height, height * 0.36, fill, edge).copy()
    write(sprite, (width / 2, height / 2), line, ink_on(fill), "centre")
    return sprite


@SPRITES.keep
def dot(radius: float, fill: Colour) -> Image.Image:
    side = 2 * math.ceil(radius + 2)
    fine = Image.new("RGBA", (side * _FINE, side * _FINE))
    pen, middle = ImageDraw.Draw(fine), (fine.width / 2, fine.height / 2)
    pen.circle(middle, (radius + 1.5) * _FINE, faded(SOOT, 0.8))
    pen.circle(middle, radius * _FINE, fill)
    return fine.reduce(_FINE)


def health_colour(health: Meter) -> RGB:
    if health.value <= health.warning:
        return FAILING
    return HURT if health.value * 2 <= health.maximum else HEALTHY


@SPRITES.keep
def gauge(
    value: int, maximum: int, width: int, height: int, fill: RGB, track: RGB = SOOT, empty: RGB = _EMPTY
) -> Image.Image:
    """A bar, cut into pips if there are few enough to count. Any value above nothing shows."""
    fine = Image.new("RGBA", (width * _FINE, height * _FINE))
    pen, border = ImageDraw.Draw(fine), 2 * _FINE
    pen.rectangle((0, 0, *fine.size), track)
    inner = fine.width - 2 * border
    pen.rectangle((border, border, border + inner, fine.height - border), empty)
    if value > 0:
        length = max(border * 1.5, inner * min(1, value / max(maximum, 1)))
        pen.rectangle((border, border, border + length, fine.height - border), fill)
    for pip in range(1, maximum if maximum <= max(_MOST_PIPS, width // 22) else 0):
        x = border + inner * pip / maximum
        pen.line([(x, 0), (x, fine.height)], track, border)
    sprite = fine.reduce(_FINE)
    sprite.putalpha(ImageChops.darker(sprite.getchannel("A"), plate(width, height, 4, WHITE).getchannel("A")))
    return sprite
