"""Finding one person's data. Every table that holds some has a `user_id` column, so a new one is never missed."""

import json
import zlib
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from pydantic import JsonValue

from bot.store.database import Queries, Transaction
from bot.store.log import StepRecord
from bot.store.table import Status
from rules.core.model import GM

_PERSONAL_TABLES = """
    SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND c.name = 'user_id' ORDER BY t.name
"""
_GIVEN_TO_A_SERVER = ("own_tables", "rulings")
"""A server's games may depend on these, so they lose their author and stay."""


@dataclass(frozen=True)
class Place:
    """One of a person's open games. `since` is when it began to wait on them, if it does."""

    table_id: int
    game: str
    channel_id: int | None
    status: Status
    since: float | None
    runs_it: bool
    stranded: bool


async def places_of(database: Queries, user_id: int) -> list[Place]:
    """Those that have waited longest come first."""
    rows = await database.all(
        """SELECT id, json_extract(record, '$.game'), channel_id, status, min(waiting_since) AS since,
                  max(seat = ?), id IN stranded
           FROM seats JOIN games ON id = game_id
           WHERE user_id = ? AND status != 'ended' AND json_valid(record)
           GROUP BY id ORDER BY since IS NULL, since, updated_at DESC""",
        (GM, user_id),
    )
    return [Place(row[0], row[1], row[2], Status(row[3]), row[4], bool(row[5]), bool(row[6])) for row in rows]


async def tables_touched(database: Queries, user_id: int) -> list[int]:
    """Every game that they are in, or once posted in."""
    rows = await database.all(
        "SELECT game_id FROM seats WHERE user_id = ? UNION SELECT game_id FROM steps WHERE author = ?",
        (user_id, user_id),
    )
    return [row["game_id"] for row in rows]


async def rows_of(database: Queries, user_id: int) -> dict[str, list[dict[str, JsonValue]]]:
    found = {}
    for (table,) in await database.all(_PERSONAL_TABLES):
        if rows := await database.all(f'SELECT * FROM "{table}" WHERE user_id = ?', (user_id,)):
            found[table] = [{name: _readable(name, value) for name, value in dict(row).items()} for row in rows]
    return found


async def steps_by(database: Queries, table_id: int, user_id: int) -> dict[int, tuple[float, str | None, StepRecord]]:
    """The time, seat and record of each step in this person's posts, by number."""
    rows = await database.all(
        "SELECT number, at, seat, record FROM steps WHERE game_id = ? AND author = ? ORDER BY number",
        (table_id, user_id),
    )
    return {row[0]: (row[1], row[2], StepRecord.model_validate_json(row[3])) for row in rows}


async def notes_about(database: Queries, table_id: int, user_id: int) -> list[tuple[int, bool, StepRecord]]:
    """Steps outside the rules that they wrote or that hold their id: the number, whether they wrote it, the record."""
    rows = await database.all(
        "SELECT number, author IS ?, record FROM steps"
        " WHERE game_id = ? AND NOT is_action AND (author = ? OR instr(record, ?))",
        (user_id, table_id, user_id, str(user_id)),
    )
    return [(row[0], bool(row[1]), StepRecord.model_validate_json(row[2])) for row in rows]


async def disown_steps(transaction: Transaction, table_id: int, user_id: int, records: dict[int, StepRecord]) -> None:
    await transaction.run_many(
        "UPDATE steps SET record = ? WHERE game_id = ? AND number = ?",
        [(record.model_dump_json(), table_id, number) for number, record in records.items()],
    )
    await transaction.run("UPDATE steps SET author = NULL WHERE game_id = ? AND author = ?", (table_id, user_id))


async def delete_table(transaction: Transaction, table_id: int) -> None:
    await transaction.run("DELETE FROM games WHERE id = ?", (table_id,))


async def delete_rows(transaction: Transaction, user_id: int) -> None:
    await transaction.run("PRAGMA defer_foreign_keys = ON")
    await transaction.run("UPDATE steps SET author = NULL WHERE author = ?", (user_id,))
    for (table,) in await transaction.all(_PERSONAL_TABLES):
        if table in _GIVEN_TO_A_SERVER:
            await transaction.run(f"UPDATE {table} SET user_id = 0 WHERE user_id = ? AND guild_id > 0", (user_id,))
        await transaction.run(f'DELETE FROM "{table}" WHERE user_id = ?', (user_id,))
    transaction.scrub_on_commit()


async def delete_unused_content(transaction: Transaction) -> None:
    """Pinned content is shared between games, and may hold the packs of one that has been deleted."""
    await transaction.run(
        """DELETE FROM contents WHERE digest NOT IN (
               SELECT coalesce(json_extract(record, '$.content'), '') FROM games WHERE json_valid(record)
           )"""
    )


def _readable(column: str, value: str | bytes | float | None) -> JsonValue:
    """Stored documents are unpacked. Pictures are given in Base64."""
    with suppress(ValueError, zlib.error):
        if isinstance(value, bytes) or (isinstance(value, str) and column == "record"):
            return cast("JsonValue", json.loads(zlib.decompress(value) if isinstance(value, bytes) else value))
    return b64encode(value).decode() if isinstance(value, bytes) else value
