"""The cell that says which totals give a row: `3`, `1-2`, `4 to 5`, `6+`, `2 or less`, `1, 3`."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

DASHES = "-‐‑‒–—―−－"
_NUMBER = r"[-−–+]?\d{1,7}"
_TO = rf" ?(?:(?<=\d)--|[{DASHES}~〜～]|\.{{2,3}}|…|to|thru|through) ?"
_OR_MORE = r" ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))"
_OR_LESS = r" (?:or|and|&) (?:less|lower|below|under|fewer)"
_AND = r" ?(?:[,&]|or|and) ?"
_COMPARED = r"(?:[<>]=?|[≤≥]|up to) ?"

SPAN = rf"(?:{_COMPARED}{_NUMBER}|{_NUMBER}(?:{_TO}{_NUMBER})?(?:{_OR_MORE}|{_OR_LESS})?)"
"""A pattern for one range."""
SPANS = rf"{SPAN}(?:{_AND}{SPAN}){{1,20}}"
"""A pattern for a list of ranges."""

_SPAN = re.compile(
    rf"(?P<compared>{_COMPARED})?(?P<first>{_NUMBER})(?:{_TO}(?P<last>{_NUMBER}))?"
    rf"(?:(?P<more>{_OR_MORE})|(?P<less>{_OR_LESS}))?"
)
_WHOLE = re.compile(f"{SPAN}|{SPANS}")
_DECORATION = re.compile(r"^[='‘\"*_`(\[# ]+|(?:[.,]0{1,2})?[\"*_`)\].:% ]*$")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d00\b|00\d\b)")
_MONTH = (
    r"(?:jan|jän|ene|gen|f[eé][bv]|m[aä]r|mrz|mrt|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug|aug|ago|aoû|se[pt]|o[ckut]t|nov"
    r"|d[eéi][czs]|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)[^\W\d]{0,6}\.?"
)
_DATE = re.compile(
    rf"\d{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/. ]\d{{2,4}})?|{_MONTH}[-/. ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{1,4}([-/.])\d{1,2}\1\d{1,4}(?:[ t][\d:.]+.{0,6})?|(?:\d+年)?\d+[月월] ?\d+[日일]"
)
_DIGIT = re.compile(r"\d")
_LONGEST = 100


class Span(NamedTuple):
    """A range of totals. An open end is None, as in `6+`."""

    low: int | None
    high: int | None

    def follows(self, before: "Span") -> bool:
        """Whether this range comes straight after another.

        So do the digits of a d66, from 16 to 21, and `00` after 99.
        """
        if self.low is None or before.high is None:
            return False
        next_digit = before.high > 10 and before.high % 10 == 6 and self.low == before.high + 5
        return self.low == before.high + 1 or next_digit or (self.low == 0 and before.high in (9, 99, 999))


def spans_of(cell: str) -> list[Span]:
    """The ranges in a cell, or none if it is no range."""
    return list(_read(cell)[0]) if len(cell) <= _LONGEST else []


def is_date(cell: str) -> bool:
    """Whether a cell is what a spreadsheet makes of `1-2`."""
    return len(cell) <= _LONGEST and _read(cell)[1]


def is_roll(cell: str) -> bool:
    """Whether a cell is a range, or was one before a spreadsheet saw it."""
    return len(cell) <= _LONGEST and any(_read(cell))


@lru_cache(maxsize=8192)
def _read(cell: str) -> tuple[tuple[Span, ...], bool]:
    """A cell's ranges, and whether it is a date. Each cell is looked at many times while the layout is worked out."""
    text = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    if not _DIGIT.search(text):
        return (), False
    text = _THOUSANDS.sub("", _DECORATION.sub("", text))
    spans = tuple(map(_span, _SPAN.finditer(text))) if _WHOLE.fullmatch(text) else ()
    return spans, bool(_DATE.fullmatch(text))


def _span(match: re.Match[str]) -> Span:
    first = _whole_number(match["first"])
    last = _whole_number(match["last"] or match["first"])
    if first < 0 and "--" in match[0]:  # Between positive numbers, two hyphens are one dash.
        last = -abs(last)
    if first > 0 and last == 0:  # The top face of a percentile die is written 00, as in 06-00.
        last = 10 ** max(len(match["last"]), len(str(first - 1)))
    match (match["compared"] or "").strip():
        case "<":
            return Span(None, first - 1)
        case ">":
            return Span(first + 1, None)
        case "<=" | "≤" | "up to":
            return Span(None, first)
        case ">=" | "≥":
            return Span(first, None)
    return Span(None if match["less"] else first, None if match["more"] else last)


def _whole_number(text: str) -> int:
    return int(text.replace("−", "-").replace("–", "-"))


def any_ranged(spans: Iterable[Span]) -> bool:
    """Whether any covers more than one total, which a mere count of the rows never does."""
    return any(span.low != span.high for span in spans)
