"""Cases worked out by hand from the rulebook and the rulings, with cards made up to suit."""

from itertools import product

import pytest

from rules.ghost_star.battle.mind import cap
from rules.ghost_star.events import FirstStrikeRolled
from rules.ghost_star.game import GAME
from rules.ghost_star.refusals import LockedOut, NoOptionHere, OnlyInOptionOne, TradeUsed
from tests.support.ghost_star import ENEMY_FIRST, aboard, enter, entity, meet, mind, room, with_cards
from tests.support.playtest import Playtest


@pytest.mark.parametrize(("difficulty", "total"), [("normal", 49), ("hard", 44), ("supernova", 39)])
def test_the_starting_points_include_memory(difficulty, total):
    play = Playtest(GAME).begin(faces=[4], difficulty=difficulty)
    assert sum(play.piece("captain").counters.values()) == total


def test_a_tie_for_first_strike_goes_to_the_enemy():
    play = meet(aboard(with_cards(shade=entity(first_strike=3)), sorrow=2), "shade", dice=(3, 4))
    rolled = play.last(FirstStrikeRolled)
    assert (rolled.enemy.total, rolled.captain.total, mind(play, "anger")) == (6, 6, 2)


@pytest.mark.parametrize(("torches", "total", "won"), [((), 6, False), (["torch-5"], 5, True)])
def test_track_icons_give_the_enemy_one_point_unless_torch_5_is_lit(torches, total, won):
    play = aboard(with_cards(shade=entity(), hall=room(icons=["hate", "chaos"])), holding=torches, sorrow=3)
    rolled = meet(enter(play, "hall"), "shade", dice=(3, 3)).last(FirstStrikeRolled)
    assert (rolled.enemy.total, rolled.captain.total, rolled.won) == (total, 6, won)


def test_blocks_run_anticlockwise_until_the_captain_is_dead_ended():
    hall = room(blue=["east", "south"], red=["west"], yellow=["north-west"])
    play = enter(aboard(with_cards(hall=hall, shade=entity(attack={"block": 1}))), "hall")
    with play.arrange() as context:
        context.state.missions.clear()
    meet(play, "shade", dice=ENEMY_FIRST)
    play.do("hit")
    play.do("hit")
    assert (play.state.room.blocked, play.state.outcome) == (["west", "south", "east"], None)
    play.do("hit")
    assert play.state.outcome.ending == "dead-ended"


def test_the_leftmost_of_two_full_categories_names_the_gatekeeper():
    play = aboard(with_cards(both=room(icons=["chaos", "misery"]), hall=room(icons=["hate"])))
    enter(enter(play, "both"), "both")
    events = len(play.events)
    for card in ("both", "hall", "hall", "hall", "both"):
        enter(play, card)
    assert play.content[play.state.gatekeeper].profile["spirit"] == "misery"
    gained = [event.name for event in play.events[events:] if event.kind == "bonus_gained"]
    assert gained == ["Downpour", "Bitter Milk"]
    assert play.state.track == {"misery": 3, "chaos": 3, "hate": 3}


def test_option_1_allows_each_trade_once():
    play = meet(aboard(with_cards(shade=entity()), memory=5, ct=2, id=3, reason=0, tribalism=2), "shade")
    for action in ("option 1", "trade CT for Memory", "trade ID for Reason"):
        play.do(action)
    with pytest.raises(TradeUsed):
        play.do("trade ID for Empathy")
    play.do("hit")
    assert mind(play, "memory", "ct", "id", "reason") == (6, 1, 2, 0)
    assert play.piece("shade").counters["strikes"] == 2


def test_option_2_has_no_limit_but_cannot_buy_memory_with_thinking():
    play = meet(aboard(with_cards(shade=entity()), memory=5, ct=2, id=3, empathy=0), "shade")
    play.do("option 2")
    play.do("trade 3 ID to Empathy")
    assert mind(play, "memory", "ct", "id", "empathy") == (4, 1, 0, 3)
    with pytest.raises(OnlyInOptionOne):
        play.do("trade CT to Memory")


def test_option_2_needs_judgment():
    play = meet(aboard(with_cards(shade=entity()), judgment=0), "shade")
    with pytest.raises(LockedOut):
        play.do("option 2")


def test_an_empty_room_gives_one_option_for_no_memory():
    play = enter(aboard(with_cards(hall=room()), memory=5, ct=1, judgment=1), "hall")
    for action in ("option 1", "trade CT to Memory", "done"):
        play.do(action)
    assert mind(play, "memory", "ct") == (7, 0)
    with pytest.raises(NoOptionHere):
        play.do("option 1")


def test_a_flare_raises_the_cap_before_it_adds_its_point_and_only_once():
    play = enter(aboard(with_cards(hall=room(finds=["flare-3"])), reason=5), "hall")
    assert (mind(play, "reason"), cap(play.world, "reason")) == (6, 6)
    with play.arrange() as context:
        context.piece("captain").counters["reason"] = 4
    assert (mind(enter(play, "hall"), "reason"), cap(play.world, "reason")) == (4, 6)


@pytest.mark.parametrize(("lead", "ways"), [(-2, 6), (-1, 10), (0, 15), (1, 21), (2, 26), (3, 30)])
def test_the_exact_chance_of_striking_first(lead, ways):
    play = aboard(with_cards(shade=entity(first_strike=2)), sorrow=2 + lead)
    start, wins = play.referee.snapshot, 0
    for dice in product(range(1, 7), repeat=2):
        play.referee.snapshot = start
        wins += meet(play, "shade", dice=dice).last(FirstStrikeRolled).won
    assert wins == ways
