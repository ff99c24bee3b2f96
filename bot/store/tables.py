"""The tables that people added, kept apart by server."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Queries, Transaction
from data.tables.catalogue import Listing
from rules.core.model.names import fold
from rules.core.tables.checks import linked_names
from rules.core.tables.decks import Drawn
from rules.core.tables.table import RollTable

_VERSION = 1


class Owner(NamedTuple):
    """Whose tables are meant: the server's or, with no `guild_id`, the user's own. `user_id` is who is asking."""

    guild_id: int | None
    user_id: int

    @property
    def where(self) -> str:
        return "guild_id = ?" if self.guild_id else "guild_id IS NULL AND user_id = ?"

    @property
    def id(self) -> int:
        return self.guild_id or self.user_id


class Packed(NamedTuple):
    """A table ready to write, so that the slow part is done outside the transaction."""

    table: RollTable
    links: str
    document: bytes


def pack(table: RollTable) -> Packed:
    links = json.dumps(sorted({fold(name) for name in linked_names(table)}))
    return Packed(table, links, table.model_dump_json(exclude_defaults=True).encode())


async def listings(queries: Queries, owner: Owner) -> list[Listing]:
    sql = f"SELECT name, dice, row_count FROM own_tables WHERE {owner.where} ORDER BY key"
    return [Listing(name, name, None, dice, rows) for name, dice, rows in await queries.all(sql, (owner.id,))]


async def documents(
    queries: Queries, owner: Owner, names: Iterable[str] | None = None, *, with_links: bool = True
) -> list[bytes]:
    """The named tables and all that they link to, however indirectly. With no names, every table."""
    if names is None:
        rows = await queries.all(f"SELECT document FROM own_tables WHERE {owner.where} ORDER BY key", (owner.id,))
    else:
        sql = f"""
            WITH RECURSIVE wanted (key) AS (
                SELECT value FROM json_each(?)
                UNION
                SELECT link.value FROM wanted JOIN own_tables AS t ON t.key = wanted.key, json_each(t.links) AS link
                WHERE {owner.where} AND ?
            )
            SELECT document FROM own_tables WHERE {owner.where} AND key IN wanted ORDER BY key
        """
        rows = await queries.all(sql, (json.dumps([fold(name) for name in names]), owner.id, with_links, owner.id))
    return [row["document"] for row in rows]


def unpack(stored: Iterable[bytes]) -> list[RollTable]:
    return [RollTable.model_validate_json(document) for document in stored]


async def author_of(queries: Queries, owner: Owner, name: str) -> int | None:
    row = await queries.one(f"SELECT user_id FROM own_tables WHERE {owner.where} AND key = ?", (owner.id, fold(name)))
    return row["user_id"] if row else None


async def usage(queries: Queries, owner: Owner) -> tuple[int, int]:
    """How many tables there are, and how many bytes they take."""
    sql = f"SELECT count(*), total(length(document)) FROM own_tables WHERE {owner.where}"
    [(count, size)] = await queries.all(sql, (owner.id,))
    return count, int(size)


async def put(transaction: Transaction, owner: Owner, packed: Packed) -> None:
    table = packed.table
    await transaction.run(
        "INSERT OR REPLACE INTO own_tables (guild_id, user_id, key, name, dice, row_count, links, version, document)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*owner, fold(table.name), table.name, table.dice, len(table.rows), packed.links, _VERSION, packed.document),
    )


async def delete(transaction: Transaction, owner: Owner, name: str) -> None:
    await transaction.run(f"DELETE FROM own_tables WHERE {owner.where} AND key = ?", (owner.id, fold(name)))
    transaction.scrub_on_commit()


async def drawn_rows(queries: Queries, owner: Owner) -> Drawn:
    rows = await queries.all(f"SELECT name, drawn FROM own_tables WHERE {owner.where} AND drawn != '[]'", (owner.id,))
    return {name: json.loads(drawn) for name, drawn in rows}


async def set_drawn_rows(transaction: Transaction, owner: Owner, drawn: Drawn) -> None:
    rows = [(json.dumps(lows), owner.id, fold(name)) for name, lows in drawn.items()]
    await transaction.run_many(f"UPDATE own_tables SET drawn = ? WHERE {owner.where} AND key = ?", rows)
