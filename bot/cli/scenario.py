"""`veilpost scenario`: the scenarios that come with the games."""

import typer

from bot.cli._output import AsJson, show
from bot.registry import TITLES, game_for
from data.loader import load_content
from rules.core.content.scenario_entries import SCENARIO, choice_of
from rules.core.game.options import read_options

app = typer.Typer(help="List the built-in scenarios.")


@app.callback()
def _group() -> None:
    """Without this, Typer would make its only command the whole of it."""


@app.command("list")
def list_all(as_json: AsJson = False) -> None:
    """Show each scenario's value of the option `scenario`, its name, its game and how many can play it."""
    rows, lines = [], []
    for game in (game for game in map(game_for, TITLES) if SCENARIO in game.profiles):
        content = load_content(game.id)
        for entry in content.of_kind(SCENARIO):
            fewest, most = game.seating_in(content, read_options(game, {SCENARIO: choice_of(entry)}))
            players = list(range(fewest, most + 1))
            rows.append({"id": choice_of(entry), "name": entry.name, "game": game.id, "players": players})
            lines.append(f"{choice_of(entry)}: {entry.name} ({TITLES[game.id]}, {fewest} to {most} players)")
    show(rows, "\n".join(lines), as_json)
