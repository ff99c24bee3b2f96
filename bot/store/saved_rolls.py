"""Text that a roll's button needs but cannot carry: a blind result, or long dice. Its SQL table is `kept_rolls`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database
from rules.core.model.refusals import Refusal

MAX_SAVED = 200
"""For each person, of each kind."""


class RollForgotten(Refusal):
    kept: int


class SavedRoll(NamedTuple):
    text: str
    roller: int
    readers: list[int] | None
    """The GMs of the game in which it was rolled blind, if there was one."""


async def save_roll(
    database: Database, user_id: int, guild_id: int | None, text: str, *, blind: bool, readers: Sequence[int] = ()
) -> int:
    """Saves a roll and returns its id. That person's oldest is forgotten if they are past the quota."""
    async with database.transaction() as transaction:
        roll_id = await transaction.insert(
            "INSERT INTO kept_rolls (user_id, guild_id, blind, text, for_gms) VALUES (?, ?, ?, ?, ?)",
            (user_id, guild_id, blind, text, bool(readers)),
        )
        await transaction.run_many("INSERT INTO roll_readers VALUES (?, ?)", [(roll_id, each) for each in readers])
        await transaction.run(
            "DELETE FROM kept_rolls WHERE id IN"
            " (SELECT id FROM kept_rolls WHERE user_id = ? AND blind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (user_id, blind, MAX_SAVED),
        )
    return roll_id


async def load_roll(database: Database, roll_id: int, guild_id: int | None, *, blind: bool) -> SavedRoll:
    row = await database.one(
        "SELECT text, user_id, for_gms FROM kept_rolls WHERE id = ? AND guild_id IS ? AND blind = ?",
        (roll_id, guild_id, blind),
    )
    if row is None:
        raise RollForgotten(MAX_SAVED)
    readers = await database.all("SELECT user_id FROM roll_readers WHERE roll_id = ?", (roll_id,))
    return SavedRoll(row["text"], row["user_id"], [user_id for (user_id,) in readers] if row["for_gms"] else None)
