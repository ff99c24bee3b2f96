import pytest

from rules.core.simulation.playing import Policy
from rules.ghost_front.game import GAME
from rules.ghost_front.workshop.game import WORKSHOP
from tests.support.conformance import assert_complete, assert_plays


@pytest.mark.parametrize("game", [GAME, WORKSHOP], ids=lambda game: game.id)
def test_the_game_is_complete(game):
    assert_complete(game)


@pytest.mark.parametrize(("seed", "mode"), [(0, "co-op"), (1, "co-op"), (2, "skirmish")])
def test_random_missions_end(seed, mode):
    assert_plays(GAME, Policy.RANDOM, seed, round_limit=3, mode=mode, players=2)


def test_a_sensible_mission_ends():
    assert assert_plays(GAME, Policy.SENSIBLE, 1, captures=1).actions["trap"]
