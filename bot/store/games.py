"""Games' records and their packs' stored entries, in and out of the database."""

import zlib
from typing import TypeAlias, cast

from bot.model.game_record import RECORD_FORMAT, GameRecord, Status
from bot.model.owner import Owner
from bot.store.database import Queries, Transaction
from rules.core.model.base import GM

SeatRow: TypeAlias = tuple[str, int, float | None]
"""A seat, one who holds it, and since when it has been waited on."""


async def open_game_in(database: Queries, channel_id: int, *, ended_too: bool = False) -> int | None:
    """The id of a channel's game. With `ended_too`, its last one if none is open."""
    row = await database.one(
        "SELECT id, status FROM games WHERE channel_id = ? ORDER BY status != 'ended' DESC, id DESC LIMIT 1",
        (channel_id,),
    )
    return row["id"] if row and (ended_too or row["status"] != Status.ENDED) else None


async def load_record(database: Queries, record_id: int) -> GameRecord | None:
    row = await database.one("SELECT record FROM games WHERE id = ?", (record_id,))
    if row is None:
        return None
    record = RECORD_FORMAT.read(GameRecord, row["record"])
    record.id = record_id
    return record


async def last_played_at(database: Queries) -> float | None:
    (row,) = await database.all("SELECT max(updated_at) FROM games")
    return cast("float | None", row[0])


async def one_for_each_content(database: Queries, limit: int) -> list[int]:
    """A game in play for each stored content, starting with the content that most of them share."""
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


async def save_record(transaction: Transaction, record: GameRecord, now: float) -> None:
    """Saves a game's record. One with no id yet is given one."""
    creator = record.host or (record.gms[0].id if record.gms else min(record.players, default=None))
    values = (record.guild_id, record.channel_id, record.status, creator, record.model_dump_json(exclude={"id"}), now)
    if record.id:
        await transaction.run(
            "UPDATE games SET (guild_id, channel_id, status, creator, record, updated_at) = (?, ?, ?, ?, ?, ?)"
            " WHERE id = ?",
            (*values, record.id),
        )
    else:
        record.id = await transaction.insert(
            "INSERT INTO games (guild_id, channel_id, status, creator, record, updated_at) VALUES (?, ?, ?, ?, ?, ?)",
            values,
        )


def seat_rows(record: GameRecord) -> set[SeatRow]:
    return {
        (seat, person.id, record.waiting.get(seat)) for seat in (GM, *record.seats) for person in record.people(seat)
    }


async def save_seats(transaction: Transaction, record: GameRecord, before: set[SeatRow]) -> None:
    """Writes only the rows that changed, so that the others keep their timers."""
    after = seat_rows(record)
    if gone := {row[:2] for row in before} - {row[:2] for row in after}:
        await transaction.run_many(
            "DELETE FROM seats WHERE game_id = ? AND seat = ? AND user_id = ?", [(record.id, *row) for row in gone]
        )
    if new := after - before:
        await transaction.run_many(
            "INSERT OR REPLACE INTO seats (game_id, seat, user_id, waiting_since, due_at) VALUES (?, ?, ?, ?, ?)",
            [(record.id, seat, user_id, since, since) for seat, user_id, since in new],
        )


async def pin_content(transaction: Transaction, digest: str, document: bytes) -> None:
    await transaction.run(
        "INSERT OR IGNORE INTO contents (digest, document) VALUES (?, ?)", (digest, zlib.compress(document))
    )


async def pinned_content(database: Queries, digest: str) -> bytes:
    (row,) = await database.all("SELECT document FROM contents WHERE digest = ?", (digest,))
    return zlib.decompress(row["document"])


async def was_applied(database: Queries, record_id: int, interaction_id: int) -> bool:
    sql = "SELECT 1 FROM applied WHERE game_id = ? AND interaction_id = ?"
    return await database.one(sql, (record_id, interaction_id)) is not None


async def note_applied(transaction: Transaction, record_id: int, interaction_id: int) -> None:
    await transaction.run("INSERT INTO applied VALUES (?, ?)", (record_id, interaction_id))


async def movable_by(database: Queries, who: Owner, limit: int, *, manager: bool) -> list[tuple[int, bool]]:
    """A GM's open games and, for a manager, any that has lost its channel, each with whether it has, lost first."""
    rows = await database.all(
        """SELECT id, id IN stranded AS lost FROM games
           WHERE guild_id = ? AND status != 'ended' AND channel_id IS NOT NULL
             AND ((? AND id IN stranded) OR id IN (SELECT game_id FROM seats WHERE seat = ? AND user_id = ?))
           ORDER BY lost DESC, updated_at DESC LIMIT ?""",
        (who.guild_id or 0, manager, GM, who.user_id, limit),
    )
    return [(row["id"], bool(row["lost"])) for row in rows]
