"""Finding one person's data. Every table that holds some has a `user_id` column, so a new one is never missed."""

import json
import zlib
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from pydantic import JsonValue

from bot.model.game_record import GameRecord, Status
from bot.store.campaigns import delete_campaign
from bot.store.database import Queries, Transaction
from bot.store.log import LoggedStep, StepRecord, steps_where
from rules.core.model.base import GM
from rules.core.model.formats import NewerFormat

_PERSONAL_TABLES = """
    SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND c.name = 'user_id' ORDER BY t.name
"""
_CAMPAIGNS_OF_THEIRS_ALONE = """
    SELECT campaign_id FROM members WHERE campaign_id IN (SELECT campaign_id FROM members WHERE user_id = ?)
    GROUP BY campaign_id HAVING count(*) = 1
"""


@dataclass(frozen=True)
class Place:
    """One of a person's open games. `since` is when it began to wait on them, if it does."""

    record_id: int
    game: str
    channel_id: int | None
    status: Status
    since: float | None
    runs_it: bool
    stranded: bool


async def places_of(database: Queries, user_id: int) -> list[Place]:
    """A person's open games. Those that have waited longest come first."""
    rows = await database.all(
        """SELECT id, json_extract(record, '$.game'), channel_id, status, min(waiting_since) AS since,
                  max(seat = ?), id IN stranded
           FROM seats JOIN games ON id = game_id
           WHERE user_id = ? AND status != 'ended' AND json_valid(record)
           GROUP BY id ORDER BY since IS NULL, since, updated_at DESC""",
        (GM, user_id),
    )
    return [Place(row[0], row[1], row[2], Status(row[3]), row[4], bool(row[5]), bool(row[6])) for row in rows]


async def games_touched(database: Queries, user_id: int) -> list[int]:
    """Every game that a person is in, once posted in, or is remembered by."""
    rows = await database.all(
        """SELECT game_id FROM seats WHERE user_id = ?1 UNION SELECT game_id FROM steps WHERE author = ?1
           UNION SELECT id FROM games WHERE instr(record, ':' || ?1)""",
        (user_id,),
    )
    return [row["game_id"] for row in rows]


async def rows_of(database: Queries, user_id: int) -> dict[str, list[dict[str, JsonValue]]]:
    found = {}
    for (record,) in await database.all(_PERSONAL_TABLES):
        if rows := await database.all(f'SELECT * FROM "{record}" WHERE user_id = ?', (user_id,)):
            found[record] = [{name: _readable(name, value) for name, value in dict(row).items()} for row in rows]
    return found


async def steps_by(database: Queries, record_id: int, user_id: int) -> list[LoggedStep]:
    """The steps of this person's posts."""
    return await steps_where(database, "game_id = ? AND author = ?", record_id, user_id, read=_step_record)


async def notes_in(database: Queries, record_id: int) -> list[LoggedStep]:
    """The steps outside the rules, which are all that can be changed without changing the game."""
    return await steps_where(database, "game_id = ? AND NOT is_action", record_id, read=_step_record)


def _step_record(stored: str | bytes) -> StepRecord:
    """Reads a step's record. One that cannot be read is taken as blank, so that it cannot hold up the rest."""
    try:
        return StepRecord.unpack(stored)
    except (ValueError, KeyError, TypeError, NewerFormat, zlib.error):
        return StepRecord(told=())


async def seats_others(database: Queries, record_id: int, user_id: int) -> bool:
    return bool(await database.one("SELECT 1 FROM seats WHERE game_id = ? AND user_id != ?", (record_id, user_id)))


async def rewrite_record(transaction: Transaction, record: GameRecord) -> None:
    await transaction.run(
        "UPDATE games SET record = ? WHERE id = ?", (record.model_dump_json(exclude={"id"}), record.id)
    )


async def disown_steps(transaction: Transaction, record_id: int, user_id: int, records: dict[int, StepRecord]) -> None:
    await transaction.run_many(
        "UPDATE steps SET record = ? WHERE game_id = ? AND number = ?",
        [(step_record.model_dump_json(), record_id, number) for number, step_record in records.items()],
    )
    await transaction.run("UPDATE steps SET author = NULL WHERE game_id = ? AND author = ?", (record_id, user_id))


async def delete_game(transaction: Transaction, record_id: int) -> None:
    await transaction.run("DELETE FROM games WHERE id = ?", (record_id,))


async def delete_rows(transaction: Transaction, user_id: int) -> None:
    await transaction.run("PRAGMA defer_foreign_keys = ON")
    await transaction.run("UPDATE steps SET author = NULL WHERE author = ?", (user_id,))
    await transaction.run("UPDATE games SET creator = NULL WHERE creator = ?", (user_id,))
    for field in ("$.ping", "$.summoned"):
        await transaction.run(
            """UPDATE owed SET record = json_set(record, ?2, json((
                   SELECT json_group_array(value) FROM json_each(record, ?2) WHERE value != ?1
               ))) WHERE instr(record, ?1)""",
            (user_id, field),
        )
    for (campaign_id,) in await transaction.all(_CAMPAIGNS_OF_THEIRS_ALONE, (user_id,)):
        await delete_campaign(transaction, campaign_id)
    for (record,) in await transaction.all(_PERSONAL_TABLES):
        await transaction.run(f'DELETE FROM "{record}" WHERE user_id = ?', (user_id,))
    transaction.scrub_on_commit(at_any_size=True)


async def delete_unused_content(transaction: Transaction) -> None:
    """Deletes the stored content that no game uses.

    It is shared between games, and may hold the packs of one that has been deleted.
    """
    await transaction.run(
        """DELETE FROM contents WHERE digest NOT IN (
               SELECT coalesce(json_extract(record, '$.content'), '') FROM games WHERE json_valid(record)
           )"""
    )


def _readable(column: str, value: str | bytes | float | None) -> JsonValue:
    """A column's value as JSON. Stored documents are unpacked. Pictures are given in Base64."""
    with suppress(ValueError, zlib.error):
        if isinstance(value, bytes) or (isinstance(value, str) and column == "record"):
            return cast("JsonValue", json.loads(zlib.decompress(value) if isinstance(value, bytes) else value))
    return b64encode(value).decode() if isinstance(value, bytes) else value
