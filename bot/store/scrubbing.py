"""Taking what has been deleted out of the database's files, as well as out of its tables.

`secure_delete` zeroes a row where it lies, which leaves two kinds of copy: old pages in the write-ahead log, and what
the row left behind if it was ever moved between pages. Only rebuilding the file removes the second.
"""

import logging
import sqlite3
from time import monotonic, perf_counter

SMALL_FILE_MB = 32
OWE_SCRUB = "INSERT OR IGNORE INTO meta VALUES ('scrub_owed', '')"

_SHARE_OF_TIME = 0.01
_BURST_SECONDS = 1.0
_ANY_SIZE_BURST_SECONDS = 5.0
"""Larger, so that small deletions cannot put off a person's or a server's."""
_WAIT_FOR_READERS_MS, _BRIEF_WAIT_MS = 2000, 20

log = logging.getLogger(__name__)


class Scrubber:
    """Rebuilds the database's file after deletions.

    Nothing can be written during a rebuild, so after a first burst they get only a small share of the time.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._at_any_size = False
        self._spent, self._counted_at = 0.0, monotonic()

    def scrub(self, *, at_any_size: bool = False) -> None:
        """Removes what has been deleted from the files.

        Whatever it cannot do now, as on a full disk, stays owed until a later call.
        """
        self._at_any_size |= at_any_size
        now, started = monotonic(), perf_counter()
        self._spent, self._counted_at = max(0, self._spent - (now - self._counted_at) * _SHARE_OF_TIME), now
        may_stall = self._spent < (_ANY_SIZE_BURST_SECONDS if self._at_any_size else _BURST_SECONDS)
        try:
            if self._do_what_is_owed(may_stall=may_stall):
                self._at_any_size = False
        except sqlite3.OperationalError as error:
            self._at_any_size = False
            log.warning("The database could not be rebuilt after a deletion, and will be tried again: %s", error)
        if may_stall:
            self._spent += perf_counter() - started

    def _do_what_is_owed(self, *, may_stall: bool) -> bool:
        """Does the scrubbing that is owed, and returns whether it all got done."""
        run = self._connection.execute
        if not run("SELECT 1 FROM meta WHERE key = 'scrub_owed'").fetchall():
            return True
        # Somebody else's long read, such as a backup's, keeps the log. A rebuild would then only add to it.
        if not self._empty_log(_WAIT_FOR_READERS_MS if may_stall else _BRIEF_WAIT_MS) or not may_stall:
            return False
        [(size,)] = run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if size > SMALL_FILE_MB * 2**20 and not self._at_any_size:
            return False
        run("VACUUM")
        if not self._empty_log(_WAIT_FOR_READERS_MS):
            return False
        run("DELETE FROM meta WHERE key = 'scrub_owed'")
        return True

    def _empty_log(self, wait_ms: int) -> bool:
        run = self._connection.execute
        [(usual,)] = run("PRAGMA busy_timeout")
        run(f"PRAGMA busy_timeout = {wait_ms}")
        try:
            [(busy, _, _)] = run("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            run(f"PRAGMA busy_timeout = {usual}")
        return not busy
