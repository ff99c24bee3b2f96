"""Measuring, fitting, wrapping and drawing text. Any string is safe here: none comes out as empty boxes."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import Colour, rgb
from renderers.pictures.fonts import Face, font, showable
from rules.core.geometry.space import Point

_CAPITAL_HEIGHT = 0.69
_ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}
_OFFSET = "offset"
"""From the start of a line's baseline to the corner of its mask."""


@dataclass(frozen=True)
class Line:
    """One line of text in a face, at a size in pixels."""

    text: str
    size: int
    face: Face = Face.REGULAR

    @property
    def width(self) -> float:
        return _measure(self)


def fit(text: str, width: float, size: int, face: Face = Face.REGULAR, *, smallest: int | None = None) -> Line:
    """`text` within `width`: shrunk as far as `smallest`, then cut short with an ellipsis."""
    line = Line(showable(text), size, face)
    if line.width > width:
        line = replace(line, size=max(smallest or size, int(size * width / line.width)))
    if line.width <= width:
        return line
    return replace(line, text=_longest_start(line, width, "…").rstrip() + "…")


def wrap(text: str, width: float, size: int, face: Face = Face.REGULAR, *, indent: float = 0) -> list[Line]:
    """`text` broken between words, at its own line breaks, and inside any word too long for a line.

    The first line is shorter by `indent`, and is empty if no word fits there.
    """
    lines: list[str] = []
    for paragraph in text.splitlines():
        current = ""
        for word in showable(paragraph).split():
            room = width if lines else width - indent
            joined = f"{current} {word}".lstrip()
            if Line(joined, size, face).width <= room:
                current = joined
                continue
            if current or room < width:
                lines.append(current)
            current = word
            while len(current) > 1 and Line(current, size, face).width > width:
                lines.append(_longest_start(Line(current, size, face), width) or current[0])
                current = current[len(lines[-1]) :]
        lines.append(current)
    return [Line(line, size, face) for line in lines]


def write(
    image: Image.Image,
    at: Point,
    line: Line,
    colour: Colour,
    align: Literal["left", "centre", "right"] = "left",
    *,
    halo: Colour | None = None,
) -> None:
    """Draws `line` with the middle of its capitals level with `at`. A `halo` outlines it against a busy ground."""
    x, y = round(at[0] - line.width * _ALIGNMENTS[align]), round(at[1] + line.size * _CAPITAL_HEIGHT / 2)
    for ink, stroke in ((halo, max(2, round(line.size / 9))), (colour, 0)):
        if ink is not None:
            mask = _mask(line, stroke)
            left, top = mask.info[_OFFSET]
            image.paste(rgb(ink), (x + left, y + top), mask)


def _longest_start(line: Line, width: float, suffix: str = "") -> str:
    low, high = 0, len(line.text)
    while low < high:
        middle = (low + high + 1) // 2
        if replace(line, text=line.text[:middle] + suffix).width <= width:
            low = middle
        else:
            high = middle - 1
    return line.text[:low]


@lru_cache(maxsize=4096)
def _measure(line: Line) -> float:
    text = showable(line.text)
    return font(line.face, line.size, text).getlength(text)


@SPRITES.keep
def _mask(line: Line, stroke: int) -> Image.Image:
    """A line's mask, cut down to its ink, since pasting costs as much for a clear pixel as for any other."""
    text, margin = showable(line.text), line.size // 5 + 2
    mask = Image.new("L", (round(line.width) + 2 * margin, round(line.size * 1.3) + 2 * margin))
    typeface = font(line.face, line.size, text)
    ImageDraw.Draw(mask).text((margin, margin + line.size), text, 255, typeface, "ls", stroke_width=stroke)
    inked = mask.getbbox() or (0, 0, 1, 1)
    mask = mask.crop(inked)
    mask.info[_OFFSET] = inked[0] - margin, inked[1] - margin - line.size
    return mask
