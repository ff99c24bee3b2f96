"""Each game's own words, and that the short syntax is untouched by the grammar round it."""

from itertools import islice
from random import Random

import pytest

from bot.registry import TITLES, game_for
from data.loader import load_content
from rules.core.engine.stand_in import sensible_intent
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.listing import completions, open_offers
from rules.core.orders.queue import Queue
from rules.core.orders.reading import read_action, understand
from rules.core.simulation.playing import Policy, play_game
from tests.support.ghost_front.field import Field
from tests.support.legions import staged
from tests.support.plain_words import short
from tests.support.playtest import Playtest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ann checks out the blip", "Ann: fetch Blip"),
        ("Ann shoots the ghost with her repeater", "Ann: hit Wisp with Static Repeater"),
        ("Ann holds her breath", "Ann: hold-breath"),
        ("Ann shoots Wisp. If you ask about rerolls, the answer is yes", "Ann: hit Wisp, reroll yes"),
        ("Ann shoots Wisp\nre-roll: no", "Ann: hit Wisp, reroll no"),
        ("Ann shoots Wisp, I don't want the glitchshot", "Ann: hit Wisp, glitchshot no"),
        ("Bob falls back 1, Cal advances", "Bob: move back 1; Cal: move forward"),
    ],
)
def test_ghost_front(typed, meant):
    field = Field()
    field.contact()
    assert field.state
    assert short(field.play, typed) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("the Line charge the Archers", "Line: charge Archers"),
        ("Line 2 AP north, remainder on the Archers", "Line: move north with 2, hit Archers"),
        ("Line spends at most 2 AP moving north", "Line: move north with 2"),
        ("Line 2 AP north, rest on the Archers", "Line: move north with 2, hit Archers"),
        ("Line fires at the Archers\nbuy off hits: up to 2", "Line: hit Archers, buy off up to 2"),
        ("Line fires at the Archers. If you ask about buying off hits, one", "Line: hit Archers, buy off up to 1"),
        ("Line sprints for the flag", "Line: head to Objective 1"),
        ("Line double moves toward the flag", "Line: run toward Objective 1"),
        ("Line buys off two hits, then fires at them with 2 AP", "Line: hit nearest enemy with 2, buy off up to 2"),
    ],
)
def test_ghost_legions(typed, meant):
    play = staged([("Line: 5 foot, musket", 20, 45)], [("Archers: 5 foot, bow", 20, 33)], objectives=[(50, 10)])
    assert short(play, typed) == meant


def test_a_collective_noun_is_all_of_its_sort():
    play = staged([("Line: 5 foot, musket", 20, 45), ("Guard: 5 foot, musket", 40, 45)], [("Foe: 5 foot", 20, 5)])
    assert short(play, "Infantry: head north") == "Line: move north; Guard: move north; Rearguard: move north"
    assert short(play, "Infantry, except Guard: head north") == "Line: move north; Rearguard: move north"


def test_archers_are_whoever_has_bows_and_are_where_they_are_said_to_be():
    theirs = [("Longbowmen: 5 foot, bow", 10, 33), ("Yeomen: 5 foot, bow", 30, 33)]
    play = staged([("Line: 5 foot, musket", 20, 45)], theirs, objectives=[(33, 30)])
    assert short(play, "Line fires at the archers by the flag") == "Line: hit Yeomen"


def test_to_fire_at_what_is_out_of_range_is_no_charge():
    play = staged([("Line: 5 foot, musket", 5, 55)], [("Archers: 5 foot, bow", 55, 5)])
    (turn,) = understand(play.game, play.referee.view("p1"), "p1", "the Line will fire at the Archers").turns
    assert Queue(turns=[turn]).written() == "Line: hit Archers"


@pytest.mark.parametrize(
    ("game_id", "typed", "meant"),
    [
        ("nightmares", "Put Dell on overwatch", "Dell: overwatch"),
        ("nightmares", "Dell keeps watch", "Dell: overwatch"),
        ("nightmares", "Dell keeps watch if anything comes within 2 inches", "Dell: overwatch when within 2"),
        ("nightmares", "Dell keeps watch, ready for anything that comes within 2", "Dell: overwatch when within 2"),
        ("nightmares", "Dell covers Mara on overwatch", "Dell: overwatch"),
        ("nightmares", "I'm not sure about Dell, so he keeps watch", "Dell: overwatch"),
        ("nightmares", "I rack my shotgun and keep watch", "Dell: overwatch"),
        ("nightmares", "Mara has a look at point 2", "Mara: fetch Point 2"),
        ("ghost-star", "let's take the north door please", "go north"),
    ],
)
def test_other_games(game_id, typed, meant):
    play = Playtest(game_for(game_id)).begin(1)
    while play.referee.questions or not play.state.round:
        seat = play.referee.waiting_on()[0]
        question = play.referee.questions.get(seat)
        play.answer(question.sensible) if question else play.referee.act(seat, sensible_intent(play.referee, seat))
        play.run_on()
    assert Queue(turns=understand(play.game, play.referee.view("p1"), "p1", typed).turns).written() == meant


@pytest.mark.parametrize("game_id", TITLES)
def test_whatever_the_bot_writes_means_just_that(game_id):
    game, rng, tried = game_for(game_id), Random(1), set()

    def watch(referee, step):
        seats = [] if referee.questions or len(tried) > 60 or rng.random() > 0.2 else referee.waiting_on()
        for seat in (seat for seat in seats if seat in referee.state.seats):
            view = referee.view(seat)
            listed = [each for offer in open_offers(game, view, seat) for each in islice(completions(offer), 8)]
            for each in rng.sample(listed, min(8, len(listed))):
                try:
                    meant = bind(game, view, seat, each.intent)
                except Refusal:
                    continue  # Moves are listed unchecked.
                read = bind(game, view, seat, read_action(game, view, seat, meant.order))
                assert (read.order, type(read.offer)) == (meant.order, type(meant.offer))
                tried.add(meant.order)

    play_game(game, load_content(game_id), Random(2), Policy.RANDOM, {"round_limit": 2}, watch=watch)
    assert tried
