"""The expert casts each spell where it is worth it, and not where it is not."""

from dataclasses import replace
from typing import NamedTuple

import pytest

from data.loader import load_content
from rules.core.geometry.board import Tag
from rules.core.state.effect import Control, Effect
from rules.frostgrave.events import SpellRolled
from rules.frostgrave.profiles import SpellProfile
from rules.frostgrave.rosters.warband import Item
from rules.frostgrave.state import Phase
from tests.support.frostgrave import block
from tests.support.frostgrave_expert import activate, casts, choice, mine, position, theirs, wild

CONTENT = load_content("frostgrave")
IN_GAME = [
    entry
    for entry in CONTENT.of_kind("spell")
    if entry.level == "auto" and CONTENT.profile(entry.id, SpellProfile).in_game
]


class Case(NamedTuple):
    """Who is there besides Me, at 18,24, and which of them is the right target."""

    figures: tuple
    target: str | None = None
    me: dict = {}  # noqa: RUF012
    board: dict = {}  # noqa: RUF012


KNIGHT = mine("Knight", "knight", 19.2, 24)
THIEF = mine("Thief", "thief", 20, 26)
CARRIER = mine("Carrier", "thug", 19.2, 24, carrying=True)
ROBBER = theirs("Robber", "thug", 18, 17, carrying=True)
BRUTE = theirs("Brute", "barbarian", 18, 16)
BOWMAN = theirs("Bowman", "marksman", 18, 12)
RIVAL = theirs("Rival", "wizard", 18, 13, spells=("elemental-bolt", "mind-control"))
CLOSE = (theirs("One", "thug", 16.5, 22), theirs("Two", "thug", 19.5, 22))
HEXED = Effect(definition="mind-control", source="wizard-2", memory={"key": "k"}, control=Control(seat="p2", side="p2"))
SCREEN = block("Screen", 18, 21, 14, 0.5, 5)

AT_A_CARRIER = Case((ROBBER,), "Robber")
AT_A_FIGHTER = Case((ROBBER.but(profile="barbarian"),), "Robber")
ON_THE_BEST = Case((KNIGHT, THIEF, ROBBER), "Knight")
REINFORCING = Case((ROBBER,))
UNDER_FIRE = Case((ROBBER, BOWMAN.but(x=14), BOWMAN.but(name="Second", x=22)))
SURROUNDED = Case(CLOSE)
FREEING = Case((RIVAL, KNIGHT.but(HEXED, x=15, y=19)))
IN_A_FIGHT = Case((theirs("Foe", "infantryman", 18, 23),))


def against(creature):
    return Case((wild("Beast", creature, 18, 17),), "Beast")


CORE = {
    **dict.fromkeys(
        (
            *("petrify", "slow", "elemental-ball", "elemental-bolt", "grenade", "fools-gold", "glow", "bone-dart"),
            *("bones-of-the-earth", "steal-health", "strike-dead", "furious-quill", "mind-control", "suggestion"),
            *("planar-tear", "blinding-light", "curse", "mud", "poison-dart"),
        ),
        AT_A_CARRIER,
    ),
    **dict.fromkeys(("decay", "plague-of-insects"), AT_A_FIGHTER),
    **dict.fromkeys(
        ("elemental-hammer", "enchant-armour", "enchant-weapon", "strength", "combat-awareness", "possess"), ON_THE_BEST
    ),
    **dict.fromkeys(("raise-zombie", "illusionary-soldier", "summon-demon", "imp-spell", "time-store"), REINFORCING),
    **dict.fromkeys(("elemental-shield", "beauty", "plane-walk", "call-storm", "fog", "wall"), UNDER_FIRE),
    **dict.fromkeys(("destructive-sphere", "scatter-shot"), SURROUNDED),
    **dict.fromkeys(("dispel", "spell-eater"), FREEING),
    "shield-spell": Case((CARRIER, ROBBER), "Carrier"),
    "control-construct": against("medium-construct"),
    "control-undead": against("ghoul"),
    "control-demon": against("minor-demon"),
    "control-animal": against("bear"),
    "destroy-undead": against("ghoul"),
    "banish": against("minor-demon")._replace(target=None),
    "circle-of-protection": Case((wild("Ghoul", "ghoul", 18, 19), wild("Wraith", "wraith", 14, 21), ROBBER.but(x=22))),
    "heal": Case((KNIGHT.but(lost=9), THIEF, ROBBER), "Knight"),
    "fleet-feet": Case((CARRIER, THIEF, BRUTE), "Carrier"),
    "invisibility": Case((CARRIER, BRUTE), "Carrier"),
    "leap": Case((CARRIER, BRUTE), "Carrier", board={"acted": ["Carrier"]}),
    "teleport": Case((BRUTE,), me={"carrying": True}),
    "transpose": Case((CARRIER.but(y=20), mine("Pal", "thug", 18, 31), BRUTE.but(y=12)), "Carrier"),
    "blink": Case((CARRIER.but(x=22), BRUTE.but(x=23, y=24)), "Carrier"),
    "push": Case((ROBBER.but(y=29),), "Robber", me={"y": 34}),
    "fast-act": Case((THIEF, BRUTE), "Thief", board={"tokens": [(22, 21)], "phase": Phase.WIZARD}),
    "time-walk": Case((ROBBER,), board={"phase": Phase.WIZARD}),
    "telekinesis": Case((THIEF, BRUTE.but(y=12)), "Treasure 1", board={"tokens": [(18, 17)]}),
    "animate-skull": Case((ROBBER,)),
    "explosive-rune": Case((BRUTE, ROBBER.but(x=22))),
    "draining-word": Case((RIVAL, ROBBER.but(x=22))),
    "power-word": Case((ROBBER.but(y=4),), me={"spells": ("power-word", "elemental-bolt")}),
    "mind-lock-spell": Case((KNIGHT, THIEF, RIVAL, ROBBER.but(x=22)), "Knight"),
    "true-sight-spell": Case((BRUTE.but("invisibility", y=20),)),
    "wizard-eye": Case(
        (ROBBER.but(x=24, y=20), BRUTE.but(x=25, y=22)),
        board={"terrain": [block("Corner", 21, 25, 0.5, 8, 5), block("Far", 18, 17, 6, 0.5, 5)]},
    ),
    "crumble": Case((THIEF,), board={"terrain": [block("Long", 18, 28, 30, 0.5, 5)], "tokens": [(18, 32)]}),
    "bridge": Case((CARRIER.but(y=26), BRUTE), board={"terrain": [block("Moat", 18, 29.5, 34, 5, 0, (Tag.WATER,))]}),
}


