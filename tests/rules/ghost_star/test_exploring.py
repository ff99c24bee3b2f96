import pytest

from rules.core.offers.refusals import BadNumber
from rules.ghost_star import refusals
from rules.ghost_star.game import GAME
from rules.ghost_star.profiles import Wall
from rules.ghost_star.state import Mission
from tests.support.ghost_star import CAPTAIN_FIRST, aboard, enter, foes, held, mind, room, stack, with_cards
from tests.support.playtest import Playtest


def test_points_move_to_and_from_memory_until_the_first_room():
    play = Playtest(GAME).begin(faces=[1], difficulty="supernova")
    play.do("set fear to 5")
    play.do("set anger to 5")
    assert mind(play, "memory", "fear", "anger") == (1, 5, 5)
    with pytest.raises(refusals.BadAllocation):
        play.do("set sorrow to 4")
    with pytest.raises(BadNumber):
        play.do("set sorrow to 0")
    with pytest.raises(refusals.AlreadyAboard):
        aboard().do("set fear to 1")


def test_a_low_memory_cap_spreads_the_rest_over_the_other_traits():
    counters = Playtest(GAME).begin(faces=[6], memory_cap=5).piece("captain").counters
    assert (sum(counters.values()), max(counters.values())) == (51, 5)


def test_the_deal():
    sizes = {name: len(deck.cards) for name, deck in Playtest(GAME).begin().state.decks.items()}
    assert [sizes[pile] for pile in (*Wall, "north-east", "sector-2", "colonel")] == [25, 25, 25, 25, 3, 5, 21]


def test_each_broken_defence_drains_on_entering_and_a_fatal_door_asks_first():
    play = enter(aboard(with_cards(hall=room()), fear=0, anger=0, memory=4), "hall")
    assert mind(play, "memory") == 2
    enter(play, "hall")
    play.answer("yes")
    assert play.state.outcome.ending == "memory"


def test_an_empty_pile_is_remade_from_used_rooms():
    play = aboard()
    with play.arrange() as context:
        context.state.decks["north"].cards.clear()
    play.do("go north")
    assert (play.state.room.card, play.state.decks["rooms"].discards) == ("linen-store", [])


def test_only_a_red_door_leads_to_the_next_sectors_entities():
    play = enter(aboard(with_cards(hall=room(blue=["north"], red=["east"]), den=room(encounters=2))), "hall")
    with pytest.raises(refusals.NoExitThere):
        play.do("go west")
    stack(play, east="den")
    play.do("go east", *CAPTAIN_FIRST)
    assert [play.content[card].profile["sector"] for card in foes(play)] == [2, 2]


def test_a_room_can_be_turned_by_the_player():
    play = aboard(
        with_cards(hall=room(blue=["north"], red=["east"], yellow=["north-west"])), options={"rotate_rooms": True}
    )
    stack(play, north="hall")
    play.do("go north")
    play.answer("90")
    assert (play.state.room.doors, play.state.room.corners) == ({"west": "blue", "north": "red"}, ["south-west"])


@pytest.mark.parametrize(
    ("options", "doors"),
    [
        ({}, {"west": "blue", "east": "blue"}),
        ({"one_exit_rooms": True}, {"west": "blue"}),
        ({"as_printed": True}, {"west": "blue"}),
        ({"rooms_per_sector": 1}, {"west": "red", "east": "red"}),
    ],
)
def test_options_that_change_a_rooms_exits(options, doors):
    assert enter(aboard(with_cards(hall=room(blue=["west"])), options=options), "hall").state.room.doors == doors


def test_a_sub_room_keeps_its_contents_until_one_door_is_paid_for():
    vault = room(sub_room={"doors": [{"reason": 1}, {"memory": 2}], "finds": ["torch-1"]})
    play = enter(aboard(with_cards(vault=vault)), "vault")
    assert held(play) == []
    play.do("unlock 2 Memory")
    assert (held(play), mind(play, "memory", "reason")) == (["torch-1"], (16, 4))
    with pytest.raises(refusals.NoSubRoom):
        play.do("unlock 1 Reason")


def test_a_third_charge_of_a_torch_is_lost():
    play = enter(aboard(with_cards(hall=room(finds=["torch-1"] * 3))), "hall")
    assert held(play) == ["torch-1", "torch-1"]


@pytest.mark.parametrize(
    ("options", "left"), [({}, []), ({"endless_torch": True}, ["torch-6"]), ({"as_printed": True}, ["torch-6"])]
)
def test_torch_6_saves_a_captain_with_every_exit_blocked(options, left):
    play = aboard(holding=["torch-6"], options=options)
    with play.arrange() as context:
        context.state.room.blocked = list(Wall)
    play.run_on()
    play.do("breach west")
    assert held(play) == left
    play.do("go west")
    assert play.state.sector == 2


def test_a_trapped_captain_may_give_up_rather_than_play_her_card():
    play = aboard(hand=["pathfinder"])
    with pytest.raises(refusals.NotTrapped):
        play.do("surrender")
    with play.arrange() as context:
        context.state.room.blocked = list(Wall)
    play.do("surrender")
    assert play.referee.questions["p1"].sensible == "no"
    play.answer("yes")
    assert play.state.outcome.ending == "dead-ended"


def test_unseen_icons_can_reveal_the_gatekeeper_but_not_strengthen_it():
    play = aboard(with_cards(hall=room(icons=["hate", "chaos"])), holding=["flare-5"])
    enter(enter(play, "hall"), "hall")
    play.do("play flare 5")
    assert enter(play, "hall").state.track == {"hate": 3, "chaos": 2}


def test_a_mission_counts_only_later_deeds_and_its_first_goal_can_be_passed_over():
    play = aboard(with_cards(hall=room(), post=room(yellow=["north-west"])))
    stack(play, north_west="map-the-dark")
    enter(enter(enter(enter(play, "hall"), "post"), "hall"), "hall")
    assert not play.referee.questions
    enter(play, "hall").answer("wait")
    enter(enter(play, "hall"), "hall")
    assert (play.state.missions, play.state.hand) == (
        [Mission(card="map-the-dark", progress={"rooms": 5}, passed_over=1)],
        [],
    )
    enter(play, "hall")
    assert (play.state.missions, len(play.state.hand), mind(play, "memory")) == ([], 1, 18)


def test_the_round_limit_counts_rooms():
    play = aboard(options={"round_limit": 1})
    play.do("go north")
    assert play.state.outcome.ending == "round-limit"
