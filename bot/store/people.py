"""What each person has asked the bot to remember, across all their games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.model.people import PREFERENCES_FORMAT, Preferences
from bot.store.database import Database, Queries, Transaction


async def load_preferences(database: Queries, user_id: int) -> Preferences:
    row = await database.one("SELECT record FROM people WHERE user_id = ?", (user_id,))
    return PREFERENCES_FORMAT.read(Preferences, row["record"]) if row else Preferences()


async def save_preferences(transaction: Transaction, user_id: int, preferences: Preferences) -> None:
    await transaction.run(
        "INSERT OR REPLACE INTO people (user_id, record) VALUES (?, ?)", (user_id, preferences.model_dump_json())
    )


@asynccontextmanager
async def changing_preferences(database: Database, user_id: int) -> AsyncIterator[Preferences]:
    """Yields a person's preferences, and saves them on leaving.

    The timers then look afresh at every game that waits on this person.
    """
    async with database.transaction() as transaction:
        preferences = await load_preferences(transaction, user_id)
        yield preferences
        await save_preferences(transaction, user_id, preferences)
        await transaction.run(
            "UPDATE seats SET due_at = waiting_since WHERE user_id = ? AND waiting_since IS NOT NULL", (user_id,)
        )
