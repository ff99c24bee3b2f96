"""Finding a book's treasure table."""

from bot.service.rolls.tables import exact_name
from data.tables.builtin import all_tables
from rules.core.model.names import find, fold

TREASURE = "Treasure"


def suggest_books(typed: str) -> list[str]:
    return [short for short, _, book in _treasure_tables().values() if fold(typed) in fold(f"{short} {book}")]


def table_of_book(book: str) -> str:
    """The exact name of its treasure table."""
    tables = _treasure_tables()
    return find(book, tables, tables.__getitem__)


def _treasure_tables() -> dict[str, tuple[str, str, str]]:
    """Each book's treasure table by its exact name, with what players call it, its title and its book's."""
    found = [table for table in all_tables() if table.name.endswith(TREASURE) and not table.part]
    names = {exact_name(table.name, table.game): (table.name.removesuffix(TREASURE).strip(), table) for table in found}
    return {key: (short or table.book, table.name, table.book) for key, (short, table) in names.items()}