def _by_tactic(entry):
    """A supplement's spell is tried in the position that suits its tactic and its conditions."""
    profile = CONTENT.profile(entry.id, SpellProfile)
    conditions = str((*profile.only.written, *profile.needs.written))
    if "in-combat" in conditions:
        return IN_A_FIGHT._replace(target="Foe" if profile.tactic == "harm" else None)
    if profile.tactic == "heal":
        return Case((mine("Hound", "war-hound", 20, 24, lost=5), ROBBER), "Hound")
    if "undead" in conditions or "lifeless" in conditions:
        return against("ghoul")
    if "wizard" in conditions and "'not': {'kind'" not in conditions:
        return Case((RIVAL, ROBBER.but(x=22)), "Rival")
    if profile.tactic == "help":
        return Case(
            (KNIGHT, ROBBER), {"nothing": None, "figure": "Me"}[profile.target] if profile.to == "nothing" else "Knight"
        )
    if profile.target == "structure":
        return Case((ROBBER.but(z=2),), "Robber", board={"terrain": [block("Plinth", 18, 16.5, 2, 2)]})
    return {"burst": SURROUNDED, "summon": REINFORCING}.get(
        profile.tactic, Case((ROBBER.but(profile="knight"),), "Robber")
    )


SUPPLEMENTS = {entry.id: _by_tactic(entry) for entry in IN_GAME if entry.id not in CORE and "tactic" in entry.profile}
SUPPLEMENTS["malcor-inhabit"] = Case((ROBBER.but(profile="medium-construct"),), "Robber")

HUDDLE = (ROBBER, BRUTE.but(x=19.1, y=17))
UNRATED = {
    "blood-animal-form": REINFORCING,
    "blood-lifedrain": Case(
        (BRUTE.but(y=23, stats={"fight": 8}),), me={"stats": {"move": 0, "fight": 6, "health": 24}}
    ),
    "blood-mist-form": Case((*CLOSE, BRUTE.but(y=21), BOWMAN), me={"lost": 12}),
    "blood-mist-shroud": Case((mine("Giant", "large-construct", 20, 24), ROBBER)),
    "blood-pyre": Case(HUDDLE, "Robber"),
    "malcor-misalignment": Case(
        (RIVAL, RIVAL.but(name="Second", x=22), RIVAL.but(name="Third", x=14), ROBBER.but(x=25))
    ),
    "malcor-starfall": Case(HUDDLE, "Robber"),
    "malcor-implode-explode": Case((ROBBER.but(y=8), BRUTE.but(y=5)), "Brute"),
    "malcor-blood-wager": Case((ROBBER,), me={"lost": 10}),
    "malcor-fickle-finger": Case((ROBBER,), "Me"),
    "malcor-scatter": AT_A_CARRIER,
    "malcor-charm": Case((wild("Bear", "bear", 18, 18), wild("Wolf", "wolf", 14, 20), ROBBER.but(x=24))),
    "malcor-call-wraith": REINFORCING,
    "malcor-command-ethereal": against("wraith"),
    "malcor-ethereal-form": UNDER_FIRE,
    "magazine-darkness": Case((ROBBER, *(BOWMAN.but(name=f"Bow {x}", x=x, y=3) for x in (10, 14, 18, 22, 26)))),
    "magazine-pyre": Case((theirs("Zombie", "zombie", 18, 17, lost=3, carrying=True),)),
}
"""Spells with neither `tactic` nor `worth`."""


def _position(spell, case):
    """Me cannot move, so that the case turns on the spell alone and not on where else a wizard might like to be."""
    me = mine("Me", "wizard", 18, 24, items=("staff",), spells=(spell,), stats={"move": 0})
    return position(replace(me, **case.me), *case.figures, **case.board)


