"""`veilpost doctor`."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import typer

from bot.cli._output import AsJson, show
from bot.hosting.backups import BackupFailed, scheduled_backups
from bot.hosting.inspection import UnusableDatabase, verify
from bot.hosting.lock import in_use
from bot.hosting.token import application_id_in, invite_link, token_of
from bot.settings import Settings, load_settings
from renderers.markdown import plain
from renderers.text import wording
from rules.core.refusals import Refusal

app = typer.Typer()

_OLDEST_SQLITE = (3, 37)
_MEGABYTE = 1_000_000
_SPARE_BYTES = 50 * _MEGABYTE


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the settings and the database, and print the invite link. It does not connect to Discord."""
    settings = load_settings()
    checks = {"Invite": _invite, "Database": _database, "Disk": _disk, "Backups": _backups}
    findings = [_examine(name, check, settings) for name, check in checks.items()]
    lines = [f"{'ok' if finding.ok else 'FIX':<4}{finding.name:<10}{finding.detail}" for finding in findings]
    show([asdict(finding) for finding in findings], "\n".join(lines), as_json)
    if failed := [finding.detail for finding in findings if not finding.ok]:
        raise typer.TyperException(" ".join(failed))


def _examine(name: str, check: Callable[[Settings], str], settings: Settings) -> Finding:
    try:
        return Finding(name, ok=True, detail=check(settings))
    except Refusal as refusal:
        return Finding(name, ok=False, detail=plain(wording().refusal(refusal)))


def _invite(settings: Settings) -> str:
    return invite_link(application_id_in(token_of(settings)))


def _database(settings: Settings) -> str:
    path = settings.db.resolve()
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(str(path), f"this Python has SQLite {sqlite3.sqlite_version}, and 3.37 is needed")
    if not (_writable(path) and _writable(path.parent)):
        raise UnusableDatabase(str(path), "it cannot be written to")
    if not path.exists():
        return f"{path} will be made at the first start."
    size = path.stat().st_size / _MEGABYTE
    return f"{path} is sound: format {verify(path)}, {size:,.1f} MB, {'in use' if in_use(path) else 'not in use'}."


def _disk(settings: Settings) -> str:
    free = shutil.disk_usage(_nearest_existing(settings.db)).free
    if free < _SPARE_BYTES:
        raise UnusableDatabase(str(settings.db), f"its disk has only {free // _MEGABYTE} MB free")
    return f"{free // _MEGABYTE:,} MB free."


def _backups(settings: Settings) -> str:
    if not settings.backup_hours:
        return "Turned off."
    folder = settings.backup_folder.resolve()
    if not (_writable(folder) and _nearest_existing(folder).is_dir()):
        raise BackupFailed(str(folder), "that folder cannot be written to")
    newest = max(scheduled_backups(settings), default=None)
    latest = f"The newest is from {newest:%d %b %Y %H:%M} UTC." if newest else "There are none yet."
    return f"Every {settings.backup_hours} hours to {folder}, keeping {settings.backups_kept}. {latest}"


def _writable(path: Path) -> bool:
    return os.access(_nearest_existing(path), os.W_OK)


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path.resolve(), *path.resolve().parents) if each.exists())
