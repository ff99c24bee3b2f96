"""What each person has asked the bot to remember, across all their games."""

from pydantic import Field

from bot.store.database import Queries, Transaction
from rules.core.model import Model


class Preferences(Model):
    format: int = 1
    quick_game: str | None = None
    """The game of their last quick roll."""
    rosters: dict[str, int] = Field(default_factory=dict)
    """The roster that they last used, by game."""


async def load_preferences(database: Queries, user_id: int) -> Preferences:
    row = await database.one("SELECT record FROM people WHERE user_id = ?", (user_id,))
    return Preferences.model_validate_json(row["record"]) if row else Preferences()


async def save_preferences(transaction: Transaction, user_id: int, preferences: Preferences) -> None:
    await transaction.run(
        "INSERT OR REPLACE INTO people (user_id, record) VALUES (?, ?)", (user_id, preferences.model_dump_json())
    )
