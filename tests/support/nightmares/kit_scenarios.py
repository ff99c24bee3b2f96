"""Weapons, keywords, items and spells."""

import pytest

from rules.core.model.refusals import NoSight
from rules.nightmares.events import BlowStruck, Defended, DreadRolled
from rules.nightmares.refusals import Unsuitable
from tests.support.nightmares.street import (
    AT_POINT,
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
    street,
    where,
)

BO = hunter("Bo", "pistol"), (12, 13)

# The gap at the end of its range, then the defences that just pass and the one that just fails.
WEAPONS = {
    "knife": (0, [4]),
    "axe": (0, [5]),
    "chainsaw": (0, [6, 5]),
    "pistol": (8, [4]),
    "machine-pistol": (8, [4, 3]),
    "shotgun": (6, [5]),
    "hunting-rifle": (18, [6]),
    "crossbow": (12, [4]),
    "firebomb": (7, [5]),
    "torch-sprayer": (7, [5]),
}


def kills_with(weapon, gap, defences):
    def scenario(play):
        street(play, hunter("Ann", weapon), foe("horde", (3 + gap, 12)), place=(2, 12))
        play.do(f"Ann: hit Foe with {weapon}", 5, *defences)
        assert (health(play, "Foe"), play.last(Defended).roll.tally.total) == (0, 3)

    return scenario


SCENARIOS.update({weapon: kills_with(weapon, *numbers) for weapon, numbers in WEAPONS.items()})


@enforces("accurate")
def bow_hits_on_three(play):
    street(play, hunter("Ann", "crossbow"), foe("vermin", NEAR)).do("Ann: hit Foe", 3, 1)
    assert health(play, "Foe") == 0


@enforces("burn")
def burns_until_a_pass(play):
    street(play, hunter("Ann", "firebomb"), friends=[(hunter("Bo"), NEAR)]).do("Ann: throw firebomb at Bo", 5, 5, 2, 6)
    assert (health(play, "Bo"), play.piece("Ann").effect("firebomb")) == (2, None)


@enforces("jam")
def jams_on_a_one(play):
    street(play, hunter("Ann", "machine-pistol"), foe("vermin", NEAR)).do("Ann: hit Foe", 1)
    play.do("Ann: reload")
    with pytest.raises(Unsuitable):
        play.do("Ann: hit Foe with machine pistol")
    play.do("Ann: reload", 4)
    play.do("Ann: hit Foe", 4, 1)


@enforces("reload")
def one_shot_at_a_time(play):
    street(play, hunter("Ann", "crossbow"), foe("vermin", NEAR)).do("Ann: hit Foe", 1)
    with pytest.raises(Unsuitable):
        play.do("Ann: hit Foe with crossbow")


@enforces("bandages")
def first_aid_for_a_friend(play):
    street(play, hunter("Ann", "bandages"), friends=[BO])
    change(play, "Bo", health=3, d10=0)
    play.do("Ann: use bandages on Bo", 4)
    assert (health(play, "Bo"), dice(play, "Bo"), play.state.records["hunter-1"].deeds) == (4, [10, 8, 6], ["healed"])


@enforces("kaiju-energy-drink")
def rush_then_crash(play):
    street(play, hunter("Ann", "kaiju-energy-drink")).do("Ann: use kaiju")
    assert dice(play) == [10, 8, 6, 6, 6]
    next_turn(play)
    assert dice(play) == [6, 6, 6]


@enforces("flashlight")
def searches_by_torchlight(play):
    street(play, hunter("Ann", "flashlight"), place=AT_POINT).do("Ann: scan", 2)
    assert play.state.clues == 1


@enforces("road-flare")
def everybody_steps_clear(play):
    foes = foe("vermin", BESIDE), foe("vermin", (12, 11)), foe("vermin", (13, 15))
    street(play, hunter("Ann", "road-flare"), *foes, friends=[(hunter("Bo"), (12, 15))]).do("Ann: use road flare")
    assert [round(where(play, name)[0]) for name in ("Ann", "Bo")] == [11, 11]


@enforces("protective-gear")
def two_pieces_count(play):
    foe_acts(street(play, hunter("Ann", *["protective-gear"] * 3), foe("horde", BESIDE)), 4, 2, 4, 1)
    assert health(play) == 3


@enforces("granites-fealty")
def one_wound_ignored(play):
    foe_acts(street(play, hunter("Ann", "granites-fealty"), foe("horde", BESIDE)), 4, 1, 4, 1)
    assert health(play) == 3


@enforces("horizons-calm")
def no_dread(play):
    events = foe_acts(street(play, hunter("Ann", "horizons-calm"), foe("terror", (13.15, 12), "dreadful")), *[4] * 6)
    assert not any(isinstance(event, DreadRolled) for event in events)
    assert play.piece("Ann").effect("horizons-calm") is None


@enforces("weasels-twist")
def half_a_move_away(play):
    street(play, hunter("Ann", "weasels-twist"), foe("vermin", BESIDE)).do("Ann: use weasel")
    assert (where(play), dice(play)) == (pytest.approx((10, 12), abs=0.05), [10, 8, 6])


