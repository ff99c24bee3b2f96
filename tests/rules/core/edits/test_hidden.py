"""Whatever the GM does to a hidden piece, players hear only that something changed."""

import pytest

from bot.registry import game_for
from rules.core.edits.effects import AddEffect
from rules.core.edits.pieces import Arrival, HidePiece, PlacePieces
from rules.core.engine.stand_in import play_sensibly
from rules.core.model.base import GM, sees
from rules.core.model.tally import Tally
from rules.core.state.events import GmChangedSomething
from rules.frostgrave.actions.gm import SpringTrap
from rules.ghost_front.events import Rerolled
from rules.ghost_front.moments import Rolled
from rules.ghost_legions.events import AttackFellShort
from rules.ghost_legions.state import Activation
from rules.nightmares.events import ChallengeRolled
from rules.nightmares.setup.narrative import tackle
from tests.rules.core.edits.test_ranges import under_way
from tests.support.legions import staged
from tests.support.playtest import Playtest


@pytest.fixture(scope="module")
def lurking():
    play = under_way("frostgrave", scenario="tutorial")
    play.edit(PlacePieces(arrival=Arrival(what="Ghoul", at="Tam", name="Lurker", hidden=True)))
    return play, play.referee.snapshot


@pytest.mark.parametrize("face", range(1, 21))
def test_no_trap_tells_or_asks_a_player_anything_even_with_real_dice(lurking, face):
    play, referee = lurking[0], lurking[0].referee
    referee.snapshot, referee.own_state.supplied, referee.own_state.standing = (
        lurking[1],
        [face, 1],
        {"p1": {"leading": "ask"}},
    )
    referee.edit(SpringTrap(target="Lurker"))
    told = referee.steps[-1].told
    assert [each.event for each in told if sees("p1", each.audience)] == [GmChangedSomething()]
    assert told[1].event.face == face
    assert play.referee.questions == {}


def test_a_hidden_hunters_own_reroll_is_not_told_to_the_channel():
    play = under_way("ghost-front", weather="none")
    hunter, contact = play.world.on_board("hunter")[0], play.world.on_board("contact")[0]
    play.edit(AddEffect(name="Haunt Tracker", piece=hunter.handle))
    play.edit(HidePiece(piece=hunter.handle))
    with play.arrange() as context:
        context.announce(
            Rolled(piece=context.piece(hunter.id), other=contact, test="scan", dice=(1,), needs=Tally(base=4))
        )
    assert [told.audience for told in context.told if isinstance(told.event, Rerolled)] == [(GM, "p1")]


def test_the_automatic_player_gives_up_a_charge_that_a_hidden_unit_blocks():
    play = staged([("Mob: 10 foot", 20, 30)], [("Few: 3 foot", 24, 24), ("Screen: 10 foot", 20, 27)])
    play.edit(HidePiece(piece="Screen"))
    with play.arrange() as context:
        context.state.active, context.state.activation = play.piece("Mob").id, Activation(ap=3)
    for _ in range(3):
        if play.state.turn == "p1" and play.state.active:
            play_sensibly(play.referee, "p1", [play.piece("Mob")])
    assert sum(isinstance(event, AttackFellShort) for event in play.run_on()) == 1
    assert play.state.active is None


def test_a_challenge_does_not_list_a_hidden_hunter():
    play = Playtest(game_for("nightmares")).begin()
    play.edit(HidePiece(piece="Mara"))
    with play.arrange() as context:
        tackle(context, "body")
    listed = {told.audience: told.event.names for told in context.told if isinstance(told.event, ChallengeRolled)}
    assert listed[GM, "p1"] == ("Mara",)
    assert "Mara" not in listed[None]
