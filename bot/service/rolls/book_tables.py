"""Choosing by book among built-in tables of one sort: those whose names end in the same word, their `subject`."""

from collections.abc import Sequence

from bot.service.rolls.tables import exact_name
from data.tables.builtin import all_tables
from rules.core.model.names import find, fold
from rules.core.tables.table import RollTable


def suggest_books(subject: str, typed: str, packs: Sequence[RollTable]) -> list[str]:
    return [short for short, _, book in _tables_of(subject, packs).values() if fold(typed) in fold(f"{short} {book}")]


def table_of_book(subject: str, book: str, packs: Sequence[RollTable]) -> str:
    """The exact name of a book's roll table on a subject."""
    tables = _tables_of(subject, packs)
    return find(book, tables, tables.__getitem__)


def _tables_of(subject: str, packs: Sequence[RollTable]) -> dict[str, tuple[str, str, str]]:
    """Each book's table by its exact name, with what players call it, its title and its book's."""
    found = [table for table in (*packs, *all_tables()) if table.name.endswith(subject) and not table.part]
    names = {exact_name(table.name, table.game): (table.name.removesuffix(subject).strip(), table) for table in found}
    return {key: (short or table.book, table.name, table.book) for key, (short, table) in names.items()}
