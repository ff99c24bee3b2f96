"""Castes, traits, the Atrocity, Dread, light, creatures and waves."""

from collections import Counter

import pytest

from data.loader import load_content
from rules.core.geometry.board import Look, Tag, Terrain
from rules.core.geometry.shapes import rectangle
from rules.core.state.effect import Effect
from rules.nightmares.events import BlowMissed, BlowStruck, DreadRolled
from rules.nightmares.refusals import Unsuitable
from tests.support.nightmares.street import (
    BESIDE,
    NEAR,
    SCENARIOS,
    change,
    dice,
    enforces,
    foe,
    foe_acts,
    health,
    hunter,
    next_turn,
    spawning,
    street,
    where,
)

BY_A_TERROR, BY_THE_ATROCITY = (13.15, 12), (13.4, 12)


def attacks_with(caste, place, expected):
    def scenario(play):
        events = foe_acts(street(play, None, foe(caste, place)), 4, 4, *[1] * (len(expected) - 1))
        assert [event.roll.dice[0] for event in events if isinstance(event, BlowStruck | BlowMissed)] == expected
        assert health(play) == (3 if caste == "atrocity" else 4)

    return scenario


SCENARIOS["vermin"] = attacks_with("vermin", BESIDE, [6])
SCENARIOS["horde"] = attacks_with("horde", BESIDE, [8, 8])
SCENARIOS["terror"] = attacks_with("terror", BY_A_TERROR, [10, 10, 10])
SCENARIOS["atrocity"] = attacks_with("atrocity", BY_THE_ATROCITY, [10, 8, 6])


def three_points_searched(play):
    for number in (1, 2, 3):
        change(play, f"Point {number}", clues=1)


@enforces("alpha")
def leads_the_nexus_wave(play):
    three_points_searched(street(play, place=(1, 20)))
    spawning(play, 2)
    alpha = play.piece("Alpha Ghoul")
    assert (alpha.counters["health"], bool(alpha.effect("repulsive"))) == (2, True)


@enforces("explosive-convulsions")
def bursts(play):
    street(play, hunter("Ann", "protective-gear"), foe("vermin", BESIDE, "explosive-convulsions"))
    play.do("Ann: hit Foe", 4, 1, 3)
    assert health(play) == 3


@enforces("dreadful", "freeze")
def two_blocked_hits_bring_dread(play):
    foe_acts(street(play, hunter(body=10, spirit=8), foe("horde", BESIDE, "dreadful")), 4, 6, 4, 6, 5)
    assert (play.last(DreadRolled).result, health(play), "prone" in play.piece("Ann").statuses) == ("Freeze", 4, True)
    next_turn(play)
    assert dice(play) == []
    next_turn(play)
    assert dice(play) == [10, 8, 6]


def dread(play, *faces, place=(12, 12)):
    street(play, hunter("Ann", "knife"), foe("vermin", (place[0] + 1, place[1])), place=place)
    change(play, "Ann", hits=4)
    foe_acts(play, 4, 6, *faces)


@enforces("fight")
def lashes_out(play):
    dread(play, 1, 1, 1, 4, 1)
    next_turn(play)
    assert (health(play, "Foe"), dice(play)) == (0, [])


@enforces("flee")
def runs_off_the_board(play):
    dread(play, 2, 1, place=(7, 12))
    assert play.piece("Ann").out == "fled"


@enforces("fast")
def eight_inches(play):
    foe_acts(street(play, None, foe("vermin", (1, 12), "fast")), 1)
    assert where(play, "Foe") == (9, 12)


@enforces("flight")
def over_a_wall(play):
    wall = Terrain(id="w", name="Wall", look=Look.WALL, outline=rectangle((9, 12), 1, 8), tags=(Tag.SOLID,), height=3)
    foe_acts(street(play, None, foe("vermin", (6, 12), "flight"), terrain=[wall]), 1)
    assert where(play, "Foe") == (11, 12)


@enforces("flurry")
def shoots_twice(play):
    foe_acts(street(play, None, foe("vermin", (1, 12), "flurry")), 4, 1, 1)
    assert health(play) == 2


@enforces("frenzied")
def claws_twice(play):
    foe_acts(street(play, None, foe("vermin", BESIDE, "frenzied")), 4, 1, 1)
    assert health(play) == 2


@enforces("repulsive")
def terror_once_for_each_kind(play):
    street(play, None, foe("vermin", (22, 12), "repulsive"), foe("vermin", (22, 5), "repulsive"))
    play.do("Ann: move E", 4, 3, 1)
    assert dice(play) == [10, 8, 6]
    next_turn(play)
    assert (dice(play), play.piece("Ann").counters["free"]) == ([6], 1)
    assert len(play.do("Ann: move toward Foe 2")) == 1


@enforces("savage")
def free_blow_on_the_charge(play):
    foe_acts(street(play, None, foe("vermin", (7, 12), "savage")), 4, 1, 4, 1)
    assert health(play) == 2


