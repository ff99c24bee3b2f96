"""What the orders form suggests, and what the first button does."""

from random import Random

import pytest

from rules.core.orders.suggesting import suggested_orders
from rules.frostgrave.game import GAME
from tests.support.frostgrave import ME, PAL, Figure, act, duel


def suggested(play):
    lines = suggested_orders(GAME, play.world, "p1", {}, Random(0)).splitlines()
    return dict(line.split(": ") for line in lines)


def test_a_figure_that_would_change_its_mind_heads_straight_for_its_goal(monkeypatch):
    # The expert seldom changes its mind, so the sensible player stands in.
    monkeypatch.setattr(GAME, "choose_expertly", GAME.choose)
    # The token is Near's errand until Far, going for Foe, has walked nearer to it.
    far, near = Figure("Far", "thug", 18, 30), Figure("Near", "thug", 30, 18)
    play = duel(None, far, near, Figure("Foe", "thug", 18, 4, "p2"), tokens=[(19, 18)])
    assert suggested(play)["Far"] == "fetch Treasure 1"


def test_a_move_names_what_is_then_done_at_its_end():
    play = duel(None, PAL, Figure("Guard", "thug", 21, 18, "p2"), tokens=[(21, 10)])
    assert suggested(play)["Pal"].startswith("move to Guard, hit Guard")


def test_only_one_figure_is_sent_to_pick_up_a_token():
    play = duel(None, Figure("Ann", "thug", 17, 18), Figure("Bob", "thug", 19, 18), tokens=[(18, 18)])
    assert [name for name, orders in suggested(play).items() if "take Treasure 1" in orders] == ["Ann"]


@pytest.mark.parametrize(("y", "leaps"), [(28, True), (35.5, False)])
def test_a_carrier_who_can_walk_off_is_not_held_up_by_a_leap(y, leaps):
    play = duel(None, ME.but(spells=("leap",)), PAL.but(y=y, carrying=True))
    assert (GAME.choose(play.world, "p1", [play.piece("Me")], Random(0)).verb == "cast") == leaps


def test_a_figure_that_steps_off_the_edge_is_not_said_to_stay():
    play = duel(None, PAL.but(y=35.5, carrying=True))
    act(play, "Pal: move off nearest edge")
    assert "leaves the table" in "".join(play.lines)
    assert "stays" not in "".join(play.lines)


@pytest.mark.parametrize("player", [GAME.choose, GAME.choose_expertly])
def test_three_soldiers_are_not_sent_at_one_dying_dog(monkeypatch, player):
    monkeypatch.setattr(GAME, "choose_expertly", player)
    pack = [Figure(name, "thug", x, 22) for name, x in (("Ann", 16), ("Bob", 18), ("Cal", 20), ("Dee", 22))]
    dog = Figure("Dog", "war-hound", 19, 18, "p2", health=8, lost=7)
    assert 1 <= sum("Dog" in orders for orders in suggested(duel(None, *pack, dog, tokens=[(19, 14)])).values()) <= 2
