"""The shapes that a table takes: plain, lying down, side by side, or with several columns of rolls."""

from dataclasses import replace

from data.cells import MAX_COLUMNS, Line
from data.tables.columns import NO_ROLL, Cells, follow_on, mostly_follow_on, row_of
from data.tables.draft import Draft
from data.tables.headings import Layout, is_roll_heading, layout_around, name_in
from data.tables.labels import label_of
from data.tables.ranges import Span, any_ranged, is_roll, spans_of
from data.tables.two_way import two_way
from rules.core.model.names import fold

_LOWEST_START = 11
"""That of a d66."""


def upright(lines: list[Line]) -> list[Line]:
    """A table that lies down, with its rolls in rows and its results in another, turned so that those are columns."""
    for index, line in enumerate(lines[:3]):
        below = lines[index + 1 :]
        if _is_row_of_rolls(line.stripped[not is_roll(line.cell(0)) :]):
            is_over_results = 0 < len(below) <= 3 and not any(is_roll(each.cell(0)) for each in below)
            is_over_results &= not any(_is_row_of_rolls(each.stripped[1:]) for each in below)
            if is_over_results:
                return _turned(lines, index)
            break
    # Or the results are the column names, and each row has its own rolls for them.
    ranged = [any_ranged(span for cell in line.cells[1:] for span in spans_of(cell)) for line in lines[1:3]]
    if ranged and all(ranged) and len(lines) <= MAX_COLUMNS and not any(map(is_roll, lines[0].cells)):
        rows = [[cell for cell in line.stripped[1:] if not NO_ROLL.fullmatch(cell)] for line in lines[1:]]
        if all(_is_row_of_rolls(row, 1) for row in rows) and len(lines[0].cells) > 2:
            return lines if any(is_roll(line.cell(0)) for line in lines) else _turned(lines, 0)
    return lines


def _is_row_of_rolls(cells: list[str], least: int = 2) -> bool:
    spans = list(map(spans_of, cells))
    return (
        len(spans) >= least
        and all(spans)
        and (spans[0][0].low or 0) <= _LOWEST_START
        and follow_on([s for each in spans for s in each])
    )


def _turned(lines: list[Line], start: int) -> list[Line]:
    above = [Line(line.number, [" ".join(line.filled)]) for line in lines[:start]]
    columns = [[line.cell(column) for line in lines[start:]] for column in range(Cells([], lines[start:]).width)]
    return above + [Line(lines[start].number, cells) for cells in columns if any(cells)]


def drafts_of(cells: Cells, layout: Layout, separator: str) -> list[Draft]:
    if not cells.body:
        return []
    if layout.roll is None and layout.weight is None and (split := _split_labels(cells)):
        return _side_by_side(split) or [_plain(split, layout_around(split.names, range(split.width), roll=0))]
    if layout.roll is None or layout.high is not None or cells.width < 3:
        return [_plain(cells, layout, separator)]
    shaped = two_way(cells, layout.roll) or _side_by_side(cells) or _roll_columns(cells)
    return shaped or [_plain(cells, layout, separator)]


def _plain(cells: Cells, layout: Layout, separator: str | None = None) -> Draft:
    rows = [row_of(line, layout, separator) for line in cells.body]
    return Draft(dice=layout.dice, subject=layout.subject, rows=rows, evidence=layout.evidence, in_columns=True)


def _split_labels(cells: Cells) -> Cells | None:
    """Cells that each hold a roll and its result, as `4. Sullen`, with those in columns of their own."""
    body = cells.body
    if not cells.names and not any(map(label_of, body[0].filled)):
        cells, body = Cells(body[0].stripped, body[1:]), body[1:]
    elif cells.names and all(map(label_of, filter(None, cells.names))):
        cells, body = Cells([], body), [Line(body[0].number, cells.names), *body]
    lines = []
    for line in body:
        labels = [label_of(cell) for cell in line.stripped]
        if any(cell and not label for cell, label in zip(line.stripped, labels, strict=True)):
            return None
        lines.append(Line(line.number, [part for label in labels for part in (label[:2] if label else ("", ""))]))
    split = Cells([name for heading in cells.names for name in ("", heading)], lines)
    columns = [spans for column in range(0, split.width, 2) if (spans := split.spans(column))]
    together = sorted((span for spans in columns for span in spans), key=lambda span: span.low or 0)
    is_numbered = len(together) > 1 and (all(map(follow_on, columns)) or follow_on(together))
    return split if is_numbered and (together[0].low or 0) in (0, 1, 2, 11) else None


