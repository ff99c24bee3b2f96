"""Text that a roll's button needs but cannot carry: a blind result, or long dice."""

from bot.store.database import Database
from rules.core.refusals import Refusal

MAX_KEPT = 200
"""For each person, of each kind."""


class RollForgotten(Refusal):
    kept: int


async def keep_roll(database: Database, user_id: int, guild_id: int | None, text: str, *, blind: bool) -> int:
    """Returns its id, and forgets that person's oldest if they are past the quota."""
    async with database.transaction() as transaction:
        kept_id = await transaction.insert(
            "INSERT INTO kept_rolls (user_id, guild_id, blind, text) VALUES (?, ?, ?, ?)",
            (user_id, guild_id, blind, text),
        )
        await transaction.run(
            "DELETE FROM kept_rolls WHERE id IN"
            " (SELECT id FROM kept_rolls WHERE user_id = ? AND blind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (user_id, blind, MAX_KEPT),
        )
    return kept_id


async def kept_roll(database: Database, kept_id: int, guild_id: int | None, *, blind: bool) -> str:
    row = await database.one(
        "SELECT text FROM kept_rolls WHERE id = ? AND guild_id IS ? AND blind = ?", (kept_id, guild_id, blind)
    )
    if row is None:
        raise RollForgotten(MAX_KEPT)
    return str(row["text"])
