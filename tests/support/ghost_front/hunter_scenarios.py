"""Scenarios for abilities and tools. Plainly, Ann needs a 3 to hit Wisp."""

import pytest

from rules.ghost_front.refusals import ShieldedByVeil, ToolNotReady
from tests.support.ghost_front.field import CONTACT_Y, LONG, SHORT
from tests.support.ghost_front.scenarios import LOCKED, retaliates, scenario

# Abilities


@scenario()
def combat_dissociation(f, it):
    assert f.give("Ann", it).shaken("Ann", 3).do("Ann: hit Wisp", 2, 4, 3).locks == LOCKED


@scenario()
def combat_instinct(f, it):
    f.give("Ann", it).do("Ann: move to Wisp", 3)
    assert (f.locks, f.state.turn(f["Ann"]).special_spent) == (LOCKED, False)


@scenario("expert", "grapple-hook")
def harpoon_bonus(f, it):
    assert f.give("Ann", it).do("Ann: harpoon Wisp", 3, 1).state.tethers


@scenario()
def firm_grip(f, it):
    assert not f.give("Ann", it).do("Ann: harpoon Wisp", 3).state.tethers
    assert f.lock("Bob", SHORT).end_round().do("Ann: harpoon Wisp", 3, 1).state.tethers


@scenario()
def ghost_feint(f, it):
    assert f.give("Ann", it).do("Ann: hold breath", 2, 3).state.turn(f["Ann"]).unseen
    assert not f.again().do("Ann: hold breath", 2).state.turn(f["Ann"]).unseen


@scenario()
def ghost_sense(f, it):
    f.play.stand("steer", "E")
    assert f.give("Ann", it).contact().do("Ann: scan", 2, 1, 2).point("Blip") == (21, 20)


@scenario()
def harpoon_recall(f, it):
    assert not f.give("Ann", it).do("Ann: harpoon Wisp", 4, 6).end_round().do("Ann: recall").state.tethers


@scenario("haunt-tracker", "frequency-echo")
def scan_again(f, it):
    assert f.give("Ann", it).contact().do("Ann: scan", 2, 4).count("entity") == 2


@scenario("lock-specialist", "extra-battery", "spectral-encoder")
def better_shot(f, it):
    faces = {"lock-specialist": [2], "extra-battery": [1, 3], "spectral-encoder": [2, 3]}[it]
    assert (f.give("Ann", it).do("Ann: hit Wisp", *faces).locks, f.charges()) == (LOCKED, 2)


@scenario()
def mental_spike(f, it):
    assert f.give("Ann", it).give("Wisp", "drained-aura").threshold().do("Ann: trap", 3, 5, 5).captured


@scenario()
def noise_dampener(f, it):
    assert f.give("Ann", it).haunt(3).point("Wisp") == (15, 14)


@scenario()
def psychic_recovery(f, it):
    assert f.give("Ann", it).put("Bob", 16, 20).shaken("Bob", 4).do("Ann: recover Bob").mind("Bob") == 7


@scenario("recon-master", "dual-scanner")
def scan_bonus(f, it):
    assert f.give("Ann", it).contact().do("Ann: scan", 3).count("entity") == 2


@scenario()
def second_target(f, it):
    assert f.give("Ann", it).entity("Twin", 18, 14).do("Ann: hit Wisp", 3).locks == [*LOCKED, ("Ann", "Twin")]


@scenario(mode="skirmish")
def soul_capture(f, it):
    f.give("Ann", it).put("Rex", 20, 20).shaken("Rex", 1).do("Ann: hit Rex", 6, 6, 1)
    assert (f["Rex"].out, f.state.sides["squad"].earned) == ("killed", [("Soul Capture", 1)])


@scenario(mode="skirmish")
def spectral_veil(f, it):
    assert f.give("Ann", it).do("Ann: move to Wisp").mind() == 8
    f.put("Bob", 15, 8).again().haunt(3, 6)
    assert (f.mind("Bob"), f.mind()) == (7, 8)
    f.again()
    with pytest.raises(ShieldedByVeil):
        f.rival("Rex: hit Ann")


@scenario()
def shadow_mover(f, it):
    assert f.give("Ann", it).put("Ann", 15, 17).do("Ann: move 15,11").mind() == 8


@scenario()
def stability_core(f, it):
    assert retaliates(f.give("Ann", it).shaken("Ann", 1), 3, 2).mind() == 1
    assert f.haunt(6, 3, 2, 1)["Ann"].out == "fled"


@scenario()
def tactical_resonance(f, it):
    f.give("Ann", it).put("Bob", 17, 20)["Bob"].counters[LONG] = 0
    assert f.do("Ann: resonate Bob").charges(LONG, "Bob") == 3
    assert not f.state.turn(f["Ann"]).begun


