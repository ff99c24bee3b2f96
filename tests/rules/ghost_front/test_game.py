import pytest

from rules.core.simulation import Policy
from rules.ghost_front.game import GAME
from tests.support.conformance import assert_complete, assert_plays


def test_the_game_is_complete():
    assert_complete(GAME)


@pytest.mark.parametrize("seed", range(4))
def test_random_missions_end(seed):
    assert_plays(GAME, Policy.RANDOM, seed, round_limit=5)


@pytest.mark.parametrize("options", [{"tutorial": True}, {"players": 3}, {"mode": "skirmish", "round_limit": 4}])
def test_sensible_missions_end(options):
    assert_plays(GAME, Policy.SENSIBLE, 1, **options)
