"""Tables that rules roll. They travel as entries of the content, where the rules can reach them."""

import re
from collections.abc import Callable, Iterable, Sequence

from rules.core.content.entries import Content, Entry
from rules.core.dice.source import DiceSource
from rules.core.model.names import slug
from rules.core.tables.markup import links_in
from rules.core.tables.rolling import TableRoll, roll_table
from rules.core.tables.table import RollTable

TABLE = "table"

_COUNTED = re.compile(r"(.*?)(?: +[x×] ?(\d{1,6}))?", re.DOTALL)


def table_entries(tables: Sequence[RollTable]) -> list[Entry]:
    """An entry for each table that is `pinned`, and for every table that one of those leads to."""
    named = {slug(name): table for table in tables for name in table.names}
    wanted = [table for table in tables if table.pinned]
    for table in wanted:
        for name in (slug(link.name) for row in table.rows for link in links_in(table, row)):
            if name in named and all(named[name] is not each for each in wanted):
                wanted.append(named[name])
    return [_entry(table) for table in wanted]


def pinned_tables(content: Content) -> list[RollTable]:
    return [content.profile(entry.id, RollTable) for entry in content.of_kind(TABLE)]


def pinned_table(content: Content, name: str) -> RollTable | None:
    if table_id(name) in content:
        return content.profile(table_id(name), RollTable)
    return next((table for table in pinned_tables(content) if slug(name) in map(slug, table.aliases)), None)


def roll_pinned(
    dice_for: Callable[[str], DiceSource], content: Content, table: RollTable, faces: Iterable[int] = ()
) -> TableRoll:
    """Roll a table that is in the content.

    `dice_for` gives a game's own dice for a purpose. `faces` are any that it has already rolled.
    """
    dice = dice_for(slug(table.name))
    return roll_table(table, lambda _, name: pinned_table(content, name), dice, faces=faces)[0]


def counted_ids(row: str) -> list[tuple[str, int]]:
    """The entries in a row such as `ghoul x4, wraith`, and how many there are of each."""
    found = (_COUNTED.fullmatch(part.strip()) for part in row.split(","))
    return [(each[1], int(each[2] or 1)) for each in found if each]


def table_id(name: str) -> str:
    return f"{TABLE}-{slug(name)}"


def _entry(table: RollTable) -> Entry:
    profile = table.model_dump(mode="json", exclude_defaults=True, exclude={"rows": {"__all__": {"detail"}}})
    return Entry(id=table_id(table.name), kind=TABLE, name=table.name, book=table.book, counted=False, profile=profile)
