"""Every value has a range, modifiers stop at the strict ones, and a game stored outside them plays on."""

import re

import pytest

from bot.registry import game_for
from data.words import worded
from rules.core.edits.effects import AddModifier, Lasting
from rules.core.edits.pieces import Arrival, PlacePieces
from rules.core.edits.placeable import placeables
from rules.core.edits.values import SetValue
from rules.core.engine.gm_play import force_next_phase
from rules.core.engine.snapshot import Snapshot
from rules.core.geometry.space import at
from rules.core.model.ranges import OWN_COUNTER, ValueOutOfRange, field_ranges
from rules.core.state.effect import Effect
from tests.rules.core.edits.test_in_every_game import GAMES
from tests.support.playtest import Playtest


def under_way(game_id, **options):
    game = game_for(game_id)
    play = Playtest(game).begin(1, **options)
    while not play.state.round:
        force_next_phase(play.referee, sensibly=True)
    play.run_on()
    return play


def reopen_as_format_1(play):
    stored = re.sub(rb'"format":\d+', b'"format":1', play.referee.snapshot.to_json(play.game), count=1)
    play.referee.snapshot = Snapshot.from_json(play.game, stored)


def play_a_round(play):
    began = play.state.round
    for _ in range(8):
        if play.state.round == began:
            force_next_phase(play.referee, sensibly=False)
            play.run_on()
    assert play.state.round == began + 1


@pytest.mark.parametrize("game_id", GAMES)
def test_every_number_has_a_range_that_holds_the_games_own(game_id):
    game = game_for(game_id)
    play = Playtest(game).begin(game.seating(game.options_type()).fewest)
    assert {name for name, value in play.state if type(value) is int} == set(field_ranges(game.state_type))
    with play.arrange() as context:
        known = placeables(game, play.content) if play.state.board else ()
        pieces = [
            *context.in_play(),
            *(each.make(game, context, at(5, 5), None) for each in known if each.name != "Portal"),
        ]
    for piece in pieces:
        for name, value in piece.stats.items():
            game.vocabulary.ranges[name].check(name, value)
        for name, value in piece.counters.items():
            assert game.vocabulary.counter_range(name) is not OWN_COUNTER, name
            game.vocabulary.counter_range(name).check(name, value)


def test_a_die_must_be_one_that_the_game_rolls():
    play = under_way("nightmares")
    with pytest.raises(ValueOutOfRange):
        play.edit(PlacePieces(arrival=Arrival(what="Crawler", at="B2", stats={"die": 7})))
    assert play.lines[-1] == "Die can't be 7. It takes 6, 8 or 10."


def test_a_blow_for_more_than_is_left_empties_a_track():
    play = under_way("frostgrave", scenario="tutorial")
    play.edit(SetValue(piece="Tam", name="health", to="-50"))
    assert (play.piece("Tam").counters["health"], bool(play.piece("Tam").out)) == (0, True)


def test_a_value_above_its_range_can_be_lowered_but_not_raised():
    play = under_way("frostgrave", scenario="tutorial")
    with play.arrange() as context:
        context.piece(play.piece("Tam").id).counters["health"] = 5000
    reopen_as_format_1(play)
    play.edit(SetValue(piece="Tam", name="health", to="-3"))
    assert play.piece("Tam").counters["health"] == 4997
    with pytest.raises(ValueOutOfRange):
        play.edit(SetValue(piece="Tam", name="health", to="+3"))


def test_stacked_modifiers_stop_at_a_strict_range_and_show_it():
    play = under_way("nightmares")
    for _ in range(3):
        play.edit(AddModifier(value="hits", amount=100, lasting=Lasting.ALWAYS))
    hits = play.world.tally("hits", play.piece("Mara"), 1)
    assert (hits.total, worded(hits.modifiers[-1].name)) == (20, "limit")


@pytest.mark.parametrize(
    ("game_id", "name", "stored", "opened"),
    [("nightmares", "incident", 7, 6), ("ghost-front", "round", 0, 0), ("ghost-front", "round", -4, 0)],
)
def test_an_older_game_with_a_number_out_of_range_plays_on(game_id, name, stored, opened):
    play = under_way(game_id)
    with play.arrange() as context:
        setattr(context.state, name, stored)
    reopen_as_format_1(play)
    assert getattr(play.state, name) == opened
    play_a_round(play)


def test_an_older_mind_is_brought_into_range():
    play = Playtest(game_for("ghost-star")).begin()
    with play.arrange() as context:
        captain = context.piece("captain")
        captain.stats["critical-thinking"] = captain.counters["critical-thinking"] = 99_999
    reopen_as_format_1(play)
    captain = play.piece("captain")
    assert (captain.stats["critical-thinking"], captain.counters["critical-thinking"]) == (20, 20)


def test_an_older_game_with_an_effect_that_lacks_its_figure_plays_on():
    play = under_way("frostgrave", scenario="tutorial")
    with play.arrange() as context:
        context.add_effect(Effect(definition="celestial-telescope"))
    play_a_round(play)