def _side_by_side(cells: Cells) -> list[Draft]:
    """The drafts in blocks of a roll and its result that stand side by side.

    They are one table if their rolls run on, and otherwise a table each.
    """
    spans = {column: found for column in range(cells.width) if (found := cells.spans(column))}
    starts = [column for column in spans if column == min(spans) or _begins_block(cells, column, spans)]
    blocks = list(map(range, starts, [*starts[1:], cells.width]))
    if len(blocks) < 2 or not all(any(any(cells.column(column)) for column in block[1:]) for block in blocks):
        return []
    if any(any(cells.column(column)) for column in range(starts[0])):
        return []
    drafts: list[Draft] = []
    taken: set[int | None] = set()
    for block in blocks:
        used = [column for column in block if any(cells.column(column))]
        draft = _plain(cells, layout_around(cells.names, used, roll=block.start))
        draft.rows = [row for row in draft.rows if not NO_ROLL.fullmatch(f"{row.roll}{row.text}{row.detail}")]
        lows = {span.low for span in spans[block.start]}
        if drafts and spans[block.start][0].low not in taken:
            drafts[-1].rows += draft.rows
        else:
            drafts.append(draft)
            taken = set()
        taken |= lows
    return drafts


def _begins_block(cells: Cells, column: int, spans: dict[int, list[Span]]) -> bool:
    """Whether a column of rolls begins another block.

    A column of numbers may as well be prices or hit points, and only its name and its numbers can tell.
    """
    first, name = min(spans), cells.name(column)
    if column - 1 in spans and not is_roll_heading(name):
        return False
    if name:
        return (is_roll_heading(name) and fold(name) != "range") or name == cells.name(first)
    together = sorted((span for each in spans.values() for span in each), key=lambda span: span.low or 0)
    own = spans[column]
    runs_on = any(own[0].follows(spans[before][-1]) for before in spans if before < column)
    return runs_on or follow_on(together) or (len(own) > 1 and mostly_follow_on(own))


def _roll_columns(cells: Cells) -> list[Draft]:
    """The drafts of results that have a column of rolls for each place or level. Each of those makes a table."""
    spans = {column: found for column in range(cells.width) if (found := cells.spans(column))}
    first = next(iter(spans.values()), [])
    rolls = [
        column
        for column, found in spans.items()
        if (name := cells.name(column)) and (is_roll_heading(name) or _is_like_rolls(found, first, len(cells.body)))
    ]
    others = [column for column in range(cells.width) if column not in rolls and any(cells.column(column))]
    ends = {(spans[column][0].low, spans[column][-1].high) for column in rolls}
    is_counted = (
        rolls and not is_roll_heading(cells.name(rolls[0])) and not _is_ranged(spans[rolls[0]], len(cells.body))
    )
    if len(rolls) < 2 or not others or (is_counted and len(ends) > 1):
        return []
    drafts = []
    for roll in rolls:
        body = [line for line in cells.body if not NO_ROLL.fullmatch(line.cell(roll))]
        draft = _plain(replace(cells, body=body), layout_around(cells.names, others, roll=roll))
        draft.subject = draft.variant = name_in(cells.name(roll)) or cells.name(roll)
        drafts.append(draft)
    # A row that no column can give is somebody's slip, and is refused as one.
    unrolled = [line for line in cells.body if not any(line.cell(roll) for roll in rolls)]
    drafts[0].rows += [row_of(line, layout_around(cells.names, others, roll=rolls[0])) for line in unrolled]
    return drafts


def _is_like_rolls(spans: list[Span], first: list[Span], rows: int) -> bool:
    """Whether a column's ranges look like rolls.

    Quantities, such as `1-4` wolves, do not follow on from row to row. A count of the rows might be anything.
    """
    spans_the_same = (spans[0].low, spans[-1].high) == (first[0].low, first[-1].high)
    starts_low = len(spans) > 1 and (spans[0].low or 0) <= 2 and _is_ranged(first, rows)
    return mostly_follow_on(spans) and (spans is first or (_is_ranged(spans, rows) and (spans_the_same or starts_low)))


def _is_ranged(spans: list[Span], rows: int) -> bool:
    return len(spans) < rows or any_ranged(spans)
