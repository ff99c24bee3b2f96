"""A small bar chart of a forecast, drawn to read on a phone."""

from fractions import Fraction
from math import ceil, floor, gcd, log10
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderers.dice import line_kind
from renderers.dice_odds import at_least, charted, describe_odds, fine_percent, title
from renderers.markdown import plain
from renderers.outcomes_chart import draw_outcomes
from renderers.pictures.fonts import Face, font, showable
from renderers.pictures.picture import Picture, encode
from renderers.pictures.theme import DEFAULT_THEME
from renderers.text import percent
from rules.core.dice.checks import Against, Verdict
from rules.core.dice.forecast import Forecast, Method
from rules.core.dice.odds import distribution

_WIDTH, _HEIGHT = 900, 460
_LEFT, _RIGHT, _TOP, _BASE = 124, 876, 112, 356
_TOTALS_ROW, _CHANCES_ROW = 384, 426
_MAX_BARS = 40
_TAIL = 0.0005
_OPPOSED = {Verdict.WIN: "first wins", Verdict.TIE: "tie", Verdict.LOSE: "second wins"}
_MUTED, _GRID, _FAILING = "#a3a9b3", "#363b45", "#667085"


class Bar(NamedTuple):
    """The totals from `low` up to the next bar's."""

    low: int
    chance: float
    at_least: float


def draw_odds(forecast: Forecast) -> Picture:
    first = forecast.lines[0]
    if forecast.request.rolls == 1 and line_kind(first.line) == "opposed":
        chances = [(name, float(first.verdicts.get(verdict, 0))) for verdict, name in _OPPOSED.items()]
        return draw_outcomes(title(forecast), chances)
    totals, noun = charted(forecast)
    passing = _lowest_pass(forecast)
    columns, size = bars(totals, passing)
    image = Image.new("RGB", (_WIDTH, _HEIGHT), DEFAULT_THEME.frame)
    draw = ImageDraw.Draw(image)
    notes = ["estimate"] * (forecast.method is Method.ESTIMATE) + [f"{size:,} to a bar"] * (size > 1)
    _heading(draw, title(forecast), ", ".join(notes))
    _bars(draw, columns, passing)
    _axis(draw, columns, noun)
    return encode(image, "odds", "Bar chart. " + plain(describe_odds(forecast)))


def bars(totals: dict[int, Fraction], edge: int | None = None) -> tuple[list[Bar], int]:
    """The bars, and how many totals each covers. Long thin tails are left off, and a bar starts at `edge`."""
    tails = at_least(totals)
    shown = list(totals)
    if len(shown) > _MAX_BARS // 2 + 1:
        shown = [total for total in shown if tails[total] > _TAIL and tails[total] - totals[total] < 1 - _TAIL]
    low, high = shown[0], shown[-1]
    spacing = gcd(*(total - low for total in shown)) or 1
    size = _round_up(((high - low) // spacing + 1) / _MAX_BARS)
    width = size * spacing
    if size > 1 and edge is not None:
        low -= (low - edge) % width
    elif size > 1 and len(shown) < len(totals):
        low -= low % width
    heights = [0.0] * ((high - low) // width + 1)
    for total, chance in totals.items():
        if 0 <= (index := (total - low) // width) < len(heights):
            heights[index] += float(chance)
    remaining = next(tail for total, tail in tails.items() if total >= low)
    columns = []
    for index, height in enumerate(heights):
        columns.append(Bar(low + index * width, height, max(remaining, height)))
        remaining -= height
    return columns, size


def _round_up(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is large enough."""
    power: int = 10 ** max(0, floor(log10(least)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def _lowest_pass(forecast: Forecast) -> int | None:
    check = forecast.lines[0].line.check
    if forecast.request.rolls > 1 or not isinstance(check, Against):
        return None
    (target,) = distribution(check.expression)
    return target


def _heading(draw: ImageDraw.ImageDraw, text: str, note: str) -> None:
    small, text = font(Face.REGULAR, 26), showable(text)
    face = font(Face.BOLD, 40, text)
    room = _RIGHT - 48 - draw.textlength(note, small)
    while len(text) > 2 and draw.textlength(text, face) > room:
        text = text[: min(len(text) - 2, 80)] + "…"
    draw.text((24, 58), text, DEFAULT_THEME.ink, face, "ls")
    draw.text((_RIGHT, 58), note, _MUTED, small, "rs")


def _bars(draw: ImageDraw.ImageDraw, columns: list[Bar], passing: int | None) -> None:
    tallest = max(bar.chance for bar in columns)
    pitch, small = (_RIGHT - _LEFT) / len(columns), font(Face.REGULAR, 26)
    for share in (0.5, 1):
        y = _BASE - share * (_BASE - _TOP)
        draw.line((_LEFT, y, _RIGHT, y), _GRID, 2)
        draw.text((_LEFT - 14, y), fine_percent(share * tallest), _MUTED, small, "rm")
    labels = [fine_percent(bar.chance) for bar in columns]
    labelled = max(draw.textlength(label, small) for label in labels) < pitch - 2
    for index, (bar, label) in enumerate(zip(columns, labels, strict=True)):
        if bar.chance:
            middle, half = _LEFT + (index + 0.5) * pitch, min(pitch * 0.42, 60)
            top = _BASE - max(2, bar.chance / tallest * (_BASE - _TOP))
            colour = _FAILING if passing is not None and bar.low < passing else DEFAULT_THEME.accent
            draw.rectangle((middle - half, top, middle + half, _BASE), colour)
            if labelled:
                draw.text((middle, top - 8), label, DEFAULT_THEME.ink, small, "ms")
    draw.line((_LEFT, _BASE + 1, _RIGHT, _BASE + 1), _MUTED, 2)


def _axis(draw: ImageDraw.ImageDraw, columns: list[Bar], noun: str) -> None:
    pitch, small, bold = (_RIGHT - _LEFT) / len(columns), font(Face.REGULAR, 26), font(Face.BOLD, 28)
    labels = [(f"{bar.low}", percent(bar.at_least)) for bar in columns]
    widest = max(max(draw.textlength(total, bold), draw.textlength(chance, small)) for total, chance in labels)
    draw.text((_LEFT - 14, _TOTALS_ROW), noun, _MUTED, small, "rm")
    draw.text((_LEFT - 14, _CHANCES_ROW), "at least", _MUTED, small, "rm")
    for index in range(0, len(columns), ceil((widest + 6) / pitch)):
        middle = _LEFT + (index + 0.5) * pitch
        if widest / 2 + _LEFT - 6 <= middle <= _WIDTH - widest / 2:
            draw.text((middle, _TOTALS_ROW), labels[index][0], DEFAULT_THEME.ink, bold, "mm")
            draw.text((middle, _CHANCES_ROW), labels[index][1], DEFAULT_THEME.accent, small, "mm")
