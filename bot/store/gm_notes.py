"""A GM's private notes. They are their author's alone, and no undo touches them."""

from typing import NamedTuple

from bot.model.game_record import GameRecord
from bot.store.database import Queries, Transaction
from rules.core.model.refusals import OverLimit

MAX_PER_PERSON = 500


class Note(NamedTuple):
    id: int
    text: str


async def notes_at(database: Queries, record: GameRecord, user_id: int) -> list[Note]:
    rows = await database.all(
        "SELECT id, text FROM gm_notes WHERE user_id = ? AND (channel_id = ? OR campaign_id = ?) ORDER BY id",
        (user_id, record.channel_id, record.campaign_id),
    )
    return [Note(*row) for row in rows]


async def add_note(transaction: Transaction, record: GameRecord, user_id: int, text: str) -> None:
    [(held,)] = await transaction.all("SELECT count(*) FROM gm_notes WHERE user_id = ?", (user_id,))
    if held >= MAX_PER_PERSON:
        raise OverLimit("notes kept by one GM", MAX_PER_PERSON)
    await transaction.run(
        "INSERT INTO gm_notes (guild_id, user_id, channel_id, campaign_id, text) VALUES (?, ?, ?, ?, ?)",
        (record.guild_id, user_id, record.channel_id, record.campaign_id, text),
    )


async def delete_note(transaction: Transaction, note: Note) -> None:
    await transaction.run("DELETE FROM gm_notes WHERE id = ?", (note.id,))
    transaction.scrub_on_commit()
