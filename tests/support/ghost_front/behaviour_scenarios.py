"""Scenarios for the rows of the behaviour tables. Plainly, Wisp needs a 4 to hit a hunter."""

import math

import pytest

from rules.core.state.pieces import LastMove
from rules.ghost_front.moments import Behave
from tests.support.ghost_front.field import CLOSE, LONG, SHORT
from tests.support.ghost_front.scenarios import LOCKED, scenario


def two_locks(field):
    """Held by Ann and, from the west, Cal. The first die is the roll to break one, which fails."""
    return field.put("Cal", 6, 14).lock("Cal", CLOSE).lock("Ann", SHORT)


def at_bay(field):
    """At Threshold with nobody within 6". Ann is nearest, 6.7" to the south, and Bob furthest."""
    return field.threshold().put("Ann", 15, 22)


@scenario()
def drift_aimlessly(f, it):
    assert math.dist(f.haunt(1, 3).point("Wisp"), (15, 14)) == pytest.approx(3, abs=0.02)


@scenario()
def pulse_of_noise(f, it):
    assert f.haunt(2, 1).mind() == 7


@scenario()
def stalk_the_living(f, it):
    assert (f.haunt(3, 4).gap(), f.mind()) == (0, 7)


@scenario()
def charge(f, it):
    assert f.put("Bob", 3, 14).put("Cal", 2, 15).shaken("Bob", 7).haunt(6).point("Wisp") == (9, 14)


@scenario("brute-reaction", "echo-reaction")
def mirrors(f, it):
    model = f.entity("Twin", 25, 5)["Ann" if it == "brute-reaction" else "Twin"]
    model.last_move = LastMove(points=((0, 0), (3, 0)), round=1)
    assert f.haunt(4 if it == "brute-reaction" else 5).point("Wisp") == (18, 14)


@scenario("vanish-and-reappear", "shift", "strategic-pulse")
def hides(f, it):
    f.terrain("cover", (11, 13), (4, 4), height=0)
    if it == "strategic-pulse":
        two_locks(f).haunt(1, 2)
    else:
        f.lock("Ann", SHORT).haunt(*([2] if it == "shift" else [1, 4]))
    assert f.point("Wisp")[0] < 13.8
    assert f.mind() == 8


@scenario()
def emit_fear_burst(f, it):
    assert f.lock("Bob", LONG).haunt(3, 4).mind() == 6


@scenario()
def screech(f, it):
    f.put("Ann", 15, 18).put("Bob", 15, 10).lock("Ann", SHORT).haunt(4, 2, 3)
    assert (f.mind(), f.mind("Bob")) == (7, 8)


@scenario()
def deploy_veil(f, it):
    assert f.lock("Ann", SHORT).haunt(5).again().do("Bob: hit Wisp", 3).locks == LOCKED


@scenario()
def focus_retaliation(f, it):
    assert f.lock("Bob", LONG).haunt(6, 3).mind("Bob") == 7


@scenario("tactical-pulse", "desperate-pulse", "erratic-veil")
def closes(f, it):
    row, needed = {"tactical-pulse": (1, 4), "desperate-pulse": (3, 3), "erratic-veil": (4, 2)}[it]
    assert (two_locks(f).haunt(1, row, needed).gap(), f.mind()) == (0, 7)


@scenario()
def retaliation(f, it):
    assert (two_locks(f).haunt(1, 5, 2).mind(), f.mind("Cal")) == (6, 8)


@scenario()
def fierce_retaliation(f, it):
    assert two_locks(f).haunt(1, 6, 2).mind() == 7


@scenario("spectral-lunge", "reckless-charge")
def through_walls(f, it):
    at_bay(f).terrain("solid opaque", (15, 18), (12, 1), height=6)
    assert f.haunt(1, 4).mind() == 7 if it == "spectral-lunge" else f.haunt(6, 4, 4).mind() == 6


@scenario()
def psychic_burst(f, it):
    """With a hunter this near the base condition comes first, so the row is run directly."""
    f.threshold().put("Ann", 15, 17)
    with f.play.arrange() as play:
        play.invoke(it, Behave(piece=play.piece("Wisp")))
    assert f.again().do("Bob: done").mind() == 6


@scenario()
def savage_manifestation(f, it):
    assert at_bay(f).haunt(3, 3).mind("Bob") == 7


@scenario()
def screeching_slam(f, it):
    assert (at_bay(f).haunt(4, 3).point("Wisp"), f.mind(), f.point("Ann")) == ((15, 20), 7, (15, 24))


@scenario()
def lock_disruption_surge(f, it):
    at_bay(f).haunt(5, 4, 3, 4)
    assert [f.mind(name) for name in ("Ann", "Bob", "Cal", "Dee")] == [8, 7, 8, 7]
