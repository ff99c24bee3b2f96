"""Every phrase of every `auto` mutation, with the numbers that it has there, changes how a game plays."""

import pytest

from rules.frostgrave.game import GAME
from tests.support.enforcement import assert_enforced
from tests.support.mutations.scopes import CONDITIONS, SUBJECTS
from tests.support.mutations.stage import ID, content_with, made_of, parsed, written
from tests.support.mutations.standing import STANDING
from tests.support.mutations.steps import STEPS
from tests.support.mutations.triggers import PROVOKED, trigger

BETWEEN_GAMES = ("slots", "survival", "lives", "income")
"""test_between_games.py plays these."""

CALLS = sorted(
    {call for calls in written().values() for call in calls if not call.startswith(("remind-", *BETWEEN_GAMES))}
)


def scenario_for(call):
    name, args = parsed(call)
    if name in STANDING:
        return [call], STANDING[name](*args)
    if name in PROVOKED:
        return [call, "reveals-secret"], trigger(name, *args)
    phrases, scenario = (CONDITIONS | SUBJECTS | STEPS)[name](*args)
    return [phrase.format(call) for phrase in phrases], scenario


@pytest.mark.parametrize("call", CALLS)
def test_a_phrase_is_enforced(call):
    phrases, scenario = scenario_for(call)
    assert_enforced(GAME, ID, scenario, disable=inert, content=content_with(made_of(*phrases)))


def inert(entry):
    return entry.changed(modify=(), permit=(), react=(), profile={})
