"""A roll table: dice, and a row for each range of totals."""

from bisect import bisect_right
from collections.abc import Callable
from typing import TypeAlias

from pydantic import Field, JsonValue

from rules.core.content.entries import Provenance
from rules.core.model.base import Frozen
from rules.core.model.names import MAX_NAME

MAX_ROWS = 5_000
MAX_DEPTH = 10


class Row(Frozen):
    low: int
    high: int
    text: str
    """The result, which may hold dice and links: see `rules.core.tables.markup`."""
    detail: str = ""
    """More about the result, shown under it."""
    line: int = 0
    """Where it stood in its author's file, or 0."""
    profile: dict[str, JsonValue] = Field(default_factory=dict)
    """What the result means to the rules that roll it, in the shape that its game declares."""


class RollTable(Frozen):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    dice: str
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)
    """In rising order."""
    game: str | None = None
    """None for a table that a user added."""
    book: str = ""
    aliases: tuple[str, ...] = ()
    note: str = ""
    provenance: Provenance = Provenance.BOOK
    repeats: bool = True
    """If not, it is drawn from like a deck: a row stays out until all have been drawn."""
    part: bool = False
    """It is only the second die of another table, so menus leave it out."""
    pinned: bool = False
    """Its game's rules roll it, so it is part of the game's content."""
    profile: dict[str, JsonValue] = Field(default_factory=dict)
    """How those rules use it."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    def row_for(self, total: int) -> Row:
        """The row for a total. A total that a modifier has pushed off the table gets the nearest row."""
        after = bisect_right(self.rows, total, key=lambda row: row.low)
        return min(self.rows[max(after - 1, 0) : after + 1], key=lambda row: max(row.low - total, total - row.high))


Resolver: TypeAlias = Callable[[RollTable, str], RollTable | None]
"""Finds the table that a link names, given the table that holds the link."""
