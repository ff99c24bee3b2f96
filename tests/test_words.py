"""Rules hold no English: they refer to it by key, and the word lists under `data` hold it."""

from string import Formatter

import pytest

from bot.registry import TITLES, game_for
from data.words import word_list, worded
from renderers.text import Wording, wording
from rules.core.engine.notices import AnswerFirst
from rules.core.model.refusals import OverLimit, Reason
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.events import Answered, Told
from rules.core.state.questions import YES_NO, Question
from tests.support.english import Source, rules_source
from tests.support.stored_names import frozen

WORDS = {f"{owner}.{name}": text for owner in ("core", *TITLES) for name, text in word_list(owner).items()}
DECLARED = "def plus(name: Text, amount): ...\ndef blame(field: Syntax): ...\n"


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_rules_hold_no_english():
    """Use `text_key`, or `Content.word` for a name. If it is only ever read, as an order is, declare it `Syntax`."""
    assert rules_source().english() == []


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ('Piece(name="Lamp")', True),
        ('choices = {"go": f"walk past {name}"}', True),
        ('raise ValueError("it is too long")', True),
        ('tally.plus("wounded", 2)', True),
        ('tally.plus(name="near" if near else other, amount=2)', True),
        ('label = f"{item} to the {place}"', True),
        ('tally.plus(text_key("core.wounded"), 2)', False),
        ('Piece(kind="lamp")', False),
        ('raise LookupError("it has no actor")', False),
        ('place = f"away from {name}"', False),
        ('blame(f"piece {number}")', False),
        ('REST: Syntax = "the rest"', False),
        ('rest = text == "the rest"', False),
    ],
)
def test_the_check_tells_wording_from_ids_and_syntax(line, found):
    assert bool(Source({"sample": DECLARED + line}).english()) == found


def test_every_key_has_words_with_the_blanks_that_it_fills():
    uses = rules_source().key_uses()
    assert [(path, key) for path, key, given, _ in uses if key not in WORDS or blanks(WORDS[key]) != given] == []
    assert rules_source().computed_keys() == []


def test_a_game_uses_only_its_own_words_and_the_shared_ones():
    owners = {(path, key.partition(".")[0].replace("-", "_")) for path, key, *_ in rules_source().key_uses()}
    assert sorted((path, owner) for path, owner in owners if owner not in ("core", path.split("/")[1])) == []


def test_all_words_are_used():
    """Or are in old logs."""
    assert sorted(WORDS.keys() - {key for _, key, *_ in rules_source().key_uses()} - frozen()["text_keys"].keys()) == []


def test_words_need_no_blank_that_a_stored_key_lacks():
    assert [key for key, stored in frozen()["text_keys"].items() if not blanks(WORDS[key]) <= set(stored)] == []


@pytest.mark.parametrize("game_id", TITLES)
def test_a_game_has_the_title_that_the_registry_lists(game_id):
    assert worded(game_for(game_id).title) == TITLES[game_id]


def test_a_key_cannot_be_shown_unworded():
    with pytest.raises(TypeError, match="must be worded"):
        _ = f"{text_key('core.yes')}"


def test_a_macro_sees_a_key_as_its_words_however_it_reaches_it(tmp_path):
    macro = "{% macro show(key, tally, pair) %}{{ key|upper }} {{ tally.modifiers[0].name ~ '!' }} {{ pair[0]|lower }} "
    (tmp_path / "show.j2").write_text(
        macro + "{{ pair|listed }}{% for each in pair %} {{ each }}{% endfor %}{% endmacro %}"
    )
    yes, no = YES_NO.values()
    assert Wording([tmp_path]).say("show", yes, Tally().plus(no, 1), (yes, no)) == "YES No! yes Yes and No Yes No"


def test_what_fills_a_blank_stays_text():
    label = text_key("frostgrave.push-back", name="*{name}* @here")
    told = Told.model_validate_json(Told(event=Answered(seat="p1", topic="winning", label=label)).model_dump_json())
    assert wording().event(told.event) == "<seat:p1> chooses: Push \\*{name}\\* @\u200bhere back."


@pytest.mark.parametrize("what", [text_key("core.terrain-pieces"), "terrain pieces"], ids=["key", "older release"])
def test_a_stored_refusal_reads_the_same_with_a_key_or_with_words(what):
    stored = Reason.model_validate_json(Reason.of(OverLimit(what, 9)).model_dump_json())
    assert wording().reason(stored) == "That is past the limit of 9 terrain pieces."


def test_a_stored_refusal_words_a_list_of_keys():
    stored = Reason.of(AnswerFirst(tuple(YES_NO.values())))
    assert wording().reason(stored) == wording().refusal(AnswerFirst(("Yes", "No")))


def test_a_question_is_answered_by_the_words_that_were_shown():
    labels = {"stay": text_key("frostgrave.stay-in-combat"), "a": text_key("frostgrave.push-back", name="Ghoul")}
    question = Question(topic="winning", choices=labels, sensible="stay")
    assert question.read("push ghoul back", worded) == "a"


def test_an_answer_that_an_older_release_stored_still_counts():
    old = Question(topic="charm", choices={"yes": "Yes", "no": "No"}, sensible="yes")
    assert old.asks_the_same_as(Question(topic="charm", choices=YES_NO, sensible="yes"))
    assert not old.asks_the_same_as(Question(topic="charm", choices={"yes": "Yes", "later": "No"}, sensible="yes"))
