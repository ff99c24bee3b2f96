"""Text in columns: CSV with any separator, and TSV. Other text is handed on as typed lines."""

from data.cells import MAX_COLUMNS, Line, split_cells
from data.tables.blocks import Numbered
from data.tables.columns import Cells, follow_on
from data.tables.draft import Draft
from data.tables.grid import drafts_in
from data.tables.headings import is_result_heading, layout_of
from data.tables.labels import labelled_lines
from data.tables.ranges import any_ranged, is_roll
from data.tables.shapes import upright
from data.tables.typed import typed_drafts

_SEPARATORS = "\t;,|"
_SAMPLE = 200
_TITLE_LINES = 3


def line_drafts(numbered: list[Numbered]) -> list[Draft]:
    """The drafts in some lines of text.

    The separator is found from the text itself, since files are often named for another.
    """
    numbers, lines = [number for number, _ in numbered], [text for _, text in numbered]
    sample = [line for line in lines if line.strip()][:_SAMPLE]
    scores = {each: _rows_found(split_cells(sample, each)) for each in _SEPARATORS if any(each in x for x in sample)}
    best = max(scores, key=lambda separator: scores[separator], default="")
    if best and scores[best] >= max(1, len(labelled_lines(sample))):
        rows = split_cells([line.removeprefix("|") if best == "|" else line for line in lines], best)
        return drafts_in([Line(numbers[line.number - 1], line.cells) for line in rows], best)
    if spaced := _spaced_columns([line for line in numbered if line[1].strip()]):
        return drafts_in(spaced, " ")
    if all(line.rstrip(" ").endswith(tuple(",;\t")) for line in sample[:-1]):
        lines = [line.rstrip(",;\t ") for line in lines]
    elif all(line.lstrip().startswith("|") for line in sample):
        lines = [line.strip("| ") for line in lines]
    return typed_drafts(list(zip(numbers, map(_unquoted, lines), strict=True)))


def _spaced_columns(lines: list[Numbered]) -> list[Line]:
    """Lines split into cells at their spaces.

    A PDF's table has only spaces between its cells, which a second die or column of rolls tells apart.
    """
    for index, (_, text) in enumerate(lines[:_TITLE_LINES]):
        names = text.split(maxsplit=MAX_COLUMNS)
        rows = [Line(number, row.split(maxsplit=len(names) - 1)) for number, row in lines[index + 1 :]]
        if len(names) < 3 or len(rows) < 2 or is_roll(names[0]) or any(len(row.cells) < len(names) for row in rows):
            continue
        cells = Cells(names, rows)
        is_two_way = all(map(is_roll, names[1:])) and all(len(row.cells[-1].split()) == 1 for row in rows)
        seconds = cells.spans(1)
        is_ranged = any_ranged(seconds)
        has_second = (
            is_ranged and follow_on(seconds) and seconds[-1].high in [span.high for span in cells.spans(0)[-1:]]
        )
        if all(map(is_roll, cells.column(0))) and (is_two_way or has_second):
            return [*(Line(number, [title]) for number, title in lines[:index]), Line(lines[index][0], names), *rows]
    return []


def _rows_found(lines: list[Line]) -> int:
    """How many lines read as a table's, split this way: none, unless they have column names or are most of them."""
    wide = [line.stripped[:MAX_COLUMNS] for line in lines if len(line.cells) > 1 and line.filled]
    rolled = sum(any(map(is_roll, cells)) for cells in wide)
    # A sentence with commas may hold a word such as "2d6", but then no column of rolls stands under it.
    for index, cells in enumerate(wide):
        if layout := layout_of(cells):
            column = layout.weight if layout.roll is None else layout.roll
            if any(is_roll(Line(0, below).cell(column)) for below in wide[index + 1 : index + 4]):
                return rolled + 1
    is_alike = len(wide) == len(lines) and not any(cell.startswith(" ") for line in lines for cell in line.cells)
    if is_alike and wide and layout_of(wide[0]) and not any(map(layout_of, wide[1:3])):
        return rolled + 1
    if (turned := upright(filled := [line for line in lines if line.filled])) is not filled:
        return len(turned)
    if wide and all(wide[0]) and any(map(is_result_heading, wide[0])) and len(wide) * 2 > len(lines):
        return rolled + 1
    return rolled if rolled * 2 >= len(lines) or (rolled > 1 and rolled * 2 > len(wide) > len(lines) / 3) else 0


def _unquoted(line: str) -> str:
    """A line without the quotes that a spreadsheet adds when it saves one column."""
    bare = line.strip()
    inside = bare[1:-1]
    is_quoted = bool(inside) and bare[0] == bare[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else line
