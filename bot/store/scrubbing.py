"""Taking what has been deleted out of the database's files, as well as out of its tables.

`secure_delete` zeroes a row where it lies, which leaves two kinds of copy: old pages in the write-ahead log, and what
the row left behind if it was ever moved between pages. Only rebuilding the file removes the second.
"""

import logging
import sqlite3

REBUILT_AT_ONCE_MB = 32
"""Nothing can be written during a rebuild, so a larger file waits for its daily one."""
OWE_SCRUB = "INSERT OR IGNORE INTO meta VALUES ('scrub_owed', '')"

log = logging.getLogger(__name__)


def scrub(connection: sqlite3.Connection, *, at_any_size: bool = False) -> None:
    """Whatever it cannot do now, as on a full disk, stays owed."""
    try:
        if not connection.execute("SELECT 1 FROM meta WHERE key = 'scrub_owed'").fetchall():
            return
        [(size,)] = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        # Somebody else's long read, such as a backup's, keeps the log. A rebuild would then only add to it.
        if not _empty_log(connection) or not (at_any_size or size <= REBUILT_AT_ONCE_MB * 2**20):
            return
        connection.execute("VACUUM")
        if not _empty_log(connection):
            return
        connection.execute("DELETE FROM meta WHERE key = 'scrub_owed'")
    except sqlite3.OperationalError as error:
        log.warning("The database could not be rebuilt after a deletion, and will be tried again: %s", error)


def _empty_log(connection: sqlite3.Connection) -> bool:
    [(busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
