"""Finding, rolling and keeping tables: the games' own together with those that people added."""

import asyncio
import json
import zlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.model.owner import Owner
from bot.service.common.authority import may_change_roll_table
from bot.store import tables as store
from bot.store.database import Database, Queries
from data.tables.builtin import all_tables
from data.tables.catalogue import Links, Listing, builtin_table, find_listing, rows_holding, suggest
from rules.core.dice.source import DiceSource
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.tables.checks import check_links
from rules.core.tables.rolling import TableRoll, roll_table
from rules.core.tables.table import RollTable, Row

MAX_SERVER_TABLES = 200
MAX_USER_TABLES = 50
MAX_STORED_MB = 10


class TableExists(Refusal):
    """`revision` changes whenever any of those tables does."""

    names: tuple[str, ...]
    revision: int


class TableRepeats(Refusal):
    name: str


class NotYourTable(Refusal):
    name: str


class NotAnOwnTable(Refusal):
    text: str


@dataclass(frozen=True)
class Saved:
    tables: Sequence[RollTable]
    replaced: Sequence[RollTable]
    """As they were."""
    dead_links: Sequence[str]


async def find_table(database: Database, owner: Owner, text: str, game: str | None = None) -> tuple[RollTable, Links]:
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
    before_drawing: Callable[[], Awaitable[None]] | None = None,
) -> list[TableRoll]:
    """Rolls a game's table or one of the owner's. `renderers.tables.rolls_message` words the result.

    `before_drawing` is awaited if the roll will store anything, as one on a table without repeats does.
    """
    table, links = await find_table(database, owner, text, game)
    roll = partial(roll_table, table, links, source, count=count, modifier=modifier, faces=faces)
    if all(each.repeats for each in links.own):
        return await asyncio.to_thread(roll)
    if before_drawing:
        await before_drawing()
    # In one transaction, so that two people cannot draw the same row.
    async with database.transaction() as transaction:
        drawn = await store.drawn_rows(transaction, owner)
        rolls = await asyncio.to_thread(roll, drawn=drawn)
        await store.set_drawn_rows(transaction, owner, drawn)
    return rolls


async def shuffle_table(database: Database, owner: Owner, text: str) -> tuple[RollTable, int]:
    """Puts back the rows that have been drawn, and says how many there were."""
    table, _ = await find_table(database, owner, text)
    if table.repeats:
        raise TableRepeats(table.name)
    async with database.transaction() as transaction:
        drawn = await store.drawn_rows(transaction, owner)
        await store.set_drawn_rows(transaction, owner, {table.name: []})
    return table, len(drawn.get(table.name, ()))


async def suggestions(database: Database, owner: Owner, text: str, game: str | None = None) -> list[Listing]:
    return await asyncio.to_thread(suggest, text, game, await store.listings(database, owner))


async def search_rows(
    database: Database, owner: Owner, text: str, game: str | None = None
) -> list[tuple[RollTable, Row]]:
    stored = await store.documents(database, owner)

    def search() -> list[tuple[RollTable, Row]]:
        return rows_holding(text, [*store.unpack(stored), *sorted(all_tables(), key=lambda table: table.game != game)])

    return await asyncio.to_thread(search)


async def save_tables(
    database: Database,
    owner: Owner,
    tables: Sequence[RollTable],
    *,
    replace: bool,
    manages: bool,
    revision: int | None = None,
) -> Saved:
    """Keeps all of them or, if any is refused, none. `manages` is whether the user may change other people's.

    With the `revision` of an earlier refusal, it replaces tables only if they are still as they were then.
    """
    packed = await asyncio.to_thread(lambda: [store.pack(table) for table in tables])
    linked = [name for one in packed for name in json.loads(one.links)]
    async with database.transaction() as transaction:
        # Read inside the transaction, so that two uploads cannot each add half of a loop.
        stored = await store.documents(transaction, owner, linked)
        names = [table.name for table in tables if await _exists_to_change(transaction, owner, table.name, manages)]
        old = await store.documents(transaction, owner, names, with_links=False)
        now = zlib.crc32(b"".join(old))
        if names and not (replace and revision in (None, now)):
            raise TableExists(tuple(names), now)
        for one in packed:
            await store.put(transaction, owner, one)
        await _check_quota(transaction, owner)
        dead = await asyncio.to_thread(_dead_links, tables, stored)
    return Saved(tables, await asyncio.to_thread(store.unpack, old), dead)


async def table_to_delete(database: Queries, owner: Owner, name: str, *, manages: bool) -> RollTable:
    """Takes the whole name and no near spelling."""
    await _exists_to_change(database, owner, name, manages)
    return _named(await asyncio.to_thread(store.unpack, await store.documents(database, owner, [name])), name)


async def delete_table(database: Database, owner: Owner, name: str, *, manages: bool) -> None:
    async with database.transaction() as transaction:
        await _exists_to_change(transaction, owner, name, manages)
        await store.delete(transaction, owner, name)


def _named(tables: Iterable[RollTable], name: str) -> RollTable:
    for table in tables:
        if fold(table.name) == fold(name):
            return table
    raise NotAnOwnTable(name[:MAX_NAME])


def _dead_links(tables: Sequence[RollTable], stored: list[bytes]) -> list[str]:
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
