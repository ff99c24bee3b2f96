"""Playing by post: one wait a round in every game, and what a stale order does."""

import pytest

from bot.registry import game_for
from rules.core.engine.flow import finish_turn
from rules.core.engine.queued_orders import give_orders
from rules.core.game.options import read_options
from rules.core.offers.listing import completions, open_offers
from rules.core.orders.notices import OrderWentStale
from rules.core.orders.queue import Fallback
from rules.core.state.events import Moved
from rules.frostgrave.events import Damaged, Fought, Shot, SpellRolled, TreasureHandled
from rules.ghost_legions.events import UnitActivated
from tests.support.frostgrave import ARCHER, FOE, MARK, ME, PAL, duel
from tests.support.playtest import Playtest
from tests.support.strict_orders import read_orders

GAMES = ["frostgrave", "ghost-front", "ghost-legions", "nightmares"]


def gathering(game_id, **options):
    """Two players, with the first round's orders awaited."""
    play = Playtest(game_for(game_id)).begin(2, pace="post", **options)
    while not play.state.awaited:
        finish_turn(play.referee, play.referee.waiting_on()[0], sensibly=True)
        play.run_on()
    return play


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize(
    ("typed", "people", "by_post"),
    [
        ({}, 2, True),
        ({}, 1, False),
        ({"pace": "post"}, 1, True),
        ({"pace": "live"}, 3, False),
        ({"pace": "phases"}, 3, False),
        ({"as-printed": "on"}, 2, False),
        ({"as-printed": "on", "pace": "post"}, 2, False),
    ],
)
def test_several_people_play_by_post_unless_they_choose_otherwise(game_id, typed, people, by_post):
    assert read_options(game_for(game_id), typed).paced_for(people).by_post is by_post


@pytest.mark.parametrize("game_id", GAMES)
def test_nothing_moves_until_all_orders_are_in_and_then_the_round_runs_to_its_end(game_id):
    play = gathering(game_id)
    before = {key: piece.position for key, piece in play.state.pieces.items() if piece.owner == "p1"}
    play.orders("rest: auto")
    assert play.referee.waiting_on() == ("p2",)
    assert all(play.state.pieces[key].position == place for key, place in before.items())
    events = play.orders("rest: auto", seat="p2")
    assert {event.piece.side for event in events if isinstance(event, Moved)} >= {"p1", "p2"}
    assert (play.state.round, play.referee.waiting_on()) == (2, ("p1", "p2"))


@pytest.mark.parametrize("game_id", GAMES)
def test_a_stand_in_really_plays_a_late_players_turn(game_id):
    play = gathering(game_id)
    play.do("done", seat="p2")
    finish_turn(play.referee, "p1", sensibly=True)
    ordered = {event.piece.side for event in play.run_on() if isinstance(event, Moved) and event.how == "move"}
    assert "p1" in ordered


def test_legions_lists_alternate_each_in_its_own_order():
    play = gathering("ghost-legions")
    lists = {seat: [unit.name for unit in play.world.commanded_by(seat)][::-1][:3] for seat in ("p1", "p2")}
    first, second = sorted(lists, key=lambda seat: seat != play.state.turn)
    play.orders("\n".join(f"{name}: move toward Objective 1" for name in lists["p1"]))
    events = play.orders("\n".join(f"{name}: move toward Objective 1" for name in lists["p2"]), seat="p2")
    activated = [event.unit.name for event in events if isinstance(event, UnitActivated)]
    assert activated[:6] == [name for pair in zip(lists[first], lists[second], strict=True) for name in pair]


def test_hunters_redeploy_before_anybody_acts():
    play = gathering("ghost-front")
    one, other = play.world.commanded_by("p1")[:2]
    spots = [intent.arguments["to"] for intent in _deployments(play, one)]
    play.orders(f"{one.name}: deploy to {spots[0]}, hold\n{other.name}: deploy to {spots[-1]}, hold")
    assert play.referee.waiting_on() == ("p2",)
    assert [event.hunter.name for event in play.events if event.kind == "redeployed"] == [one.name, other.name]


def _deployments(play, hunter):
    offers = open_offers(play.game, play.world, "p1", [hunter])
    return [bound.intent for offer in offers if offer.verb == "deploy" for bound in completions(offer)]


def gone_stale(play, orders, gone, *faces):
    """The events of orders that were written while `gone` was still on the board."""
    with play.arrange() as context:
        slots, context.state.slots = context.state.slots, {"p2": context.state.slots["p1"]}
    play.orders(orders)
    with play.arrange() as context:
        context.state.slots = slots
        for name in gone:
            context.take_out(context.piece(play.piece(name).id), "down")
    return play.run_on(*faces)


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def test_a_shot_goes_to_the_nearest_of_the_same_side():
    near_beast, far_foe = MARK.but(name="Wolf", x=22, y=20, seat=None), MARK.but(name="Next", x=24, y=15)
    play = duel(None, ARCHER, MARK, near_beast, far_foe)
    events = gone_stale(play, "Pal: hit Mark", ["Mark"], 1, 20)
    assert [shot.target.name for shot in of(Shot, events)] == ["Next"]
    assert "↪️ 🔵 **Pal** switched target to 🟥 **Next**." in play.lines


