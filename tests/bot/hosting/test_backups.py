import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.hosting.backups import back_up, back_up_if_due, expire_copies, restore, scheduled_backups
from bot.hosting.inspection import UnusableDatabase, stored_facts
from bot.hosting.lock import DatabaseInUse, claim
from bot.settings import Settings
from bot.store.database import Database

NOW = datetime(2026, 3, 1, tzinfo=UTC)


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "live.db")
    await store(database, "one")
    yield database
    await database.close()


async def store(database, value):
    async with database.transaction() as transaction:
        await transaction.run("INSERT OR REPLACE INTO meta VALUES ('turn', ?)", (value,))


async def test_a_backup_of_a_busy_database_is_one_file_of_what_was_committed(database, tmp_path):
    copy = tmp_path / "safe" / "copy.db"
    async with database.transaction() as transaction:
        await transaction.run("UPDATE meta SET value = 'half done'")
        back_up(database.path, copy)
    assert stored_facts(copy) == {"turn": "one"}
    assert list(copy.parent.iterdir()) == [copy]


async def test_restoring_over_a_crashed_database_keeps_both(database, tmp_path):
    back_up(database.path, tmp_path / "copy.db")
    await store(database, "two")
    crashed = tmp_path / "crashed.db"
    for suffix in ("", "-wal"):
        (tmp_path / f"crashed.db{suffix}").write_bytes((tmp_path / f"live.db{suffix}").read_bytes())
    aside = restore(tmp_path / "copy.db", crashed, NOW)
    restored = await Database.open(crashed)
    assert (await restored.one("SELECT value FROM meta"))["value"] == "one"
    await restored.close()
    assert stored_facts(aside) == {"turn": "two"}


async def test_a_restore_is_refused_while_the_bot_runs_or_from_a_damaged_file(database, tmp_path):
    copy = tmp_path / "copy.db"
    back_up(database.path, copy)
    await store(database, "two")
    with claim(database.path), pytest.raises(DatabaseInUse):
        restore(copy, database.path, NOW)
    whole = copy.read_bytes()
    for damaged in (b"", whole[:5000], whole[:4096] + b"\xff" * (len(whole) - 4096)):
        copy.write_bytes(damaged)
        with pytest.raises(UnusableDatabase):
            restore(copy, database.path, NOW)
    assert stored_facts(database.path) == {"turn": "two"}


async def test_the_schedule_keeps_the_newest_and_leaves_other_files_alone(database):
    settings = Settings(_env_file=None, db=database.path, backups_kept=2)
    others = [settings.backup_folder / name for name in ("live-auto-mine.db", "other-auto-20200101-000000.db")]
    for path in others:
        back_up(database.path, path)
    made = [bool(back_up_if_due(settings, NOW + timedelta(hours=hours))) for hours in (0, 23, 24, 50)]
    assert made == [True, False, True, True]
    assert list(scheduled_backups(settings)) == [NOW + timedelta(hours=24), NOW + timedelta(hours=50)]
    assert all(path.exists() for path in others)
    assert not back_up_if_due(settings.model_copy(update={"backup_hours": 0}), NOW + timedelta(days=9))


async def test_a_damaged_database_never_pushes_out_a_good_backup(database):
    settings = Settings(_env_file=None, db=database.path, backups_kept=1)
    good = back_up_if_due(settings, NOW)
    with closing(sqlite3.connect(database.path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA writable_schema = ON; DELETE FROM sqlite_schema WHERE name = 'departures'")
    with pytest.raises(UnusableDatabase, match="damaged"):
        back_up_if_due(settings, NOW + timedelta(days=2))
    assert list(settings.backup_folder.iterdir()) == [good]


async def test_copies_set_aside_expire_after_a_week_and_nothing_else_does(database, tmp_path):
    live, copy = tmp_path / "old.db", tmp_path / "copy.db"
    for path in (live, copy):
        back_up(database.path, path)
    live.chmod(0o644)
    os.utime(live, (0, 0))
    replaced = restore(copy, live, NOW)
    before, journal = tmp_path / "old.db.before-8", tmp_path / f"{replaced.name}-wal"
    others = [tmp_path / name for name in ("old.db.before-mine", "other.db.before-8", f"{replaced.name}.keep")]
    for path in (before, journal, *others):
        path.touch(mode=0o644)
        os.utime(path, (NOW.timestamp(),) * 2)
    assert replaced.stat().st_mode & 0o777 == 0o600
    assert (expire_copies(live, NOW + timedelta(days=6.9)), before.stat().st_mode & 0o777) == ([], 0o600)
    assert expire_copies(live, NOW + timedelta(days=7)) == [before, replaced, journal]
    assert [path.exists() for path in (before, replaced, journal, live, *others)] == [False] * 3 + [True] * 4


async def test_the_bot_expires_them_though_it_makes_no_backups(driver):
    copy = driver.bot.database.path.with_name(f"veilpost.db.replaced-{driver.now():%Y%m%d-%H%M%S}")
    copy.touch()
    await driver.wait("6d")
    assert copy.exists()
    await driver.wait("2d")
    assert not copy.exists()


def test_what_a_killed_backup_left_is_deleted_but_not_one_in_progress_or_anybodys_own_folder(tmp_path):
    killed, running, own = (tmp_path / name for name in (".partial-ab12_xyz", ".partial-cd34_xyz", ".partial-mine"))
    for folder in (killed, running, own):
        folder.mkdir()
        (folder / "copy.db").write_bytes(b"secrets")
    sqlite3.connect(database := tmp_path / "live.db").close()
    with claim(running / "copy.db"):
        back_up(database, tmp_path / "safe.db")
    assert sorted(tmp_path.glob(".partial-*")) == [running, own]
