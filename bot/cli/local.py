"""`veilpost local`."""

import asyncio
import importlib.util
import sys
import tempfile
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.settings import Settings, load_settings

app = typer.Typer()

_BROWSER_DATABASE = Path("veilpost-local.db")
_SEEDED_START = datetime(2026, 1, 1, tzinfo=UTC)
_SIMULATOR = '"markdown-it-py[linkify]" "simcord[preview]==3.2.1"'


@app.command()
def local(
    script: Annotated[Path | None, typer.Option(help="Play this file's lines instead of opening a browser.")] = None,
    out: Annotated[Path | None, typer.Option(help="Save a script's pictures and files in this folder.")] = None,
    seed: Annotated[int | None, typer.Option(help="Roll the same dice every time.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port; 0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, as well as printing its address.")] = True,
) -> None:
    """Play in a simulated Discord, in the browser or from a script. It needs no token."""
    if not all(map(importlib.util.find_spec, ["simcord"] if script else ["simcord", "linkify_it", "regex"])):
        raise typer.TyperException(f"The local table needs its simulator: {sys.executable} -m pip install {_SIMULATOR}")
    if out and not script:
        raise typer.TyperException("--out saves what a script produces, so it needs --script.")
    settings = load_settings()
    if script:
        raise typer.Exit(_play_script(settings, script, out, seed))
    from bot.local.browser import play_in_browser

    asyncio.run(
        play_in_browser(_defaulting(settings, _BROWSER_DATABASE), typer.echo, seed=seed, port=port, launch=browser)
    )


def _defaulting(settings: Settings, database: Path) -> Settings:
    return settings if "db" in settings.model_fields_set else settings.model_copy(update={"db": database})


def _play_script(settings: Settings, script: Path, out: Path | None, seed: int | None) -> int:
    from bot.local.driver import BotFault
    from bot.local.lines import ScriptError
    from bot.local.resuming import resume_driver
    from bot.local.script import Transcript, read_script

    warn = partial(typer.echo, err=True)
    transcript = Transcript(out, typer.echo, warn)
    repeatable = seed is not None and "db" not in settings.model_fields_set

    async def play(scratch: Path) -> None:
        lines = read_script(script)
        start = _SEEDED_START if repeatable else datetime.now(UTC)
        async with resume_driver(_defaulting(settings, scratch / "veilpost.db"), start, seed) as driver:
            await transcript.play(driver, lines)

    if out:
        out.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix="veilpost-") as scratch:
            asyncio.run(play(Path(scratch)))
    except BotFault as fault:
        warn(str(fault))
        return 1
    except ScriptError as error:
        warn(" ".join(str(error).split()))
        # A line often cannot be played only because the bot failed before it.
        return 1 if transcript.faults else 2
    return 1 if transcript.faults else 0
