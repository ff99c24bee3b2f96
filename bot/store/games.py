"""Tables and their pinned content, in and out of the database."""

import zlib
from typing import TypeAlias, cast

from bot.store.database import Queries, Transaction
from bot.store.table import TABLE_FORMAT, Status, Table
from rules.core.model.base import GM

SeatRow: TypeAlias = tuple[str, int, float | None]
"""A seat, one who holds it, and since when it has been waited on."""


async def table_in(database: Queries, channel_id: int, *, ended_too: bool = False) -> int | None:
    """The id of a channel's game. With `ended_too`, its last one if none is open."""
    row = await database.one(
        "SELECT id, status FROM games WHERE channel_id = ? ORDER BY status != 'ended' DESC, id DESC LIMIT 1",
        (channel_id,),
    )
    return row["id"] if row and (ended_too or row["status"] != Status.ENDED) else None


async def load_table(database: Queries, table_id: int) -> Table | None:
    row = await database.one("SELECT record FROM games WHERE id = ?", (table_id,))
    if row is None:
        return None
    table = TABLE_FORMAT.read(Table, row["record"])
    table.id = table_id
    return table


async def last_played_at(database: Queries) -> float | None:
    (row,) = await database.all("SELECT max(updated_at) FROM games")
    return cast("float | None", row[0])


async def one_for_each_content(database: Queries, limit: int) -> list[int]:
    """A game in play for each pinned content, starting with the content that most of them share."""
    rows = await database.all(
        """SELECT max(id) FROM games WHERE status = 'live' AND json_valid(record)
           GROUP BY json_extract(record, '$.content') ORDER BY count(*) DESC LIMIT ?""",
        (limit,),
    )
    return [row[0] for row in rows]


async def count_open(database: Queries, *, guild_id: int | None, creator: int) -> tuple[int, int]:
    """How many unfinished games a server has, and how many one person started."""
    (row,) = await database.all(
        """SELECT (SELECT count(*) FROM games WHERE guild_id = ? AND status != 'ended'),
                  (SELECT count(*) FROM games WHERE creator = ? AND status != 'ended')""",
        (guild_id, creator),
    )
    return row[0], row[1]


async def save_table(transaction: Transaction, table: Table, now: float) -> None:
    """A table with no id yet is given one."""
    creator = table.host or (table.gms[0].id if table.gms else min(table.players, default=None))
    values = (table.guild_id, table.channel_id, table.status, creator, table.model_dump_json(exclude={"id"}), now)
    if table.id:
        await transaction.run(
            "UPDATE games SET (guild_id, channel_id, status, creator, record, updated_at) = (?, ?, ?, ?, ?, ?)"
            " WHERE id = ?",
            (*values, table.id),
        )
    else:
        table.id = await transaction.insert(
            "INSERT INTO games (guild_id, channel_id, status, creator, record, updated_at) VALUES (?, ?, ?, ?, ?, ?)",
            values,
        )


def seat_rows(table: Table) -> set[SeatRow]:
    return {(seat, person.id, table.waiting.get(seat)) for seat in (GM, *table.seats) for person in table.people(seat)}


async def save_seats(transaction: Transaction, table: Table, before: set[SeatRow]) -> None:
    """Writes only the rows that changed, so that the others keep their timers."""
    after = seat_rows(table)
    if gone := {row[:2] for row in before} - {row[:2] for row in after}:
        await transaction.run_many(
            "DELETE FROM seats WHERE game_id = ? AND seat = ? AND user_id = ?", [(table.id, *row) for row in gone]
        )
    if new := after - before:
        await transaction.run_many(
            "INSERT OR REPLACE INTO seats (game_id, seat, user_id, waiting_since, due_at) VALUES (?, ?, ?, ?, ?)",
            [(table.id, seat, user_id, since, since) for seat, user_id, since in new],
        )


async def pin_content(transaction: Transaction, digest: str, document: bytes) -> None:
    await transaction.run(
        "INSERT OR IGNORE INTO contents (digest, document) VALUES (?, ?)", (digest, zlib.compress(document))
    )


async def pinned_content(database: Queries, digest: str) -> bytes:
    (row,) = await database.all("SELECT document FROM contents WHERE digest = ?", (digest,))
    return zlib.decompress(row["document"])
