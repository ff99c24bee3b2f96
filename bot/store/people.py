"""What each person has asked the bot to remember, across all their games."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import Field

from bot.store.database import Database, Queries, Transaction
from bot.store.game_record import Lapse
from rules.core.model.base import Frozen, Model
from rules.core.model.formats import Format

_FORMAT = Format("person's settings")


class QuietHours(Frozen):
    """Minutes after local midnight. They run overnight when `end` is the earlier."""

    start: int
    end: int


class Preferences(Model):
    format: int = _FORMAT.current
    quick_game: str | None = None
    """The game of their last quick roll."""
    rosters: dict[str, int] = Field(default_factory=dict)
    """The roster that they last used, by game."""
    zone: str | None = None
    quiet: QuietHours | None = None
    remind_hours: int = 24
    """0 is never."""
    silent: bool = False
    """Pings make no sound at any hour."""
    direct_messages: bool = False
    away_since: float = 0
    away_until: float = 0
    while_away: Lapse = Lapse.REMIND
    """With `REMIND`, their games wait for them."""


async def load_preferences(database: Queries, user_id: int) -> Preferences:
    row = await database.one("SELECT record FROM people WHERE user_id = ?", (user_id,))
    return _FORMAT.read(Preferences, row["record"]) if row else Preferences()


async def save_preferences(transaction: Transaction, user_id: int, preferences: Preferences) -> None:
    await transaction.run(
        "INSERT OR REPLACE INTO people (user_id, record) VALUES (?, ?)", (user_id, preferences.model_dump_json())
    )


@asynccontextmanager
async def changing_preferences(database: Database, user_id: int) -> AsyncIterator[Preferences]:
    """Saved on leaving. The timers then look afresh at every game that waits on this person."""
    async with database.transaction() as transaction:
        preferences = await load_preferences(transaction, user_id)
        yield preferences
        await save_preferences(transaction, user_id, preferences)
        await transaction.run(
            "UPDATE seats SET due_at = waiting_since WHERE user_id = ? AND waiting_since IS NOT NULL", (user_id,)
        )
