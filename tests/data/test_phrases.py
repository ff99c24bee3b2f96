import pytest

from data.phrases import BadPhrase, Phrasebook
from rules.core.content.entries import Entry

PHRASES = {
    "armour n": {"text": "{n:+} Armour", "modify": [{"value": "armour", "add": "{n}"}]},
    "while-hurt": {"text": "while hurt:", "governs": ["injured"]},
    "when-hit": {"text": "when hit:", "trigger": [{"on": "hit", "do": "work"}]},
    "bleeds n": {"text": "loses {n} drop(s)", "step": {"do": "bleed", "amount": "{n}"}},
    "note words": {"text": "by hand: {words}", "level": "prompted"},
}


def entry(*effects):
    fields = {"kind": "quirk", "roll": 7, "name": "Odd", "book": "Tests", "effects": effects}
    return Entry.model_validate(Phrasebook(PHRASES, {}).complete(fields))


def test_words_and_clauses_come_from_the_same_numbers():
    made = entry("armour +1", "while-hurt", "armour -2")
    assert (made.id, made.level, made.text) == ("quirk-7", "auto", "+1 Armour. While hurt: -2 Armour.")
    assert [(clause.add, clause.when) for clause in made.modify] == [(1, ()), (-2, ("injured",))]


def test_steps_go_into_the_trigger_before_them():
    made = entry("when-hit", "bleeds 1", "bleeds 2", "note: mop up")
    assert made.text == "When hit: loses 1 drop and loses 2 drops. By hand: mop up."
    assert made.level == "prompted"
    assert made.react[0].args == {"parts": [{"steps": [{"do": "bleed", "amount": 1}, {"do": "bleed", "amount": 2}]}]}


@pytest.mark.parametrize(("call", "problem"), [("wings", "no phrase"), ("armour", "armour n"), ("bleeds 1", "trigger")])
def test_a_bad_phrase_is_named(call, problem):
    with pytest.raises(BadPhrase, match=problem):
        entry(call)
