"""Whatever the GM does to a hidden piece, players hear only that something changed."""

import pytest

from rules.core.edits.pieces import Arrival, PlacePieces
from rules.core.engine.notices import GmChangedSomething
from rules.core.model import sees
from rules.frostgrave.actions.gm import SpringTrap
from tests.rules.core.edits.test_ranges import under_way


@pytest.fixture(scope="module")
def lurking():
    play = under_way("frostgrave", scenario="tutorial")
    play.edit(PlacePieces(arrival=Arrival(what="Ghoul", at="Tam", name="Lurker", hidden=True)))
    return play, play.referee.match


@pytest.mark.parametrize("face", range(1, 21))
def test_no_trap_tells_or_asks_a_player_anything_even_with_real_dice(lurking, face):
    play, referee = lurking[0], lurking[0].referee
    referee.match, referee.desk.supplied, referee.desk.standing = lurking[1], [face, 1], {"p1": {"leading": "ask"}}
    referee.edit(SpringTrap(target="Lurker"))
    told = referee.steps[-1].told
    assert [each.event for each in told if sees("p1", each.audience)] == [GmChangedSomething()]
    assert told[1].event.face == face
    assert play.referee.questions == {}
