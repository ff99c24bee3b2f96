"""`veilpost backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli._output import AsJson, show
from bot.hosting.backups import back_up
from bot.settings import load_settings

app = typer.Typer()


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")], as_json: AsJson = False) -> None:
    """Copy the database safely, even while the bot is running."""
    database = load_settings().db
    back_up(database, file)
    size = file.stat().st_size
    show({"file": str(file), "bytes": size}, f"Copied {database} to {file} ({size:,} bytes) and checked it.", as_json)
