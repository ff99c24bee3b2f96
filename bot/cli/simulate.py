"""`veilpost simulate`: whole games played by the bot."""

import traceback
from collections import Counter
from random import Random
from statistics import median
from typing import Annotated, Any

import typer

from bot.cli._output import AsJson, show
from bot.registry import TUTORIAL_GAME, find_game_id, game_for
from data.loader import load_content
from rules.core.game.options import BadOption, read_options, split_options
from rules.core.simulation.playing import Policy, play_game

app = typer.Typer()

_FAULTS_SHOWN = 3


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(help=f"A game's id, such as {TUTORIAL_GAME}.")],
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    policy: Annotated[Policy, typer.Option(help="Play to win, or at random to find faults.")] = Policy.SENSIBLE,
    option: Annotated[list[str] | None, typer.Option(help="KEY=VALUE: a game option, or players=N.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with automatic players and report how they went."""
    game_id = find_game_id(game)
    options = split_options(option or ())
    players = _players(game_id, options)
    report = _report(game_id, games, seed, policy, options, players)
    show(report, "\n".join(f"{key}: {value}" for key, value in report.items()), as_json)
    if report["errors"]:
        raise typer.Exit(1)


def _players(game_id: str, options: dict[str, str]) -> int | None:
    game = game_for(game_id)
    text = options.pop("players", None)
    fewest, most = game.seating(read_options(game, options))
    if text is not None and not (text.isdecimal() and fewest <= int(text) <= most):
        raise BadOption("players", text, f"give a number from {fewest} to {most}")
    return int(text) if text else None


def _report(
    game_id: str, games: int, seed: int, policy: Policy, options: dict[str, str], players: int | None
) -> dict[str, Any]:
    game, content = game_for(game_id), load_content(game_id)
    endings, actions, statistics = Counter[str](), Counter[str](), Counter[str]()
    rounds, handoffs, wins, errors = [], [], 0, 0
    for number in range(games):
        try:
            played = play_game(game, content, Random(f"{seed}:{number}"), policy, options, players)
        except Exception:
            errors += 1
            if errors <= _FAULTS_SHOWN:
                typer.echo(f"Game {seed}:{number} failed.\n{traceback.format_exc()}", err=True)
            continue
        state = played.referee.state
        endings[state.outcome.ending] += 1
        wins += state.seats[0] in state.outcome.winners
        actions += played.actions
        statistics += played.statistics
        rounds.append(state.round)
        handoffs.append(played.handoffs)
    return {
        "games": games,
        "finished": games - errors,
        "errors": errors,
        "wins": wins,
        "endings": dict(endings.most_common()),
        "actions": dict(actions.most_common()),
        "median_rounds": median(rounds) if rounds else None,
        "median_handoffs": median(handoffs) if handoffs else None,
        "statistics": dict(sorted(statistics.items())),
    }
