"""Tables in which one die picks the row and a second the column. The two are read together as digits, as a d66 is."""

import re
from typing import NamedTuple

from data.tables.columns import Cells, follow_on, row_of
from data.tables.draft import Draft, DraftRow, forwards, likely_dice
from data.tables.headings import dice_in, is_roll_heading, layout_around, name_in
from data.tables.notes import TwoWayTable
from data.tables.ranges import SPAN, Span, spans_of
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import OverLimit
from rules.core.tables.checks import totals_of
from rules.core.tables.table import MAX_ROWS

_SECOND_DIE = re.compile(
    rf"(?:(?:(?:second|2nd|next) )?(?:die|dice|roll|\d?d\d+)(?: 2)?(?: of| is| ?[:=] ?| )+)?\(?(?P<roll>{SPAN})\)?",
    re.IGNORECASE,
)


class _Cell(NamedTuple):
    first: Span
    second: Span
    row: DraftRow


def two_way(cells: Cells, roll: int) -> list[Draft]:
    """The draft of a two-way table, or nothing if the table is not of this kind."""
    found = _across(cells, roll) or _in_two_columns(cells, roll)
    if not found:
        return []
    row_dice = dice_in(cells.name(roll)) or likely_dice([cell.first for cell in found])
    column_dice = likely_dice([cell.second for cell in found])
    totals = [(_totals(first, row_dice, row), _totals(second, column_dice, row), row) for first, second, row in found]
    if sum(len(firsts) for firsts, _, _ in totals) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    base = 10 ** len(str(max(seconds[-1] for _, seconds, _ in totals)))
    rows = [
        row._replace(roll=f"{first * base + seconds[0]} to {first * base + seconds[-1]}")
        for firsts, seconds, row in totals
        for first in firsts
    ]
    tens = row_dice if row_dice.isalnum() else f"({row_dice})"
    dice = "d66" if row_dice == column_dice == "d6" else f"{tens}*{base}+{column_dice}"
    remark = TwoWayTable(row_dice, column_dice)
    return [Draft(dice=dice, rows=rows, in_columns=True, subject=name_in(cells.name(roll)), remarks=[remark])]


def _across(cells: Cells, roll: int) -> list[_Cell]:
    """A two-way table's cells, where the second die's rolls are the column names."""
    others = [column for column in range(max(cells.width, len(cells.names))) if column != roll]
    seconds = {column: span for column in others if (span := _second_roll(cells.name(column)))}
    firsts = list(map(spans_of, cells.column(roll)))
    if len(seconds) < 2 or not all(firsts) or not follow_on(sorted(seconds.values(), key=lambda span: span.low or 0)):
        return []
    if sum(map(len, firsts)) * len(seconds) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    details = tuple((column, cells.name(column)) for column in others if column not in seconds)
    return [
        _Cell(first, second, row_of(line, layout_around([], [column])._replace(details=details)))
        for line, spans in zip(cells.body, firsts, strict=True)
        for first in spans
        for column, second in seconds.items()
    ]


def _in_two_columns(cells: Cells, roll: int) -> list[_Cell]:
    """A two-way table's cells, where each die has a column. The second's rolls start again for each of the first's."""
    seconds = [span for cell in cells.column(roll + 1) for span in spans_of(cell)[:1]]
    lowest = [span.low for span in seconds].count(seconds[0].low) if seconds else 0
    if len(seconds) < len(cells.body) or lowest < 2 or not _is_second_die(cells.name(roll + 1)):
        return []
    layout = layout_around(cells.names, range(roll + 2, cells.width))
    found: list[_Cell] = []
    for line, second in zip(cells.body, seconds, strict=True):
        # The first die's roll is often written only once for its group.
        firsts = spans_of(line.cell(roll)) if line.cell(roll) else [cell.first for cell in found[-1:]]
        if len(firsts) != 1 or len(spans_of(line.cell(roll + 1))) != 1:
            return []
        found.append(_Cell(firsts[0], second, row_of(line, layout)))
    return found


def _is_second_die(name: str) -> bool:
    return is_roll_heading(re.sub(r"(?i)second|2nd|\b2\b", "", name[:MAX_NAME]))


def _second_roll(name: str) -> Span | None:
    found = _SECOND_DIE.fullmatch(" ".join(name[:MAX_NAME].replace("_", " ").split()))
    return next(iter(spans_of(found["roll"])), None) if found else None


def _totals(span: Span, dice: str, row: DraftRow) -> range:
    low, high = forwards(span, row.line, f"{span.low}-{span.high}")
    totals = totals_of(dice)
    low = min(totals[0], high or 0) if low is None else low
    return range(low, (max(totals[-1], low) if high is None else high) + 1)
