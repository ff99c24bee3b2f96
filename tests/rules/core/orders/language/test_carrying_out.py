"""Conditions, goals and places from plain words, as they are when their orders run."""

import pytest

from rules.core.geometry.space import at
from rules.frostgrave.events import Shot
from rules.frostgrave.game import GAME
from tests.support.frostgrave import Figure, duel, end_turn
from tests.support.plain_words import checked, street
from tests.support.playtest import Playtest


def point(play, name):
    return play.piece(name).position.point


@pytest.mark.parametrize(
    ("condition", "shoots"),
    [
        ("if Ursa is within 20 inches", True),
        ("if Ursa is within 10 inches", False),
        ("unless he is hurt", False),
        ("if Ursa is still standing", True),
        ("if Wat is in combat", False),
        ("if he can see Ursa", True),
    ],
)
def test_a_condition_picks_one_branch(condition, shoots):
    play = street()
    events = play.orders(f"Ash shoots Ursa {condition}, otherwise he moves 2 inches left")
    assert any(isinstance(event, Shot) for event in events) == shoots
    assert point(play, "Ash") == pytest.approx((20, 32) if shoots else (18, 32))


def test_an_order_that_is_only_if_possible_is_passed_over_and_the_next_runs():
    play = street()
    play.orders("Hob shoots Ursa if he can, then moves 2 inches right")
    assert point(play, "Hob") == pytest.approx((24, 26))


def test_a_place_beyond_a_turn_is_made_for_again_and_then_forgotten():
    play = duel(None, Figure("Hob", "thug", 21, 27))
    play.orders("Hob runs to K7. Everyone else holds")
    assert point(play, "Hob") == pytest.approx((21, 18))
    while play.referee.waiting_on() != ("p1",):
        end_turn(play)
    play.orders("rest: hold")
    assert (point(play, "Hob"), play.referee.own_state.queue("p1").goals) == (pytest.approx((21, 13)), {})


def test_a_figure_sets_off_home_only_once_it_has_the_treasure():
    play = duel(None, Figure("Pia", "thug", 18, 33), tokens=[(18, 20)])
    play.orders("Pia grabs T1 and runs for it")
    goal = play.referee.own_state.queue("p1").goals[play.piece("Pia").id]
    assert (point(play, "Pia"), goal.kind, goal.then.place) == (pytest.approx((18, 24)), "fetch", "off nearest edge")


def test_the_nearest_enemy_that_is_moved_to_is_the_one_attacked():
    near, unseen = Figure("Near", "thug", 18, 18, "p2"), Figure("Far", "thug", 30, 24, "p2")
    play = duel(None, Figure("Ash", "archer", 18, 30), near, unseen)
    _, shot = checked(play, "Ash: move to nearest enemy, hit nearest enemy").planned
    assert (shot.order.intents[0].words, shot.restated) == (play.piece("Near").handle, "hit Near")


@pytest.mark.parametrize(
    ("place", "end"),
    [
        ("behind Hob", (22, 27.25)),
        ("in front of Hob", (22, 24.75)),
        ("left of Hob", (20.75, 26)),
        ("between Hob and Ash", (21, 29)),
        ("back 2", (18, 30)),
        ("forward 2", (18, 26)),
    ],
)
def test_places_go_by_a_sides_own_edge(place, end):
    play = street()
    play.do(f"Maud: move {place}")
    assert point(play, "Maud") == pytest.approx(end, abs=0.05)


def test_behind_terrain_is_the_side_away_from_the_nearest_enemy():
    play = street()
    (move,) = checked(play, "Wat gets behind the wall").planned
    assert move.path.end.y == pytest.approx(27.75, abs=0.05)


def test_a_group_is_previewed_by_post_as_it_will_run():
    play = Playtest(GAME).begin(2, pace="post")
    wizard, soldier = (
        next(each for each in play.world.commanded_by("p1") if each.kind == kind) for kind in ("wizard", "soldier")
    )
    with play.arrange() as context:
        context.piece(soldier.id).position = at(wizard.position.x + 1.1, wizard.position.y)
    found = checked(play, f"Group activation: {wizard.name} and {soldier.name} both move forward 1")
    assert [(each.restated.split()[0], each.doubt) for each in found.planned] == [
        ("group", None),
        *[("move", None)] * 2,
    ]
