"""What a game's button means, where that is too long for its id."""

from collections.abc import Iterable

from bot.store.database import Queries, Transaction


async def save_payloads(transaction: Transaction, rows: Iterable[tuple[int, str, str]]) -> None:
    """Saves buttons' payloads. Each row is a game, a key and a payload."""
    await transaction.run_many("INSERT OR IGNORE INTO long_payloads SELECT id, ?2, ?3 FROM games WHERE id = ?1", rows)


async def load_payload(database: Queries, record_id: int, key: str) -> str | None:
    row = await database.one("SELECT payload FROM long_payloads WHERE (game_id, key) = (?, ?)", (record_id, key))
    return row["payload"] if row else None