def test_every_core_spell_that_can_be_cast_in_a_game_has_a_case():
    assert CORE.keys() == {entry.id for entry in IN_GAME if entry.book == "Core Rules"}


@pytest.mark.parametrize(("spell", "case"), (CORE | SUPPLEMENTS | UNRATED).items(), ids=CORE | SUPPLEMENTS | UNRATED)
def test_a_spell_is_cast_where_it_is_worth_it(spell, case):
    assert casts(_position(spell, case))[:1] == [(spell, case.target)]


WASTED = {
    "a blast that would catch a carrier": ("grenade", Case((CARRIER.but(x=18, y=17), BRUTE))),
    "a burst among friends": ("destructive-sphere", Case((KNIGHT, CARRIER.but(x=16.5), CLOSE[0].but(y=21)))),
    "a bolt into a carrier's fight": ("elemental-bolt", Case((CARRIER.but(x=18, y=17), BRUTE.but(profile="thug")))),
    "a dart at what only magic harms": ("bone-dart", Case((wild("Wraith", "wraith", 18, 14),))),
    "healing the healthy": ("heal", ON_THE_BEST),
    "healing an enemy": ("heal", Case((ROBBER.but(y=20, lost=6),))),
    "a second dose": ("strength", Case((KNIGHT.but("strength"), ROBBER), me={"effects": ("strength",)})),
    "a storm on its own archers": ("call-storm", Case((mine("Archer", "archer", 20, 24), ROBBER))),
    "banishing its own demon": ("banish", Case((mine("Demon", "minor-demon", 20, 24), ROBBER))),
    "dispelling its own work": (
        "dispel",
        Case((KNIGHT.but(Effect(definition="strength", source="wizard-1", memory={"key": "k"})), ROBBER)),
    ),
    "fog with nobody shooting": ("fog", Case((CARRIER, BRUTE))),
    "a circle against the living": ("circle-of-protection", Case((BRUTE,))),
    "true sight with no illusions": ("true-sight-spell", Case((ROBBER,))),
    "a leap for one who can walk off": ("leap", Case((CARRIER.but(y=34),), me={"y": 30})),
    "a push toward the edge": ("push", Case((ROBBER.but(y=29),))),
    "plane walking with treasure": ("plane-walk", UNDER_FIRE._replace(me={"carrying": True})),
    "a long shot on its last legs": ("strike-dead", Case((ROBBER,), me={"lost": 12})),
}


@pytest.mark.parametrize(("spell", "case"), WASTED.values(), ids=WASTED)
def test_a_spell_is_not_cast_where_it_is_not(spell, case):
    assert casts(_position(spell, case)) == []


def test_of_two_spells_it_casts_the_one_that_suits():
    me = mine("Me", "wizard", 18, 24, spells=("bone-dart", "heal"))
    hurt_carrier, far_thug = CARRIER.but(lost=7), theirs("Thug", "thug", 18, 12)
    assert casts(position(me, hurt_carrier, far_thug)) == [("heal", "Carrier")]
    assert casts(position(me, KNIGHT.but(lost=2), ROBBER)) == [("bone-dart", "Robber")]


@pytest.mark.parametrize(("lost", "most"), [(0, range(3, 10)), (8, [1]), (9, [0])])
def test_it_empowers_a_spell_that_matters_but_never_wounds_itself_for_it(lost, most):
    # A wizard has 14 Health, and is wounded at 4.
    play = position(mine("Me", "wizard", 18, 24, spells=("bone-dart",), lost=lost), ROBBER)
    (cast,) = [each for each in activate(play, "Me") if each.verb == "cast"]
    assert int(cast.answers["empower"].removeprefix("up to ")) in most


def test_it_tries_every_spell_that_comes_before_a_game():
    spells = ("awareness", "familiar", "reveal-secret", "brew-potion", "animal-companion", "animate-construct")
    play = position(mine("Me", "wizard", 18, 24, spells=spells), BRUTE, tokens=[(9, 9)], phase=Phase.SETUP)
    play.referee.act("p1", choice(play), live=False)
    tried = {
        told.event.spell for step in play.referee.steps for told in step.told if isinstance(told.event, SpellRolled)
    }
    assert tried == {CONTENT[spell].name for spell in spells}


def test_a_scroll_is_kept_for_when_it_matters():
    me = mine("Me", "wizard", 18, 24, spells=("heal",), items=(Item(id="scroll", spell="bone-dart"),))
    assert casts(position(me, ROBBER)) == [("scroll-of-bone-dart", "Robber")]
    assert casts(position(me, wild("Rat", "giant-rat", 18, 14))) == []


@pytest.mark.parametrize(("lost", "drinks"), [(7, True), (0, False)])
def test_a_potion_of_healing_is_drunk_by_one_who_needs_it(lost, drinks):
    play = position(KNIGHT.but(lost=lost + 1, items=("potion-of-healing",)), BRUTE.but(y=8))
    assert (choice(play, "Knight").verb == "use") == drinks
