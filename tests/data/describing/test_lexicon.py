"""Every word and name of every game has its wording, and every example is sound and runs."""

import re
from dataclasses import MISSING, fields
from functools import cache
from random import Random

import pytest
from pydantic_core import PydanticUndefined

from bot.registry import TITLES, game_for
from data.describing.lexicon import lexicon_of
from data.describing.names import Names
from data.describing.templates import blanks_in
from data.loader import load_content
from data.rule_reference.page import own_words
from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.edits.pieces import Arrival, bring_on
from rules.core.effects.words import keys_of
from rules.core.game.content_check import RuleChecker
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.path import Path
from rules.core.language.roles import IT
from rules.core.model.tally import Tally
from rules.core.scenarios.vocabulary import SHARED
from rules.core.state.effect import Effect
from tests.support.frostgrave import MARK, ME, PAL, WALL, duel
from tests.support.nightmares.street import BESIDE, foe, street
from tests.support.playtest import Playtest

EXAMPLES_IN = "frostgrave"
"""The game whose names the shared words' examples use."""
SPELL = {"kind": "spell", "profile": {"school": "witch", "casting": 2}}
NOT_FIELDS = {"it", "bearer", "actor", "other", "target", "any", "not"}


def words_of(game_id, sort):
    return own_words(game_for(game_id).vocabulary, sort, None if game_id == EXAMPLES_IN else SHARED)


def example_of(game_id, sort, word):
    return lexicon_of(game_id).tables[sort][word]["example"]


@pytest.mark.parametrize("game_id", TITLES)
def test_every_word_has_wording_for_each_field_and_an_example_of_itself(game_id):
    words, lexicon, faults = game_for(game_id).vocabulary, lexicon_of(game_id), []
    for sort, word in [(each, word) for each in Sort for word in words.words(each)]:
        if not {"says", "example"} <= lexicon.tables[sort].get(word, {}).keys():
            faults.append(f"{sort} {word} needs `says` and `example` in language.toml")
            continue
        wording, keys, example = (
            lexicon.wording(sort, word),
            keys_of(words.model(sort, word)),
            example_of(game_id, sort, word),
        )
        faults += [f"{sort} {word} does not say {key}" for key in keys - wording.fields]
        faults += [
            f"{sort} {word} has no field {each.field}"
            for each in blanks_in(wording.template)
            if each.field not in keys | NOT_FIELDS
        ]
        for name, field in words.model(sort, word).model_fields.items():
            says = lexicon.tables[sort][word]["says"]
            if (
                name in ("to", "of")
                and field.default not in (IT, PydanticUndefined)
                and re.search(rf"{name}:(who|whose|one)}}", says)
            ):
                faults += [f"{sort} {word} must test {{{name}?}}, or it says `it`"] * (f"{{{name}?}}" not in says)
        if not words.recognise(sort, example)[0].word == lexicon.recognise(sort, example)[0].word == word:
            faults.append(f"{sort} {word} has another word's example")
    assert faults == []


@pytest.mark.parametrize("game_id", TITLES)
def test_every_name_has_wording_and_no_wording_lacks_its_word(game_id):
    words, tables = game_for(game_id).vocabulary, lexicon_of(game_id).tables
    names = {"moment": words.moments, "value": words.values} | {
        what: words.names.get(what, ()) for what in ("flag", "tag")
    }
    assert [(what, name) for what in names for name in names[what] if name not in tables[what] and name[0] != "@"] == []
    assert [(sort, word) for sort in Sort for word in tables[sort] if word not in words.words(sort)] == []
    say = Names(lexicon_of(game_id), {})
    assert [flag for flag in tables["flag"] if say.flag(flag) == say.flag(flag, denied=True)] == []


@pytest.mark.parametrize("game_id", TITLES)
def test_every_example_passes_the_checks(game_id):
    game = game_for(game_id)
    checker = RuleChecker(game, load_content(game_id), {"terrain": ["Wall"]})
    for sort, word in [(each, word) for each in Sort for word in words_of(game_id, each)]:
        assert checker.node(sort, example_of(game_id, sort, word)).word == word


def test_every_clauses_example_passes_the_checks():
    clauses = lexicon_of("core").tables["clause-example"]
    entry = Entry(id="example", kind="trait", name="Example", book="Tests", **clauses)
    RuleChecker(game_for(EXAMPLES_IN), load_content(EXAMPLES_IN)).check_entry(entry)
    assert all(getattr(entry, name) for name in ("modify", "permit", "react", "amend"))


@cache
def small_game(game_id):
    game = game_for(game_id)
    if game_id == "nightmares":
        return street(Playtest(game), None, foe("vermin", BESIDE)).state
    if game_id == "frostgrave":
        play = duel(None, ME.but(spells=("heal",), lost=2), PAL, MARK, terrain=[WALL], tokens=[(20, 26)])
        play.piece("Me").counters["spell:example"] = 2
    else:
        play = Playtest(game).begin(game.seating(game.options_type()).fewest)
    context = scratch(game, play.content, play.state, scratch_dice(Random(0)))
    bring_on(game, context, Arrival(what="Pale Revenant" if game_id == "ghost-front" else "Marker", at="12,12"))
    return context.state


def moment_of(kind, context, piece, other):
    """A moment of some kind between two figures, with something plausible in each field."""
    place = piece.position
    stock = {Tally: Tally().plus("die", 5), int: 5, float: 0.5, str: "move", Path: Path.stay(place), list[int]: [6]}
    given = {"piece": piece, "other": other, "entry": "example", "place": other.position, "position": other.position}
    given |= {"slot": "long-range", "test": "hit", "result": -1, "dice": [3], "row": context.content["example"]}
    needed = {
        each.name: stock.get(each.type) for each in fields(kind) if each.default is each.default_factory is MISSING
    }
    return kind(**needed | {each.name: given[each.name] for each in fields(kind) if each.name in given})


@pytest.mark.parametrize("game_id", [game_id for game_id in TITLES if words_of(game_id, Sort.STEP)])
def test_every_steps_example_runs(game_id, monkeypatch):
    game, ran, faults = game_for(game_id), [], []
    kind = SPELL if game_id == "frostgrave" else {"kind": "trait"}
    for word in words_of(game_id, Sort.STEP):
        model, moments = game.vocabulary.model(Sort.STEP, word), game.vocabulary.moments
        preferred = ("activation-start", game.vocabulary.customs.working, *moments)
        on = next(name for name in preferred if issubclass(moments[name], model.moments))
        clause = {"on": on, "do": [example_of(game_id, Sort.STEP, word)]}
        entry = Entry(id="example", name="Example", book="Tests", level="auto", react=clause, **kind)
        context = scratch(game, load_content(game_id).plus([entry]), small_game(game_id), scratch_dice(Random(1)))
        player = next(piece for piece in context.on_board() if piece.controller)
        enemy = next(piece for piece in reversed(list(context.on_board())) if piece.is_enemy_of(player))
        piece, other = (enemy, player) if on in ("behave", "stirring", "urge", "scheme") else (player, enemy)
        held = context.add_effect(Effect(definition="example"), piece, quiet=True)
        with monkeypatch.context() as patch:
            patch.setattr(model, "run", lambda step, scope, run=model.run: (ran.append(step.word), run(step, scope))[1])
            try:
                context.announce(moment_of(moments[on], context, piece, other), only=[held])
            except Exception as error:  # All are reported together.
                faults.append(f"{word}: {error!r}")
        faults += [f"{word} did not run"] * (word not in ran)
    assert faults == []
