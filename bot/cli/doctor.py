"""`veilpost doctor`."""

import asyncio
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from bot.hosting.backups import BackupFailed, scheduled_backups
from bot.hosting.findings import Finding
from bot.hosting.inspection import UnusableDatabase, require_recent_sqlite, verify
from bot.hosting.live_check import check_live
from bot.hosting.lock import in_use
from bot.hosting.token import application_id_in, invite_link, token_of
from bot.settings import Settings, load_settings
from renderers.markdown import plain
from renderers.text import wording
from rules.core.model.refusals import Refusal

app = typer.Typer()

Live = Annotated[
    str | None,
    typer.Option(metavar="CHANNEL", help="Also log in, and try one test message in this channel: its id or its link."),
]

_CHANNEL = re.compile(r"(?:https://[\w.]*discord(?:app)?\.com/channels/\d+/|<#)?([1-9][0-9]{14,19})(?:>|/\d*)?")
_MEGABYTE = 1_000_000
_SPARE_BYTES = 50 * _MEGABYTE


@app.command()
def doctor(live: Live = None, as_json: AsJson = False) -> None:
    """Check the settings and the database, and print the invite link. Only --live connects to Discord."""
    settings, channel_id = load_settings(), _channel_id(live) if live is not None else None
    checks = {"Invite": _invite, "Database": _database, "Disk": _disk, "Backups": _backups}
    findings = [_examine(name, check, settings) for name, check in checks.items()]
    if channel_id and findings[0].ok:
        findings += asyncio.run(check_live(token_of(settings), channel_id))
    lines = [f"{'ok' if finding.ok else 'FIX':<4}{finding.name:<10}{finding.detail}" for finding in findings]
    show([asdict(finding) for finding in findings], "\n".join(lines), as_json)
    if failed := [finding.detail for finding in findings if not finding.ok]:
        raise typer.TyperException(" ".join(failed))


def _channel_id(text: str) -> int:
    if not (found := _CHANNEL.fullmatch(text.strip())):
        raise typer.BadParameter("give a channel's id, or its link from Copy Link in Discord.", param_hint="--live")
    return int(found[1])


def _examine(name: str, check: Callable[[Settings], str], settings: Settings) -> Finding:
    try:
        return Finding(name, ok=True, detail=check(settings))
    except Refusal as refusal:
        return Finding(name, ok=False, detail=plain(wording().refusal(refusal)))


def _invite(settings: Settings) -> str:
    return invite_link(application_id_in(token_of(settings)))


def _database(settings: Settings) -> str:
    path = settings.db.resolve()
    require_recent_sqlite(path)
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
