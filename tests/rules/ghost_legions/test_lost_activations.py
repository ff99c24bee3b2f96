"""A beaten unit counts as having activated (line 115, ruling 38), so its orders for that round are void."""

import pytest

from rules.core.edits.pieces import RemovePiece
from rules.core.edits.values import GivePiece, SetValue
from rules.core.engine.flow import advance
from rules.core.orders.notices import OrdersUnused
from rules.ghost_legions.events import ActivationLost, UnitActivated
from tests.support.legions import staged

WIN = (6, *[6] * 8, 1, 1, 1, 1)
"""The AP die, then the charger's eight dice and the defender's four."""


def battle(mob_y=34, **options):
    return staged([("Line: 4 foot, sword", 20, mob_y + 6)], [("Mob: 4 foot", 20, mob_y)], **options)


def dropped(play):
    return [(event.name, event.texts, event.missed) for event in play.events if isinstance(event, OrdersUnused)]


def activations(play, name):
    return sum(isinstance(event, UnitActivated) and event.unit.name == name for event in play.events)


def queued(play):
    return play.referee.own_state.queue("p2").written()


def test_a_beaten_unit_loses_its_order_and_everybody_hears_that_it_cannot_act():
    play = battle()
    play.orders("Mob: move east 2, move north 1; Reserve: hold", seat="p2")
    play.do("Line: charge Mob", *WIN)
    assert dropped(play) == [("Mob", ("move east 2", "move north 1"), 1)]
    assert play.last(ActivationLost).unit.name == "Mob"
    play.orders("Rearguard: hold; next turn; rest: hold")
    assert (play.state.round, activations(play, "Mob"), queued(play)) == (2, 0, "")


def test_only_its_owner_sees_the_order():
    play = battle()
    play.orders("Mob: move east 2", seat="p2")
    play.do("Line: charge Mob", *WIN, run_on=False)
    advance(play.referee)
    told = [each for step in play.referee.steps for each in step.told if isinstance(each.event, OrdersUnused)]
    assert [each.audience for each in told] == [("p2",)]


@pytest.mark.parametrize("first", ["Mob: move east 2", "rest: hold", "Mob: move east 2; rest: hold"])
def test_the_next_turns_orders_keep_their_round_when_the_loss_ends_this_one(first):
    play = battle(reserves=False)
    play.orders(f"{first}; next turn; Mob: move west 1 buy off 0", seat="p2")
    play.do("Line: charge Mob", *WIN, 6, 6, 1, 6, 6, *[6] * 6)  # Two forced saves; p2 goes first; 6 AP; six saves.
    assert (play.state.round, play.piece("Mob").position.point) == (2, (19, 26))


def test_an_order_for_a_later_round_is_lost_in_that_round():
    play = battle(reserves=False)
    play.orders("Mob: hold; next turn; Mob: move east 2", seat="p2")
    play.orders("Line: hold; next turn; Line: charge Mob", 3, 3, 6, 1, *WIN)
    assert (play.state.round, dropped(play), activations(play, "Mob")) == (3, [("Mob", ("move east 2",), 2)], 1)


def test_a_defender_that_wins_keeps_its_order():
    play = battle()
    play.orders("Mob: move east 2", seat="p2")
    play.do("Line: charge Mob", 6, *[1] * 8, 6, 6, 6, 6)
    assert (dropped(play), play.piece("Mob").position.x) == ([], 22)
    assert not [event for event in play.events if isinstance(event, ActivationLost)]


def test_an_order_given_after_the_loss_is_for_the_next_round():
    play = battle()
    play.do("Line: charge Mob", *WIN)
    play.orders("Mob: move east 2; Reserve: hold", seat="p2")
    assert (dropped(play), queued(play)) == ([], "Mob: move east 2")


def test_a_unit_driven_off_the_board_is_reported_too():
    play = battle(mob_y=8)
    play.orders("Mob: move east 2", seat="p2")
    play.do("Line: charge Mob", *WIN)
    assert dropped(play) == [("Mob", ("move east 2",), 1)]


def test_a_unit_that_routs_is_reported_too():
    play = battle()
    play.edit(SetValue(piece="Line", name="strength", to="8"))
    play.orders("Line: move east 2, move north 1", 1)
    assert dropped(play) == [("Line", ("move north 1",), 1)]


@pytest.mark.parametrize("edit", [SetValue(piece="Mob", name="activated", to="on"), RemovePiece(piece="Mob")])
def test_the_gm_can_take_an_activation_away(edit):
    play = battle()
    play.orders("Mob: move east 2", seat="p2")
    play.edit(edit)
    assert (dropped(play), queued(play)) == ([("Mob", ("move east 2",), 1)], "")


def test_a_unit_given_to_the_other_side_does_not_hold_up_the_queue():
    play = battle()
    play.orders("Mob: move east 2; Reserve: hold; next turn; Reserve: hold", seat="p2")
    play.edit(GivePiece(piece="Mob", owner="p1"))
    play.orders("rest: hold; next turn; rest: hold")
    assert (dropped(play), play.state.round) == ([("Mob", ("move east 2",), 1)], 3)


def test_a_unit_played_by_hand_while_its_orders_are_paused_loses_them():
    play = battle()
    play.orders("Mob: move east 2", seat="p2")
    play.referee.own_state.queue("p2").paused = True
    play.do("Line: done")
    play.do("Mob: done", seat="p2")
    assert (dropped(play), queued(play)) == ([("Mob", ("move east 2",), 1)], "")
