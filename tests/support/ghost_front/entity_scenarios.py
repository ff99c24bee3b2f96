"""Scenarios for entities' classes, factions, powers and panics. Plainly, Wisp needs a 4 to hit a hunter."""

import math

import pytest

from rules.core.offers.refusals import Forbidden
from rules.ghost_front.events import EntityThwarted
from tests.support.ghost_front.field import CONTACT_Y, LONG, SHORT
from tests.support.ghost_front.scenarios import LOCKED, retaliates, scenario

CLASSES = {
    "echo-shade": (2, 8, 0, 2, 2, 3),
    "veil-stray": (3, 7, 1, 3, 3, 3),
    "murk": (4, 7, 1, 3, 3, 2),
    "wraithform": (5, 8, 1, 4, 3, 3),
    "binder": (6, 6, 1, 4, 3, 4),
    "hollow-walker": (7, 7, 2, 4, 3, 3),
    "synthetic-host": (8, 6, 2, 4, 4, 4),
    "pale-revenant": (9, 5, 2, 5, 4, 4),
    "cataclyst": (10, 5, 3, 5, 5, 5),
    "fracture-born": (11, 6, 3, 5, 5, 5),
    "convergence": (12, 4, 3, 6, 5, 6),
}
"""The book's 2D6 roll, Move, Combat, Toughness, Agility and Trap."""

FOES = {
    "germanic-iron-guard": "american-liberty-sentinels",
    "american-liberty-sentinels": "germanic-iron-guard",
    "french-phantom-squad": "austrian-phantoms",
    "italian-vortex-division": "british-enigma-corps",
    "hungarian-storm-troopers": "british-enigma-corps",
    "soviet-steel-brigade": "hungarian-storm-troopers",
    "british-enigma-corps": "hungarian-storm-troopers",
    "austrian-phantoms": "soviet-steel-brigade",
    "imperial-japanese-sentinels": "canadian-frontier-rangers",
    "canadian-frontier-rangers": "imperial-japanese-sentinels",
}
_PLAIN_ABILITY, _PLAIN_EQUIPMENT = (4, 4, 4, 4), (3, 3, 3, 4)


