"""What surrounds the map: the title, the lettered and numbered edges, and the key."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image, ImageDraw

from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import mix
from renderers.pictures.fonts import Face
from renderers.pictures.key import Key
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Scene, Token
from renderers.pictures.theme import Theme
from renderers.pictures.viewport import MAP_WIDTH, Viewport
from rules.core.geometry.board import Board
from rules.core.geometry.space import Point

EDGE = 40
HEADER = 84
WIDTH = MAP_WIDTH + 2 * EDGE

_OVERHANG = 12
"""The label of a part square may reach past the end of the map."""


def framed(map_image: Image.Image, scene: Scene, theme: Theme, view: Viewport, shown: Sequence[Token]) -> Image.Image:
    key = Key(shown, WIDTH, theme)
    left, top = (WIDTH - map_image.width) // 2, HEADER + EDGE
    key_top = top + map_image.height + EDGE
    image = Image.new("RGB", (WIDTH, key_top + key.height), theme.frame)
    _draw_edges(image, scene.board, view, theme, (left, top))
    pen = ImageDraw.Draw(image)
    pen.rectangle((left - 2, top - 2, left + map_image.width + 1, top + map_image.height + 1), None, theme.accent, 2)
    image.paste(map_image, (left, top))
    draw_heading(image, scene.title, scene.subtitle, theme)
    key.draw(image, key_top)
    return image


def draw_heading(image: Image.Image, title: str, subtitle: str, theme: Theme) -> None:
    """Draws a title on the left and a subtitle on the right, sharing the top `HEADER` pixels."""
    room, y = image.width - 2 * EDGE, HEADER * 0.56
    aside = fit(subtitle, max(room * 0.55, room - Line(title, 48, theme.title_face).width - 30), 32, smallest=24)
    write(image, (EDGE, y), fit(title, room - aside.width - 28, 48, theme.title_face, smallest=32), theme.ink)
    write(image, (image.width - EDGE, y + 4), aside, theme.accent, "right")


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
