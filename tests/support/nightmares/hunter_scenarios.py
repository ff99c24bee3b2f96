"""Classes, abilities, skills, Advances, Upgrades and scars."""

import pytest

from rules.core.offers.refusals import Forbidden
from rules.core.state.events import Attack
from rules.nightmares.battle.mission import open_nexus
from rules.nightmares.events import BlowStruck, ChallengeRolled, TerrorRolled
from rules.nightmares.refusals import Unsuitable
from rules.nightmares.state import Crew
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
    spawning,
    street,
    where,
)


def warden(method, *kit, **fields):
    return hunter("Ann", *kit, calling="warden", method=method, **fields)


def deployed(play, ann, *faces):
    """Through a real deployment, whose last Challenge and first dice are `faces`."""
    play.begin(rosters=[Crew(name="Crew", hunters=[ann])], printed_mission=True)
    play.do("challenge Physical", 8)
    play.do("challenge Charm", 8)
    play.do("deploy north", *faces)


@enforces("warden")
def better_of_two_blows(play):
    street(play, warden("melee", "axe"), foe("vermin", BESIDE)).do("Ann: hit Foe", 1, 9, 2)
    assert health(play, "Foe") == 0


@enforces("weaver", "arcane-bolt")
def better_of_two_castings(play):
    street(play, None, foe("horde", NEAR)).do("Ann: cast arcane bolt on Foe weight 2", 1, 4, 5)
    assert (health(play, "Foe"), play.piece("Ann").counters["charges"]) == (0, 3)


@enforces("wright")
def better_of_two_searches(play):
    street(play, hunter(calling="wright"), place=AT_POINT).do("Ann: scan", 1, 4)
    assert play.state.clues == 1


@enforces("fast-on-their-feet")
def one_inch_further(play):
    street(play, hunter(ability="fast-on-their-feet")).do("Ann: move E")
    assert where(play) == (17, 12)


@enforces("fleet")
def two_inches_further(play):
    street(play, hunter(perks=["fleet", "fleet"])).do("Ann: move E")
    assert where(play) == (18, 12)


@enforces("stone-cold")
def steady_against_terror(play):
    street(play, hunter(ability="stone-cold"), foe("vermin", (22, 12), "repulsive")).do("Ann: move E", 4, 3, 1)
    next_turn(play)
    assert dice(play) == [8, 6]


@enforces("pack-rat")
def one_search_again(play):
    street(play, hunter(ability="pack-rat"), place=AT_POINT).do("Ann: scan", 1, 4)
    assert play.state.clues == 1


@enforces("slippery-and-sneaky")
def slips_out_of_melee(play):
    street(play, None, foe("vermin", BESIDE)).do("Ann: move W", 2, 1)
    assert where(play) == (8, 12)


@enforces("marksman")
def heavy_weapon_pierces(play):
    street(play, warden("ranged", "shotgun", skills=["marksman"]), foe("horde", NEAR)).do("Ann: hit Foe", 5, 5, 6)
    assert health(play, "Foe") == 0


@enforces("dual-wield")
def second_pistol(play):
    street(play, warden("ranged", "pistol", "pistol", skills=["dual-wield"]), foe("horde", NEAR))
    play.do("Ann: hit Foe", 2, 3, 1, 4, 4)
    assert (health(play, "Foe"), play.last(BlowStruck).roll.dice, dice(play)) == (0, (6, 6), [8, 6])


@enforces("bar-brawler")
def brawls(play):
    street(play, warden("melee", "knife", skills=["bar-brawler"]), foe("vermin", BESIDE), foe("vermin", (11, 12)))
    foe_acts(play, 4, 4)
    assert health(play) == 4


@enforces("weirdly-prescient")
def moves_after_the_wave(play):
    spawning(street(play, hunter(skills=["weirdly-prescient"]), place=(8, 12)), 3, 3, 4)
    assert where(play) in ((8, 9), (8, 15))


@enforces("arcane-dominion")
def closes_without_rolling(play):
    street(play, hunter(skills=["arcane-dominion"]), place=(2, 1))
    with play.arrange() as context:
        open_nexus(context)
    play.do("Ann: close Portal 1")
    assert ("closed" in play.piece("Portal 1").statuses, dice(play)) == (True, [10, 8])


@enforces("magical-mulligan")
def casts_again(play):
    deployed(play, hunter(skills=["magical-mulligan"]))
    stock = play.piece("Ann").effect("magical-mulligan").memory.get("rerolls")
    play.do("Ann: cast barrier at S 2", 2, 3, 5, 5)
    assert play.state.board.terrain[-1].name == "Barrier"
    assert play.piece("Ann").effect("magical-mulligan").memory == {"rerolls": stock - 1}


@enforces("efficient-extraction")
def more_arcana(play):
    street(
        play,
        hunter("Ann", "pistol", calling="wright", skills=["efficient-extraction"]),
        foe("vermin", (6, 1)),
        place=(2, 1),
    )
    play.do("Ann: extract", 4, 4, 3)
    play.do("Ann: hit Foe", 5, 1)
    assert play.state.arcana == 3 + 2 + 1


@enforces("sherlock")
def two_clues(play):
    street(play, hunter(calling="wright", skills=["sherlock"]), place=AT_POINT).do("Ann: scan Point 1", 4, 4)
    play.do("Ann: scan Point 1", 4, 4)
    assert play.state.clues == 2
    with pytest.raises(Unsuitable):
        play.do("Ann: scan Point 1")


