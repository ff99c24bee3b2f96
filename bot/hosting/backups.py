"""Copying the database, on demand and on a schedule, and putting a copy back."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.hosting.inspection import UnusableDatabase, opened, verify
from bot.hosting.lock import claim
from bot.settings import Settings
from bot.store.database import copy_database
from rules.core.refusals import Refusal

_STAMP = "%Y%m%d-%H%M%S"
_JOURNALS = ("-wal", "-shm", "-journal")


class BackupFailed(Refusal):
    path: str
    reason: str


def back_up(database: Path, destination: Path) -> None:
    """Writes one self-contained file that only its owner can read. It appears whole and checked, or not at all."""
    if destination.exists():
        raise BackupFailed(str(destination), "there is already something with that name")
    with opened(database) as source:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=destination.parent) as folder:
            partial = Path(folder, destination.name)
            partial.touch(mode=0o600)
            try:
                copy_database(source, partial)
                with closing(sqlite3.connect(partial)) as copy:
                    copy.execute("PRAGMA journal_mode = DELETE")
                verify(partial)
            except sqlite3.Error as error:
                raise BackupFailed(str(destination), str(error)) from None
            except UnusableDatabase as error:
                raise UnusableDatabase(str(database), error.reason) from None
            partial.replace(destination)


def restore(backup: Path, database: Path, now: datetime) -> Path | None:
    """Puts a backup in the database's place. Returns where the database that was there has been moved."""
    if not verify(backup):
        raise UnusableDatabase(str(backup), "it is empty")
    database = database.resolve()
    with claim(database):
        incoming = Path(f"{database}.incoming")
        incoming.unlink(missing_ok=True)
        back_up(backup, incoming)
        aside = _unused(Path(f"{database}.replaced-{now:{_STAMP}}"))
        # The journals go too: left behind, they would be replayed into the restored file.
        for suffix in ("", *_JOURNALS):
            with suppress(FileNotFoundError):
                Path(f"{database}{suffix}").rename(f"{aside}{suffix}")
        incoming.replace(database)
    return aside if aside.exists() else None


def _unused(path: Path) -> Path:
    return _unused(Path(f"{path}+")) if path.exists() else path


def scheduled_backups(settings: Settings) -> dict[datetime, Path]:
    """Those that the schedule made, oldest first. Nothing else in the folder is ever counted or deleted."""
    found = {}
    for path in settings.backup_folder.glob("*.db"):
        name, _, stamp = path.stem.rpartition("-auto-")
        if name == settings.db.stem:
            with suppress(ValueError):
                found[datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)] = path
    return dict(sorted(found.items()))


def back_up_if_due(settings: Settings, now: datetime) -> Path | None:
    """Makes a backup if the last is old enough, and only then deletes those beyond the number kept."""
    interval = timedelta(hours=settings.backup_hours)
    if not interval or any(abs(now - taken) < interval for taken in scheduled_backups(settings)):
        return None
    destination = settings.backup_folder / f"{settings.db.stem}-auto-{now:{_STAMP}}.db"
    back_up(settings.db, destination)
    older = [path for path in scheduled_backups(settings).values() if path != destination]
    for path in older[::-1][settings.backups_kept - 1 :]:
        path.unlink()
    return destination
