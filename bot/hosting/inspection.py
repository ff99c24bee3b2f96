"""Looking at a database file without migrating it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.database import NewerDatabase, migrations
from rules.core.model.refusals import Refusal

_OLDEST_SQLITE = (3, 37)


class NoDatabase(Refusal):
    path: str


class UnusableDatabase(Refusal):
    path: str
    reason: str


def require_recent_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(str(path), f"this Python has SQLite {sqlite3.sqlite_version}, and 3.37 is needed")


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a database that this release can read. Any SQLite error inside becomes a refusal."""
    require_recent_sqlite(path)
    if not path.exists():
        raise NoDatabase(str(path))
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
            if (found := format_of(connection)) > (known := max(migrations())):
                raise NewerDatabase(found, known)
            if tables and not (found and "meta" in tables):
                raise UnusableDatabase(str(path), "it belongs to another program")
            yield connection
    except sqlite3.Error as error:
        raise UnusableDatabase(str(path), str(error)) from None


def format_of(connection: sqlite3.Connection) -> int:
    """The number of the last migration applied, which is 0 in an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def stored_facts(path: Path) -> dict[str, str]:
    """The `meta` table, which is empty for a database yet to be made. Refuses a file that the bot could not open."""
    require_recent_sqlite(path)
    if not path.exists():
        return {}
    with opened(path) as connection:
        return dict(connection.execute("SELECT key, value FROM meta")) if format_of(connection) else {}


def verify(path: Path) -> int:
    """Reads every page, and returns the database's format if all is well."""
    with opened(path) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UnusableDatabase(str(path), "it is damaged")
        return format_of(connection)
