"""A game's numbered steps and their snapshots. Loading reads a bounded number of rows and never replays."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.model.game_record import KeyFrame
from bot.store.attachments import load_attachment
from bot.store.database import Queries, Transaction
from bot.store.snapshots import ROWS_OF_SNAPSHOT, Packed, pack_snapshot, unpacked
from rules.core.context.journal import Die, Journal, with_purposes_as_ids
from rules.core.engine.snapshot import Snapshot, SnapshotReader
from rules.core.engine.steps import Step
from rules.core.engine.undo import Trace
from rules.core.game.actions import StoredAction
from rules.core.game.definition import Game
from rules.core.model.base import Frozen, SeatId, sees
from rules.core.model.formats import Document, Format
from rules.core.state.events import Event, Told

LATEST = 2**62


def _with_purposes_as_ids(record: Document) -> Document:
    journal = record.get("journal")
    return with_purposes_as_ids(record) | {"journal": journal and with_purposes_as_ids(journal)}


STEP_FORMAT = Format("game", [_with_purposes_as_ids])


class StepRecord(Frozen):
    """What a step did: its events, its action and its dice."""

    format: int = STEP_FORMAT.current
    told: tuple[Told, ...]
    action: StoredAction | None = None
    origin: int | None = None
    journal: Journal | None = None
    dice: tuple[Die, ...] = ()

    @classmethod
    def read(cls, text: str | bytes) -> "StepRecord":
        return STEP_FORMAT.read(cls, text)

    @classmethod
    def unpack(cls, stored: str | bytes) -> "StepRecord":
        return cls.read(record_json(stored))


def record_columns(text: bytes, *, is_action: bool) -> tuple[str, bytes | None]:
    """A step's `record` and `packed_record`. A note is short, and is rewritten when its author's data is deleted."""
    return ("", zlib.compress(text)) if is_action else (text.decode(), None)


def record_json(stored: str | bytes) -> str | bytes:
    """A step's record as JSON, from whichever of the two columns is in use."""
    return zlib.decompress(stored) if isinstance(stored, bytes) else stored


@dataclass(frozen=True)
class LoggedStep:
    """A step as it is read back from the log, without its snapshot."""

    number: int
    at: float
    seat: SeatId | None
    void: bool
    record: StepRecord
    author: int | None = None
    """Whose post it was part of."""

    def events(self, *viewers: SeatId) -> list[Event]:
        return [told.event for told in self.record.told if any(sees(viewer, told.audience) for viewer in viewers)]


class LatestStep(NamedTuple):
    record_id: int
    step: int


def step_rows(
    game: Game[Any], steps: Sequence[Step[Any]], before: Snapshot[Any], key_frame: KeyFrame
) -> list[tuple[object, ...]]:
    """The columns that depend on the steps alone.

    This is the slow part of saving, so it is done outside the transaction. It brings `key_frame` up to date.
    """
    rows: list[tuple[object, ...]] = []
    for step in steps:
        record = StepRecord(
            told=step.told, action=step.action, origin=step.origin, journal=step.journal, dice=step.dice
        )
        packed = Packed() if step.after is before else pack_snapshot(game, key_frame, before, step.after)
        is_action = step.action is not None
        written = record_columns(record.model_dump_json().encode(), is_action=is_action)
        rows.append((step.number, step.by, is_action, len(step.dice), step.reveals, *written, *packed))
        before = step.after
    return rows


async def append_steps(
    transaction: Transaction, record_id: int, rows: Sequence[tuple[object, ...]], now: float, author: int | None
) -> None:
    await transaction.run_many(
        "INSERT INTO steps (game_id, at, author, number, seat, is_action, dice, reveals,"
        " record, packed_record, snapshot, change) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(record_id, now, author, *row) for row in rows],
    )


async def void_steps(transaction: Transaction, record_id: int, first: int, last: int) -> None:
    await transaction.run(
        "UPDATE steps SET void = 1 WHERE game_id = ? AND number BETWEEN ? AND ? AND is_action", (record_id, first, last)
    )


async def snapshot_at(database: Queries, record_id: int, game: Game[Any], number: int = LATEST) -> Snapshot[Any] | None:
    """The game as it stood after a step. None before it began."""
    condition = ROWS_OF_SNAPSHOT.format(game="?1", step="?2")
    rows = await database.all(
        f"SELECT snapshot, change FROM steps WHERE {condition} ORDER BY number", (record_id, number)
    )
    if not rows:
        return None
    snapshot = SnapshotReader(game).read(unpacked(map(Packed._make, rows)))
    lacking = {each.key for each in snapshot.attachments if not each.packed}
    snapshot.attach({key: await load_attachment(database, record_id, key) for key in lacking})
    return snapshot


async def latest_in(database: Queries, channel_id: int) -> LatestStep | None:
    """The channel's open game and its last step, if it has one."""
    row = await database.one(
        "SELECT id, (SELECT max(number) FROM steps WHERE game_id = games.id) FROM games"
        " WHERE channel_id = ? AND status != 'ended' ORDER BY id DESC LIMIT 1",
        (channel_id,),
    )
    return LatestStep(row[0], row[1] or 0) if row else None


async def read_steps(database: Queries, record_id: int, first: int = 0, last: int = LATEST) -> list[LoggedStep]:
    return await steps_where(database, "game_id = ? AND number BETWEEN ? AND ?", record_id, first, last)


async def steps_where(
    database: Queries,
    condition: str,
    *parameters: int,
    read: Callable[[str | bytes], StepRecord] = StepRecord.unpack,
) -> list[LoggedStep]:
    sql = f"""SELECT number, at, seat, void, coalesce(packed_record, record) AS record, author FROM steps
              WHERE {condition} ORDER BY number"""
    rows = await database.all(sql, parameters)
    return [
        LoggedStep(row["number"], row["at"], row["seat"], bool(row["void"]), read(row["record"]), row["author"])
        for row in rows
    ]


async def last_step_by(database: Queries, record_id: int, author: int | None) -> int:
    """The number of this person's last step, or 0 if they have posted none."""
    row = await database.one(
        "SELECT number FROM steps WHERE game_id = ? AND author = ? ORDER BY number DESC LIMIT 1",
        (record_id, author),
    )
    return row["number"] if row else 0


async def standing_history(database: Queries, record_id: int) -> list[Trace]:
    """Every step that changed the game and has not been undone."""
    rows = await database.all(
        "SELECT number, seat, dice, reveals, author FROM steps"
        " WHERE game_id = ? AND is_action AND NOT void ORDER BY number",
        (record_id,),
    )
    return [Trace(row["number"], row["seat"], row["dice"], bool(row["reveals"]), row["author"]) for row in rows]
