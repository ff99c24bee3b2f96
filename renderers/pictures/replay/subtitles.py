"""A beat's caption, in lines under the map. A side's emoji, which the fonts lack, is drawn as its token."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.colours import rgb
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Hue, Shape
from renderers.pictures.theme import Theme

LINES = 3
_MOST_PAGES = 4
_LINE_HEIGHT = 1.25
_TOKEN_ROOM = 1.0
_SPACE = 0.24


class Word(NamedTuple):
    x: float
    side: tuple[Hue, Shape] | None
    line: Line


Page: TypeAlias = list[list[Word]]


def height(size: int) -> int:
    return round(size * _LINE_HEIGHT * LINES)


def pages(caption: str, sides: Mapping[str, tuple[Hue, Shape]], width: int, size: int) -> list[Page]:
    """A caption as one page or, if it is long, several to show in turn."""
    lines: Page = [[]]
    x = 0.0
    marks = "|".join(map(re.escape, sides)) or "(?!)"
    for mark, text in re.findall(rf"(?:({marks})\s*)?((?:(?!{marks})\S)+)", caption):
        indent = size * _TOKEN_ROOM * bool(mark)
        line = fit(text, width - indent, size)
        if not line.text:
            continue
        if x + indent + line.width > width:
            lines, x = [*lines, []], 0
        lines[-1].append(Word(x, sides.get(mark), line))
        x += indent + line.width + size * _SPACE
    if len(lines) > LINES * _MOST_PAGES:
        lines[LINES * _MOST_PAGES - 1 :] = [[Word(0, None, Line("…", size))]]
    return [lines[start : start + LINES] for start in range(0, len(lines), LINES)]


def draw_page(image: Image.Image, page: Page, corner: tuple[int, int], theme: Theme) -> None:
    for row, words in enumerate(page):
        for x, side, line in words:
            left, y = corner[0] + x, corner[1] + (row + 0.5) * line.size * _LINE_HEIGHT
            if side:
                token = sprites.counter(side[1], rgb(theme.paint(side[0])), round(line.size * 0.4))
                sprites.stamp(image, token, (left + line.size * 0.42, y))
            write(image, (left + line.size * _TOKEN_ROOM * bool(side), y), line, theme.ink)
