"""What a player reads on buttons, in suggested orders and under each post."""

import pytest

from renderers.actions import action_label
from renderers.text import wording
from rules.core.game.measuring import melees
from rules.core.offers.binding import bind
from rules.core.orders.reading import read_action
from rules.nightmares.game import GAME
from tests.support.nightmares.street import BESIDE, NEAR, change, foe, hunter, street
from tests.support.playtest import Playtest

WORDS = wording("nightmares")


def bound(play, text):
    return bind(GAME, play.world, "p1", read_action(GAME, play.world, "p1", text))


@pytest.mark.parametrize(
    ("typed", "statuses", "foe_at", "counters", "label"),
    [
        ("use bandages", (), NEAR, {"health": 3}, "Use Bandages on Ann for free"),
        ("use bandages", (), NEAR, {"health": 3, "free": 0}, "Use Bandages on Ann spending D10"),
        ("stand", ("prone",), NEAR, {"d10": 0, "d8": 0, "d6": 0}, "Stand for free"),
        ("aim", (), NEAR, {}, "Aim spending D6"),
        ("move W 3", (), BESIDE, {}, "Move W 3 spending D6"),
    ],
)
def test_a_payment_reads_as_english_and_reads_back(typed, statuses, foe_at, counters, label):
    play = street(None, hunter("Ann", "pistol", "bandages", ability="stone-cold"), foe("vermin", foe_at))
    change(play, "Ann", *statuses, **counters)
    action = bound(play, f"Ann: {typed}")
    assert action_label(WORDS, action, actor=False) == label
    assert action.words.lower() == label.lower()
    assert bound(play, action.order).arguments["die"] == action.arguments["die"]


def test_an_order_names_the_approach_that_the_scene_did():
    assert bound(Playtest(GAME).begin(), "challenge body").order == "challenge Physical"


def test_a_hunter_in_melee_is_marked_and_told_to_fight_until_they_have_acted():
    play = street(None, hunter(), foe("vermin", BESIDE))
    assert WORDS.say("melees", melees(GAME, play.world)).split() == ["⚔️", "Fighting:", "👾", "Foe", "v", "🔵", "Ann"]
    assert WORDS.say("hint", play.world, "p1").startswith("Ann is in melee")
    play.do("Ann: done")
    assert WORDS.say("hint", play.world, "p1").startswith("Move to a Point")
    assert not melees(GAME, street(None, hunter(), foe("vermin", NEAR)).world)
