"""A warband as text: a forum post, which may hold tables, or a spreadsheet saved with any separator."""

from collections import Counter

from data.cells import Line, split_cells
from data.frostgrave.warband_files.grid import is_header, read_grid
from data.frostgrave.warband_files.markup import has_html, html_as_lines, unmarked
from data.text import straight_quotes, without_file_marks
from rules.core.model.refusals import OverLimit
from rules.frostgrave.rosters.reading.description import Description
from rules.frostgrave.rosters.reading.index import NameIndex
from rules.frostgrave.rosters.reading.typed import MAX_LINE, MAX_LINES, TypedReader

MAX_CHARACTERS = 40_000
MAX_HTML_TAGS = 10_000

_SEPARATORS = "|\t;,"


def describe_text(text: str, index: NameIndex) -> Description:
    if has_html(text):
        if text.count("<") > MAX_HTML_TAGS:
            raise OverLimit("tags in a page", MAX_HTML_TAGS)
        text = html_as_lines(text)
    if len(text) > MAX_CHARACTERS:
        raise OverLimit("characters in a warband written as text", MAX_CHARACTERS)
    written = without_file_marks(straight_quotes(text)).split("\n")
    if sum(map(bool, written)) > MAX_LINES:
        raise OverLimit("lines in a warband", MAX_LINES)
    if max(map(len, written)) > MAX_LINE:
        raise OverLimit("characters in a line of a warband", MAX_LINE)
    reader, lines = TypedReader(index), []
    for number, line in enumerate(written, 1):
        kept, struck = unmarked(line)
        if struck:
            reader.description.leave_out(struck, number, "struck-out")
        lines.append(kept)
    if rows := _rows(lines):
        read_grid(rows, reader, index)
    else:
        for number, line in enumerate(lines, 1):
            reader.read(line, number)
    return reader.description


def _rows(lines: list[str]) -> list[Line] | None:
    """Text as rows of cells, or None if it is not in columns.

    The separator is found from the text, since files are often named for another.
    """
    for separator in (each for each in _SEPARATORS if any(each in line for line in lines)):
        if separator == "|":
            rows = [Line(number, _piped(line)) for number, line in enumerate(lines, 1)]
        else:
            rows = split_cells(lines, separator)
        filled = [row for row in rows if row.filled]
        widths = Counter(len(row.cells) for row in filled)
        is_saved = len(filled) > 1 and len(widths) == 1 and 1 not in widths and separator != "|"
        if is_saved or any(is_header(row.cells) for row in filled):
            return rows
    # A spreadsheet of one column quotes the lines that hold a comma.
    rows = split_cells(lines, ",")
    if any(
        line.startswith('"') and len(row.cells) == 1 and "," in line for line, row in zip(lines, rows, strict=False)
    ):
        return rows
    return None


def _piped(line: str) -> list[str]:
    if "|" in line and not any(map(str.isalnum, line)):
        return []
    return [cell.strip().strip('"') for cell in line.strip().removeprefix("|").split("|")]
