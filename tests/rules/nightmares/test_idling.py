"""Activations with nothing to decide. Line numbers are the rulebook's."""

import pytest

from rules.core.orders.notices import OrdersUnused
from rules.nightmares.events import NothingToDo
from rules.nightmares.game import GAME
from tests.support.nightmares.street import AT_POINT, BESIDE, change, foe, foe_acts, hunter, next_turn, street

NO_DICE = {"d10": 0, "d8": 0, "d6": 0}


def frozen(*kit, **extras):
    """A fifth Hit and a Dread roll of 6 (line 193), and then turn 2 begins."""
    play = street(None, hunter("Ann", *kit), foe("vermin", BESIDE), **extras)
    change(play, "Ann", hits=4)
    foe_acts(play, 4, 6, 6)
    next_turn(play)
    return play


def passed(events):
    return [(each.piece.name, each.why, each.fear) for each in events if isinstance(each, NothingToDo)]


@pytest.mark.parametrize("kit", [(), ("knife", "bandages"), ("bears-rage",)])
def test_a_frozen_engaged_hunter_gets_up_with_no_tap(kit):
    # Line 195 leaves no dice, and ruling 20 spends the Free Move on standing.
    play = frozen(*kit)
    assert passed(play.do("Zed: done")) == [("Ann", "prone", "Frozen")]
    assert play.state.round == 3
    assert "🔵 **Ann** is Frozen, and can do nothing but get up." in play.lines


def test_a_hunter_with_a_way_out_is_still_asked():
    play = frozen("road-flare")
    assert passed(play.do("Zed: done")) == []
    assert [each.name for each in GAME.actors(play.world, "p1")] == ["Ann"]


def test_the_last_blow_ends_an_activation_whose_free_move_cannot_leave_melee():
    # Ruling 18: disengaging is a rolled Move.
    play = street(None, None, foe("vermin", BESIDE))
    events = [event for _ in range(3) for event in play.do("Ann: hit Foe", 1)]
    assert (passed(events), "acted" in play.piece("Ann").statuses) == ([("Ann", "engaged", "")], True)


def test_a_bonus_die_with_nothing_to_interact_with_ends_it_too():
    play = street(place=AT_POINT)
    change(play, "Ann", d8=0, d6=0, free=0)
    assert passed(play.do("Ann: scan", 10)) == [("Ann", "spent", "")]


def test_it_waits_for_a_friend_who_may_free_it():
    play = street(None, None, foe("vermin", BESIDE), friends=[(hunter("Bo"), (14, 12))])
    change(play, "Ann", **NO_DICE)
    play.do("Bo: hit Foe", 4, 1)
    play.do("Bo: done")
    assert passed(play.do("Zed: done")) == []
    play.do("Ann: move W 2", run_on=False)
    assert play.piece("Ann").position.point == (10, 12)


def test_its_player_is_not_waited_for_while_another_acts():
    play = street(None, None, foe("vermin", BESIDE))
    change(play, "Ann", **NO_DICE)
    with play.arrange() as context:
        context.state.seats, context.piece("hunter-2").owner = ("p1", "p2"), "p2"
    assert play.referee.waiting_on() == ("p2",)


def test_an_order_for_it_does_not_cost_it_the_next_turn():
    play = frozen()
    play.orders("Zed: done; Ann: done")
    assert (play.state.round, "acted" in play.piece("Ann").statuses) == (3, False)
    assert play.last(OrdersUnused).name == "Ann"
