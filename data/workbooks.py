"""Opening users' Excel workbooks, within bounds. Import it at need: openpyxl takes a tenth of a second to load."""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook

from data.cells import MAX_COLUMNS, Line
from data.text import tidy
from rules.core.model.refusals import OverLimit, Refusal

MAX_UNPACKED_MB = 20
_LAST_ROW = 1_048_576
_MAX_SHEETS = 50
_MAX_CELL_TAGS = 200_000
_MAX_OTHER_TAGS = 30_000
"""Styles and the like, each of which takes openpyxl many times as long as a cell."""


class DamagedWorkbook(ValueError):
    """A workbook cannot be opened. Each reader says so in its own words."""


class Workbook(NamedTuple):
    sheets: list[tuple[str, list[Line]]]
    """The title and the filled rows of each visible sheet."""
    hidden: list[str]
    """The titles of the others, which are not read."""


def read_workbook(content: bytes, most_rows: int, most_characters: int) -> Workbook:
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it skips.
            sheets = list(_sheets(content, most_rows, most_characters))
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise almost anything.
        raise DamagedWorkbook from error
    hidden = [title for title, lines in sheets if lines is None]
    return Workbook([(title, lines) for title, lines in sheets if lines is not None], hidden)


def _check_archive(content: bytes) -> None:
    """Refuses a workbook that is too large once unpacked.

    Sizes can be trusted: `zipfile` unpacks no more of a member than the size that it declares.
    """
    with ZipFile(BytesIO(content)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 2**20:
            raise OverLimit("MB in a workbook once unpacked", MAX_UNPACKED_MB)
        tags = Counter[bool]()
        for member in members:
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise DamagedWorkbook
            with archive.open(member) as part:
                markup = part.read(member.file_size).replace(b"\0", b"")
            # Entities are a second way to inflate a small file, and no spreadsheet program writes them.
            if b"<!ENTITY" in markup:
                raise DamagedWorkbook
            holds_cells = "worksheets/" in member.filename or "sharedStrings" in member.filename
            tags[holds_cells] += markup.count(b"<") - markup.count(b"</")
    if tags[True] > _MAX_CELL_TAGS:
        raise OverLimit("rows, cells and values in a workbook", _MAX_CELL_TAGS)
    if tags[False] > _MAX_OTHER_TAGS:
        raise OverLimit("styles and settings in a workbook", _MAX_OTHER_TAGS)


def _sheets(content: bytes, most_rows: int, most_characters: int) -> Iterator[tuple[str, list[Line] | None]]:
    lines_left, characters_left, rows_left = most_rows, most_characters, 2 * _LAST_ROW
    with closing(load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)) as workbook:
        if len(workbook.worksheets) > _MAX_SHEETS:
            raise OverLimit("sheets in a workbook", _MAX_SHEETS)
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                yield tidy(sheet.title), None
                continue
            sheet.reset_dimensions()  # Many programs declare a wrong size, and openpyxl would stop there.
            lines = []
            for number, values in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 1):
                rows_left -= 1
                if values.count(None) < len(values):
                    lines.append(Line(number, [_text(value) for value in values]))
                    lines_left -= 1
                    characters_left -= sum(map(len, lines[-1].cells))
                if min(lines_left, rows_left) < 0:
                    raise OverLimit("rows in a workbook", most_rows)
                if characters_left < 0:
                    raise OverLimit("characters in a workbook", most_characters)
            yield tidy(sheet.title), lines


def _text(value: object) -> str:
    """A cell's value as text.

    A date cell comes out as `2026-01-02 00:00:00`, which is then refused as a date where a roll should be.
    """
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else tidy(str(value).replace("_x000D_", ""))
