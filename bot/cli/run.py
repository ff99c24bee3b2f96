"""`veilpost run`."""

import asyncio
import os

import typer

from bot.client import Veilpost
from bot.hosting.inspection import stored_facts
from bot.hosting.lock import claim
from bot.hosting.logs import start_logging
from bot.hosting.serve import DiscordUnavailable, serve
from bot.hosting.signals import stop_signal
from bot.hosting.token import token_of
from bot.hosting.tuning import tune
from bot.settings import Settings, load_settings
from renderers.pictures.render_process import RENDER_PROCESS

app = typer.Typer()

_OWNER_ONLY = 0o077
"""The database holds every game's seed and secrets."""


@app.command()
def run() -> None:
    """Connect to Discord, with DISCORD_TOKEN and VEILPOST_DB from the environment or .env."""
    settings = load_settings()
    token = token_of(settings)
    os.umask(_OWNER_ONLY)
    with claim(settings.db):
        stored_facts(settings.db)  # Refuses a file that is not ours, before anything is sent to Discord.
        start_logging(settings, token)
        tune(settings.db, settings.cache_mb)
        try:
            asyncio.run(_run(settings, token))
        except DiscordUnavailable as error:
            typer.echo(f"Could not connect to Discord: {error}", err=True)
            raise typer.Exit(1) from None
        finally:
            RENDER_PROCESS.close()


async def _run(settings: Settings, token: str) -> None:
    with stop_signal() as stop:
        await serve(Veilpost(settings), token, stop)
