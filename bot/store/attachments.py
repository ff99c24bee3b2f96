"""A game's attachments, such as its scenario. Snapshots hold only their keys."""

from collections.abc import Iterable

from bot.store.database import Queries, Transaction
from rules.core.model.attachments import Attachment


async def save_attachments(transaction: Transaction, record_id: int, attachments: Iterable[Attachment]) -> None:
    for key, packed in {each.key: each.packed for each in attachments}.items():
        if not await transaction.one("SELECT 1 FROM attachments WHERE game_id = ? AND key = ?", (record_id, key)):
            await transaction.run("INSERT INTO attachments VALUES (?, ?, ?)", (record_id, key, packed))


async def load_attachment(database: Queries, record_id: int, key: str) -> Attachment:
    (row,) = await database.all("SELECT packed FROM attachments WHERE game_id = ? AND key = ?", (record_id, key))
    return Attachment.stored(key, row["packed"])


async def all_attachments(database: Queries, record_id: int) -> list[Attachment]:
    rows = await database.all("SELECT key, packed FROM attachments WHERE game_id = ? ORDER BY key", (record_id,))
    return [Attachment.stored(row["key"], row["packed"]) for row in rows]
