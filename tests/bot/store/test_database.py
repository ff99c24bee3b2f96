import sqlite3
from contextlib import closing

import pytest

from bot.store import database
from bot.store.database import Database, NewerDatabase, migrations


async def opened_once(path):
    await (await Database.open(path)).close()


def version_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_migrations_are_numbered_without_gaps():
    assert list(migrations()) == list(range(1, len(migrations()) + 1))


async def test_every_commit_waits_for_the_disk(tmp_path):
    opened = await Database.open(tmp_path / "veilpost.db")
    async with opened.transaction() as transaction:
        settings = [(await transaction.one(f"PRAGMA {name}"))[0] for name in ("journal_mode", "synchronous")]
    await opened.close()
    assert settings == ["wal", 2]


async def test_a_migration_backs_up_first_and_a_newer_database_is_refused(tmp_path, monkeypatch):
    path, latest = tmp_path / "veilpost.db", max(migrations())
    await opened_once(path)
    with monkeypatch.context() as upgrade:
        upgrade.setattr(database, "migrations", lambda: migrations() | {latest + 1: "CREATE TABLE later (id);"})
        await opened_once(path)
    assert (version_of(path), version_of(tmp_path / f"veilpost.db.before-{latest + 1}")) == (latest + 1, latest)
    with pytest.raises(NewerDatabase):
        await opened_once(path)


async def test_a_migration_that_fails_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    path, latest = tmp_path / "veilpost.db", max(migrations())
    await opened_once(path)
    monkeypatch.setattr(database, "migrations", lambda: migrations() | {latest + 1: "DROP TABLE games; NONSENSE;"})
    with pytest.raises(sqlite3.OperationalError):
        await opened_once(path)
    with closing(sqlite3.connect(path)) as connection:
        assert (version_of(path), connection.execute("SELECT count(*) FROM games").fetchone()) == (latest, (0,))
