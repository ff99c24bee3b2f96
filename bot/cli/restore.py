"""`veilpost restore`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.hosting import backups
from bot.settings import load_settings

app = typer.Typer()


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place, keeping the old database beside it."""
    database = load_settings().db
    aside = backups.restore(file, database, datetime.now(UTC))
    typer.echo(f"Restored {database} from {file}.")
    if aside:
        typer.echo(
            f"The database that was there is now {aside}."
            f" The bot deletes it after {backups.DAYS_SET_ASIDE} days; move it if you need it for longer."
        )
