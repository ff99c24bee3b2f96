"""Tokens on the map, with their health, height and marks."""

import math
from collections.abc import Sequence

from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.colours import RGB, SOOT, WHITE, mix, rgb, shade
from renderers.pictures.fonts import Face
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.lettering import Line, fit
from renderers.pictures.scene import Token
from renderers.pictures.sprites import stamp
from renderers.pictures.strokes import stroke
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import Placed
from rules.core.geometry.space import Point

MARK: RGB = (255, 226, 122)
_RAISED = 0.5
_MOST_MARKS = 3


def token_paint(token: Token, theme: Theme) -> RGB:
    paint = rgb(theme.paint(token.hue))
    return shade(mix(paint, "#777777", 0.45), -0.42) if token.spent else paint


def draw_tokens(image: Image.Image, placed: Sequence[Placed], theme: Theme, room: FreeSpace) -> None:
    for one in placed:
        if math.dist(one.home, one.centre) > one.radius:
            stroke(image, [one.home, one.centre], WHITE, 2)
            stamp(image, sprites.dot(3, WHITE), one.home)
    for one in placed:
        token, paint = one.token, token_paint(one.token, theme)
        sprite = sprites.counter(
            token.shape, paint, one.radius, token.label, token.portrait, ghost=token.hidden, lift=_lift(one)
        )
        stamp(image, sprite, one.centre)
        room.take(one.centre, (one.radius * 1.8, one.radius * 1.8))
    for one in placed:
        _draw_health(image, one, room)


def draw_badges(image: Image.Image, placed: Sequence[Placed], room: FreeSpace) -> None:
    """Draws tokens' heights and marks. Marks with no free space shrink to a count on the token's shoulder."""
    for one in placed:
        if one.token.position.z >= _RAISED and one.token.label:
            badge = sprites.pill(Line(f"↑{round(one.token.position.z, 1):g}", _text_size(one), Face.BOLD), WHITE)
            centre = one.x + one.radius * 0.45 + badge.width / 3, one.y - one.radius * 0.95
            centre = min(centre[0], image.width - badge.width / 2), max(centre[1], badge.height / 2)
            stamp(image, badge, centre)
            room.take(centre, badge.size)
    for one in placed:
        if one.token.marks and not _spell_out_marks(image, one, room):
            count = len(one.token.marks)
            badge = sprites.pill(Line("!" if count == 1 else str(count), _text_size(one) - 4, Face.BOLD), MARK)
            stamp(image, badge, (one.x - one.radius * 0.75, one.y - one.radius * 0.7))


def _lift(one: Placed) -> float:
    if one.token.hidden:
        return 0
    return 2 + one.radius / 12 + (8 if one.token.position.z >= _RAISED and one.token.label else 0)


def _draw_health(image: Image.Image, one: Placed, room: FreeSpace) -> None:
    health = one.token.health
    if health is None or (not one.token.label and health.value >= health.maximum):
        return
    width, height = round(one.radius * 1.8), min(18, max(8, round(one.radius * 0.46)))
    centre = one.x, one.y + one.radius * 0.9
    stamp(image, sprites.gauge(health.value, health.maximum, width, height, sprites.health_colour(health)), centre)
    room.take(centre, (width, height))


def _text_size(one: Placed) -> int:
    return min(30, max(18, round(one.radius * 0.82)))


def _spell_out_marks(image: Image.Image, one: Placed, room: FreeSpace) -> bool:
    marks, size = list(one.token.marks), _text_size(one)
    if len(marks) > _MOST_MARKS:
        marks[_MOST_MARKS - 1 :] = [f"+{len(marks) - _MOST_MARKS + 1} more"]
    lines = [fit(mark, size * 6.5, size, Face.BOLD) for mark in marks]
    sizes = [sprites.pill_size(line) for line in lines]
    width, row = max(width for width, _ in sizes), sizes[0][1] - 1
    centre = room.claim((width, row * len(lines)), _beside(one, width, row * len(lines)))
    if centre is None:
        return False
    for index, line in enumerate(lines):
        stamp(image, sprites.pill(line, MARK, SOOT), (centre[0], centre[1] + (index - (len(lines) - 1) / 2) * row))
    return True


def _beside(one: Placed, width: float, height: float) -> list[Point]:
    across, down = one.radius * 0.9 + width / 2 + 3, one.radius * 0.9 + height / 2 + 3
    below = down + (one.radius * 0.25 if one.token.health else 0)
    slide = max(0, width / 2 - one.radius)
    offsets = [(0, below), (0, -down), (across, 0), (-across, 0)]
    offsets += [(side * slide, y) for y in (below, -down) for side in (1, -1)]
    return [(one.x + x, one.y + y) for x, y in offsets]
