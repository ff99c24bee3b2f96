"""What the once-a-minute loop has to look at: seats that are waited on, and games that are still running."""

from dataclasses import dataclass

from bot.store import outbox
from bot.store.database import Queries, Transaction
from rules.core.model.base import SeatId

MOST_RUNNING_POSTS = 10
"""Automatic players at a game with no ending would otherwise post for ever."""

_WAITS = """
    SELECT game_id, seat, user_id, waiting_since, due_at, coalesce(counted_from, waiting_since),
           coalesce(reminded_at, 0), reminders
    FROM seats WHERE waiting_since IS NOT NULL"""


@dataclass(frozen=True)
class Wait:
    """A game waiting on one person. Its deadline and reminders are `counted_from` a time that may follow `since`."""

    record_id: int
    seat: SeatId
    user_id: int
    since: float
    due_at: float | None
    counted_from: float
    reminded_at: float = 0
    reminders: int = 0


async def waits_due(database: Queries, now: float, limit: int) -> list[Wait]:
    sql = f"{_WAITS} AND due_at <= ? AND game_id NOT IN stranded ORDER BY due_at LIMIT ?"
    return [Wait(*row) for row in await database.all(sql, (now, limit))]


async def waits_at(database: Queries, record_id: int) -> list[Wait]:
    return [Wait(*row) for row in await database.all(f"{_WAITS} AND game_id = ?", (record_id,))]


async def reschedule(transaction: Transaction, wait: Wait, due_at: float | None) -> bool:
    """Stores the wait's reminders too. Does nothing, and returns False, if a post has changed it since it was read."""
    changed = await transaction.all(
        "UPDATE seats SET (due_at, reminded_at, reminders) = (?, ?, ?)"
        " WHERE (game_id, seat, user_id, waiting_since, due_at) = (?, ?, ?, ?, ?) RETURNING 1",
        (due_at, wait.reminded_at, wait.reminders, wait.record_id, wait.seat, wait.user_id, wait.since, wait.due_at),
    )
    return bool(changed)


async def restart_clocks(transaction: Transaction, record_id: int, now: float) -> None:
    """Gives everybody whom a game waits on their full time again."""
    await transaction.run(
        "UPDATE seats SET counted_from = ?, due_at = ? WHERE game_id = ? AND waiting_since IS NOT NULL",
        (now, now, record_id),
    )


async def note_running(transaction: Transaction, record_id: int, *, running: bool) -> None:
    again = "INSERT INTO running VALUES (?, 1) ON CONFLICT DO UPDATE SET posts = posts + 1"
    await transaction.run(again if running else "DELETE FROM running WHERE game_id = ?", (record_id,))


async def discount_post(transaction: Transaction, record_id: int) -> None:
    await transaction.run("UPDATE running SET posts = posts - 1 WHERE game_id = ?", (record_id,))


async def games_running(database: Queries, limit: int) -> list[int]:
    rows = await database.all(
        "SELECT game_id FROM running WHERE posts < ? AND game_id NOT IN stranded ORDER BY posts LIMIT ?",
        (MOST_RUNNING_POSTS, limit),
    )
    return [row["game_id"] for row in rows]


async def strand(transaction: Transaction, record_id: int) -> None:
    await transaction.run("INSERT OR IGNORE INTO stranded VALUES (?)", (record_id,))
    await outbox.write_off(transaction, record_id)


async def unstrand(transaction: Transaction, record_id: int) -> None:
    await transaction.run("DELETE FROM stranded WHERE game_id = ?", (record_id,))


async def is_stranded(database: Queries, record_id: int) -> bool:
    return await database.one("SELECT 1 FROM stranded WHERE game_id = ?", (record_id,)) is not None
