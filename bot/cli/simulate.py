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
from rules.core.game.endings import is_decided
from rules.core.game.options import BadOption, read_options_in, split_options
from rules.core.simulation.playing import Policy, play_game, seat_ids

app = typer.Typer()

_FAULTS_SHOWN = 3


@app.command()
def simulate(
    game: Annotated[str, typer.Argument(help=f"A game's id, such as {TUTORIAL_GAME}.")],
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    policy: Annotated[Policy, typer.Option(help="Play to win, or at random to find faults.")] = Policy.SENSIBLE,
    against: Annotated[
        Policy | None, typer.Option(help="How the other seats play. Each game is played again with sides swapped.")
    ] = None,
    option: Annotated[list[str] | None, typer.Option(help="KEY=VALUE: a game option, or players=N.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with automatic players and report how they went."""
    game_id = find_game_id(game)
    options = split_options(option or ())
    players = _players(game_id, options)
    rules, content = game_for(game_id), load_content(game_id)
    if against and rules.cooperative_in(content, read_options_in(rules, content, options)):
        raise BadOption("against", against, "with these options the players are all on one side")
    report = _report(game_id, games, seed, (policy, against), options, players)
    show(report, "\n".join(f"{key}: {value}" for key, value in report.items()), as_json)
    if report["errors"]:
        raise typer.Exit(1)


def _players(game_id: str, options: dict[str, str]) -> int | None:
    game, content = game_for(game_id), load_content(game_id)
    text = options.pop("players", None)
    fewest, most = game.seating_in(content, read_options_in(game, content, options))
    if text is not None and not (text.isdecimal() and fewest <= int(text) <= most):
        raise BadOption("players", text, f"give a number from {fewest} to {most}")
    return int(text) if text else None


def _report(
    game_id: str,
    games: int,
    seed: int,
    policies: tuple[Policy, Policy | None],
    options: dict[str, str],
    players: int | None,
) -> dict[str, Any]:
    game, content = game_for(game_id), load_content(game_id)
    endings, actions, statistics = Counter[str](), Counter[str](), Counter[str]()
    rounds, handoffs, wins, losses, errors = [], [], 0, 0, 0
    policy, against = policies
    for number in range(games):
        # The same seed deals the same table, rosters and edges, so taking the second seat swaps them all.
        deal, swapped = divmod(number, 2) if against else (number, 0)
        side, rng = seat_ids(2)[swapped], Random(f"{seed}:{deal}")
        try:
            played = play_game(game, content, rng, policy, options, players, against=against, side=side)
        except Exception:
            errors += 1
            if errors <= _FAULTS_SHOWN:
                typer.echo(f"Game {seed}:{number} failed.\n{traceback.format_exc()}", err=True)
            continue
        state = played.referee.state
        endings[state.outcome.ending] += 1
        wins += side in state.outcome.winners
        losses += is_decided(state.outcome) and side not in (*state.outcome.winners, *state.outcome.drawn)
        actions += played.actions
        statistics += played.statistics
        rounds.append(state.round)
        handoffs.append(played.handoffs)
    return {
        "games": games,
        "finished": games - errors,
        "errors": errors,
        "wins": wins,
        "losses": losses,
        "endings": dict(endings.most_common()),
        "actions": dict(actions.most_common()),
        "median_rounds": median(rounds) if rounds else None,
        "median_handoffs": median(handoffs) if handoffs else None,
        "statistics": dict(sorted(statistics.items())),
    }