@enforces("bears-rage")
def rages(play):
    street(play, hunter("Ann", "bears-rage"), foe("horde", BESIDE)).do("Ann: use bear")
    play.do("Ann: hit Foe", 2, 5)
    assert (health(play, "Foe"), play.piece("Ann").effect("raging")) == (0, None)


@enforces("moirais-benison")
def searches_again(play):
    street(play, hunter("Ann", "moirais-benison"), place=AT_POINT).do("Ann: scan", 1, 4)
    assert play.state.clues == 1


def thrown(play, item, *faces):
    street(play, hunter("Ann", item), foe("vermin", NEAR)).do(f"Ann: throw {item} at {faces[0]}", 5, *faces[1:])


@enforces("lure")
def drawn_off(play):
    thrown(play, "lure", "17,8")
    foe_acts(play)
    assert where(play, "Foe") == (17, 9)


@enforces("snare")
def rooted(play):
    thrown(play, "snare", "Foe")
    foe_acts(play)
    assert where(play, "Foe") == NEAR


@enforces("repellant")
def driven_off(play):
    thrown(play, "repellant", "17,14")
    foe_acts(play, 1)
    assert where(play, "Foe") == pytest.approx((17, 6), abs=0.05)


@enforces("dazzler")
def stunned(play):
    thrown(play, "dazzler", "Foe", 6)
    foe_acts(play)
    assert (where(play, "Foe"), play.piece("Foe").counters["prone"]) == (NEAR, 4)


@enforces("healing-concoction")
def dice_back_at_once(play):
    street(play, hunter("Ann", "healing-concoction"))
    change(play, "Ann", health=3, d10=0)
    play.do("Ann: use healing")
    assert (health(play), dice(play), play.piece("Ann").counters["free"]) == (4, [10, 8, 6], 1)


@enforces("soothe-concoction")
def fear_lifted(play):
    street(play, hunter("Ann", "soothe-concoction"), foe("vermin", (22, 12), "repulsive")).do("Ann: move E", 1, 1, 1)
    next_turn(play)
    assert dice(play) == []
    play.do("Ann: use soothe")
    assert dice(play) == [10, 8, 6]


@enforces("revive-concoction")
def up_with_one_wound(play):
    street(play, hunter("Ann", "revive-concoction"), friends=[BO])
    change(play, "Bo", "down", health=0)
    play.do("Ann: use revive", 4)
    next_turn(play)
    assert dice(play, "Bo") == [8, 6]


@enforces("speed-concoction")
def quicker(play):
    street(play, hunter("Ann", "speed-concoction")).do("Ann: use speed")
    play.do("Ann: move E", 2)
    assert where(play) == (18, 12)


@enforces("heal")
def heals_what_is_needed(play):
    street(play, friends=[BO])
    change(play, "Bo", health=2)
    play.do("Ann: cast heal on Bo", 4, 4)
    assert (health(play, "Bo"), play.piece("Ann").counters["charges"]) == (4, 3)


@enforces("revive")
def up_with_two_wounds(play):
    street(play, friends=[BO])
    change(play, "Bo", "down", health=0)
    play.do("Ann: cast revive", 4, 4)
    next_turn(play)
    assert dice(play, "Bo") == [6]


@enforces("empower-ally")
def lends_its_weight(play):
    street(play, None, foe("horde", NEAR), friends=[BO]).do("Ann: cast empower on Bo weight 3", 4, 4)
    play.do("Ann: done")
    play.do("Bo: hit Foe", 1, 7)
    assert (play.last(BlowStruck).roll.tally.total, health(play, "Foe")) == (4, 0)


@enforces("barrier")
def walls_off_a_foe(play):
    street(play, hunter("Ann", "pistol"), foe("vermin", NEAR)).do("Ann: cast barrier at 14,12", 4, 4)
    with pytest.raises(NoSight):
        play.do("Ann: hit Foe with pistol")
    next_turn(play)
    assert not play.state.board.terrain


@enforces("shockwave")
def floors_friend_and_foe(play):
    street(play, None, foe("vermin", (14.9, 12)), foe("vermin", (12, 8.9)), friends=[BO]).do(
        "Ann: cast shockwave", 4, 4
    )
    assert [play.piece(name).counters.get("prone") for name in ("Ann", "Bo", "Foe", "Foe 2")] == [None, 4, 4, None]


@enforces("elemental-fury")
def burns_a_line(play):
    street(play, None, foe("vermin", NEAR), foe("vermin", (19, 13)), foe("vermin", (14, 14)))
    play.do("Ann: cast elemental fury on Foe", 4, 4, 4, 4)
    assert [health(play, name) for name in ("Foe", "Foe 2", "Foe 3")] == [0, 0, 1]


@enforces("deja-vu")
def goes_again_after_another(play):
    street(play, friends=[BO]).do("Bo: done")
    play.do("Ann: cast deja vu on Bo weight 2", 4, 4)
    play.do("Ann: done")
    assert [actor.name for actor in play.game.actors(play.world, "p1")] == ["Zed"]
    play.do("Zed: done")
    assert ([actor.name for actor in play.game.actors(play.world, "p1")], dice(play, "Bo")) == (["Bo"], [8, 6])
