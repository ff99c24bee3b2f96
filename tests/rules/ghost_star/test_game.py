import pytest

from rules.core.simulation import Policy
from rules.ghost_star.game import GAME
from tests.support.conformance import assert_complete, assert_plays


def test_content_and_wording_are_complete():
    assert_complete(GAME)


@pytest.mark.parametrize("policy", Policy)
@pytest.mark.parametrize("seed", range(5))
def test_a_run_ends(policy, seed):
    assert_plays(GAME, policy, seed)
