"""The lock that allows one process to a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.hosting.inspection import UnusableDatabase
from rules.core.model.refusals import Refusal


class DatabaseInUse(Refusal):
    path: str


@contextmanager
def claim(database: Path) -> Iterator[None]:
    """Holds the database for this process, or refuses.

    The lock is an open transaction on an empty SQLite file alongside. That works on every system, and ends with the
    process however it dies, so it is never stale.
    """
    real = database.resolve()
    if real.is_dir():
        raise UnusableDatabase(str(database), "it is a folder")
    real.parent.mkdir(parents=True, exist_ok=True)
    with closing(_lock(real)):
        yield


def in_use(database: Path) -> bool:
    try:
        _lock(database.resolve()).close()
    except DatabaseInUse:
        return True
    return False


def _lock(database: Path) -> sqlite3.Connection:
    connection = None
    try:
        connection = sqlite3.connect(f"{database}.lock", timeout=0.2, isolation_level=None)
        connection.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if connection:
            connection.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseInUse(str(database)) from None
        raise UnusableDatabase(str(database), "its folder cannot be written to") from None
    return connection
