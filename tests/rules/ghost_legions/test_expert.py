import math
from random import Random

import pytest
import shapely

from rules.core.engine.stand_in import sensible_intent
from rules.core.orders.suggesting import suggested_orders
from rules.core.simulation.playing import Policy, play_game
from rules.ghost_legions.battle.melee import fighter
from rules.ghost_legions.battle.odds import melee_odds
from rules.ghost_legions.events import HitsBoughtOff, MeleeFought, VolleyFired
from rules.ghost_legions.game import GAME
from rules.ghost_legions.player import attacks
from rules.ghost_legions.player.outlook import Outlook
from tests.support.legions import FormationWatch, members, staged, terrain
from tests.support.playtest import Playtest


def acted(play, *faces):
    """The expert plays a person's `auto`."""
    play.orders("Line: auto", *faces)
    return play


def points(play, name="Line"):
    return [figure.position.point for figure in members(play.state, play.piece(name))]


def holds(play, objective):
    """The book's 8 cm, from the edge of a 1.5 cm base."""
    return min(math.dist(point, objective) for point in points(play)) <= 8.75


@pytest.mark.parametrize("x", [22, 38])
def test_it_holds_an_objective_from_the_side_that_has_cover(x):
    ruin = terrain("ruin", (x, 36), 9, 6)
    theirs = [("Rifles: 8 foot, rifle", 23, 12)]
    play = acted(staged([("Line: 4 foot, rifle", 27, 44)], theirs, objectives=[(30, 34)], land=[ruin]), 6)
    sheltered = [shapely.Polygon(ruin.outline).contains(shapely.Point(point)) for point in points(play)]
    assert sum(sheltered) >= 2
    assert holds(play, (30, 34))


def test_it_contests_an_objective_rather_than_stand_and_fire():
    # 2 AP run 6 cm, and the objective is 5.25 cm beyond holding range.
    theirs = [("Holder: 4 foot, bow", 30, 24)]
    assert holds(acted(staged([("Line: 6 foot, rifle", 30, 44)], theirs, objectives=[(30, 30)]), 2), (30, 30))


def test_it_leaves_a_held_objective_to_its_holder_and_takes_a_further_one():
    ours = [("Line: 4 foot", 26, 45), ("Holder: 4 foot", 12, 36)]
    assert holds(acted(staged(ours, [], objectives=[(16, 34), (48, 34)]), 6), (48, 34))


def test_it_stands_where_it_holds_two_objectives():
    play = acted(staged([("Line: 4 foot", 27, 44)], [], objectives=[(20, 32), (40, 32)]), 6)
    assert holds(play, (20, 32))
    assert holds(play, (40, 32))


@pytest.mark.parametrize(("hits", "target"), [(0, "Near"), (25, "Far")])
def test_it_wastes_no_volley_on_a_unit_that_is_doomed_already(hits, target):
    theirs = [("Near: 3 foot", 20, 20), ("Far: 8 foot, heavy", 40, 12)]
    play = staged([("Line: gun, heavy machine gun", 20, 40)], theirs, hits={"Near": hits}, reserves=False)
    assert acted(play, 4).last(VolleyFired).target.name == target


@pytest.mark.parametrize("battered", ["West", "East"])
def test_it_adds_to_hits_that_are_already_too_many_to_buy_off(battered):
    theirs = [("West: 8 foot", 10, 20), ("East: 8 foot", 36, 20)]
    play = staged([("Line: gun, cannon", 30, 40)], theirs, hits={battered: 4}, reserves=False)
    assert acted(play, 2).last(VolleyFired).target.name == battered


def test_it_charges_the_unit_that_would_fall_back_off_the_board():
    theirs = [("Inland: 4 foot", 18, 30), ("Cornered: 4 foot", 3, 24)]
    with_room = staged([("Line: 4 cavalry, sword", 14, 24)], theirs)
    assert acted(with_room, 6).last(MeleeFought).target.name == "Cornered"


