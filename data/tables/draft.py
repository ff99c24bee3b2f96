"""A table as its author wrote it, and the settling of what they left unsaid: the dice, open ends and `00`."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from data.tables import faults
from data.tables.ranges import Span, is_date, spans_of
from rules.core.content import Provenance
from rules.core.names import clean_name
from rules.core.refusals import OverLimit
from rules.core.tables.checks import totals_of
from rules.core.tables.table import MAX_ROWS, Row, Table

MAX_RESULT = 4_000
MAX_CHARACTERS = 2_000_000
"""In all of a table's rows. It keeps every export small enough to be sent, and to be read again."""
MODIFIED = " + modifier"
"""After a table's dice, says that rows beyond them are meant."""

_MAX_NOTE = 300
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


@dataclass
class Draft:
    name: str = ""
    dice: str = ""
    note: str = ""
    subject: str = ""
    """A name to fall back on."""
    rows: list[DraftRow] = field(default_factory=list)


_Placed = list[tuple[Span, DraftRow]]


def settle(draft: Draft) -> Table:
    """The table that a draft means. Whether it covers its dice is checked afterwards."""
    _check_results(draft.rows)
    dice = draft.dice.removesuffix(MODIFIED)
    is_list = all(row.roll is None for row in draft.rows)
    placed = _number_list(draft.rows, dice) if is_list else _read_rolls(draft.rows)
    dice = dice or _likely_dice([span for span, _ in placed])
    totals = totals_of(dice)
    rows = sorted(_closed_rows(placed, totals[0], totals[-1]), key=lambda row: (row.low, row.line))
    if len(rows) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    if sum(len(row.text) + len(row.detail) for row in rows) > MAX_CHARACTERS:
        raise OverLimit("characters in a table", MAX_CHARACTERS)
    if not draft.dice.endswith(MODIFIED) and not any(None in span for span, _ in placed):
        _check_within(rows, dice, totals)
    name, note = clean_name(draft.name), " ".join(draft.note.split())[:_MAX_NOTE].rstrip()
    return Table(name=name, dice=dice, rows=tuple(rows), note=note, provenance=Provenance.HOUSE)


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
    return [(_forwards(span, row), row) for row, _, spans in read for span in spans]


def _is_serial(roll: str) -> bool:
    return len(roll) == 5 and roll.isdecimal() and int(roll) in _DATE_SERIALS


def _forwards(span: Span, row: DraftRow) -> Span:
    low, high = span
    if low is None or high is None or low <= high:
        return span
    if high == 0 and low > 1:  # 91-00
        return Span(low, 10 ** len(str(low - 1)))
    raise faults.BackwardsRange(row.line, (row.roll or "")[: faults.QUOTED])


def _likely_dice(spans: list[Span]) -> str:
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
    # d66 is two dice read as digits, so sixty-six even chances need another spelling.
    return "d33*2-d2+1" if high == 66 else f"d{max(high, 1)}"


def _closed_rows(placed: _Placed, lowest: int, highest: int) -> list[Row]:
    """Open ends stop where the dice do, and a zero that stands for the top face goes to the top."""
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
