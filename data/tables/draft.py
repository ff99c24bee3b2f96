"""A table as its author wrote it, and the settling of what they left unsaid: the dice, open ends and `00`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from data.tables import faults
from data.tables.notes import DiceWorkedOut, Remark, SkippedPart
from data.tables.ranges import Span, any_ranged, is_date, spans_of
from rules.core.content.entries import Provenance
from rules.core.model.names import clean_name
from rules.core.model.refusals import OverLimit
from rules.core.tables.checks import totals_of
from rules.core.tables.table import MAX_ROWS, RollTable, Row

MAX_RESULT = 4_000
MAX_CHARACTERS = 2_000_000
"""In all of a table's rows. It keeps every export small enough to be sent, and to be read again."""
MODIFIED = " + modifier"
"""After a table's dice, says that rows beyond them are meant."""
NO_REPEATS = re.compile(r"[,;]? ?\b(?:no repeats|without replacement)\b", re.IGNORECASE)
"""In a title or after the dice, says that the table is drawn from like a deck."""
MAX_NOTE = 300
COMMON_DICE = {*(f"d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 30, 66, 100, 1000)), "2d6", "3d6", "2d8", "2d10"}

_MOST_HINTS = 3
_EVERYDAY_DICE = re.compile(r"(?:d1000|[1-9]?d(?:[1-9][0-9]?|100))(?:[-+][0-9]{1,2})?")
"""A page may mention thousands of dice, and the totals of others are slow to work out."""
_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_ZERO_IS_TOP = (10, 100, 1000)
_DATE_SERIALS = range(36_526, 55_000)
"""The years 2000 to 2050, as a spreadsheet counts days."""


class DraftRow(NamedTuple):
    line: int
    text: str
    detail: str = ""
    roll: str | None = None
    """None in a plain or weighted list."""
    weight: str = "1"


class Evidence(IntEnum):
    """How sure we can be that a draft's author meant it to be rolled on."""

    NONE = 0
    LINES = 1
    LIST = 2
    NUMBERS = 3
    ROLLS = 4


@dataclass
class Draft:
    name: str = ""
    dice: str = ""
    note: str = ""
    subject: str = ""
    """A name to fall back on."""
    rows: list[DraftRow] = field(default_factory=list)
    variant: str = ""
    """Which column of rolls it was made from, where there are several."""
    section: str = ""
    """The heading above its own."""
    anchor: str = ""
    """The id by which other tables in its file link to it."""
    title_line: int = 0
    hinted_dice: list[str] = field(default_factory=list)
    """Those that the text above it mentions."""
    repeats: bool = True
    evidence: Evidence = Evidence.ROLLS
    in_columns: bool = False
    remarks: list[Remark] = field(default_factory=list)
    skipped: list[SkippedPart] = field(default_factory=list)
    """A draft with no rows may stand for parts of the file that were not read."""

    @property
    def spans(self) -> list[Span]:
        return [span for row in self.rows for span in spans_of(row.roll or "")]

    @property
    def fitting_hint(self) -> str:
        return next(filter(self.fits, self.hinted_dice[:_MOST_HINTS]), "")

    def fits(self, dice: str) -> bool:
        """Whether the rows run from the lowest total of these dice to the highest."""
        if not _EVERYDAY_DICE.fullmatch(dice := dice.removesuffix(MODIFIED)):
            return False
        totals = totals_of(dice)
        ends = [end for span in self.spans for end in span if end is not None]
        return (min(ends), max(ends)) == (totals[0], totals[-1]) if ends else len(self.rows) == len(totals)


def loose_text(lines: Iterable[tuple[int, str]]) -> Draft:
    """Lines that belong to no table, on their way to being reported."""
    return Draft(rows=[DraftRow(number, text) for number, text in lines if text], evidence=Evidence.NONE)


def joined_range(low: str, high: str) -> str:
    """The range that a lowest and a highest total make, either of which may be left out."""
    low, high = low.removesuffix(".0"), high.removesuffix(".0")
    return f"{low} to {high}" if low and high and low != high else low or high


def even_dice(chances: int) -> str:
    # d66 is two dice read as digits, so sixty-six even chances need another spelling.
    return "d33*2-d2+1" if chances == 66 else f"d{max(chances, 1)}"


_Placed = list[tuple[Span, DraftRow]]


def to_roll_table(draft: Draft) -> RollTable:
    """The table that a draft means. Whether it covers its dice is checked afterwards."""
    _check_results(draft.rows)
    dice = (draft.dice or draft.fitting_hint).removesuffix(MODIFIED)
    is_list = all(row.roll is None for row in draft.rows)
    placed = _number_list(draft.rows, dice) if is_list else _read_rolls(draft.rows)
    if not dice:
        dice = likely_dice([span for span, _ in placed])
        if dice not in COMMON_DICE and any_ranged(span for span, _ in placed) and not is_list:
            draft.remarks.append(DiceWorkedOut(dice))
    totals = totals_of(dice)
    rows = sorted(_closed_rows(placed, totals[0], totals[-1]), key=lambda row: (row.low, row.line))
    if len(rows) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    if sum(len(row.text) + len(row.detail) for row in rows) > MAX_CHARACTERS:
        raise OverLimit("characters in a table", MAX_CHARACTERS)
    if not draft.dice.endswith(MODIFIED) and not any(None in span for span, _ in placed):
        _check_within(rows, dice, totals)
    name, note = clean_name(draft.name), " ".join(draft.note.split())
    note = note if len(note) <= MAX_NOTE else f"{note[: MAX_NOTE - 1]}…"
    return RollTable(
        name=name, dice=dice, rows=tuple(rows), note=note, repeats=draft.repeats, provenance=Provenance.HOUSE
    )


def _check_results(rows: list[DraftRow]) -> None:
    if not rows:
        raise faults.NoTableFound
    if len(rows) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    for row in rows:
        if not row.text:
            raise faults.RowWithoutResult(row.line)
        if max(len(row.text), len(row.detail)) > MAX_RESULT:
            raise faults.RowTooLong(row.line, MAX_RESULT)


def _number_list(rows: list[DraftRow], dice: str) -> _Placed:
    weights = [_weight(row) for row in rows]
    totals = totals_of(dice) if dice else range(1, sum(weights) + 1)
    if len(totals) != sum(weights):
        raise faults.ListDoesNotFitDice(sum(weights), dice, len(totals))
    ends = zip(rows, weights, accumulate(weights), strict=True)
    return [(Span(totals[end - weight], totals[end - 1]), row) for row, weight, end in ends]


def _weight(row: DraftRow) -> int:
    match spans_of(row.weight):
        case [Span(int(low), high)] if low == high and low > 0:
            return low
    raise faults.UnreadableRange(row.line, row.weight[: faults.QUOTED])


def _read_rolls(rows: list[DraftRow]) -> _Placed:
    rolls = [(row, row.roll or "") for row in rows]
    read = [(row, roll, spans_of(roll)) for row, roll in rolls]
    # A date cell whose format was cleared shows its serial number, far above any real row.
    small = not any(5_000 < (span.high or 0) < _DATE_SERIALS.start for _, _, spans in read for span in spans)
    if dated := [(row, roll) for row, roll in rolls if is_date(roll) or (small and _is_serial(roll))]:
        raise faults.RangesBecameDates(tuple(row.line for row, _ in dated), dated[0][1][: faults.QUOTED])
    for row, roll, spans in read:
        if not roll:
            raise faults.RowWithoutRoll(row.line, row.text[: faults.QUOTED])
        if not spans:
            raise faults.UnreadableRange(row.line, roll[: faults.QUOTED])
    return [(forwards(span, row.line, roll), row) for row, roll, spans in read for span in spans]


def _is_serial(roll: str) -> bool:
    return len(roll) == 5 and roll.isdecimal() and int(roll) in _DATE_SERIALS


def forwards(span: Span, line: int, written: str) -> Span:
    low, high = span
    if low is None or high is None or low <= high:
        return span
    raise faults.BackwardsRange(line, written[: faults.QUOTED])


def likely_dice(spans: list[Span]) -> str:
    ends = [end for span in spans for end in span if end is not None]
    low, high = min(ends), max(ends)
    if low == 11 and high <= 66 and all(1 <= end % 10 <= 6 for end in ends):
        return "d66"
    if low == 0:
        return f"d{high}" if high in _ZERO_IS_TOP else f"d{high + 1}" if high + 1 in _ZERO_IS_TOP else f"d{high + 1}-1"
    if any(span.low is None for span in spans):
        low = 1
    if any(span.high is None for span in spans):
        high = next((low * sides for sides in _USUAL_SIDES if low * sides >= high), high)
    if 2 <= low <= 4 and high / low in (6, 8, 10):
        return f"{low}d{high // low}"
    return even_dice(high)


def _closed_rows(placed: _Placed, lowest: int, highest: int) -> list[Row]:
    """The rows with closed ranges.

    Open ends stop where the dice do, and a zero that stands for the top face goes to the top.
    """
    top_is_taken = any(span.high is None or span.high >= highest for span, _ in placed)
    zero_is_top = lowest == 1 and highest in _ZERO_IS_TOP and not top_is_taken
    rows = []
    for span, row in placed:
        low = min(lowest, span.high or 0) if span.low is None else span.low
        high = max(highest, low) if span.high is None else span.high
        ranges = [(1, high), (highest, highest)] if low == 0 and zero_is_top else [(low, high)]
        rows += [Row(low=a, high=b, text=row.text, detail=row.detail, line=row.line) for a, b in ranges if a <= b]
    return rows


def _check_within(rows: list[Row], dice: str, totals: tuple[int, ...]) -> None:
    for row in rows:
        if row.low < totals[0] or row.high > totals[-1]:
            raise faults.RowBeyondDice(row.line, row.low if row.low < totals[0] else row.high, dice)
