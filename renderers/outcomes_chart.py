"""The chance of each result of an action, as labelled bars."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from renderers.markdown import clip
from renderers.pictures.fonts import Face, font, showable
from renderers.pictures.picture import Picture, encode
from renderers.pictures.theme import DEFAULT_THEME
from renderers.text import percent

_WIDTH, _TOP, _ROW = 900, 96, 60
_BARS_LEFT, _BARS_RIGHT = 300, 780
_MOST_ROWS = 16


def draw_outcomes(title: str, outcomes: Sequence[tuple[str, float]]) -> Picture:
    likeliest = sorted(outcomes, key=lambda outcome: -outcome[1])[:_MOST_ROWS]
    rows = [(name.replace("-", " ").capitalize(), chance) for name, chance in outcomes if (name, chance) in likeliest]
    image = Image.new("RGB", (_WIDTH, _TOP + _ROW * len(rows) + 16), DEFAULT_THEME.frame)
    draw = ImageDraw.Draw(image)
    heading = clip(showable(title), 48)
    draw.text((24, 58), heading, DEFAULT_THEME.ink, font(Face.BOLD, 38, heading), "ls")
    for index, (name, chance) in enumerate(rows):
        middle, end = _TOP + _ROW * (index + 0.5), _BARS_LEFT + max(2, chance * (_BARS_RIGHT - _BARS_LEFT))
        draw.text((_BARS_LEFT - 16, middle), clip(name, 19), DEFAULT_THEME.ink, font(Face.REGULAR, 32), "rm")
        draw.rectangle((_BARS_LEFT, middle - 20, end, middle + 20), DEFAULT_THEME.accent)
        draw.text((end + 14, middle), percent(chance), DEFAULT_THEME.ink, font(Face.BOLD, 32), "lm")
    return encode(image, "odds", f"Bar chart. {title}: " + ", ".join(f"{name} {percent(p)}" for name, p in rows))
