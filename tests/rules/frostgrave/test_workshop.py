"""Building a warband a choice at a time."""

import pytest

from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Warband
from tests.support.playtest import Playtest


def bench(*orders):
    play = Playtest(GAME.workshop).begin()
    for order in orders:
        play.do(order)
    return play


def test_the_first_button_each_time_makes_a_legal_warband():
    play = bench()
    while not play.state.outcome:
        play.referee.act("p1", GAME.workshop.likely(play.world, "p1")[0])
    band = Warband.model_validate(play.state.outcome.rosters["p1"])
    assert (len(band.spells), len(band.soldiers), GAME.rosters.problems(band, play.content)) == (8, 8, [])
    assert band.gold == 400 + sum(line.amount for line in play.state.outcome.ledger)


def test_a_new_warband_can_change_its_mind_for_nothing():
    play = bench("school witch", "hire knight", "equip Knight with potion of healing", "rename Knight to Bors")
    assert play.state.warband.gold == 400 - 125 - 75
    play.do("dismiss Bors")
    assert play.state.warband.gold == 400


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        (["hire thug"], "school-first"),
        (["school witch", "learn awareness"], "opposed-spell"),
        (["school witch", "learn leap", "learn possess"], "school-full"),
        (["school witch", *["hire knight"] * 4], "gold"),
        (["school witch", "equip Wizard with shield"], "caster-armour"),
        (["school witch", "done"], "few-spells"),
    ],
)
def test_an_illegal_choice_is_refused(orders, why):
    with pytest.raises(WarbandFault) as refusal:
        bench(*orders)
    assert refusal.value.why == why