def reveals(field, *faces, total=7, ability=_PLAIN_ABILITY, placement=2):
    """Ann scans up a Size 1 entity."""
    dice = (4, placement, total // 2, total - total // 2, 1, 1, *ability, *_PLAIN_EQUIPMENT)
    return field.contact().do("Ann: scan", *dice, *faces)


@scenario(*CLASSES)
def entity_class(f, it):
    total, *stats = CLASSES[it]
    entity = reveals(f, total=total)["entity-1"]
    assert [entity.profile, *(entity.stats[s] for s in ("move", "combat", "toughness", "agility", "trap"))] == [
        it,
        *stats,
    ]


@scenario(*FOES)
def grudge(f, it):
    assert retaliates(f.give("Wisp", it).give("Ann", FOES[it]), 2).mind() == 7


# Abilities and equipment


def struck(field, power, *faces):
    return field.give("Wisp", power).do("Ann: hit Wisp", 3, *faces)


def trapped(field, power, *faces):
    return field.give("Wisp", power).threshold().do("Ann: trap", 6, 6, 6, *faces)


def hallucinates(field, power):
    return field.give("Wisp", power).put("Ann", 15, 18).shaken("Ann", 3).do("Ann: done", 2, 5)


@scenario()
def agony_mirror(f, it):
    assert struck(f, it, 3).mind() == 7


@scenario()
def blood_fog(f, it):
    assert struck(f, it).do("Bob: hit Wisp", 3).locks == LOCKED
    assert len(f.end_round().do("Bob: hit Wisp", 3).locks) == 2


@scenario()
def delayed_rupture(f, it):
    assert (trapped(f, it).captured, f.count("entity")) == (True, 1)
    assert f.begin_entity_phase().count("entity") == 0


@scenario("dissonant-feedback", "rupture-fangs")
def sheds_locks(f, it):
    assert len(f.give("Wisp", it).threshold().do("Bob: done").do("Ann: trap", 3, 3, 3, 5).locks) == 3
    assert (f.do("Cal: trap", 1, 1, 1).locks, f.charges(LONG, "Bob")) == ([], 0)


@scenario("distortion-aura", "mask-of-doubt")
def clouds_scans(f, it):
    assert f.give("Wisp", it).contact().do("Ann: scan", 4).count("entity") == 1


@scenario()
def echo_loop(f, it):
    f.give("Wisp", it).state.spent_contacts = 1
    assert f.end_round().gap("Contact A") <= 6
    assert f.end_round().count("contact") == 1


@scenario()
def ethereal_scars(f, it):
    assert not struck(f.threshold(), it).again().do("Ann: trap", 4, 4, 4, 4).captured


@scenario()
def explode_on_kill(f, it):
    assert struck(f.put("Ann", 15, 19), it).do("Bob: hit Wisp", 3).mind() == 6
    assert f.mind("Bob") == 8


@scenario()
def eye_of_the_veil(f, it):
    assert reveals(f, 2, ability=(3, 3, 4, 4)).mind() == 6


@scenario()
def feed_on_fear(f, it):
    assert retaliates(hallucinates(f, it).end_round(), 2).mind() == 2
    assert f.end_round().haunt(6, 2).mind() == 2


@scenario()
def field_corruption(f, it):
    f.give("Wisp", it)["Ann"].counters[SHORT] = 1
    with pytest.raises(Forbidden):
        f.do("Ann: move S 1").do("Ann: reload")
    assert f.again().do("Ann: reload").charges() == 3


@scenario()
def flicker_step(f, it):
    assert 0 < math.dist(f.give("Wisp", it).haunt(2, 6).point("Wisp"), (15, 14)) <= 4


@scenario()
def gravity_warp(f, it):
    assert f.give("Wisp", it).put("Ann", 15, 18).do("Ann: move S 6").point("Ann") == (15, 21)


@scenario()
def lingering_terror(f, it):
    assert trapped(f.put("Ann", 15, 18), it).mind() == 5


@scenario()
def phase_shift(f, it):
    assert struck(f, it).do("Bob: hit Wisp", 3).locks == [("Bob", "Wisp")]


@scenario()
def scream_field(f, it):
    assert reveals(f, 3, ability=(6, 5, 5, 5)).mind() == 7


@scenario()
def shadow_bind(f, it):
    f.give("Wisp", it).put("Ann", 15, 16).haunt(2, 6).end_round()
    assert f.do("Ann: move S 3", 4).point("Ann") == (15, 16)
    assert f.do("Ann: done").haunt(2, 6).end_round().do("Ann: move S 3", 5).point("Ann") == (15, 19)


@scenario()
def telekinetic_shove(f, it):
    assert struck(f, it).point("Ann") == (15, 22)


@scenario()
def vessel_hop(f, it):
    assert trapped(f, it, 6).gap("Ann", "Contact A") == 0


@scenario()
def black_core(f, it):
    assert f.give("Wisp", it).threshold().do("Ann: trap", 3, 3, 3)["Wisp"].statuses == []
    assert f.do("Cal: trap", 2, 2, 2, 5)["Wisp"].statuses == ["panicked"]


@scenario()
def bone_static(f, it):
    assert (struck(f, it, 1).locks, f.charges()) == ([], 0)


@scenario()
def carrion_chain(f, it):
    copy = trapped(f.stats("Wisp", size=3), it, 6)["entity-1"]
    assert (copy.profile, copy.stats["size"], copy.effect(it)) == ("synthetic-host", 1, None)


@scenario()
def chaos_resonator(f, it):
    assert struck(f, it, 6).point("Wisp") == (15, 8)


@scenario()
def deathward_echo(f, it):
    f.give("Wisp", it).threshold().stats("Wisp", trap=0)
    assert (f.do("Ann: trap").mind(), f.captured, f.play.referee.own_state.drawn) == (6, False, 0)
    assert f.do("Cal: trap", 6, 6, 6).captured


@scenario()
def flesh_shell(f, it):
    assert not struck(f, it).locks


@scenario()
def howl_engine(f, it):
    assert not f.give("Wisp", it).haunt(2, 6).end_round().do("Ann: hit Wisp", 6, 2).locks
    assert f.again().do("Ann: hit Wisp", 3).locks == LOCKED


@scenario()
def multi_mirrored(f, it):
    assert (f.give("Wisp", it).do("Ann: hit Wisp", 1).mind(), f.charges(), f.locks) == (7, 2, [])


@scenario()
def phantasm_blade(f, it):
    assert retaliates(f.give("Wisp", it), 2).mind() == 8
    assert f.put("Ann", 15, CONTACT_Y).haunt(6, 2).mind() == 7


@scenario(prowling=False)
def polterstrike_node(f, it):
    assert f.give("Wisp", it).haunt(3, 4).mind() == 7


@scenario()
def retro_cognitive_armor(f, it):
    assert not f.give("Wisp", it).do("Ann: hit Wisp", 1).again().do("Ann: hit Wisp", 3).locks
    assert f.do("Bob: hit Wisp", 3).locks


@scenario()
def spectral_sway(f, it):
    assert f.give("Wisp", it).put("Ann", 15, 17).do("Ann: move to Wisp", 2).point("Ann") == (15, 23)


@scenario()
def time_distorted_limbs(f, it):
    assert f.give("Wisp", it).haunt(1, 6, 2, 1).mind() == 7


@scenario()
def unfolding_limbs(f, it):
    assert f.give("Wisp", it).put("Ann", 15, 23).haunt(3, 4).mind() == 7


@scenario()
def vibral_lash(f, it):
    assert retaliates(f.give("Wisp", it), 3).point("Ann") == (15, 22)


@scenario()
def voice_feeder(f, it):
    assert not hallucinates(f.give("Wisp", "drained-aura"), it).bears("Wisp", "drained-aura")


@scenario()
def void_hisser(f, it):
    assert reveals(f.give("Wisp", it).put("Bob", 15, 11), 3).mind("Bob") == 7


@scenario()
def weeping_frame(f, it):
    f.give("Wisp", it, "drained-aura", "static-bleed")["Wisp"].set_status("panicked")
    f.end_round()
    assert (f.bears("Wisp", "drained-aura"), f.bears("Wisp", "static-bleed"), f["Wisp"].statuses) == (False, True, [])


@scenario()
def wrath_mantle(f, it):
    assert f.give("Wisp", it).threshold().haunt(3).mind() == 7


# Entity Panics


@scenario()
def anchored_fear(f, it):
    assert f.give("Wisp", it).haunt(3).point("Wisp") == (15, 14)
    assert f.haunt(3, 1).gap() == 0


@scenario()
def broken_lock_reflex(f, it):
    assert f.give("Wisp", it).do("Ann: harpoon Wisp", 3, 1).state.tethers


@scenario()
def corrupted_loop(f, it):
    f.give("Wisp", it).haunt(1)
    assert (f.play.referee.own_state.drawn, f.point("Wisp"), f.bears("Wisp", it)) == (0, (15, 14), False)
    assert f.haunt(3, 1).gap() == 0


@scenario()
def dimming_presence(f, it):
    assert struck(f.give("Wisp", "flesh-shell", "phase-shift"), it).locks == LOCKED


@scenario()
def drained_aura(f, it):
    assert f.give("Wisp", it).do("Ann: hit Wisp", 2).locks == LOCKED


@scenario()
def flickering_form(f, it):
    """A hit sends it off to end beside Bob, whom it would strike."""
    f.give("Wisp", it, "chaos-resonator", "polterstrike-node").stats("Wisp", combat=9).put("Bob", 15, 6)
    assert f.do("Ann: hit Wisp", 3, 6).play.last(EntityThwarted).by == "Flickering Form"
    assert f.haunt(6, 3).mind() == 7


@scenario()
def psychic_feedback(f, it):
    f.give("Wisp", it).threshold().put("Cal", 1, 1).end_round()
    assert (f.charges(SHORT, "Cal"), f.do("Ann: trap", 4, 4).captured) == (0, True)


@scenario()
def scatter_pattern(f, it):
    assert math.dist(f.give("Wisp", it).haunt(5, 1, 2).point("Wisp"), (15, 14)) == pytest.approx(3, abs=0.02)


@scenario()
def shattered_will(f, it):
    assert f.give("Wisp", it).lock("Ann", SHORT).put("Ann", 15, 17).stats("Ann", threshold=7).haunt(4).mind() == 8
    assert f.haunt(4, 1).mind() == 7


@scenario()
def static_bleed(f, it):
    assert f.give("Wisp", it).threshold().do("Ann: trap", 3, 3, 3).captured
