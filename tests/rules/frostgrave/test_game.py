import pytest

from rules.core.simulation.playing import Policy
from rules.frostgrave.game import GAME
from tests.support.conformance import assert_complete, assert_plays


def test_content_wording_and_ready_warbands_are_complete():
    assert_complete(GAME)


def test_a_sensible_game_ends_by_the_rules():
    played = assert_plays(GAME, Policy.SENSIBLE, 1, table=24)
    assert played.referee.state.outcome.ending in ("treasure-gone", "last-standing")


@pytest.mark.parametrize("seed", range(2))
def test_a_random_game_ends(seed):
    assert_plays(GAME, Policy.RANDOM, seed, round_limit=2, players=2)
