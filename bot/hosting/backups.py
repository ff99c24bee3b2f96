"""Copying the database, on demand and on a schedule, and putting a copy back."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.hosting.inspection import UnusableDatabase, opened, verify
from bot.hosting.lock import claim, in_use
from bot.settings import Settings
from bot.store.database import copy_database
from rules.core.model.refusals import Refusal

DAYS_SET_ASIDE = 7
"""How long the copies from before an upgrade or a restore are kept. They hold data that is later deleted."""

_STAMP = "%Y%m%d-%H%M%S"
_UNFINISHED = ".partial-" + "[a-z0-9_]" * 8
_JOURNALS = ("-wal", "-shm", "-journal")
_SET_ASIDE = rf"\.(?:before-\d+|incoming|replaced-(?P<stamp>\d{{8}}-\d{{6}})\+*)(?:{'|'.join(_JOURNALS)})?"


class BackupFailed(Refusal):
    path: str
    reason: str


def back_up(database: Path, destination: Path) -> None:
    """Writes one self-contained file that only its owner can read. It appears whole and checked, or not at all."""
    if destination.exists():
        raise BackupFailed(str(destination), "there is already something with that name")
    verify(database)
    with opened(database) as source:
        destination.parent.mkdir(parents=True, exist_ok=True)
        delete_unfinished(destination.parent)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=destination.parent) as folder, claim(_copy_in(folder)):
            partial = _copy_in(folder)
            try:
                copy_database(source, partial)
                verify(partial)
            except sqlite3.Error as error:
                raise BackupFailed(str(destination), str(error)) from None
            except UnusableDatabase as error:
                raise UnusableDatabase(str(database), error.reason) from None
            partial.replace(destination)


def delete_unfinished(folder: Path) -> list[Path]:
    """Deletes what backups that were killed have left in a folder. One that is running holds its lock."""
    found = [path for path in folder.glob(_UNFINISHED) if path.is_dir() and not path.is_symlink()]
    deleted = []
    for path in found:
        # It may be another user's, or have finished meanwhile.
        with suppress(OSError, UnusableDatabase):
            if not in_use(_copy_in(path)):
                shutil.rmtree(path)
                deleted.append(path)
    return deleted


def _copy_in(folder: str | Path) -> Path:
    return Path(folder, "copy.db")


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
                Path(f"{database}{suffix}").rename(f"{aside}{suffix}").chmod(0o600)
        incoming.replace(database)
    return aside if aside.exists() else None


def _unused(path: Path) -> Path:
    return _unused(Path(f"{path}+")) if path.exists() else path


def expire_copies(database: Path, now: datetime) -> list[Path]:
    """Deletes the copies that upgrades and restores set aside, once they are old enough. Returns those deleted."""
    expired = []
    for place in {database.absolute(), database.resolve()}:
        for path in sorted(place.parent.iterdir()):
            if found := re.fullmatch(re.escape(place.name) + _SET_ASIDE, path.name):
                if now - _set_aside_at(path, found["stamp"]) >= timedelta(days=DAYS_SET_ASIDE):
                    path.unlink()
                    expired.append(path)
                else:
                    path.chmod(0o600)
    return expired


def _set_aside_at(path: Path, stamp: str | None) -> datetime:
    """When a copy was set aside. A replaced database was only renamed, so its file's time is that of its last game."""
    if stamp:
        return datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def scheduled_backups(settings: Settings) -> dict[datetime, Path]:
    """The backups that the schedule made, oldest first. Nothing else in the folder is ever counted or deleted."""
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
