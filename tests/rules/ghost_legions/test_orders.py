"""Orders written before the AP are rolled."""

from random import Random

import pytest

from rules.core.model.refusals import OutOfRange
from rules.core.orders.notices import OrderFailed
from rules.core.orders.suggesting import suggested_orders
from rules.ghost_legions.events import AttackFellShort, HitsBoughtOff, MeleeFought, UnitActivated, VolleyFired
from rules.ghost_legions.game import GAME
from tests.support.legions import hits_on, staged
from tests.support.playtest import Playtest
from tests.support.strict_orders import preview, read_orders

SAMPLE = "Line: buy off up to 2, move toward objective 1, shoot Archers with the rest"


def facing(archers_y, hits=0, others=()):
    theirs = [("Archers", 25, archers_y), *others]
    return staged([("Line: 6 foot, musket", 30, 45)], theirs, objectives=[(30, 30)], hits={"Line": hits})


def happened(play, event_type):
    return [event for event in play.events if isinstance(event, event_type)]


def test_the_sample_order_buys_off_moves_and_shoots():
    play = facing(25, hits=3)
    play.orders(SAMPLE, 6, 5)
    assert play.last(HitsBoughtOff).bought == 2
    assert (hits_on(play, "Line"), play.piece("Line").position.y, play.last(VolleyFired).ap) == (0, 39, 1)
    assert play.referee.waiting_on() == ("p2",)


def test_a_preview_assumes_the_best_roll():
    play = facing(20)
    move, volley = preview(GAME, play.world, "p1", read_orders(GAME, play.world, "p1", SAMPLE))
    # Five AP walk 10 cm of the 23.5, and the sixth shoots.
    assert (move.doubt, volley.doubt, volley.forecast.distance) == (None, None, pytest.approx(13.5, abs=0.1))


@pytest.mark.parametrize(("then", "ends"), [(", shoot Archers with the rest", 35), ("", 31.5)])
def test_a_preview_shows_where_a_unit_stops_to_shoot(then, ends):
    play = facing(20)
    move, *_ = preview(GAME, play.world, "p1", read_orders(GAME, play.world, "p1", f"Line: move to 30,31.5{then}"))
    # From 45, five AP walk 10 cm. With no volley the unit presses on.
    assert (move.path.end.y, move.forecast.distance) == (pytest.approx(ends), pytest.approx(45 - ends))


@pytest.mark.parametrize("roll", range(1, 7))
def test_no_roll_stops_a_suggested_charge(roll):
    play = staged([("Line: 8 foot, hand weapon", 30, 45)], [("Archers", 30, 32)], objectives=[(30, 30)])
    text = suggested_orders(GAME, play.world, "p1", {}, Random(0))
    assert text.startswith("Line: charge Archers")
    play.orders(text, roll)
    assert not happened(play, OrderFailed)
    assert play.referee.waiting_on() == ("p2",)


def test_a_move_that_arrives_leaves_the_rest_for_the_volley():
    play = facing(28)
    play.orders("Line: move north 3, shoot Archers with the rest", 5)
    assert play.last(VolleyFired).ap == 3


@pytest.mark.parametrize("roll", range(1, 7))
@pytest.mark.parametrize("hits", [0, 1, 4])
def test_no_roll_stops_the_queue_or_asks_anything(roll, hits):
    play = facing(20, hits, others=[("Pickets: 3 foot", 45, 42)])
    play.orders(f"{SAMPLE}; Rearguard: hold", roll)
    assert not happened(play, OrderFailed)
    assert not play.referee.own_state.queue("p1").paused
    assert play.referee.waiting_on() == ("p2",)


@pytest.mark.parametrize("others", [(), [("Pickets: 3 foot", 45, 42)]])
def test_a_unit_that_cannot_reach_its_target_goes_as_far_as_if_it_had_known(others):
    play = facing(10, others=others)
    play.orders(SAMPLE, 4)
    assert not happened(play, VolleyFired)
    assert play.piece("Line").position.point == (30, 33)


def test_a_unit_that_arrives_with_its_target_out_of_range_holds_its_fire():
    play = staged([("Line: 6 foot, musket", 30, 34)], [("Archers", 25, 5)], objectives=[(30, 30)])
    play.orders(SAMPLE, 6)
    assert (play.last(AttackFellShort).reason.kind, play.referee.waiting_on()) == ("out_of_range", ("p2",))


def test_halt_gives_up_the_rest_of_a_move():
    play = facing(25)
    play.orders("Line: move toward objective 1, halt", 4)
    assert play.piece("Line").position.y == 39


def test_run_keeps_nothing_back():
    play = facing(25)
    play.do("Line: run toward objective 1", 4)
    assert (play.piece("Line").position.y, play.state.turn) == (33, "p2")


def test_a_move_may_be_given_its_own_ap():
    play = facing(28)
    play.orders("Line: move toward objective 1 with 2 AP, shoot Archers with up to 3, move south", 6)
    assert (play.last(VolleyFired).ap, play.piece("Line").position.y) == (3, 45 - 4 + 2)


def test_a_square_too_far_for_the_roll_is_approached():
    play = staged([("Line: 3 foot", 31.5, 45)], [])
    play.do("Line: move to K2", 2)
    assert play.piece("Line").position.point == (31.5, 39)


def test_a_charge_that_falls_short_leaves_the_next_order_its_ap():
    play = facing(33)
    play.orders("Line: charge Archers, shoot Archers", 3)
    assert play.last(AttackFellShort).charge
    assert (play.piece("Line").position.y, play.last(VolleyFired).ap) == (45, 3)


def test_a_charge_that_falls_short_presses_on_if_nothing_follows():
    play = facing(33)
    play.orders("Line: charge Archers", 2)
    assert play.piece("Line").position.y == pytest.approx(39, abs=0.1)


def test_hits_are_not_bought_off_with_ap_that_an_ordered_charge_needs():
    play = facing(38, hits=4)
    play.orders("Line: charge Archers", 4, 6, 6, 6)
    assert play.last(HitsBoughtOff).bought == 1
    assert happened(play, MeleeFought)


def test_an_impossible_order_is_refused_before_any_die_is_rolled():
    play = facing(10)
    with pytest.raises(OutOfRange):
        play.do("Line: shoot Archers")
    assert not happened(play, UnitActivated)


def test_a_live_player_is_asked_after_seeing_the_roll_unless_an_order_stands():
    play = facing(30, hits=3)
    play.do("Line: shoot Archers", 5)
    assert play.referee.questions["p1"].facts == {"ap": 5, "hits": 3, "needs": 5}

    play = facing(30, hits=3)
    play.stand("buy off", "up to 1")
    play.do("Line: shoot Archers", 5, 6, 6)
    assert play.last(VolleyFired).ap == 4


def whole_round(play, seat):
    units = [unit for unit in play.world.on_board("unit") if unit.owner == seat]
    walk = "buy off up to 2, move toward objective 1, shoot nearest enemy with the rest"
    return "\n".join(f"{unit.name}: {'auto' if unit.profile == 'gun' else walk}" for unit in units)


@pytest.mark.parametrize("seed", range(3))
def test_a_round_takes_two_hand_offs(seed):
    play = Playtest(GAME).begin(2, seed=seed)
    for number in (1, 2, 3):
        first = play.referee.waiting_on()[0]
        second = play.state.opponent(first)
        play.orders(whole_round(play, first), seat=first)
        assert play.referee.waiting_on() == (second,)
        play.orders(whole_round(play, second), seat=second)
        assert play.state.round == number + 1
    assert not happened(play, OrderFailed)
