"""Tokens and numbered spots on the map."""

import math
from collections.abc import Sequence

from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import RGB, SOOT, WHITE, ink_on, rgb, shade
from renderers.pictures.fonts import Face, showable
from renderers.pictures.icons import draw_icon
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Mark, Token, Tone
from renderers.pictures.sprites import stamp
from renderers.pictures.strokes import stroke
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import SPOT_RADIUS, Footprint, Placed, PlacedSpot
from renderers.pictures.token_parts import RAISED, Bounds, parts_of
from rules.core.geometry.space import Point

MARK: RGB = (255, 226, 122)
_TONES: dict[Tone, tuple[RGB, RGB]] = {
    Tone.PRIZE: ((255, 208, 40), SOOT),
    Tone.HARM: (WHITE, (200, 16, 32)),
    Tone.MAGIC: ((130, 240, 255), SOOT),
    Tone.PLAIN: ((226, 229, 234), SOOT),
}
"""A badge's ground and its ink. All are pale, so that none is taken for a side's colour."""


def draw_tokens(image: Image.Image, placed: Sequence[Placed], theme: Theme) -> None:
    for one in placed:
        if one.token.label and not one.token.fallen:
            _tether(image, one)
    for one in placed:
        draw_token(image, one.token, one.centre, one.radius, theme)


def draw_spots(image: Image.Image, spots: Sequence[PlacedSpot]) -> None:
    for spot in spots:
        _tether(image, spot)
    for spot in spots:
        stamp(image, _spot(spot.number), spot.centre)


def draw_token(image: Image.Image, token: Token, centre: Point, radius: int, theme: Theme) -> None:
    parts, paint = parts_of(token, radius), rgb(theme.paint(token.hue))
    x, y = round(centre[0]), round(centre[1])

    def put(sprite: Image.Image, box: Bounds) -> None:
        stamp(image, sprite, (x + (box[0] + box[2]) / 2, y + (box[1] + box[3]) / 2))

    stamp(image, body(token, radius, theme, lift=_lift(token, radius)), (x, y))
    if parts.label and parts.label_box:
        put(_label(parts.label, _size(parts.label_box), paint), parts.label_box)
    if (health := token.health) and parts.health_box:
        colour = sprites.health_colour(health)
        put(sprites.gauge(health.value, health.maximum, *_size(parts.health_box), colour), parts.health_box)
    for mark, (across, down), size in parts.badges:
        stamp(image, badge(mark, size), (x + across, y + down))


def body(token: Token, radius: int, theme: Theme, *, lift: float = 0) -> Image.Image:
    """A token without its label, health or badges."""
    paint = rgb(theme.paint(token.hue))
    if token.fallen:
        return sprites.cross(paint, radius)
    icon, laden = token.icon if token.label else "", any(mark.tone is Tone.PRIZE for mark in token.marks)
    rim = _TONES[Tone.PRIZE][0] if laden else None
    return sprites.counter(token.shape, paint, radius, icon, token.portrait, ghost=token.hidden, lift=lift, rim=rim)


def badge(mark: Mark, radius: int) -> Image.Image:
    return _badge(mark.icon, mark.text, mark.tone, radius)


@SPRITES.keep
def _badge(icon: str, text: str, tone: Tone, radius: int) -> Image.Image:
    ground, ink = _TONES[tone]
    sprite, middle = sprites.plate(2 * radius, 2 * radius, radius, ground, SOOT).copy(), (radius, radius)
    if text:
        line = fit(showable(text, "?"), radius * 1.65, round(radius * 1.55), Face.BOLD, smallest=4)
        write(sprite, middle, line, ink, "centre")
    elif icon:
        draw_icon(sprite, middle, icon, round(radius * 1.3), ink)
    return sprite


@SPRITES.keep
def _label(line: Line, size: tuple[int, int], paint: RGB) -> Image.Image:
    ground = shade(paint, -0.68)
    sprite = sprites.plate(*size, size[1] * 0.3, ground, SOOT).copy()
    write(sprite, (size[0] / 2, size[1] * 0.46), line, ink_on(ground), "centre")
    return sprite


@SPRITES.keep
def _spot(number: int) -> Image.Image:
    side = 2 * SPOT_RADIUS
    sprite = sprites.plate(side, side, SPOT_RADIUS, SOOT).copy()
    stamp(sprite, sprites.plate(side - 10, side - 10, SPOT_RADIUS - 5, WHITE), (SPOT_RADIUS, SPOT_RADIUS))
    write(sprite, (SPOT_RADIUS, SPOT_RADIUS), fit(str(number), side - 20, 46, Face.BOLD, smallest=8), SOOT, "centre")
    return sprite


def _tether(image: Image.Image, one: Footprint) -> None:
    """Draws a line back to where something stands, if it was eased well away."""
    if math.dist(one.home, one.centre) > one.radius * 1.2:
        stroke(image, [one.home, one.centre], WHITE, 2)
        stamp(image, sprites.dot(3, WHITE), one.home)


def _lift(token: Token, radius: int) -> float:
    if token.hidden:
        return 0
    return 2 + radius / 12 + (8 if token.position.z >= RAISED and token.label else 0)


def _size(box: Bounds) -> tuple[int, int]:
    return round(box[2] - box[0]), round(box[3] - box[1])
