"""Each person's saved rolls."""

import sqlite3

from bot.store.database import Database
from rules.core.dice.old_rolls import FORMAT, upgraded
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import Refusal

MAX_MACROS = 50


class TooManyMacros(Refusal):
    limit: int


class NoSuchMacro(Refusal):
    name: str


class Macros:
    def __init__(self, database: Database, user_id: int) -> None:
        self._database = database
        self._user_id = user_id

    async def all(self) -> dict[str, str]:
        """Dice by name, in alphabetical order."""
        rows = await self._database.all("SELECT * FROM macros WHERE user_id = ? ORDER BY key", [self._user_id])
        return {row["name"]: _dice(row) for row in rows}

    async def save(self, name: str, dice: str) -> str | None:
        """Returns the dice that it replaced, if any."""
        async with self._database.transaction() as transaction:
            rows = await transaction.all("SELECT * FROM macros WHERE user_id = ?", [self._user_id])
            saved = {row["key"]: row for row in rows}
            if fold(name) not in saved and len(saved) >= MAX_MACROS:
                raise TooManyMacros(MAX_MACROS)
            await transaction.run(
                "INSERT OR REPLACE INTO macros (user_id, key, name, dice, format) VALUES (?, ?, ?, ?, ?)",
                (self._user_id, fold(name), name, dice, FORMAT.current),
            )
        return _dice(saved[fold(name)]) if fold(name) in saved else None

    async def delete(self, name: str) -> tuple[str, str]:
        """Returns its name and dice. A near spelling is not enough to delete by."""
        async with self._database.transaction() as transaction:
            row = await transaction.one(
                "DELETE FROM macros WHERE user_id = ? AND key = ? RETURNING *", (self._user_id, fold(name))
            )
            if row is None:
                raise NoSuchMacro(name[:MAX_NAME])
            transaction.scrub_on_commit()
        return row["name"], _dice(row)


def _dice(row: sqlite3.Row) -> str:
    return upgraded(row["dice"], row["format"])
