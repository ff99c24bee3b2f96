"""Reading everything that a database's files hold, whether or not SQLite would show it."""

import sqlite3
import zlib
from contextlib import closing, suppress


def everything_stored(path):
    """The raw bytes of the file and its journals, and every compressed value unpacked."""
    parts = [file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file()]
    with closing(sqlite3.connect(path)) as database:
        for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            for value in (value for row in database.execute(f'SELECT * FROM "{name}"') for value in row):
                with suppress(zlib.error, TypeError):
                    parts.append(zlib.decompress(value))
    return b"\n".join(parts)


async def pictures_stored(driver):
    return [row["data"] for row in await driver.bot.database.all("SELECT data FROM uploads ORDER BY rowid")]
