"""How the expert uses its figures."""

import math
import re
from random import Random

import pytest

from rules.core.engine.stand_in import sensible_intent
from rules.core.geometry.board import Tag
from rules.core.geometry.space import gap
from rules.core.model.base import GM
from rules.core.orders.suggesting import suggested_orders
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.cover import Cover, cover_from
from rules.frostgrave.figures import carried
from rules.frostgrave.game import GAME
from rules.frostgrave.state import Phase, Slot
from tests.support.frostgrave import block
from tests.support.frostgrave_expert import activate, choice, mine, position, theirs, wild
from tests.support.playtest import Playtest

WIZARD = mine("Me", "wizard", 18, 24, items=("staff",), spells=("bone-dart",))


def apart(play, one, other):
    return gap(play.piece(one).body, play.piece(other).body)


def draft(play):
    lines = suggested_orders(GAME, play.referee.view("p1"), "p1", {}, Random(0)).splitlines()
    return dict(line.split(": ") for line in lines)


def test_a_wizard_casts_and_then_steps_out_of_a_charge():
    # Knights move 5", and Bone Dart reaches 12".
    knights = [theirs(f"Knight {number}", "knight", 16 + 2 * number, 19.5) for number in range(3)]
    play = position(WIZARD, mine("Pal", "thug", 30, 20), *knights, tokens=[(18, 16)])
    assert "cast" in [each.verb for each in activate(play, "Me")]
    assert all(apart(play, "Me", each.name) > 5 for each in knights if play.piece(each.name).position)


def test_a_fighter_stands_between_its_carrier_and_a_pursuer():
    # The thug can reach the carrier, but the knight cannot reach the thug.
    carrier, guard = mine("Carrier", "thief", 18, 22, carrying=True), mine("Guard", "knight", 21, 25)
    play = position(carrier, guard, theirs("Chaser", "thief", 18, 14.5), acted=["Carrier"])
    activate(play, "Guard")
    x, y = play.piece("Guard").position.point
    assert abs(x - 18) < 2
    assert 14.5 < y < 22


def test_a_fighter_holds_up_the_enemy_who_threatens_its_carrier():
    foes = theirs("Chaser", "thug", 15, 20.5), theirs("Idler", "thug", 23.5, 19)
    play = position(mine("Carrier", "thief", 14, 23, carrying=True), mine("Guard", "knight", 19.5, 18), *foes)
    assert choice(play, "Guard").arguments["to"] == f"to {play.piece('Chaser').handle}"


def test_a_carrier_leaves_by_the_edge_that_its_enemies_are_not_on():
    foes = [theirs(f"Foe {number}", "thug", 18 + number * 1.5, 8) for number in range(3)]
    play = position(mine("Carrier", "thug", 18, 17, carrying=True), *foes)
    activate(play, "Carrier")
    assert play.piece("Carrier").position.y >= 17


def test_a_carrier_at_the_edge_fights_its_way_off():
    play = position(mine("Carrier", "thug", 18, 34, carrying=True), theirs("Foe", "thug", 18, 33))
    blow = choice(play, "Carrier")
    assert (blow.verb, blow.answers) == ("hit", {"winning": "push"})


def test_an_archer_who_holds_a_carrier_does_not_push_it_free():
    play = position(mine("Archer", "ranger", 18, 20), theirs("Robber", "thief", 18, 19, carrying=True))
    assert choice(play, "Archer").answers == {"winning": "stay"}


def test_an_archer_under_fire_ends_in_cover():
    low_wall = block("Low wall", 21, 23, 3, 0.5, 0.7, (Tag.DIFFICULT, Tag.COVER, Tag.HEAVY))
    foes = [theirs(f"Foe {number}", "marksman", 18 + 2 * number, 12) for number in range(2)]
    play = position(
        mine("Archer", "archer", 18, 24), mine("Pal", "thief", 18, 21, carrying=True), *foes, terrain=[low_wall]
    )
    activate(play, "Archer")
    archer, foe = play.piece("Archer"), play.piece("Foe 1")
    assert cover_from(play.world.board, foe.body, archer.body) > Cover.NONE


def test_a_shooter_picks_the_carrier_over_a_nearer_enemy():
    foes = theirs("Near", "thug", 14, 14), theirs("Robber", "thug", 22, 10, carrying=True)
    play = position(mine("Archer", "archer", 18, 24), *foes)
    (shot,) = [each for each in activate(play, "Archer") if each.verb == "hit"]
    assert shot.arguments["target"] == play.piece("Robber").handle


