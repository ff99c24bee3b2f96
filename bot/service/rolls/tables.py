"""Finding, rolling and keeping tables: the games' own together with those that people added."""

import asyncio
import json
import zlib
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.model.owner import Owner
from bot.service.common.authority import may_change_roll_table
from bot.service.common.services import Services
from bot.service.rosters.content_here import content_here
from bot.store import roll_tables as store
from bot.store.database import Queries
from data.tables.builtin import all_tables, tables_by_name
from data.tables.catalogue import Links, Listing, builtin_table, find_listing, listing_of, rows_holding, suggest
from data.tables.from_packs import pack_tables
from rules.core.dice.source import RandomDice
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.tables.checks import check_links
from rules.core.tables.rolling import TableRoll, roll_table
from rules.core.tables.table import RollTable, Row

MAX_SERVER_TABLES = 200
MAX_USER_TABLES = 50
MAX_STORED_MB = 10


class TableExists(Refusal):
    """Tables with these names exist already. `revision` changes whenever any of them does."""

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


class RollTableService:
    """The roll tables that one person can use. Somebody who `manages` the server may change other people's."""

    def __init__(
        self, services: Services, owner: Owner, channel_id: int | None = None, *, manages: bool = False
    ) -> None:
        self._services, self._channel_id = services, channel_id
        self._database = services.database
        self._entropy = services.entropy
        self._owner = owner
        self._manages = manages

    async def find(self, text: str, game: str | None = None) -> tuple[RollTable, Links]:
        """The table that `text` names, with what resolves its links. `game` is the one to look in first."""
        packs = await self.from_packs()
        listing = await asyncio.to_thread(find_listing, text, game, [*await self._listings(), *_added(packs)])
        if listing.game:
            links = Links(packs=packs)
            return links.of_game(listing.game, listing.name) or builtin_table(listing), links
        tables = await self._with_links(listing.name)
        return _named(tables, listing.name), Links(tables, packs)

    async def from_packs(self) -> list[RollTable]:
        """The tables that the packs which count here have changed or added."""
        contents = await content_here(self._services, self._owner, self._channel_id)
        packed = [pair for pair in contents.items() if any(entry.pack for entry in pair[1].entries)]
        return await asyncio.to_thread(lambda: [table for pair in packed for table in pack_tables(*pair)])

    async def roll(
        self,
        text: str,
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
        table, links = await self.find(text, game)
        roll = partial(roll_table, table, links, RandomDice(self._entropy), count=count, modifier=modifier, faces=faces)
        if all(each.repeats for each in links.own):
            return await asyncio.to_thread(roll)
        if before_drawing:
            await before_drawing()
        # In one transaction, so that two people cannot draw the same row.
        async with self._database.transaction() as transaction:
            drawn = await store.drawn_rows(transaction, self._owner)
            rolls = await asyncio.to_thread(roll, drawn=drawn)
            await store.set_drawn_rows(transaction, self._owner, drawn)
        return rolls

    async def shuffle(self, text: str) -> tuple[RollTable, int]:
        """Puts back the rows that have been drawn, and says how many there were."""
        table, _ = await self.find(text)
        if table.repeats:
            raise TableRepeats(table.name)
        async with self._database.transaction() as transaction:
            drawn = await store.drawn_rows(transaction, self._owner)
            await store.set_drawn_rows(transaction, self._owner, {table.name: []})
        return table, len(drawn.get(table.name, ()))

    async def suggest(self, text: str, game: str | None = None) -> list[Listing]:
        return await asyncio.to_thread(suggest, text, game, [*await self._listings(), *_added(await self.from_packs())])

    async def suggest_own(self, text: str) -> list[str]:
        """The names that hold `text`, of the tables that were added here."""
        return [listing.name for listing in await self._listings() if fold(text) in fold(listing.name)]

    async def search_rows(self, text: str, game: str | None = None) -> list[tuple[RollTable, Row]]:
        stored = await store.documents(self._database, self._owner)
        packs = await self.from_packs()

        def search() -> list[tuple[RollTable, Row]]:
            current = {(table.game, table.name): table for table in (*all_tables(), *packs)}
            builtin = sorted(current.values(), key=lambda table: table.game != game)
            return rows_holding(text, [*store.unpack(stored), *builtin])

        return await asyncio.to_thread(search)

    async def save(self, tables: Sequence[RollTable], *, replace: bool, revision: int | None = None) -> Saved:
        """Saves all of them or, if any is refused, none.

        With the `revision` of an earlier refusal, it replaces tables only if they are still as they were then.
        """
        packed = await asyncio.to_thread(lambda: [store.pack(table) for table in tables])
        linked = [name for one in packed for name in json.loads(one.links)]
        async with self._database.transaction() as transaction:
            # Read inside the transaction, so that two uploads cannot each add half of a loop.
            stored = await store.documents(transaction, self._owner, linked)
            names = [table.name for table in tables if await self._exists_to_change(transaction, table.name)]
            old = await store.documents(transaction, self._owner, names, with_links=False)
            now = zlib.crc32(b"".join(old))
            if names and not (replace and revision in (None, now)):
                raise TableExists(tuple(names), now)
            for one in packed:
                await store.put(transaction, self._owner, one)
            await self._check_quota(transaction)
            dead = await asyncio.to_thread(_dead_links, tables, stored)
        return Saved(tables, await asyncio.to_thread(store.unpack, old), dead)

    async def find_to_delete(self, name: str) -> RollTable:
        """A table that this person may delete, by its whole name and no near spelling."""
        await self._exists_to_change(self._database, name)
        return _named(await self._with_links(name), name)

    async def delete(self, name: str) -> None:
        async with self._database.transaction() as transaction:
            await self._exists_to_change(transaction, name)
            await store.delete(transaction, self._owner, name)

    async def _listings(self) -> list[Listing]:
        return await store.listings(self._database, self._owner)

    async def _with_links(self, name: str) -> list[RollTable]:
        return await asyncio.to_thread(store.unpack, await store.documents(self._database, self._owner, [name]))

    async def _exists_to_change(self, queries: Queries, name: str) -> bool:
        """Whether there is such a table, refusing if it is somebody else's."""
        author = await store.author_of(queries, self._owner, name)
        if not may_change_roll_table(author, self._owner.user_id, manages=self._manages):
            raise NotYourTable(name[:MAX_NAME])
        return author is not None

    async def _check_quota(self, queries: Queries) -> None:
        count, size = await store.usage(queries, self._owner)
        most, whose = (MAX_SERVER_TABLES, "in a server") if self._owner.guild_id else (MAX_USER_TABLES, "of your own")
        if count > most:
            raise OverLimit(f"tables {whose}", most)
        if size > MAX_STORED_MB * 2**20:
            raise OverLimit(f"MB of tables {whose}", MAX_STORED_MB)


def exact_name(name: str, game: str | None) -> str:
    """Text that finds this table whatever others share its name."""
    return f"{game}/{name}" if game else name


def _added(packs: Iterable[RollTable]) -> list[Listing]:
    return [
        listing_of(table, table.name) for table in packs if fold(table.name) not in tables_by_name(table.game or "")
    ]


def _named(tables: Iterable[RollTable], name: str) -> RollTable:
    for table in tables:
        if fold(table.name) == fold(name):
            return table
    raise NotAnOwnTable(name[:MAX_NAME])


def _dead_links(tables: Sequence[RollTable], stored: list[bytes]) -> list[str]:
    links = Links([*store.unpack(stored), *tables])
    return list(dict.fromkeys(name for table in tables for name in check_links(table, links)))
