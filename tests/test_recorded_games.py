"""Recorded games still play with the same events and dice."""

import pytest

from tests.support.recorded_games import GAMES, read, replay


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_plays_the_same(name):
    recording = read(name)
    inputs = ["the start", *recording["inputs"]]
    for given, now, then in zip(inputs, replay(recording), recording["happenings"], strict=True):
        assert now == then, given
