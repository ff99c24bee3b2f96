"""Whatever a GM does, in whichever game, is either refused or leaves a game that can be played on."""

from importlib.util import find_spec

import pytest

from bot.registry import TITLES, game_for
from data.loader import load_content
from data.scenario_files import validated
from rules.core.edits.placeable import placeables
from rules.core.engine.gm_play import force_next_phase
from rules.core.scenarios.notices import RewardsNoted
from rules.core.simulation.scenario_trial import load, try_scenario
from tests.support.meddling import Meddler
from tests.support.playtest import Playtest

GAMES = [game_id for game_id in TITLES if find_spec(f"rules.{game_id.replace('-', '_')}")]


def begun(game_id, seed):
    game = game_for(game_id)
    return Playtest(game).begin(game.seating(game.options_type()).fewest, seed=seed)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game_id", GAMES)
def test_play_goes_on_after_any_edit(game_id, seed):
    assert Meddler(game_id, seed).run(turns=8)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_scenario_spawns_ends_and_pays_in_any_game(game_id):
    play = begun(game_id, seed=2)
    game, content = play.game, load_content(game_id)
    known = [each.entry for each in placeables(game, content) if each.entry]
    purse = next(iter(game.rosters.purses), "glory") if game.rosters else "glory"
    scenario = validated(
        {
            "name": "Vigil",
            "game": game_id,
            "creature": [{"name": "Old Grim", "base": entry.id} for entry in known[:1]],
            "trigger": [
                {
                    "when": "end of round 1",
                    "spawn": "Old Grim" if known else "",
                    "at": "B2" if known else "",
                    "reward": f"7 {purse}",
                },
                {"when": "end of round 1", "end": "players win"},
            ],
        }
    )
    try_scenario(game, content, scenario)
    load(play.referee, scenario)
    for _ in range(12):
        force_next_phase(play.referee, sensibly=False)
    play.run_on()
    assert (play.state.outcome.ending, play.state.round) == ("scenario", 1)
    assert any(piece.name == "Old Grim" for piece in play.state.pieces.values()) == bool(known)
    lines = play.last(RewardsNoted).lines if purse == "glory" else play.state.outcome.ledger
    assert ("p1", purse, 7) in [(line.seat, line.currency, line.amount) for line in lines]
