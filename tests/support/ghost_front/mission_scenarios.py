"""Scenarios for weather, bonus rewards and secondary objectives."""

import pytest

from rules.core.geometry.space import at
from rules.core.model.refusals import NoSight
from rules.core.state.pieces import Piece
from tests.support.ghost_front.entity_scenarios import reveals
from tests.support.ghost_front.field import CONTACT_Y, LONG, SHORT
from tests.support.ghost_front.scenarios import retaliates, scenario

# Weather


@scenario()
def bleeding_light(f, it):
    assert (f.give(None, it).end_round(1).mind(), f.mind("Dee"), f.end_round(2).mind()) == (7, 7, 7)


@scenario()
def dense_veil_fog(f, it):
    with pytest.raises(NoSight):
        f.give(None, it).do("Bob: hit Wisp")


@scenario()
def electrostatic_storm(f, it):
    assert f.give(None, it).do("Ann: hit Wisp", 1).charges() == 0


@scenario()
def gravity_warp_weather(f, it):
    assert f.give(None, it).stats("Ann", move=5).do("Ann: move E 5").point("Ann") == (18, 20)
    assert f.do("Ann: harpoon Wisp", 4, 1).state.tethers[0].rounds == 3


@scenario()
def omen_rain(f, it):
    assert (f.give(None, it).end_round(1).mind(), f.point("Ann")) == (6, (15, 22))


@scenario()
def strobe_phantom_field(f, it):
    assert f.give(None, it).contact().do("Ann: scan", 4).count("entity") == 1


# Bonus rewards


@scenario()
def pristine_containment(f, it):
    assert f.give(None, it).threshold().do("Ann: trap", 6, 6, 6).score() == 1 + 2


@scenario()
def rapid_extraction(f, it):
    f.give(None, it).threshold().shaken("Bob", 1).state.round = 4
    assert f.do("Ann: trap", 6, 6, 6).mind("Bob") == 8


@scenario()
def full_spectrum_lock(f, it):
    f.give(None, it).lock("Bob", LONG).lock("Cal", SHORT).put("Ann", 15, CONTACT_Y)
    assert f.do("Ann: hit Wisp", 3).score() == 3


@scenario()
def ghost_cartographer(f, it):
    assert reveals(f.give(None, it)).score() == 2


@scenario()
def coordinated_strike(f, it):
    f.give(None, it).do("Ann: hit Wisp", 3).do("Bob: hit Wisp", 3).end_round()
    assert f.do("Cal: hit Wisp", 3).do("Dee: hit Wisp", 3).score() == 2


@scenario()
def iron_mind(f, it):
    assert retaliates(f.give(None, it).shaken("Ann", 5), 3).score() == 3


# Secondary objectives


def at_site(field, objective):
    field.objective(objective).terrain("cover", (15, 24), (4, 2))
    field.state.sites[objective] = "Block 1"
    return field


@scenario()
def frequency_lock(f, it):
    assert f.objective(it).contact().end_round().end_round().score() == 2


@scenario()
def veil_breach_point(f, it):
    assert at_site(f, it).put("Ann", 15, 24).end_round().end_round().score() == 2


@scenario()
def suppress_and_hold(f, it):
    assert f.objective(it).do("Ann: harpoon Wisp", 4, 1).end_round().end_round().score() == 2


@scenario()
def controlled_sample(f, it):
    assert f.objective(it).threshold().stats("Wisp", size=2).do("Ann: trap", 6, 6, 6).score() == 2 + 2


@scenario()
def document_recovery(f, it):
    assert at_site(f, it).do("Ann: move S 4").do("Ann: done").score() == 2


@scenario(mode="skirmish")
def signal_intercept(f, it):
    assert f.objective(it).put("Rex", 20, 20).end_round().score() == 2


@scenario(mode="skirmish")
def mark_and_withdraw(f, it):
    f.objective(it).put("Ann", 5, 6).do("Ann: move N 3")
    assert f.again().put("Ann", 15, 24).do("Ann: move S 3").score() == 2


@scenario(mode="skirmish")
def blackout(f, it):
    assert f.objective(it).do("Ann: blackout").end_round().score() == 2


@scenario()
def recover_the_asset(f, it):
    f.objective(it).state.pieces["Asset"] = Piece(id="Asset", kind="asset", name="Asset", position=at(19, 20))
    f.do("Ann: move to Asset").again().do("Ann: move S 6")
    assert (f.gap("Ann", "Asset"), f.score()) == (0, 2)


@scenario(mode="skirmish")
def witness(f, it):
    assert f.objective(it).put("Rex", 20, 20).contact(19, 20).rival("Rex: scan", 4, 1).score() == 2
