"""Small facts about this installation."""

from bot.store.database import Queries, Transaction


async def load_fact(database: Queries, key: str) -> str | None:
    row = await database.one("SELECT value FROM meta WHERE key = ?", (key,))
    return row["value"] if row else None


async def save_fact(transaction: Transaction, key: str, value: str) -> None:
    await transaction.run("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", (key, value))
