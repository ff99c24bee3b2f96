"""Scenarios for weapon traits. Plainly, Ann needs a 3 to hit Wisp."""

from tests.support.ghost_front.field import CLOSE, SHORT
from tests.support.ghost_front.scenarios import LOCKED, scenario


def fires(field, trait, *faces):
    return field.give("Ann", trait, slot=SHORT).do("Ann: hit Wisp", *faces)


@scenario()
def arcing(f, it):
    assert fires(f.terrain("cover").terrain("cover", (15, 18.5), (4, 0.5)), it, 4).locks == LOCKED


@scenario()
def bulky(f, it):
    assert not fires(f.do("Ann: move S 1"), it, 3).locks


@scenario("close-quarters", "overwatch-coded")
def sharper(f, it):
    assert fires(f, it, 2).locks == LOCKED
    f.state.locks.clear()
    f.end_round().put("Ann", 15, 22 if it == "close-quarters" else 20)
    assert not f.do("Ann: hit Wisp", 2).locks


@scenario()
def containment_tuned(f, it):
    assert f.threshold().give("Cal", it, slot=SHORT).do("Ann: trap", 3, 5, 5).captured


@scenario()
def crystal_veined(f, it):
    assert fires(f.stats("Wisp", toughness=20), it).locks == LOCKED
    assert f.play.referee.own_state.drawn == 0


@scenario()
def double_tap(f, it):
    f.entity("Twin", 20, 14).give("Ann", it, slot=SHORT).play.stand("double-tap", "Twin")
    f.play.stand("keep-lock", "Twin")
    assert (f.do("Ann: hit Wisp", 3, 3).locks, f.charges()) == ([("Ann", "Twin")], 2)


@scenario()
def enhanced_field(f, it):
    assert fires(f.shaken("Ann", 5), it, 1, 6).mind() == 6


@scenario()
def flare_core(f, it):
    assert fires(f, it, 3).haunt(6, 3).mind() == 8


@scenario()
def glitchshot(f, it):
    f.play.stand(it, "yes")
    assert not fires(f, it, 4).locks
    assert f.again().do("Ann: hit Wisp", 5, 5)["Wisp"].statuses == ["panicked"]


@scenario()
def harmonic_pairing(f, it):
    assert fires(f.do("Bob: hit Wisp", 1), it, 2).locks == LOCKED


@scenario()
def overload_core(f, it):
    assert fires(f, it, 6, 5).bears("Wisp", "drained-aura")


@scenario()
def precision_calibrated(f, it):
    assert fires(f.terrain("cover").stats("Wisp", toughness=6), it, 5).locks == LOCKED
    f.state.locks.clear()
    assert not f.again().stats("Wisp", toughness=5).do("Ann: hit Wisp", 4).locks


@scenario()
def resistant(f, it):
    assert fires(f, it, 6).charges() == 3


@scenario()
def resonant_loop(f, it):
    assert not f.threshold().give("Cal", it, slot=SHORT).do("Ann: trap", 6, 6, 6, 2).captured


@scenario()
def sanctified_chamber(f, it):
    f.give("Ann", it, slot=CLOSE).shaken("Ann", 5)["Ann"].counters[CLOSE] = 0
    assert f.do("Ann: reload", 6).mind() == 6


@scenario()
def soulwire(f, it):
    assert not fires(f.stats("Ann", threshold=0).shaken("Ann", 4), it, 2).locks
    assert f.again().shaken("Ann", 3).do("Ann: hit Wisp", 2).locks == LOCKED


@scenario()
def stun_charge(f, it):
    assert fires(f, it, 3, 4).point("Wisp") == (15, 12)


@scenario()
def variable_pulse(f, it):
    assert fires(f, it, 2, 3).locks == LOCKED
    f.state.locks.clear()
    assert not f.again().do("Ann: hit Wisp", 2).locks
    assert f.end_round().do("Ann: hit Wisp", 2, 3).locks == LOCKED


@scenario()
def ward_etched(f, it):
    assert fires(f.archetype("Ann", "trooper").give("Ann", "friends"), it, 3).locks == LOCKED
