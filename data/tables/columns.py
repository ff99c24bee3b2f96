"""The columns of one table, and the rolls that they hold."""

import re
from dataclasses import dataclass

from data.cells import Line
from data.tables.draft import DraftRow, joined_range
from data.tables.headings import Layout
from data.tables.ranges import DASHES, Span, is_roll, spans_of
from data.tables.spreadsheets import unguard

NO_ROLL = re.compile(rf"[{DASHES}x ]*|n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Cells:
    """The rows of one table under their column names, which may be missing."""

    names: list[str]
    body: list[Line]

    @property
    def width(self) -> int:
        return max((len(line.cells) for line in self.body), default=0)

    def name(self, column: int) -> str:
        return self.names[column] if column < len(self.names) else ""

    def column(self, column: int) -> list[str]:
        return [line.cell(column) for line in self.body]

    def spans(self, column: int) -> list[Span]:
        """A column's ranges, or none unless nearly all of it is rolls. The rest are then refused by their lines."""
        filled = [cell for cell in self.column(column) if not NO_ROLL.fullmatch(cell)]
        if not any(map(is_roll, filled[:3])) or sum(map(is_roll, filled)) * 3 < len(filled) * 2:
            return []
        return [span for cell in filled for span in spans_of(cell)]


def row_of(line: Line, layout: Layout, separator: str | None = None) -> DraftRow:
    """A line of cells as a table's row.

    With a `separator`, cells past the last column are put back on the end of it.
    """
    last = max(layout.result, layout.roll or 0, layout.high or 0, layout.weight or 0, *(c for c, _ in layout.details))
    if separator is not None and len(line.cells) > last + 1:
        line = Line(line.number, [*line.cells[:last], separator.join(line.cells[last:])])
    details = [(label, unguard(line.cell(column))) for column, label in layout.details if line.cell(column)]
    detail = " · ".join(f"{label}: {text}" if label else text for label, text in details)
    roll = None if layout.roll is None else joined_range(line.cell(layout.roll), line.cell(layout.high))
    return DraftRow(line.number, unguard(line.cell(layout.result)), detail, roll, line.cell(layout.weight) or "1")


def follow_on(spans: list[Span]) -> bool:
    return all(map(Span.follows, spans[1:], spans))


def mostly_follow_on(spans: list[Span]) -> bool:
    return sum(map(Span.follows, spans[1:], spans)) * 3 >= (len(spans) - 1) * 2
