"""The roll tables that people added, kept apart by server."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.model.owner import Owner
from bot.store.database import Queries, Transaction
from data.tables.catalogue import Listing
from rules.core.model.names import fold
from rules.core.tables.checks import linked_names
from rules.core.tables.decks import Drawn
from rules.core.tables.table import RollTable

_VERSION = 1


class Packed(NamedTuple):
    """A table ready to write, so that the slow part is done outside the transaction."""

    table: RollTable
    links: str
    document: bytes


def pack(table: RollTable) -> Packed:
    links = json.dumps(sorted({fold(name) for name in linked_names(table)}))
    return Packed(table, links, table.model_dump_json(exclude_defaults=True).encode())


async def listings(queries: Queries, owner: Owner) -> list[Listing]:
    sql = f"SELECT name, dice, row_count FROM own_tables WHERE {_where(owner)} ORDER BY key"
    return [Listing(name, name, None, dice, rows) for name, dice, rows in await queries.all(sql, (_id(owner),))]


async def documents(
    queries: Queries, owner: Owner, names: Iterable[str] | None = None, *, with_links: bool = True
) -> list[bytes]:
    """The named tables and all that they link to, however indirectly. With no names, every table."""
    if names is None:
        rows = await queries.all(f"SELECT document FROM own_tables WHERE {_where(owner)} ORDER BY key", (_id(owner),))
    else:
        sql = f"""
            WITH RECURSIVE wanted (key) AS (
                SELECT value FROM json_each(?)
                UNION
                SELECT link.value FROM wanted JOIN own_tables AS t ON t.key = wanted.key, json_each(t.links) AS link
                WHERE {_where(owner)} AND ?
            )
            SELECT document FROM own_tables WHERE {_where(owner)} AND key IN wanted ORDER BY key
        """
        rows = await queries.all(sql, (json.dumps([fold(name) for name in names]), _id(owner), with_links, _id(owner)))
    return [row["document"] for row in rows]


def unpack(stored: Iterable[bytes]) -> list[RollTable]:
    return [RollTable.model_validate_json(document) for document in stored]


async def author_of(queries: Queries, owner: Owner, name: str) -> int | None:
    row = await queries.one(
        f"SELECT user_id FROM own_tables WHERE {_where(owner)} AND key = ?", (_id(owner), fold(name))
    )
    return row["user_id"] if row else None


async def usage(queries: Queries, owner: Owner) -> tuple[int, int]:
    """How many tables there are, and how many bytes they take."""
    sql = f"SELECT count(*), total(length(document)) FROM own_tables WHERE {_where(owner)}"
    [(count, size)] = await queries.all(sql, (_id(owner),))
    return count, int(size)


async def put(transaction: Transaction, owner: Owner, packed: Packed) -> None:
    table = packed.table
    await transaction.run(
        "INSERT OR REPLACE INTO own_tables (user_id, guild_id, key, name, dice, row_count, links, version, document)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*owner, fold(table.name), table.name, table.dice, len(table.rows), packed.links, _VERSION, packed.document),
    )


async def delete(transaction: Transaction, owner: Owner, name: str) -> None:
    await transaction.run(f"DELETE FROM own_tables WHERE {_where(owner)} AND key = ?", (_id(owner), fold(name)))
    transaction.scrub_on_commit()


async def drawn_rows(queries: Queries, owner: Owner) -> Drawn:
    rows = await queries.all(
        f"SELECT name, drawn FROM own_tables WHERE {_where(owner)} AND drawn != '[]'", (_id(owner),)
    )
    return {name: json.loads(drawn) for name, drawn in rows}


async def set_drawn_rows(transaction: Transaction, owner: Owner, drawn: Drawn) -> None:
    rows = [(json.dumps(lows), _id(owner), fold(name)) for name, lows in drawn.items()]
    await transaction.run_many(f"UPDATE own_tables SET drawn = ? WHERE {_where(owner)} AND key = ?", rows)


def _where(owner: Owner) -> str:
    """The SQL condition for an owner's roll tables: the server's or, with no server, the person's own.

    The parameter is `_id(owner)`.
    """
    return "guild_id = ?" if owner.guild_id else "guild_id IS NULL AND user_id = ?"


def _id(owner: Owner) -> int:
    return owner.guild_id or owner.user_id
