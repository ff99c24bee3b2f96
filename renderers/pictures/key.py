"""The key under a board: what the badges in view mean, and who each token is."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageDraw

from renderers.pictures import sprites
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import Colour, mix, rgb
from renderers.pictures.fonts import Face, showable
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Hue, Mark, Token
from renderers.pictures.theme import Theme
from renderers.pictures.token_parts import ACTED, badges_of
from renderers.pictures.tokens import MARK, badge, body
from rules.core.geometry.space import Point

_ROW = 52
_MARGIN = 16
_GAP = 10
_ROWS = 9
_COLUMNS = 4
_LEGEND_ROWS = 3
_SIGN = 20


class Key:
    def __init__(self, shown: Sequence[Token], width: int, theme: Theme) -> None:
        self._theme = theme
        self._listed = key_entries(shown)
        self._columns = min(_COLUMNS, max(2 if len(self._listed) < 9 else 3, math.ceil(len(self._listed) / _ROWS)))
        self._rows = math.ceil(len(self._listed) / self._columns)
        self._pitch = (width - 2 * _MARGIN + _GAP) // self._columns
        signs = [(badge(mark, _SIGN), meaning) for mark, meaning in legend(shown)]
        if any(token.fallen for token in shown):
            signs.insert(0, (sprites.cross(rgb(theme.paint(Hue.NEUTRAL)), _SIGN), "out of action"))
        self._legend = _flowed(signs, width - 2 * _MARGIN)
        self._legend_rows = self._legend[-1][3] + 1 if self._legend else 0

    @property
    def height(self) -> int:
        rows = self._rows + self._legend_rows
        return rows * _ROW + 20 if rows else 4

    def draw(self, image: Image.Image, top: int) -> None:
        for sign, line, x, row in self._legend:
            y = top + (row + 0.5) * _ROW
            sprites.stamp(image, sign, (_MARGIN + x + 26, y))
            write(image, (_MARGIN + x + 54, y), line, self._theme.ink)
        for index, token in enumerate(self._listed):
            column, row = divmod(index, self._rows)
            self._draw_entry(
                image, token, (_MARGIN + column * self._pitch, top + 4 + (self._legend_rows + row + 0.5) * _ROW)
            )

    def _draw_entry(self, image: Image.Image, token: Token, at: Point) -> None:
        (x, y), theme, width = at, self._theme, self._pitch - _GAP
        image.paste(_key_row(width, theme.frame, theme.ink), (round(x), round(y) - 24))
        sprites.stamp(image, body(token, _SIGN, theme), (x + 25, y))
        label = fit(showable(token.label, "?"), 46, 27, Face.BOLD, smallest=14)
        write(image, (x + 52, y), label, mix(theme.paint(token.hue), theme.ink, 0.55))
        left, right = x + 103, x + width - 8
        if token.health:
            value, maximum = token.health.value, token.health.maximum
            health = Line(f"{value}/{maximum}" if self._columns < _COLUMNS else str(value), 27, Face.BOLD)
            write(image, (right, y), health, sprites.health_colour(token.health), "right")
            right -= health.width + 6
        ink, name = mix(theme.frame, theme.ink, 0.62 if token.fallen else 1), showable(token.name, token.label)
        if not token.marks:
            write(image, (left, y), fit(name, right - left, 28, smallest=22), ink)
            return
        write(image, (left, y - 10), fit(name, right - left, 24, smallest=22), ink)
        write(
            image, (left, y + 13), fit(", ".join(mark.name for mark in token.marks), right - left, 20, Face.BOLD), MARK
        )


def key_entries(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that the key lists: all with a label if they fit, else those with health or fallen, else the fallen.

    Sides stay together.
    """
    labelled = [token for token in tokens if token.label]
    figures = [token for token in labelled if token.health or token.fallen]
    for entries in (labelled, figures, [t for t in figures if not t.fallen], [t for t in figures if t.fallen]):
        if len(entries) <= _ROWS * _COLUMNS:
            return sorted(entries, key=lambda token: (list(Hue).index(token.hue), token.fallen))
    return []


def legend(tokens: Sequence[Token]) -> list[tuple[Mark, str]]:
    """One of each badge in view, with all that it stands for. Badges that differ only in their number are one."""
    found: dict[object, tuple[Mark, list[str]]] = {}
    for mark in (mark for token in tokens for mark in badges_of(token)):
        counts = any(map(str.isdigit, mark.text))
        name = " ".join(word for word in mark.name.split() if not word.isdigit()) if counts else mark.name
        sign = (mark.icon or name, mark.tone) if counts else replace(mark, name="")
        names = found.setdefault(sign, (mark, []))[1]
        if not (counts and names) and name not in names:
            names.append(name)
    return [(mark, ", ".join(names)) for mark, names in sorted(found.values(), key=lambda pair: pair[0] == ACTED)]


def _flowed(signs: list[tuple[Image.Image, str]], width: int) -> list[tuple[Image.Image, Line, float, int]]:
    """Each sign with its words, how far along it starts, and its row."""
    flowed, x, row = [], 0.0, 0
    for sign, meaning in signs:
        line = fit(meaning, width - 60, 30)
        if x + 54 + line.width > width:
            x, row = 0, row + 1
        if row == _LEGEND_ROWS:
            break
        flowed.append((sign, line, x, row))
        x += 54 + line.width + 18
    return flowed


@SPRITES.keep
def _key_row(width: int, ground: Colour, ink: Colour) -> Image.Image:
    row = Image.new("RGB", (width + 1, 48), ground)
    ImageDraw.Draw(row).rounded_rectangle((0, 0, width, 47), 8, mix(ground, ink, 0.07))
    return row
