"""Scenarios for Archetype Panics and classes of hunter."""

import pytest

from rules.core.offers.refusals import Forbidden
from tests.support.ghost_front.field import SHORT
from tests.support.ghost_front.scenarios import LOCKED, retaliates, scenario

# Archetype Panics


@scenario()
def dread_lag(f, it):
    assert f.give("Ann", it).threshold().do("Ann: trap", 2, 2, 2).mind() == 5


@scenario()
def field_muttering(f, it):
    f.give("Ann", it).end_round(2)
    assert {intent.verb for intent in f.play.legal() if intent.actor == "#Ann"} == {"move", "done"}


@scenario()
def ghostmarked(f, it):
    f.give("Ann", it).put("Bob", 15, 11).lock("Bob", SHORT).haunt(3, 4)
    assert (f.mind(), f.mind("Bob")) == (6, 8)


@scenario()
def lock_blink(f, it):
    assert (f.give("Ann", it).do("Ann: hit Wisp", 3, 1).locks, f.charges()) == ([], 2)


@scenario()
def nervous_burnout(f, it):
    f.give("Ann", it).put("Bob", 17, 20)["Ann"].counters[SHORT] = 0
    with pytest.raises(Forbidden):
        f.do("Ann: reload")
    assert f.do("Bob: rearm Ann").charges() == 3


@scenario()
def phantom_phobia(f, it):
    assert retaliates(f.give("Ann", it), 2).mind() == 7


@scenario()
def shadow_doubt(f, it):
    assert not f.give("Ann", it).do("Ann: hit Wisp", 3).locks
    assert f.again().put("Bob", 22, 20).do("Ann: hit Wisp", 3).locks == LOCKED


@scenario()
def shiver_reflex(f, it):
    assert not f.give("Ann", it).do("Ann: hold breath", 3).state.turn(f["Ann"]).unseen


@scenario("tunnel-vision", "unstable-focus")
def barred(f, it):
    f.give("Ann", it).contact().threshold()
    with pytest.raises(Forbidden):
        f.do("Ann: scan" if it == "tunnel-vision" else "Ann: trap")


# Classes: the roll that a foe in the squad improves, from the book's table


@scenario("trooper-class", "veteran-class", "assault-class")
def keener_aim(f, it):
    assert f.archetype("Ann", it.removesuffix("-class")).give("Ann", "foes").do("Ann: hit Wisp", 2).locks == LOCKED


@scenario("sniper-class", "medic-class", "scout-class")
def keener_scan(f, it):
    f.archetype("Ann", it.removesuffix("-class")).give("Ann", "foes").contact()
    assert f.do("Ann: scan", 3).count("entity") == 2


@scenario()
def operator_class(f, it):
    assert f.archetype("Ann", "operator").give("Ann", "foes").threshold().do("Ann: trap", 3, 3, 3).captured