@enforces("home-brewer")
def double_strength(play):
    street(play, hunter("Ann", "healing-concoction", calling="wright", skills=["home-brewer"]))
    change(play, "Ann", health=1)
    play.do("Ann: use healing", 5)
    assert health(play) == 4


def trained(attribute, method):
    def scenario(play):
        crew = Crew(name="Crew", hunters=[hunter(perks=[f"trained-{attribute}"], connection="outskirts")])
        play.begin(rosters=[crew], faces=(1, 1, 1, 1)).do(f"challenge {method}", 3)
        assert (play.last(ChallengeRolled).rolls[0].tally.total, play.state.challenges) == (4, {attribute: 1})

    return scenario


for each in (("body", "Physical"), ("mind", "Reason"), ("spirit", "Charm")):
    SCENARIOS[f"trained-{each[0]}"] = trained(*each)


@enforces("second-chance")
def defends_again(play):
    foe_acts(street(play, hunter(perks=["second-chance"]), foe("horde", BESIDE)), 5, 1, 4, 1)
    assert (health(play), play.piece("Ann").effect("second-chance").spent) == (4, 1)


@enforces("relic-charge")
def sixth_charge(play):
    street(play, hunter(perks=["relic-charge"])).do("Ann: cast shockwave", 2, 2)
    assert play.piece("Ann").counters["charges"] == 6 - 2


def sitting(play, ann, **pools):
    return play.begin(rosters=[Crew(name="Crew", hunters=[ann], incidents=1, **pools)])


@enforces("deeper-satchel")
def fourth_in_the_satchel(play):
    sitting(play, hunter("Ann", "lure", "lure", "lure", calling="wright", skills=["sherlock"]), arcana=6)
    play.do("upgrade Ann with deeper satchel")
    play.do("equip Ann with snare")
    assert (len(play.state.crew.hunters[0].kit), play.state.crew.arcana) == (4, 0)


@enforces("second-skill")
def learns_a_skill(play):
    sitting(play, warden("melee", skills=["bar-brawler"]), experience=6).do("advance Ann with dual wield")
    assert (play.state.crew.hunters[0].skills, play.state.crew.experience) == (["bar-brawler", "dual-wield"], 0)


@enforces("honed-weapon")
def hones_a_weapon(play):
    sitting(play, warden("melee", "axe"), arcana=6).do("upgrade Ann with honed weapon")
    assert (play.state.crew.hunters[0].honed, play.state.crew.arcana) == ({"axe": 1}, 0)


@enforces("two-esoterica")
def buys_tokens(play):
    sitting(play, hunter("Ann", "horizons-calm"), arcana=6).do("upgrade Ann with Granite's Fealty and Bear's Rage")
    assert (play.state.crew.hunters[0].kit, play.state.crew.stash) == (
        ["horizons-calm", "granites-fealty"],
        ["bears-rage"],
    )


IN_A_SITTING = ("deeper-satchel", "second-skill", "honed-weapon", "two-esoterica")


@enforces("traumatized")
def shaken(play):
    street(play, hunter(scars=["traumatized"]), foe("vermin", (22, 12), "repulsive")).do("Ann: move E", 5, 6, 5)
    assert [roll.success for roll in play.last(TerrorRolled).rolls] == [False, True, False]
    assert play.world.stat(play.piece("Ann"), "resolve") == 3


@enforces("bloodthirsty")
def only_fights(play):
    street(
        play,
        hunter("Ann", "pistol", scars=["bloodthirsty"]),
        foe("vermin", (14, 8)),
        foe("vermin", (14, 11)),
        place=AT_POINT,
    )
    play.do("Ann: hit Foe", 1)
    for order in ("scan", "move W", "hit Foe 2"):
        with pytest.raises(Forbidden):
            play.do(f"Ann: {order}")


@enforces("cursed")
def turns_on_a_friend(play):
    street(play, hunter("Ann", "knife"), friends=[(hunter("Bo"), BESIDE)], incident=6)
    change(play, "Ann", effects=["cursed"])
    next_turn(play, 3)
    foe_acts(play, 5, 1, 1, 1)
    assert health(play, "Bo") < 4


@enforces("obsessed")
def wants_arcana(play):
    deployed(play, hunter(scars=["obsessed"]), 4)
    for order in ("scan", "overwatch"):
        with pytest.raises(Forbidden):
            play.do(f"Ann: {order}")


@enforces("whispers-in-the-blood")
def one_more_clue(play):
    street(play, hunter(scars=["whispers-in-the-blood"]), place=AT_POINT)
    change(play, "Point 1", clues=1)
    play.do("Ann: touch")
    play.do("Ann: scan Point 1", 4)
    assert (play.state.clues, dice(play)) == (1, [])


@enforces("echoes-of-the-newly-dead")
def one_die_fewer(play):
    street(play, hunter(scars=["echoes-of-the-newly-dead"]), foe("horde", BESIDE)).do("Ann: touch")
    assert sum(isinstance(event, Attack) for event in foe_acts(play, 1)) == 1


@enforces("fiends-flaws")
def everybody_sharper(play):
    street(play, hunter("Ann", "knife", scars=["fiends-flaws"]), foe("vermin", BESIDE)).do("Ann: touch")
    play.do("Ann: hit Foe", 2, 1)
    assert health(play, "Foe") == 0


@enforces("step-behind-the-veil")
def teleports_out_of_melee(play):
    street(play, hunter(scars=["step-behind-the-veil"]), foe("vermin", BESIDE), foe("vermin", (11, 12)))
    play.do("Ann: touch to 12,4")
    assert (where(play), health(play)) == ((12, 4), 4)
