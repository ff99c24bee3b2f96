"""Reading a table that is laid out as `export` writes it. Nothing is guessed, so any name or text comes back whole."""

import csv
import re
from io import StringIO

from data.cells import Line
from data.tables.draft import MODIFIED, NO_REPEATS, Draft, DraftRow, joined_range
from data.tables.export import COLUMNS
from data.tables.spreadsheets import unguard
from rules.core.dice.notation import parse_expression
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.tables.table import MAX_ROWS

_HEAD = 4000
"""Room for the longest title and note."""
_COLUMN_NAMES = re.compile(r"\n{}([,;\t]){}\1{}\1{}\n".format(*COLUMNS))
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")


def text_as_exported(text: str) -> Draft | None:
    """The draft of an exported CSV file, or None. A spreadsheet may have saved it again with another separator."""
    if not (found := _COLUMN_NAMES.search(text, 0, _HEAD)):
        return None
    reader, start = csv.reader(StringIO(text), delimiter=found[1], strict=True), 1
    lines: list[Line] = []
    try:
        for cells in reader:
            if any(cells):
                lines.append(Line(start, cells))
            start = reader.line_num + 1
            if len(lines) > 2 * MAX_ROWS:
                raise OverLimit("rows in a table", MAX_ROWS)
    except csv.Error:
        return None
    return cells_as_exported(lines)


def cells_as_exported(lines: list[Line]) -> Draft | None:
    """The draft of cells that are laid out as `export` writes them, or None if they are laid out in any other way."""
    header = next((index for index, line in enumerate(lines[:3]) if line.filled == list(COLUMNS)), 0)
    above, rows = lines[:header], lines[header + 1 :]
    if not above or any(line.filled != [line.cell(0)] for line in above) or not all(map(_is_row, rows)):
        return None
    title, *note = (unguard(line.cell(0)) for line in above)
    if not (draft := _titled(title)):
        return None
    draft.note = "".join(note)
    draft.rows = [
        DraftRow(line.number, unguard(line.cell(2)), unguard(line.cell(3)), joined_range(line.cell(0), line.cell(1)))
        for line in rows
    ]
    return draft


def _is_row(line: Line) -> bool:
    return not any(line.cells[len(COLUMNS) :]) and all(_WHOLE_NUMBER.fullmatch(line.cell(column)) for column in (0, 1))


def _titled(title: str) -> Draft | None:
    """An empty draft from a title written `Name (dice)`, where either may hold brackets of its own."""
    for bracket in reversed(list(re.finditer(r" \(", title[: MAX_NAME + 2]))):
        dice, drawn_once = NO_REPEATS.subn("", title[bracket.end() : -1])
        if title.endswith(")") and dice.count("(") == dice.count(")") and _are_dice(dice.removesuffix(MODIFIED)):
            return Draft(name=title[: bracket.start()], dice=dice, repeats=not drawn_once)
    return None


def _are_dice(text: str) -> bool:
    try:
        parse_expression(text)
    except Refusal:
        return False
    return True
