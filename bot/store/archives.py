"""A whole log at once, as exports read it and imports write it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Queries, Transaction
from bot.store.log import record_json
from bot.store.snapshots import Packed


class StoredStep(NamedTuple):
    """A row of `steps`."""

    number: int
    at: float
    seat: str | None
    is_action: bool
    dice: int
    reveals: bool
    void: bool
    record: str
    packed_record: bytes | None
    snapshot: bytes | None
    change: bytes | None

    @property
    def record_json(self) -> str | bytes:
        return record_json(self.packed_record or self.record)

    @property
    def packed(self) -> Packed:
        return Packed(self.snapshot, self.change)


_COLUMNS = ", ".join(StoredStep._fields)


async def whole_log(database: Queries, record_id: int, last: int) -> list[StoredStep]:
    sql = f"SELECT {_COLUMNS} FROM steps WHERE game_id = ? AND number <= ? ORDER BY number"
    return [StoredStep(*row) for row in await database.all(sql, (record_id, last))]


async def log_between(database: Queries, record_id: int, first: int, last: int) -> list[StoredStep]:
    """Steps up to `last`, from early enough to rebuild the last position before `first` that still stands."""
    sql = f"""SELECT {_COLUMNS} FROM steps WHERE game_id = ?1 AND number <= ?3 AND number >= (
                SELECT coalesce(max(number), 0) FROM steps WHERE game_id = ?1 AND snapshot IS NOT NULL AND number <= (
                    SELECT max(number) FROM steps WHERE game_id = ?1 AND number < ?2 AND is_action AND NOT void
                )
              ) ORDER BY number"""
    return [StoredStep(*row) for row in await database.all(sql, (record_id, first, last))]


async def restore_log(transaction: Transaction, record_id: int, steps: Sequence[StoredStep]) -> None:
    await transaction.run_many(
        f"INSERT INTO steps (game_id, {_COLUMNS}) VALUES (?{', ?' * len(StoredStep._fields)})",
        [(record_id, *step) for step in steps],
    )


async def imports_since(database: Queries, user_id: int, since: float) -> int:
    (row,) = await database.all("SELECT count(*) FROM imports WHERE user_id = ? AND at > ?", (user_id, since))
    return int(row[0])


async def note_import(transaction: Transaction, record_id: int, user_id: int, now: float) -> None:
    await transaction.run("INSERT INTO imports VALUES (?, ?, ?)", (record_id, user_id, now))
