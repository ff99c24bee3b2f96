"""Messages owed to a channel. A row outlives crashes and refusals until its message has been sent."""

from datetime import timedelta

from pydantic import Field

from bot.store.database import Queries, Transaction
from rules.core.model.base import Frozen, SeatId
from rules.core.model.formats import Format

_FIRST_RETRY = timedelta(seconds=30).total_seconds()
_SLOWEST_RETRY = timedelta(hours=6).total_seconds()
_FORMAT = Format("unsent message")


class OwedMessage(Frozen):
    """A report of steps `first` to `last`, worded and drawn when it is sent."""

    format: int = _FORMAT.current
    id: int = 0
    first: int
    last: int
    prompt: bool = True
    """It shows the board and whose turn it is. Speech and the like do not."""
    own: int = 0
    """The last step that the post's author took directly. They are shown its working."""
    since: int | None = None
    """An earlier step, from which somebody whom it calls has yet to catch up."""
    brief: bool = False
    """Nothing on the board has changed, so it is a line or an edit, with no picture."""
    prompts: dict[SeatId, int] = Field(default_factory=dict)
    ping: tuple[int, ...] = ()
    summoned: tuple[int, ...] = ()
    """Those whom its events call, whoever's turn it is."""
    reminder: bool = False
    """Nothing has happened, and those in `ping` are being asked again."""
    abandoned: bool = False
    """A timer's work went past its budget, and changed nothing."""


async def owe(transaction: Transaction, record_id: int, owed: OwedMessage, now: float) -> None:
    await transaction.run(
        "INSERT INTO owed (game_id, record, due_at) VALUES (?, ?, ?)",
        (record_id, owed.model_dump_json(exclude={"id"}), now + _FIRST_RETRY),
    )


async def owed_by(database: Queries, record_id: int) -> list[OwedMessage]:
    rows = await database.all("SELECT id, record FROM owed WHERE game_id = ? ORDER BY id", (record_id,))
    return [_FORMAT.read(OwedMessage, row["record"]).model_copy(update={"id": row["id"]}) for row in rows]


async def games_overdue(database: Queries, now: float, limit: int) -> list[int]:
    rows = await database.all(
        "SELECT DISTINCT game_id FROM owed WHERE due_at <= ? AND game_id NOT IN stranded ORDER BY due_at LIMIT ?",
        (now, limit),
    )
    return [row["game_id"] for row in rows]


async def hasten_untried(transaction: Transaction, now: float) -> None:
    """Makes untried messages due now. At start-up, no interaction is left that could be about to send them."""
    await transaction.run("UPDATE owed SET due_at = ? WHERE attempts = 0", (now,))


async def is_blocked(database: Queries, record_id: int) -> bool:
    """Whether a message has failed to reach the game's channel, and is still waiting to."""
    return await database.one("SELECT 1 FROM owed WHERE game_id = ? AND attempts > 0", (record_id,)) is not None


async def write_off(transaction: Transaction, record_id: int) -> None:
    """Drops the messages that a game owes. The steps that they would have reported stay in the log."""
    await transaction.run("DELETE FROM owed WHERE game_id = ?", (record_id,))


async def settle(transaction: Transaction, owed: OwedMessage) -> None:
    await transaction.run("DELETE FROM owed WHERE id = ?", (owed.id,))


async def postpone(transaction: Transaction, record_id: int, now: float) -> None:
    """Puts off a game's messages after a failure.

    Each failure doubles the wait: Discord blocks a host that keeps knocking on a closed door.
    """
    await transaction.run(
        "UPDATE owed SET due_at = ? + min(? * (1 << min(attempts, 20)), ?), attempts = attempts + 1 WHERE game_id = ?",
        (now, _FIRST_RETRY, _SLOWEST_RETRY, record_id),
    )
