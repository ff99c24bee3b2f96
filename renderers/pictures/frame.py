"""What surrounds the map: the title, the lettered and numbered edges, and the key."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from renderers.pictures import sprites
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import Colour, mix
from renderers.pictures.fonts import Face, showable
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Hue, Scene, Token
from renderers.pictures.theme import Theme
from renderers.pictures.tokens import MARK, token_paint
from renderers.pictures.viewport import MAP_WIDTH, Viewport
from rules.core.geometry.board import Board
from rules.core.geometry.space import Point

EDGE = 40
HEADER = 84
WIDTH = MAP_WIDTH + 2 * EDGE

_OVERHANG = 12
"""The label of a part square may reach past the end of the map."""
_KEY_ROW = 52
_KEY_MARGIN = 16
_KEY_GAP = 10
_KEY_ROWS = 9
_KEY_COLUMNS = 4


def framed(map_image: Image.Image, scene: Scene, theme: Theme, view: Viewport, shown: Sequence[Token]) -> Image.Image:
    listed = key_entries(shown)
    columns = min(_KEY_COLUMNS, max(2 if len(listed) < 9 else 3, math.ceil(len(listed) / _KEY_ROWS)))
    rows = math.ceil(len(listed) / columns)
    left, top = (WIDTH - map_image.width) // 2, HEADER + EDGE
    key_top = top + map_image.height + EDGE
    image = Image.new("RGB", (WIDTH, key_top + (rows * _KEY_ROW + 20 if rows else 4)), theme.frame)
    _draw_edges(image, scene.board, view, theme, (left, top))
    pen = ImageDraw.Draw(image)
    pen.rectangle((left - 2, top - 2, left + map_image.width + 1, top + map_image.height + 1), None, theme.accent, 2)
    image.paste(map_image, (left, top))
    draw_heading(image, scene.title, scene.subtitle, theme)
    pitch = (WIDTH - 2 * _KEY_MARGIN + _KEY_GAP) // columns
    for index, token in enumerate(listed):
        column, row = divmod(index, rows)
        _draw_entry(
            image, token, theme, (_KEY_MARGIN + column * pitch, key_top + 4 + (row + 0.5) * _KEY_ROW), pitch - _KEY_GAP
        )
    return image


def draw_heading(image: Image.Image, title: str, subtitle: str, theme: Theme) -> None:
    """Draws a title on the left and a subtitle on the right, sharing the top `HEADER` pixels."""
    room, y = image.width - 2 * EDGE, HEADER * 0.56
    aside = fit(subtitle, max(room * 0.55, room - Line(title, 48, theme.title_face).width - 30), 32, smallest=24)
    write(image, (EDGE, y), fit(title, room - aside.width - 28, 48, theme.title_face, smallest=32), theme.ink)
    write(image, (image.width - EDGE, y + 4), aside, theme.accent, "right")


def key_entries(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that the key lists: every labelled token if they fit, else those with health, else none.

    Sides stay together.
    """
    labelled = [token for token in tokens if token.label]
    for entries in (labelled, [token for token in labelled if token.health]):
        if len(entries) <= _KEY_ROWS * _KEY_COLUMNS:
            return sorted(entries, key=lambda token: list(Hue).index(token.hue))
    return []


def _draw_edges(image: Image.Image, board: Board, view: Viewport, theme: Theme, corner: tuple[int, int]) -> None:
    (left, top), (width, height) = corner, view.size
    letters, numbers = _letters(board.square, view, theme), _numbers(board.square, view, theme)
    for x in (left - EDGE - 1, left + width + 1):
        image.paste(numbers, (x, top - _OVERHANG))
    for y in (top - EDGE, top + height):
        image.paste(letters, (left - _OVERHANG, y))


@SPRITES.keep
def _letters(square: float, view: Viewport, theme: Theme) -> Image.Image:
    strip, size = Image.new("RGB", (view.size[0] + 2 * _OVERHANG, EDGE), theme.frame), _edge_text(square, view)
    for index, x in _squares(view.west, view.east, square, view.scale, size * 1.35):
        _write_on_edge(strip, (_OVERHANG + x, EDGE / 2), Line(Board.column_name(index), size, Face.BOLD), theme)
    return strip


@SPRITES.keep
def _numbers(square: float, view: Viewport, theme: Theme) -> Image.Image:
    strip, size = Image.new("RGB", (EDGE, view.size[1] + 2 * _OVERHANG), theme.frame), _edge_text(square, view)
    for index, y in _squares(view.north, view.south, square, view.scale, size):
        _write_on_edge(strip, (EDGE / 2, _OVERHANG + y), Line(str(index + 1), size, Face.BOLD), theme)
    return strip


def _edge_text(square: float, view: Viewport) -> int:
    return 28 if square * view.scale > 40 else 22


def _write_on_edge(strip: Image.Image, at: Point, line: Line, theme: Theme) -> None:
    write(strip, at, line, mix(theme.frame, theme.ink, 0.85), "centre")


def _squares(start: float, end: float, square: float, scale: float, room: float) -> Iterator[tuple[int, float]]:
    """Each square's index and the pixel at its middle, skipping evenly when there is no `room` for them all."""
    for index in range(round(start / square), math.ceil(end / square - 0.2), math.ceil(room / (square * scale))):
        yield index, ((index * square + min(end, (index + 1) * square)) / 2 - start) * scale


@SPRITES.keep
def _key_row(width: int, ground: Colour, ink: Colour) -> Image.Image:
    row = Image.new("RGB", (width + 1, 48), ground)
    ImageDraw.Draw(row).rounded_rectangle((0, 0, width, 47), 8, mix(ground, ink, 0.07))
    return row


def _draw_entry(image: Image.Image, token: Token, theme: Theme, at: Point, width: int) -> None:
    x, y = at
    image.paste(_key_row(width, theme.frame, theme.ink), (round(x), round(y) - 24))
    icon = sprites.counter(token.shape, token_paint(token, theme), 20, token.label, ghost=token.hidden)
    sprites.stamp(image, icon, (x + 26, y))
    room: float = width - 66
    if token.health:
        health = Line(f"{token.health.value}/{token.health.maximum}", 27, Face.BOLD)
        write(image, (x + width - 10, y), health, sprites.health_colour(token.health), "right")
        room -= health.width + 8
    ink = mix(theme.frame, theme.ink, 0.62 if token.spent else 1)
    name = showable(token.name, token.label)
    if not token.marks:
        write(image, (x + 56, y), fit(name, room, 28, smallest=23), ink)
        return
    write(image, (x + 56, y - 10), fit(name, room, 24, smallest=22), ink)
    write(image, (x + 56, y + 13), fit(", ".join(token.marks), room, 20, Face.BOLD), MARK)
