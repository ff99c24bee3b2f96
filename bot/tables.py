"""Finding, rolling and keeping tables: the games' own together with those that people added."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.service.authority import may_change_roll_table
from bot.store import tables as store
from bot.store.database import Database, Queries
from bot.store.tables import Owner
from data.tables.builtin import all_tables
from data.tables.shelf import Links, Listing, builtin_table, find_listing, rows_holding, suggest
from rules.core.dice.source import DiceSource
from rules.core.names import MAX_NAME, fold
from rules.core.refusals import OverLimit, Refusal
from rules.core.tables.checks import check_links
from rules.core.tables.rolling import TableRoll, roll_table
from rules.core.tables.table import Row, Table

MAX_SERVER_TABLES = 200
MAX_USER_TABLES = 50
MAX_STORED_MB = 10


class TableExists(Refusal):
    name: str


class NotYourTable(Refusal):
    name: str


class NotAnOwnTable(Refusal):
    text: str


@dataclass(frozen=True)
class Saved:
    tables: Sequence[Table]
    replaced: Sequence[str]
    dead_links: Sequence[str]


async def find_table(database: Database, owner: Owner, text: str, game: str | None = None) -> tuple[Table, Links]:
    """The table that `text` names, with what resolves its links. `game` is the one to look in first."""
    listing = await asyncio.to_thread(find_listing, text, game, await store.listings(database, owner))
    if listing.game:
        return builtin_table(listing), Links()
    tables = await asyncio.to_thread(store.unpack, await store.documents(database, owner, [listing.name]))
    return _named(tables, listing.name), Links(tables)


async def roll_named(
    database: Database,
    owner: Owner,
    text: str,
    source: DiceSource,
    *,
    game: str | None = None,
    count: int = 1,
    modifier: int = 0,
    faces: Iterable[int] = (),
) -> list[TableRoll]:
    """Rolls a game's table or one of the owner's. `renderers.tables.rolls_message` words the result."""
    table, links = await find_table(database, owner, text, game)
    return await asyncio.to_thread(roll_table, table, links, source, count=count, modifier=modifier, faces=faces)


async def suggestions(database: Database, owner: Owner, text: str, game: str | None = None) -> list[Listing]:
    return await asyncio.to_thread(suggest, text, game, await store.listings(database, owner))


async def search_rows(database: Database, owner: Owner, text: str, game: str | None = None) -> list[tuple[Table, Row]]:
    stored = await store.documents(database, owner)

    def search() -> list[tuple[Table, Row]]:
        return rows_holding(text, [*store.unpack(stored), *sorted(all_tables(), key=lambda table: table.game != game)])

    return await asyncio.to_thread(search)


async def save_tables(
    database: Database, owner: Owner, tables: Sequence[Table], *, replace: bool, manages: bool
) -> Saved:
    """Keeps all of them or, if any is refused, none. `manages` is whether the user may change other people's."""
    packed = await asyncio.to_thread(lambda: [store.pack(table) for table in tables])
    linked = [name for one in packed for name in json.loads(one.links)]
    replaced = []
    async with database.transaction() as transaction:
        # Read inside the transaction, so that two uploads cannot each add half of a loop.
        stored = await store.documents(transaction, owner, linked)
        for one in packed:
            if await _exists_to_change(transaction, owner, one.table.name, manages):
                if not replace:
                    raise TableExists(one.table.name)
                replaced.append(one.table.name)
            await store.put(transaction, owner, one)
        await _check_quota(transaction, owner)
        dead = await asyncio.to_thread(_dead_links, tables, stored)
    return Saved(tables, replaced, dead)


async def table_to_delete(database: Queries, owner: Owner, name: str, *, manages: bool) -> Table:
    """Takes the whole name and no near spelling."""
    await _exists_to_change(database, owner, name, manages)
    return _named(await asyncio.to_thread(store.unpack, await store.documents(database, owner, [name])), name)


async def delete_table(database: Database, owner: Owner, name: str, *, manages: bool) -> None:
    async with database.transaction() as transaction:
        await _exists_to_change(transaction, owner, name, manages)
        await store.delete(transaction, owner, name)


def _named(tables: Iterable[Table], name: str) -> Table:
    for table in tables:
        if fold(table.name) == fold(name):
            return table
    raise NotAnOwnTable(name[:MAX_NAME])


def _dead_links(tables: Sequence[Table], stored: list[bytes]) -> list[str]:
    links = Links([*store.unpack(stored), *tables])
    return list(dict.fromkeys(name for table in tables for name in check_links(table, links)))


async def _exists_to_change(queries: Queries, owner: Owner, name: str, manages: bool) -> bool:
    """Whether there is such a table, refusing if it is somebody else's."""
    author = await store.author_of(queries, owner, name)
    if not may_change_roll_table(author, owner.user_id, manages=manages):
        raise NotYourTable(name[:MAX_NAME])
    return author is not None


async def _check_quota(queries: Queries, owner: Owner) -> None:
    count, size = await store.usage(queries, owner)
    most, whose = (MAX_SERVER_TABLES, "in a server") if owner.guild_id else (MAX_USER_TABLES, "of your own")
    if count > most:
        raise OverLimit(f"tables {whose}", most)
    if size > MAX_STORED_MB * 2**20:
        raise OverLimit(f"MB of tables {whose}", MAX_STORED_MB)
