"""Every game's files, from random play."""

import pytest

from bot.registry import TITLES
from bot.service.exports.archive import unpack
from bot.service.exports.importing import prepare
from bot.service.exports.verifying import verify
from tests.support.game_files import played_files
from tests.support.messages import hide_boards


@pytest.mark.parametrize("game_id", TITLES)
def test_each_game_verifies_restores_and_forks(game_id, monkeypatch):
    hide_boards(monkeypatch)
    finished, unfinished, drawn = played_files(game_id, 4, round_limit=2)
    verdict = verify(unpack(finished))
    assert (verdict.faults, verdict.dice) == ([], drawn)
    assert prepare(finished).snapshot.state.outcome
    assert prepare(unfinished).snapshot.state.outcome is None
