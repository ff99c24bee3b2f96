"""Which message holds each game's pinned board, and whether it is out of date."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.database import Queries, Transaction


class PinState(StrEnum):
    WANTED = "wanted"
    PINNED = "pinned"
    OFF = "off"
    """It can never be pinned there, or somebody removed it. Only the GM's word starts it again."""


@dataclass(frozen=True)
class Pin:
    record_id: int
    message_id: int | None
    state: PinState
    refusals: int = 0
    """How many times in a row Discord has refused it."""


async def save_pin(transaction: Transaction, pin: Pin) -> None:
    await transaction.run(
        "INSERT INTO pins (game_id, message_id, state, refusals) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT DO UPDATE SET (message_id, state, refusals) = (?2, ?3, ?4)",
        (pin.record_id, pin.message_id, pin.state, pin.refusals),
    )


async def load_pin(database: Queries, record_id: int) -> Pin:
    row = await database.one("SELECT message_id, state, refusals FROM pins WHERE game_id = ?", (record_id,))
    return Pin(record_id, row[0], PinState(row[1]), row[2]) if row else Pin(record_id, None, PinState.WANTED)


async def refresh_at(transaction: Transaction, record_id: int, due_at: float | None) -> None:
    await transaction.run(
        "INSERT INTO pins (game_id, due_at) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET due_at = excluded.due_at WHERE state != 'off' OR excluded.due_at IS NULL",
        (record_id, due_at),
    )


async def games_due(database: Queries, now: float, limit: int) -> list[int]:
    rows = await database.all(
        "SELECT game_id FROM pins WHERE due_at <= ? AND game_id NOT IN stranded ORDER BY due_at LIMIT ?", (now, limit)
    )
    return [row["game_id"] for row in rows]


async def is_due(database: Queries, record_id: int, now: float) -> bool:
    sql = "SELECT 1 FROM pins WHERE game_id = ? AND due_at <= ? AND game_id NOT IN stranded"
    return await database.one(sql, (record_id, now)) is not None


async def forget_pin(transaction: Transaction, record_id: int) -> None:
    await transaction.run("DELETE FROM pins WHERE game_id = ?", (record_id,))


async def offer_message(transaction: Transaction, record_id: int, message_id: int) -> None:
    """Offers a lobby's message to become the pinned board.

    It is of no use once play begins, and that saves posting another.
    """
    await transaction.run(
        "INSERT INTO pins (game_id, message_id) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET message_id = excluded.message_id",
        (record_id, message_id),
    )
