import pytest

from rules.core.simulation.playing import Policy
from rules.nightmares.game import GAME
from tests.support.conformance import assert_complete, assert_plays


def test_content_and_wording_are_complete():
    assert_complete(GAME)


def test_the_sensible_player_finishes_a_finale():
    assert_plays(GAME, Policy.SENSIBLE, 6, incident=6)


@pytest.mark.parametrize("seed", range(2))
def test_random_play_finishes(seed):
    assert_plays(GAME, Policy.RANDOM, seed)


@pytest.mark.parametrize("seed", range(2))
def test_a_random_sitting_finishes(seed):
    assert_plays(GAME.workshop, Policy.RANDOM, seed)