@enforces("self-defense")
def hurts_its_killer(play):
    street(play, None, foe("vermin", BESIDE, "self-defense")).do("Ann: hit Foe", 4, 1, 3)
    assert (health(play, "Foe"), health(play)) == (0, 3)


@enforces("spew")
def sprays_two(play):
    street(play, None, foe("vermin", (2, 12), "spew"), friends=[(hunter("Bo"), (14, 12.5))])
    foe_acts(play, 4, 3, 3)
    assert (health(play), health(play, "Bo")) == (3, 3)


@enforces("swarm")
def overwhelms_a_lone_hunter(play):
    foe_acts(street(play, None, foe("vermin", BESIDE, "swarm")), 4, 4)
    assert health(play) == 3


@enforces("tenacious")
def down_and_then_dead(play):
    street(play, None, foe("horde", BESIDE, "tenacious")).do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 1
    play.do("Ann: hit Foe", 4, 6)
    assert health(play, "Foe") == 0


def atrocity(play, ability, place=BY_THE_ATROCITY, *others):
    return street(play, hunter("Ann", "pistol", "knife"), foe("atrocity", place, ability), *others, incident=6)


@enforces("arcane-power")
def dark_bolts(play):
    street(play, hunter("Ann", "granites-fealty"), foe("atrocity", (1, 12), "arcane-power"))
    foe_acts(play, 4, 4, 1, 1)
    assert health(play) == 3


@enforces("cursed-weapon")
def burns_and_hurls(play):
    foe_acts(atrocity(play, "cursed-weapon"), 10, 1, 5, 6, 4, 6, 3, 1)
    assert (health(play), where(play)) == (2, (9, 12))


@enforces("miasmic-shroud")
def shrouded(play):
    atrocity(play, "miasmic-shroud", NEAR).do("Ann: hit Foe", 4, 4)
    assert health(play, "Foe") == 4


@enforces("resurrect-minion")
def raises_the_dead(play):
    atrocity(play, "resurrect-minion", (1, 12), foe("vermin", (7, 15))).do("Ann: hit Foe 2", 4, 1)
    foe_acts(play, 4, 1, 1)
    assert where(play, "Vermin 2") == (7, 15)


@enforces("soul-siphon")
def eats_a_minion(play):
    atrocity(play, "soul-siphon", BY_THE_ATROCITY, foe("vermin", (20, 12)))
    change(play, "Foe", health=2)
    foe_acts(play)
    assert (health(play, "Foe"), health(play, "Foe 2")) == (3, 0)


@enforces("vampiric-touch")
def drinks_once(play):
    atrocity(play, "vampiric-touch")
    change(play, "Foe", health=3)
    foe_acts(play, 4, 1, 1)
    assert health(play, "Foe") == 4


def lit_by(play, light, gap, *kit):
    street(play, hunter("Ann", "hunting-rifle", *kit), foe("vermin", (3 + gap, 12)), place=(2, 12))
    with play.arrange() as context:
        context.add_effect(Effect(definition=light))


def too_dark_for(light, gap, *faces):
    def scenario(play):
        lit_by(play, light, gap)
        next_turn(play, *faces)
        with pytest.raises(Unsuitable):
            play.do("Ann: hit Foe")

    return scenario


SCENARIOS["dark"] = too_dark_for("dark", 6.1)
SCENARIOS["gloomy"] = too_dark_for("gloomy", 12.1)
SCENARIOS["flickering-lights"] = too_dark_for("flickering-lights", 6.1, 3)

WAVES = {
    1: {"V": 3, "Ho": 1},
    2: {"V": 6},
    3: {"V": 3, "T": 1},
    4: {"V": 3, "Ho": 2},
    5: {"V": 2, "Ho": 1, "T": 1},
    6: {"V": 3, "Ho": 1},
}


def wave_arrives(incident):
    def scenario(play):
        spawning(street(play, incident=incident))
        assert Counter(each.label.rstrip("0123456789") for each in play.world.on_board("monster")) == WAVES[incident]

    return scenario


SCENARIOS.update({f"incident-{incident}": wave_arrives(incident) for incident in WAVES})
TRAITS = {"vermin": 1, "horde": 2, "terror": 3, "atrocity": 2}


def creature_arrives(entry):
    def scenario(play):
        caste = entry.profile["caste"]
        street(play, incident=6 if caste == "atrocity" else 5, family=entry.profile["family"], alphas=False)
        three_points_searched(play)
        spawning(play)
        kinds = [held.entry.kind for held in play.world.effects_on(play.piece(entry.name))]
        assert (kinds.count("trait"), kinds.count("atrocity-ability")) == (TRAITS[caste], caste == "atrocity")

    return scenario


SCENARIOS.update({entry.id: creature_arrives(entry) for entry in load_content("nightmares").of_kind("creature")})
