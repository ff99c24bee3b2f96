"""Portraits and map pictures, kept by digest."""

import hashlib
from collections.abc import Iterable

from bot.store.database import Queries, Transaction
from rules.core.refusals import OverLimit

MAX_PER_PERSON = 200
MAX_PER_SERVER = 1000


async def keep_upload(transaction: Transaction, data: bytes, guild_id: int | None, user_id: int) -> str:
    """Returns the digest by which pieces and rosters refer to it."""
    digest = hashlib.sha256(data).hexdigest()
    owner = (guild_id, user_id)
    if await transaction.one(
        "SELECT 1 FROM uploads WHERE digest = ? AND guild_id IS ? AND user_id = ?", (digest, *owner)
    ):
        return digest
    (counts,) = await transaction.all("SELECT total(guild_id = ?), total(user_id = ?) FROM uploads", owner)
    if counts[0] >= MAX_PER_SERVER:
        raise OverLimit("pictures in a server", MAX_PER_SERVER)
    if counts[1] >= MAX_PER_PERSON:
        raise OverLimit("pictures from one person", MAX_PER_PERSON)
    await transaction.run(
        "INSERT INTO uploads (digest, guild_id, user_id, data) VALUES (?, ?, ?, ?)", (digest, *owner, data)
    )
    return digest


async def load_uploads(database: Queries, digests: Iterable[str | None]) -> dict[str, bytes]:
    """Those that still exist. A picture whose owner deleted their data is simply missing."""
    found = {}
    for digest in set(filter(None, digests)):
        if row := await database.one("SELECT data FROM uploads WHERE digest = ? LIMIT 1", (digest,)):
            found[digest] = row["data"]
    return found