def test_a_shot_is_not_turned_into_a_fight_with_a_friend_in_it():
    friend = PAL.but(name="Chum", x=21, y=16)
    play = duel(None, ARCHER, MARK.but(x=16), friend, FOE.but(y=15))
    events = gone_stale(play, "Pal: hit Mark", ["Mark", "Rearguard"])
    assert not of(Shot, events)
    assert [each.instead for each in of(OrderWentStale, events)] == [None]


def test_a_blast_is_not_turned_where_it_would_catch_a_friend():
    caster, friend = ME.but(spells=("grenade",)), PAL.but(x=23.2, y=18.2)
    beside_friend, alone = MARK.but(name="Near", x=22, y=18.2), MARK.but(name="Far", x=10, y=15)
    play = duel(None, caster, friend, MARK, beside_friend, alone)
    events = gone_stale(play, "Me: cast grenade at Mark", ["Mark"], 20)
    assert len(of(SpellRolled, events)) == 1
    assert [each.target.name for each in of(OrderWentStale, events)] == ["Far"]


def test_a_spell_for_a_fallen_friend_is_not_cast_on_anybody_else():
    play = duel(None, ME.but(spells=("heal",)), PAL.but(lost=5), PAL.but(name="Chum", x=19, y=26, lost=5), MARK)
    assert not of(SpellRolled, gone_stale(play, "Me: cast heal at Pal", ["Pal"]))


def test_the_next_treasure_is_fetched():
    play = duel(None, PAL, MARK, tokens=[(21, 21), (25, 24), (30, 30)])
    events = gone_stale(play, "Pal: fetch Treasure 1", ["Treasure 1"])
    assert [(each.token.name, each.how) for each in of(TreasureHandled, events)] == [("Treasure 2", "taken")]


def test_the_next_treasure_is_not_one_that_a_friend_was_suggested_to_fetch():
    play = duel(None, PAL, PAL.but(name="Chum", x=27), MARK, tokens=[(21, 21), (24, 24), (17, 26)])
    turns = read_orders(play.game, play.world, "p1", "Pal: fetch Treasure 1; Chum: fetch Treasure 2")
    for activation in turns[0].activations:
        activation.suggested = True
    give_orders(play.referee, "p1", turns, "")
    with play.arrange() as context:
        context.take_out(context.piece(play.piece("Treasure 1").id), "lost")
    taken = {each.piece.name: each.token.name for each in of(TreasureHandled, play.run_on())}
    assert taken == {"Pal": "Treasure 3", "Chum": "Treasure 2"}


def test_a_charge_goes_for_the_next_enemy_and_fights_it():
    play = duel(None, PAL, MARK.but(x=21, y=20), MARK.but(name="Next", x=25, y=24))
    events = gone_stale(play, "Pal: move to Mark, hit Mark", ["Mark"], 12, 5)
    assert [each.target.name for each in of(Fought, events)] == ["Next"]


def test_a_square_that_is_too_far_is_still_headed_for():
    play = duel(None, PAL, MARK)
    gone_stale(play, "Pal: move to K2", [])
    assert play.piece("Pal").position.y == pytest.approx(24 - 6, abs=0.1)


@pytest.mark.parametrize(("fight", "fights"), [(6, True), (-2, False)])
def test_a_figure_that_is_caught_starts_only_a_fight_that_it_should_win(fight, fights):
    play = duel(None, PAL.but(stats={"fight": fight}), FOE)
    assert bool(of(Fought, gone_stale(play, "Pal: move N 3", []))) is fights


def test_the_rest_of_a_figures_orders_still_run():
    play = duel(None, ME.but(spells=("heal",)), PAL.but(lost=5), MARK)
    events = gone_stale(play, "Me: cast heal at Pal, move S 3", ["Pal"])
    assert (len(of(Moved, events)), of(Damaged, events)) == (1, [])


def test_the_public_line_holds_none_of_the_orders_words():
    play = duel(None, ME.but(spells=("heal",)), PAL.but(lost=5), MARK)
    (public,) = of(OrderWentStale, gone_stale(play, "Me: cast heal at Pal", ["Pal"]))
    assert not {"heal", "Pal"} & set(public.model_dump_json().replace('"', " ").split())


def test_stop_and_ask_really_stops_a_turn_by_post():
    play = gathering("ghost-legions")
    unit = play.world.commanded_by("p1")[0].name
    play.referee.own_state.queue("p1").on_stale = Fallback.ASK
    play.orders(f"{unit}: move toward Objective 1\nrest: auto")
    with play.arrange() as context:
        context.take_out(context.piece(play.piece("Objective 1").id), "removed")
    play.orders("rest: hold", seat="p2")
    assert (play.state.round, play.referee.waiting_on()) == (1, ("p1",))
    assert play.referee.own_state.queue("p1").paused
