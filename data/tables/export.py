"""A table as a file that reads back the same, and that no spreadsheet runs as formulas."""

import csv
import json
from collections.abc import Sequence
from io import BytesIO, StringIO
from typing import Literal

from data.tables.catalogue import Links
from data.tables.draft import MODIFIED
from data.tables.spreadsheets import guard
from rules.core.tables.checks import totals_of
from rules.core.tables.markup import as_users_text
from rules.core.tables.table import RollTable

Format = Literal["csv", "xlsx", "json"]
COLUMNS = ("Min", "Max", "Result", "Detail")


def export(table: RollTable, kind: Format) -> bytes:
    table = _as_own(table) if table.game else table
    if kind == "json":
        return json.dumps(as_document(table), ensure_ascii=False, indent=1).encode()
    return _as_csv(_cells(table)) if kind == "csv" else _as_workbook(_cells(table))


def export_together(tables: Sequence[RollTable]) -> bytes:
    """People's own tables as one JSON file."""
    return json.dumps(list(map(as_document, tables)), ensure_ascii=False, separators=(",", ":")).encode()


def as_document(table: RollTable) -> dict[str, object]:
    rows = [
        {"min": row.low, "max": row.high, "text": row.text} | ({"detail": row.detail} if row.detail else {})
        for row in table.rows
    ]
    drawing = {} if table.repeats else {"replacement": False}
    return {"name": table.name, "dice": _dice(table), "note": table.note, **drawing, "rows": rows}


def _as_own(table: RollTable) -> RollTable:
    """A game's table as somebody's own, whose links must name the game wherever there is any doubt."""
    own, links = table.model_copy(update={"game": None}), Links()

    def written(text: str) -> str:
        return as_users_text(text, lambda name: "" if links(own, name) is links(table, name) else f"{table.game}/")

    rows = (row.model_copy(update={"text": written(row.text), "detail": written(row.detail)}) for row in table.rows)
    return own.model_copy(update={"rows": tuple(rows)})


def _dice(table: RollTable) -> str:
    totals = totals_of(table.dice)
    goes_beyond = table.rows[0].low < totals[0] or table.rows[-1].high > totals[-1]
    return table.dice + MODIFIED if goes_beyond else table.dice


def _cells(table: RollTable) -> list[Sequence[int | str]]:
    """A table as rows of cells.

    Lowest and highest totals have a column each, since a spreadsheet would turn `1-2` into a date.
    """
    dice = _dice(table) + ("" if table.repeats else ", no repeats")
    title = [[guard(text)] for text in (f"{table.name} ({dice})", table.note) if text]
    rows = [(row.low, row.high, guard(row.text), guard(row.detail)) for row in table.rows]
    return [*title, COLUMNS, *rows]


def _as_csv(cells: list[Sequence[int | str]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(cells)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes the local code page.


def _as_workbook(cells: list[Sequence[int | str]]) -> bytes:
    from openpyxl import Workbook  # It takes a tenth of a second to import.

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in cells:
        sheet.append(list(row))
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()
