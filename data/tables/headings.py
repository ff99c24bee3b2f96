"""What the words above a table say: its name, its dice and which column is which."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from data.tables.draft import Evidence
from data.tables.naming import unlinked
from data.tables.ranges import is_roll
from rules.core.model.names import MAX_NAME, fold

_DIE = r"\d{0,3}[dw](?:\d{1,7}|%|f\b)(?:[kd][hl]\d*)?"
_DICE = re.compile(
    rf"(?<![^\W_])(?P<dice>{_DIE}(?: ?[-+−*] ?(?:{_DIE}|\d{{1,4}}))*)(?![^\W_])(?P<modified> ?[-+±] ?[^\W\d]+)?",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"[(\[] *(?:roll)? *[)\]]", re.IGNORECASE)
_LEFT_IN_BRACKETS = re.compile(rf"(\() *(?:[,;] *|[x×] *{_DIE})|[,;] *(\))", re.IGNORECASE)
_LONGEST = 200

_ROLL = {"roll", "rolls", "die", "dice", "range", "die roll", "dice roll", "roll range", "d", "rolled"}
_NUMBERING = {"#", "no", "nr", "number", "total", "score"}
_LOW = {"min", "minimum", "from", "low", "start", "roll min", "min roll"}
_HIGH = {"max", "maximum", "to", "high", "end", "roll max", "max roll"}
_WEIGHT = {"weight", "weights", "weighting", "frequency"}
_RESULT = ("result", "results", "text", "outcome", "entry", "name", "item")
_DETAIL = {"", "detail", "details", "description"}


class Layout(NamedTuple):
    """Which column holds what, by number. With neither `roll` nor `weight`, the rows are a plain list."""

    result: int
    roll: int | None = None
    high: int | None = None
    weight: int | None = None
    details: tuple[tuple[int, str], ...] = ()
    """The other columns, each with the label that goes before its cell."""
    dice: str = ""
    subject: str = ""
    """The result column's heading, if it says more than "Result"."""
    says_result: bool = False
    evidence: Evidence = Evidence.ROLLS


def dice_in(text: str) -> str:
    """The dice that a title or heading names, as in `Weather (1D6)`, with any `+ modifier`."""
    match = _DICE.search(text[:_LONGEST])
    if not match:
        return ""
    dice = match["dice"].lower().replace(" ", "").replace("w", "d").replace("−", "-")
    dice = re.sub(r"d(?:%|00\b)", "d100", re.sub(r"(?<!\d)1d", "d", dice))
    return f"{dice} + modifier" if match["modified"] and match["modified"].strip()[0] != "-" else dice


def name_in(title: str) -> str:
    """A title without its dice and decoration."""
    title = unlinked(title)[:_LONGEST]
    undiced = _DICE.sub(lambda match: match["modified"] if "-" in (match["modified"] or "") else "", title, count=1)
    undiced = _LEFT_IN_BRACKETS.sub(r"\1\2", undiced)
    words = " ".join(_EMPTY_BRACKETS.sub("", undiced).split()).strip("#*_=:-–—,; ")
    return "" if _word(words) in (*_ROLL, *_RESULT) else words[:MAX_NAME].strip()


def is_result_heading(cell: str) -> bool:
    return _word(cell) in _RESULT


def is_roll_heading(cell: str) -> bool:
    """Whether a cell heads a column of rolls.

    `Roll`, `d6` and `Roll (2d6)` do; a result such as `2d6 coins` does not.
    """
    return _word(cell) in _ROLL or (bool(dice_in(cell)) and not name_in(cell))


def layout_of(cells: list[str], below: str = "") -> Layout | None:
    """What a row of column names promises, or None if this is no such row. `below` is the cell under its first."""
    if sum(map(bool, cells)) < 2 or any(map(is_roll, cells)):
        return None
    words = [_word(cell) for cell in cells]
    low, high, weight = (_first(words, known) for known in (_LOW, _HIGH, _WEIGHT))
    rolls = [column for column, cell in enumerate(cells) if is_roll_heading(cell)]
    if is_roll(below):
        # Where the first column is numbered, a later Range is a weapon's.
        rolls = [column for column in rolls if not column or words[column] != "range"]
    everything = range(len(cells))
    if low is not None and high is not None:
        return layout_around(cells, everything, roll=low, high=high)
    if rolls or words[0] in _NUMBERING:
        return layout_around(cells, everything, roll=rolls[0] if rolls else 0)
    return None if weight is None or len(cells) > 2 else layout_around(cells, everything, weight=weight)


def layout_around(
    names: list[str],
    columns: Sequence[int],
    *,
    roll: int | None = None,
    high: int | None = None,
    weight: int | None = None,
) -> Layout:
    """The layout in which these columns give the roll. Of the rest, the likeliest holds the result."""
    others = [column for column in columns if column not in (roll, high, weight)] or [max(columns, default=0) + 1]
    heading = dict.fromkeys(others, "") | dict(enumerate(names))

    def unlikeliness(column: int) -> tuple[int, bool, bool]:
        word = _word(heading[column])
        return _RESULT.index(word) if word in _RESULT else len(_RESULT), not word, column < (roll or 0)

    result = min(others, key=unlikeliness)
    details = tuple((c, "" if _word(heading[c]) in _DETAIL else unlinked(heading[c])) for c in others if c != result)
    corner = "" if roll is None else heading.get(roll, "")
    subject = name_in(heading[result]) or ("" if _word(corner) in (*_NUMBERING, *_LOW) else name_in(corner))
    dice = dice_in(heading[result] if roll is None and len(others) == 1 else corner)
    return Layout(result, roll, high, weight, details, dice, subject, is_result_heading(heading[result]))


def _word(cell: str) -> str:
    return fold(cell[:MAX_NAME].strip("*_` "))


def _first(words: list[str], known: set[str]) -> int | None:
    return next((column for column, word in enumerate(words) if word in known), None)
