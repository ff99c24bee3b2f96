"""Finding the tables in rows of cells, among titles, column names and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from data.cells import MAX_COLUMNS, Line
from data.tables.blocks import Numbered
from data.tables.columns import Cells
from data.tables.draft import COMMON_DICE, Draft, Evidence, likely_dice, loose_text
from data.tables.headings import Layout, is_result_heading, layout_around, layout_of
from data.tables.ranges import any_ranged, is_roll, spans_of
from data.tables.shapes import drafts_of, upright
from data.tables.spreadsheets import unguard
from data.tables.titles import with_titles

_LOOKED_UP = re.compile(r"\b(?:level|lvl|rank|age|tier|cr|hd|dc)\b", re.IGNORECASE)
_STARTS_AS_ROLL = re.compile(r"\d+(?![\dd])", re.IGNORECASE)


@dataclass
class _Section:
    layout: Layout
    names: list[str]
    above: list[Line]
    body: list[Line] = field(default_factory=list)

    def holds(self, line: Line) -> bool:
        """Whether a line is one of its rows, even a faulty one. A lone cell of prose is a title or a note."""
        if len(line.filled) > 1 or self.layout.roll is None:
            return True
        roll = line.cell(self.layout.roll)
        in_results = bool(self.layout.result) and not any(line.stripped[: self.layout.result])
        return in_results or is_roll(roll) or bool(_STARTS_AS_ROLL.match(roll))

    def restarts_at(self, line: Line) -> bool:
        column = self.layout.roll
        if not self.body or not (spans := spans_of(line.cell(column))):
            return False
        return any((spans[0].low or 0) <= (last.low or 0) for last in spans_of(self.body[-1].cell(column)))


def drafts_in(
    lines: list[Line], separator: str = ", ", *, above: Sequence[Numbered] = (), named: bool = False
) -> list[Draft]:
    """The drafts in some rows of cells.

    `separator` puts back together a result that was split because nobody quoted it.

    `above` is the text before the first line, and `named` says that the first is marked as column names.
    """
    lines = upright([Line(line.number, _trimmed(line.cells, separator)) for line in lines if line.filled])
    sections, loose = _sections(lines, named)
    drafts = []
    for section in sections:
        found = drafts_of(Cells(section.names, section.body), section.layout, separator)
        drafts += with_titles(found, [*above, *_as_text(section.above)])
        above = ()
    return [*drafts, loose_text([*above, *_as_text(loose)])]


def _sections(lines: list[Line], named: bool) -> tuple[list[_Section], list[Line]]:
    """The lines divided into a section for each table, and the lines that are in none."""
    sections: list[_Section] = []
    pending: list[Line] = []
    loose: list[Line] = []
    layouts = [layout_of(line.stripped, below.cell(0)) for line, below in pairwise([*lines, Line(0, [])])]
    header = next((index for index, layout in enumerate(layouts) if layout), len(lines))
    start = 0
    if lines and (header == len(lines) or sum(any(map(is_roll, line.cells[:1])) for line in lines[:header]) > 1):
        first, start = _guess_section(lines[:header], named)
        sections.append(first)
    for index in range(start, len(lines)):
        line, layout, current = lines[index], layouts[index], sections[-1] if sections else None
        if current and not layout and _names_next_table(current, lines[index : index + 2]):
            layout = layout_around(line.stripped, range(len(line.cells)), roll=current.layout.roll)
        if layout:
            # Column names repeated at a page break start nothing new, unless the rolls do.
            if (
                not current
                or pending
                or layout != current.layout
                or any(map(current.restarts_at, lines[index + 1 :][:1]))
            ):
                sections.append(_Section(layout, line.stripped, pending))
                pending = []
        elif current and current.holds(line):
            if pending and current.restarts_at(line):
                sections.append(_Section(current.layout, current.names, pending))
            else:
                loose += pending
            sections[-1].body.append(line)
            pending = []
        else:
            pending.append(line)
    return sections, loose + pending


def _names_next_table(current: _Section, pair: list[Line]) -> bool:
    """Whether a line holds the next table's column names.

    Column names that we do not know are known by the rolls starting again under them.
    """
    line, *after = pair
    no_rolls = len(line.filled) > 1 and not _STARTS_AS_ROLL.match(line.cell(current.layout.roll))
    return no_rolls and any(map(current.restarts_at, after)) and not is_roll(line.cell(current.layout.roll))


def _as_text(lines: list[Line]) -> list[Numbered]:
    return [(line.number, unguard(" ".join(line.filled))) for line in lines]


def _trimmed(cells: list[str], separator: str) -> list[str]:
    """A line's cells without the empty ones at the end.

    Whatever is past the last column that we read is kept in that one.
    """
    cells = cells[: max(column for column, cell in enumerate(cells) if cell.strip()) + 1]
    return cells if len(cells) <= MAX_COLUMNS else [*cells[: MAX_COLUMNS - 1], separator.join(cells[MAX_COLUMNS - 1 :])]


def _guess_section(lines: list[Line], named: bool) -> tuple[_Section, int]:
    """The section of lines with no column names that we know, and the index of its first row.

    The rolls are in the first column that is full of them.
    """
    votes = Counter(c for line in lines for c, cell in enumerate(line.cells) if is_roll(cell))
    most = max(votes.values(), default=0)
    roll = min((column for column in votes if votes[column] * 2 > most), default=None)
    if roll is None or votes[roll] < sum(len(line.filled) > 1 for line in lines) / 3:
        return _list_section(lines, named)
    start = next(index for index, line in enumerate(lines) if is_roll(line.cell(roll)))
    while start and len(lines[start - 1].filled) > 1 and _is_row(lines[start - 1], roll, start == 1 and named):
        start -= 1
    above, rest = lines[:start], lines[start:]
    names = above.pop().stripped if above and (len(above[-1].filled) > 1 or (named and start == 1)) else []
    narrowest = min(len(line.cells) for line in rest if is_roll(line.cell(roll)))
    width = len(names) if sum(map(bool, names)) > 1 else narrowest
    first = min(line.stripped.index(line.filled[0]) for line in rest)
    rolls = [spans[0] for line in rest if (spans := spans_of(line.cell(roll)))]
    is_ranged = any_ranged(rolls)
    lows = [span.low or 0 for span in rolls]
    if roll > first and not is_ranged and lows != list(range(1, len(lows) + 1)):
        return _list_section(lines, bool(names))  # Prices, say.
    layout = layout_around(names, range(first, width), roll=roll)
    # Under a name of its own, a column of numbers may be of levels or scores, unless it spans a die as rolls do.
    own_name = Cells(names, rest).name(roll)
    has_own_name = bool(own_name) and sum(map(bool, names)) > 1
    spans_a_die = is_ranged and not any(None in span for span in rolls) and likely_dice(rolls) in COMMON_DICE
    is_like_rolls = spans_a_die and not _LOOKED_UP.search(own_name)
    is_doubtful = has_own_name and not is_like_rolls and (roll > first or not layout.says_result)
    evidence = Evidence.NUMBERS if is_doubtful else Evidence.ROLLS
    return _Section(layout._replace(evidence=evidence), names, above), start


def _is_row(line: Line, roll: int, is_marked_as_names: bool) -> bool:
    """Whether a line is a row and not the column names.

    Its own roll may be mangled, or a dash where another column has one.
    """
    return not is_marked_as_names and bool(
        _STARTS_AS_ROLL.match(line.cell(roll)) or line.cell(roll) in ("-", "--", "–")
    )


def _list_section(lines: list[Line], named: bool) -> tuple[_Section, int]:
    start = next((i + 1 for i, line in enumerate(lines[:3]) if any(map(is_result_heading, line.cells))), int(named))
    names = lines[start - 1].stripped if start else []
    if not start and len(lines) > 2 and lines[1].number - lines[0].number > lines[2].number - lines[1].number:
        start = 1  # A title, set apart by a blank row.
    above, rest = lines[: start - bool(names)], lines[start:]
    first = min((line.stripped.index(line.filled[0]) for line in rest), default=0)
    width = max((len(line.cells) for line in rest), default=1)
    evidence = Evidence.ROLLS if named and width == 1 and len(rest) > 1 else Evidence.LIST
    return _Section(layout_around(names, range(first, width))._replace(evidence=evidence), names, above), start