@scenario("tanker", "bronze-goggles")
def big_game(f, it):
    assert not f.give("Ann", it).do("Ann: hit Wisp", 2).locks
    assert f.again().stats("Wisp", size=2).do("Ann: hit Wisp", 2).locks == LOCKED


@scenario()
def vortex_stability(f, it):
    assert f.give("Ann", it).terrain("cover").do("Ann: hit Wisp", 3).locks == LOCKED


# Tools


@scenario()
def panic_grenade(f, it):
    f.give("Ann", it).entity("Twin", 20, 14).do("Ann: throw Wisp", 3, 5, 2)
    assert (f["Wisp"].statuses, f["Twin"].statuses) == (["panicked"], [])
    with pytest.raises(ToolNotReady):
        f.again().do("Ann: throw Wisp")


@scenario()
def trap_grenade(f, it):
    assert f.give("Ann", it).threshold().do("Ann: throw Wisp", 4).do("Cal: trap", 3, 3, 3).captured


@scenario("utility-pack", "phantom-thread")
def trap_again(f, it):
    assert f.give("Ann", it).threshold().do("Ann: trap", 5, 1, 6, 4).captured


@scenario()
def blessed_battery(f, it):
    assert f.archetype("Ann", "trooper").give("Ann", it, "foes").stats("Wisp", toughness=5).do("Ann: hit Wisp", 2).locks


@scenario()
def special_orders(f, it):
    assert f.archetype("Ann", "trooper").give("Ann", it, "friends").do("Ann: hit Wisp", 3).locks == LOCKED


@scenario()
def blessed_armor(f, it):
    assert retaliates(f.give("Ann", it), 3).mind() == 7
    assert f.put("Ann", 15, CONTACT_Y).haunt(6, 3).mind() == 7
    assert f.haunt(6, 3).mind() == 6


@scenario()
def psychic_suppressor(f, it):
    assert not f.give("Ann", it, "lock-blink").do("Ann: use", 4).bears("Ann", "lock-blink")


@scenario()
def psychic_dissonator(f, it):
    assert f.give("Ann", it).shaken("Ann", 2).do("Ann: use").mind() == 8


@scenario()
def ecto_anchor(f, it):
    assert f.give("Ann", it).do("Ann: place 15,16").haunt(3).point("Wisp") == (15, 16)


@scenario("field-beacon", "inversion-token")
def no_friends(f, it):
    f.archetype("Ann", "trooper").give("Ann", it, "friends").do("Ann: use")
    assert f.do("Ann: hit Wisp", 3 if it == "field-beacon" else 2).locks == LOCKED


@scenario()
def disruption_bolt(f, it):
    assert f.give("Ann", it).put("Ann", 15, 17).do("Ann: hit Wisp", 3).haunt(4).mind() == 8
    assert f.haunt(4, 1).mind() == 7


@scenario()
def sanity_filter(f, it):
    assert (f.give("Ann", it).threshold().do("Ann: trap", 2, 2, 2).mind(), f.gap()) == (8, 6.7)


@scenario()
def neural_cage(f, it):
    retaliates(f.give("Ann", it).shaken("Ann", 1), 3, 2, 9)
    assert (f.end_round()["Ann"].out, f.bears("Ann", "tunnel-vision")) == (None, True)
    assert f.end_round()["Ann"].out == "fled"


@scenario()
def shock_core(f, it):
    assert f.give("Ann", it).put("Ann", 15, CONTACT_Y).stats("Wisp", toughness=5).do("Ann: hit Wisp", 2).locks == LOCKED


@scenario()
def shrouded_coil(f, it):
    f.give("Ann", it).stats("Ann", threshold=6).do("Ann: hold breath")
    assert f.state.turn(f["Ann"]).unseen
    assert f.play.referee.own_state.drawn == 0


@scenario()
def ghostmarker_shell(f, it):
    assert f.give("Ann", it).put("Bob", 17, 20).do("Ann: hit Wisp", 3, 3).locks == [*LOCKED, ("Bob", "Wisp")]


@scenario()
def ritual_tools(f, it):
    f.archetype("Ann", "operator").give("Ann", it).put("Ann", 15, 18).do("Ann: summon Wisp", 3, 4)
    assert f.haunt(6).point("Wisp") == (15, 14)


@scenario()
def dream_censer(f, it):
    assert f.give("Ann", it).shaken("Ann", 2).do("Ann: hit Wisp", 3).locks == LOCKED


@scenario()
def static_bait(f, it):
    assert f.give("Ann", it).do("Ann: place 20,20").point("Contact A") == (20, 20)