def test_three_soldiers_are_not_sent_at_one_dying_dog():
    thugs = [mine(name, "thug", x, 24) for name, x in (("Ann", 16), ("Bob", 18), ("Cat", 20))]
    orders = draft(position(*thugs, theirs("Dog", "war-hound", 18, 21, lost=7), tokens=[(10, 16), (26, 16)]))
    assert sum("Dog" in orders[each.name] for each in thugs) <= 1


def test_three_soldiers_do_gang_up_on_a_knight_with_treasure():
    thugs = [mine(name, "thug", x, 24) for name, x in (("Ann", 16), ("Bob", 18), ("Cat", 20))]
    orders = draft(position(*thugs, theirs("Robber", "knight", 18, 20, carrying=True)))
    assert all("to Robber" in orders[each.name] for each in thugs)


def test_a_second_soldier_joins_a_fight_before_the_first_strikes():
    play = position(
        mine("First", "thug", 18, 20), mine("Second", "thug", 18, 24), theirs("Foe", "thug", 18, 19, carrying=True)
    )
    assert choice(play, "First", "Second").actor == play.piece("Second").handle


def test_a_thief_does_not_pick_a_fight_with_a_bear():
    play = position(mine("Thief", "thief", 18, 24), wild("Bear", "bear", 22, 22), tokens=[(10, 16)])
    activate(play, "Thief")
    assert not opponents(play.world, play.piece("Thief"))


def test_a_runner_takes_its_token_in_the_wizards_phase():
    figures = WIZARD, mine("Thief", "thief", 19, 22), theirs("Foe", "thief", 18, 11)
    play = position(*figures, tokens=[(18, 16)], phase=Phase.WIZARD)
    with play.arrange() as context:
        context.state.slots["p1"] = Slot(nearby=[play.piece("Thief").id], escorts_left=3)
    assert choice(play).actor == play.piece("Thief").handle
    activate(play, "Thief")
    assert carried(play.world, play.piece("Thief"))


def test_a_wizard_leaves_treasure_to_a_soldier_who_can_fetch_it_safely():
    play = position(WIZARD, mine("Thief", "thief", 28, 24), theirs("Foe", "thug", 18, 2), tokens=[(18, 28)])
    activate(play, "Me")
    assert not carried(play.world, play.piece("Me"))


def test_a_runner_goes_round_a_wall_that_it_cannot_climb():
    wall = block("Cliff", 18, 20, 16, 1, 6, (Tag.SOLID, Tag.OPAQUE))
    play = position(mine("Thief", "thief", 19, 22), terrain=[wall], tokens=[(19, 17)])
    activate(play, "Thief")
    assert play.piece("Thief").position.x > 24


def test_the_choice_depends_on_neither_the_dice_to_come_nor_what_is_hidden():
    def turn(seed, ambush):
        play = position(WIZARD, mine("Pal", "thug", 20, 24), theirs("Foe", "thug", 18, 12), *ambush, tokens=[(20, 16)])
        play.referee.own_state.seed = seed * 32
        with play.arrange() as context:
            for each in ambush:
                context.piece(play.piece(each.name).id).seen_by = (GM,)
        return [choice(play, "Me"), choice(play, "Pal")]

    lurker = wild("Lurker", "bear", 19, 21)
    assert turn("01", []) == turn("02", [lurker])


@pytest.mark.parametrize(("standing", "budget"), [(None, True), ("up to 0", False)])
def test_a_players_own_standing_order_outranks_the_experts_answer(standing, budget):
    play = position(WIZARD.but(stats={"move": 0}), theirs("Robber", "thug", 18, 17, carrying=True))
    if standing:
        play.stand("empower", standing)
    cast = sensible_intent(play.referee, "p1", [play.piece("Me")])
    assert (cast.verb, "empower" in cast.answers) == ("cast", budget)


@pytest.mark.parametrize("seed", range(2))
def test_a_first_draft_has_no_coordinates_and_is_accepted_as_it_stands(seed):
    play = Playtest(GAME).begin(2, seed=seed, pace="post")
    before = {piece.id: piece.position for piece in play.world.commanded_by("p1")}
    for seat in ("p1", "p2"):
        text = suggested_orders(GAME, play.referee.view(seat), seat, {}, Random(0))
        assert not re.search(r"\d,\d", text)
        play.orders(text, seat=seat)
    after = [(before[key], play.piece(key).position) for key in before if play.piece(key).position]
    assert play.state.round == 2
    assert sum(math.dist(start.point, end.point) > 2 for start, end in after) > len(after) / 2
