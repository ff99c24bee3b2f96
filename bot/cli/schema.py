"""`veilpost schema`: the JSON Schema of packs and scenarios."""

import json
from typing import Annotated

import typer

from bot.registry import TITLES, find_game_id, game_for
from data.schema.files import files_schema

app = typer.Typer()


@app.command()
def schema(game: Annotated[str, typer.Option(help="Only this game's words and entries.")] = "") -> None:
    """Print the JSON Schema of content packs and scenarios, with which an editor can check and complete them."""
    game_ids = [find_game_id(game)] if game else TITLES
    typer.echo(json.dumps(files_schema([game_for(game_id) for game_id in game_ids]), indent=1))