def test_it_keeps_out_of_a_charge_that_it_would_lose():
    # They start 10.5 cm apart, and the best roll takes foot 15 cm into a fight.
    theirs = [("Swords: 10 foot, heavy, sword, shield", 20, 28)]
    play = acted(staged([("Line: 4 foot, rifle", 26, 40)], theirs), 5)
    assert min(math.dist(own, foe) for own in points(play) for foe in points(play, "Swords")) - 1.5 > 15
    assert play.last(VolleyFired).target.name == "Swords"


def test_it_rolls_saves_to_keep_the_ap_for_a_charge_that_overruns_a_gun():
    # 7.75 cm is 3 AP, and the fight is a fourth.
    ours, theirs = [("Line: 8 foot, heavy, sword", 30, 40)], [("Gun: gun, cannon", 30, 30)]
    play = acted(staged(ours, theirs, hits={"Line": 3}), 5, 6, 6)
    assert play.last(HitsBoughtOff).bought == 1
    assert play.last(MeleeFought).target.name == "Gun"


def test_it_does_not_charge_blind_if_its_losses_would_leave_it_the_weaker():
    ours, theirs = [("Line: 6 foot, sword", 30, 40)], [("Mob: 10 foot", 26, 30)]
    assert sensible_intent(staged(ours, theirs, hits={"Line": 6}, reserves=False).referee, "p1").verb == "activate"


def test_the_unit_that_could_strike_first_or_be_struck_goes_first():
    ours = [("Idle: 4 foot", 5, 55), ("Line: 8 foot, sword", 30, 36)]
    play = staged(ours, [("Mob: 6 foot, sword", 30, 30)], hits={"Idle": 1})
    assert sensible_intent(play.referee, "p1").actor == play.piece("Line").handle


@pytest.mark.parametrize(("ours", "theirs"), [("8 foot", "9 foot"), ("4 foot, sword", "7 foot"), ("5 foot", "5 foot")])
def test_its_estimate_of_a_melee_is_near_the_exact_odds(ours, theirs):
    play = staged([(f"Line: {ours}", 20, 40)], [(f"Mob: {theirs}", 20, 30)], hits={"Mob": 2}, reserves=False)
    world, line = play.world, play.piece("Line")
    outlook = Outlook(world, line)
    exact = melee_odds(fighter(world, line), fighter(world, play.piece("Mob")), fresh_hits=False)
    assert attacks.charges(world, outlook.ours, outlook.theirs, at_once=True).wins.item() == pytest.approx(
        exact, abs=0.04
    )


def test_its_choice_owes_nothing_to_the_seed_or_to_a_hidden_unit():
    def choice(seed, ambush, *, hidden=True):
        theirs = [("Mob: 4 foot", 40, 10), ("Ambush: 10 foot, heavy, sword, shield", *ambush)]
        play = staged([("Line: 4 foot, rifle", 26, 44)], theirs)
        with play.arrange() as context:
            for figure in members(context.state, play.piece("Ambush")) if hidden else ():
                figure.seen_by = ("p2",)
        play.referee.own_state.seed = seed * 32
        play.do("Line: activate", 5)
        return sensible_intent(play.referee, "p1")

    assert choice("01", (20, 36)) == choice("02", (2, 2)) != choice("01", (20, 36), hidden=False)


def test_a_draft_names_no_coordinates_and_can_be_sent_as_it_is():
    play = Playtest(GAME).begin(2, pace="post")
    for _ in range(3):
        for seat in play.state.seats:
            draft = suggested_orders(GAME, play.referee.view(seat), seat, {}, Random(0))
            assert "." not in draft
            play.orders(draft, seat=seat)
    assert play.state.round == 4
    assert not any(queue.paused for queue in map(play.referee.own_state.queue, play.state.seats))


@pytest.mark.parametrize("seed", range(3))
def test_it_plays_legally_under_any_options(seed):
    rng, content = Random(seed), Playtest(GAME).content
    options = {**GAME.random_options(rng), "round_limit": 3}
    assert play_game(GAME, content, rng, Policy.EXPERT, options, watch=FormationWatch()).referee.state.outcome
