"""Mutations, and the words that they are written in, come to the numbers that the rulebook gives."""

import tomllib
from pathlib import Path

import pytest

from rules.frostgrave.game import GAME
from tests.support.mutations.scopes import CONDITIONS, SUBJECTS
from tests.support.mutations.stage import content_with, parsed, rules_of
from tests.support.mutations.standing import STANDING
from tests.support.mutations.steps import STEPS
from tests.support.mutations.triggers import PROVOKED, trigger
from tests.support.playtest import Playtest

READINGS, TRIALS = (
    tomllib.loads(Path(__file__).with_name(name).read_text("utf-8")) for name in ("readings.toml", "trials.toml")
)
SCENARIOS = STEPS | SUBJECTS | CONDITIONS | STANDING


def play(call, content):
    name, args = parsed(call)
    scenario = trigger(name, *args) if name in PROVOKED else SCENARIOS[name](*args)
    scenario(Playtest(GAME, content))


@pytest.mark.parametrize("number", READINGS)
def test_a_mutation_does_what_its_line_in_the_book_says(number):
    for call in READINGS[number]:
        play(call, content_with(rules_of(number)))


@pytest.mark.parametrize("call", TRIALS)
def test_a_rule_of_the_kind_that_mutations_have_plays_as_the_book_says(call):
    play(call, content_with(TRIALS[call]))


def test_every_scenario_is_played():
    calls = [*TRIALS, *(call for calls in READINGS.values() for call in calls)]
    assert {parsed(call)[0] for call in calls} == {*SCENARIOS, *PROVOKED}
