"""Each person's saved rolls."""

import sqlite3

from bot.store.database import Queries, Transaction
from rules.core.dice.old_rolls import FORMAT, upgraded
from rules.core.model.names import fold


async def load_macros(database: Queries, user_id: int) -> dict[str, str]:
    """A person's dice by name, in alphabetical order."""
    rows = await database.all("SELECT * FROM macros WHERE user_id = ? ORDER BY key", [user_id])
    return {row["name"]: _dice(row) for row in rows}


async def load_macro(database: Queries, user_id: int, name: str) -> str | None:
    row = await database.one("SELECT * FROM macros WHERE user_id = ? AND key = ?", (user_id, fold(name)))
    return _dice(row) if row else None


async def count_macros(database: Queries, user_id: int) -> int:
    [(count,)] = await database.all("SELECT count(*) FROM macros WHERE user_id = ?", [user_id])
    return int(count)


async def save_macro(transaction: Transaction, user_id: int, name: str, dice: str) -> None:
    await transaction.run(
        "INSERT OR REPLACE INTO macros (user_id, key, name, dice, format) VALUES (?, ?, ?, ?, ?)",
        (user_id, fold(name), name, dice, FORMAT.current),
    )


async def delete_macro(transaction: Transaction, user_id: int, name: str) -> tuple[str, str] | None:
    """Deletes a macro and returns its name and dice, or None if there was none."""
    row = await transaction.one("DELETE FROM macros WHERE user_id = ? AND key = ? RETURNING *", (user_id, fold(name)))
    if row is None:
        return None
    transaction.scrub_on_commit()
    return row["name"], _dice(row)


def _dice(row: sqlite3.Row) -> str:
    return upgraded(row["dice"], row["format"])
