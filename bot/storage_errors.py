"""Telling a full, locked or failing disk from a fault in the bot."""

import sqlite3

_STORAGE_TROUBLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)


def is_storage_trouble(error: BaseException) -> bool:
    # The low byte is the kind of failure; the rest is detail.
    return (
        isinstance(error, sqlite3.OperationalError) and getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_TROUBLE
    )
