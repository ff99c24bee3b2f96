"""Scenarios for the clauses that an entry's main scenario does not reach, by the entry's id and what they show."""

import pytest

from rules.core.geometry.board import Tag
from rules.core.model.refusals import Refusal
from rules.core.offers.refusals import Forbidden
from rules.core.state.effect import Effect
from rules.nightmares.events import BlowMissed, BlowStruck, DreadRolled
from rules.nightmares.refusals import Unsuitable
from tests.support.nightmares.hunter_scenarios import sitting, warden
from tests.support.nightmares.street import (
    AT_POINT,
    BESIDE,
    COVER,
    NEAR,
    change,
    foe,
    foe_acts,
    health,
    hunter,
    street,
    wall,
    where,
)

IN_THE_STREET, IN_A_SITTING = {}, {}


def shows(entry_id, table=IN_THE_STREET):
    def register(scenario):
        table[f"{entry_id} {scenario.__name__}"] = scenario
        return scenario

    return register


@shows("aiming")
def wounds_the_tenacious(play):
    street(play, None, foe("horde", BESIDE, "tenacious")).do("Ann: aim", 4)
    play.do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 0


@shows("aiming")
def lapses_with_the_activation(play):
    street(play, None, foe("horde", BESIDE)).do("Ann: aim", 4)
    play.do("Ann: done")
    assert play.piece("Ann").effect("aiming") is None


@shows("watching")
def interrupts(play):
    street(play, None, foe("vermin", (1, 12))).do("Ann: overwatch cast arcane bolt weight 2")
    foe_acts(play, 1, 4, 5)
    assert health(play, "Foe") == 0


@shows("watching")
def rolls_a_last_die_alone(play):
    street(play, warden("melee", "knife"), foe("vermin", (7, 12)), foe("vermin", (12, 5))).do("Ann: overwatch")
    for answer in ("no", "yes"):
        play.stand("overwatch", answer)
        foe_acts(play, 4, 1)
    assert play.last(BlowStruck).roll.dice == (8,)


def defends(effect, face, left):
    def scenario(play):
        change(street(play, None, foe("vermin", BESIDE)), "Ann", effects=[effect])
        foe_acts(play, 4, face)
        assert health(play) == left

    return scenario


IN_THE_STREET["frozen defends"] = defends("frozen", 5, 3)
IN_THE_STREET["soothed defends"] = defends("soothed", 3, 4)
IN_THE_STREET["flaws-revealed defends"] = defends("flaws-revealed", 2, 4)


@shows("snared")
def defends_badly(play):
    street(play, None, foe("vermin", BESIDE, "snared")).do("Ann: hit Foe", 4, 5)
    assert health(play, "Foe") == 0


@shows("specialist")
def rolls_two_dice(play):
    change(street(play, None, foe("vermin", BESIDE)), "Ann", effects=["specialist"])
    play.do("Ann: hit Foe", 2, 4, 1)
    assert health(play, "Foe") == 0


@shows("lucid")
def shoots_though_obsessed(play):
    street(play, hunter("Ann", "pistol", scars=["obsessed"]), foe("vermin", NEAR))
    change(play, "Ann", effects=["lucid"])
    play.do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 0


def fixated(aim, ignored, place):
    def scenario(play):
        with street(play, place=place).arrange() as context:
            context.piece(play.piece("Ann").id).effects.append(Effect(definition="obsessed", memory={aim: True}))
        with pytest.raises(Forbidden):
            play.do(f"Ann: {ignored}")

    return scenario


IN_THE_STREET["obsessed with_clues"] = fixated("clues", "extract Portal 1", (2, 1))
IN_THE_STREET["obsessed with_arcana"] = fixated("arcana", "scan", AT_POINT)


@shows("tenacious")
def as_printed_even_when_prone(play):
    change(street(play, None, foe("horde", BESIDE, "tenacious"), printed_tenacious=True), "Foe", "prone")
    play.do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 1


@shows("miasmic-shroud")
def turns_a_blow(play):
    street(play, None, foe("atrocity", (13.4, 12), "miasmic-shroud"), incident=6).do("Ann: hit Foe", 4)
    assert play.last(BlowMissed).roll.tally.total == 3


@shows("vampiric-touch")
def is_wasted_by_a_miss(play):
    change(street(play, None, foe("atrocity", (13.4, 12), "vampiric-touch"), incident=6), "Foe", health=3)
    foe_acts(play, 2, 4, 1)
    assert (health(play), health(play, "Foe")) == (3, 3)


def by_torchlight(play, gap):
    street(play, hunter("Ann", "hunting-rifle", "flashlight"), foe("vermin", (3 + gap, 12)), place=(2, 12))
    with play.arrange() as context:
        context.add_effect(Effect(definition="dark"))
    return play


@shows("dark")
def hides_what_is_beyond_a_light(play):
    with pytest.raises(Unsuitable):
        by_torchlight(play, 12.1).do("Ann: hit Foe")


@shows("flashlight")
def lights_twelve_inches(play):
    by_torchlight(play, 11.9).do("Ann: hit Foe", 4, 1)
    assert health(play, "Foe") == 0


@shows("fast-on-their-feet")
def vaults_for_nothing(play):
    street(play, hunter(ability="fast-on-their-feet"), terrain=[wall((14, 12), (Tag.DIFFICULT,))])
    play.do("Ann: move E")
    assert where(play) == (17, 12)


def struck_after(play, ann, hits, dread):
    change(street(play, ann, foe("vermin", BESIDE)), "Ann", hits=hits)
    foe_acts(play, 4, 6, dread)
    return play.last(DreadRolled).result


@shows("stone-cold")
def shrugs_off_dread(play):
    assert struck_after(play, hunter(ability="stone-cold"), 4, 5) is None


@shows("traumatized")
def breaks_at_three_hits(play):
    assert struck_after(play, hunter(scars=["traumatized"]), 2, 5) == "Freeze"


@shows("slippery-and-sneaky")
def ducks_behind_cover(play):
    foe_acts(street(play, None, foe("vermin", (2, 12), "flurry"), terrain=[wall((11.2, 12), COVER)]), 6, 1, 2)
    assert health(play) == 4


@shows("bar-brawler")
def hits_on_three(play):
    street(play, warden("ranged", "knife", skills=["bar-brawler"]), foe("vermin", BESIDE)).do("Ann: hit Foe", 3, 1)
    assert health(play, "Foe") == 0


@shows("pack-rat", IN_A_SITTING)
def has_a_fifth_slot(play):
    sitting(play, hunter("Ann", *["knife"] * 4, ability="pack-rat", skills=["sherlock"], calling="wright")).do(
        "equip Ann with pistol"
    )
    with pytest.raises(Refusal):
        play.do("equip Ann with pistol")
