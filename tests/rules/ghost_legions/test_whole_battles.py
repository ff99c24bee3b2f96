import pytest

from rules.core.simulation.playing import Policy
from rules.ghost_legions.game import GAME
from tests.support.conformance import assert_complete, assert_plays


def test_it_is_complete():
    assert_complete(GAME)


@pytest.mark.parametrize(("policy", "seed"), [(Policy.SENSIBLE, 0), (Policy.RANDOM, 1), (Policy.RANDOM, 2)])
def test_a_battle_is_worded_stored_and_drawn(policy, seed):
    assert_plays(GAME, policy, seed)
