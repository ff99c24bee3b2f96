"""Every core soldier, creature, trait and piece of gear does what the book says."""

import pytest

from rules.core.model.tally import Tally
from rules.core.state.effect import Effect
from rules.frostgrave.events import Fought
from rules.frostgrave.game import GAME
from rules.frostgrave.profiles import STATS
from tests.support.enforcement import assert_enforced, disabled, misprinted
from tests.support.frostgrave import (
    ARCHER,
    FOE,
    LOSES,
    MARK,
    ME,
    PAL,
    WALL,
    WINS,
    block,
    core_entries,
    ends_turn,
    hurt,
    pool,
    refused,
    rough,
    script,
)

PRINTED = {
    "thief": (7, 1, 0, 10, 0, 10),
    "thug": (6, 2, 0, 10, -1, 10),
    "war-hound": (8, 1, 0, 10, -2, 8),
    "infantryman": (6, 3, 0, 11, 0, 10),
    "apothecary": (6, 1, 0, 10, 3, 12),
    "man-at-arms": (6, 3, 0, 12, 1, 12),
    "archer": (6, 1, 2, 11, 0, 10),
    "crossbowman": (6, 1, 2, 11, 0, 10),
    "tracker": (7, 1, 2, 11, 1, 12),
    "treasure-hunter": (7, 3, 0, 11, 2, 12),
    "barbarian": (6, 4, 0, 10, 3, 14),
    "knight": (5, 4, 0, 13, 1, 12),
    "marksman": (5, 2, 2, 12, 1, 12),
    "ranger": (7, 2, 2, 11, 2, 12),
    "templar": (5, 4, 0, 12, 1, 12),
    "bear": (6, 4, 0, 12, 0, 14),
    "boar": (6, 2, 0, 12, 2, 8),
    "giant-rat": (6, 0, 0, 6, 0, 1),
    "ice-spider": (6, 1, 0, 8, 0, 4),
    "ice-toad": (4, 2, 0, 10, 0, 5),
    "snow-leopard": (8, 3, 0, 10, 2, 10),
    "white-gorilla": (6, 4, 0, 12, 8, 14),
    "wild-dog": (8, 0, 0, 8, 0, 4),
    "wolf": (8, 1, 0, 10, 0, 6),
    "small-construct": (6, 1, 0, 11, 0, 10),
    "medium-construct": (5, 3, 0, 12, 0, 12),
    "large-construct": (4, 4, 0, 13, 0, 14),
    "imp": (6, 1, 0, 10, 4, 6),
    "minor-demon": (6, 3, 0, 11, 4, 12),
    "major-demon": (6, 5, 0, 12, 6, 15),
    "armoured-skeleton": (6, 2, 0, 12, 0, 1),
    "animated-skull": (3, 0, 0, 10, -2, 1),
    "ghoul": (6, 2, 0, 10, 2, 10),
    "skeleton": (6, 1, 0, 10, 0, 1),
    "skeleton-archer": (6, 0, 0, 10, 0, 1),
    "vampire": (7, 4, 0, 12, 5, 14),
    "wraith": (6, 2, 0, 10, 3, 6),
    "zombie": (4, 1, 0, 12, 0, 6),
    "frost-giant": (6, 5, 0, 15, 4, 25),
    "giant-worm": (7, 4, 0, 10, 5, 20),
    "snow-troll": (4, 4, 0, 14, 2, 16),
    "werewolf": (7, 4, 0, 11, 5, 12),
}
"""Move, Fight, Shoot, Armour, Will and Health."""

CRITICAL = ("Pal: hit Foe", 20, 5)
VENOMOUS = FOE.but("poison")
LEDGE = block("Ledge", 21, 20, 4, 4)


def casting(spell):
    return ME.but(spells=(spell,))


def never_poisoned(trait):
    return script([PAL.but(trait), VENOMOUS], LOSES, Pal={"lost": 4, "effects": ["hand-weapon", trait]})


def crosses_rough_ground(trait):
    return script([PAL.but(trait)], "Pal: move N 20", terrain=[rough(18, 20)], Pal={"y": 18})


def climbs_freely(trait):
    return script([PAL.but(trait, y=26)], "Pal: move toward 21,21.5 height 2", terrain=[LEDGE], Pal={"z": 2})


def sinks(gear, penalty):
    """A thug has Will -1, and needs 5."""
    return script([PAL.but(gear)], ("Pal: move N 1", 6), terrain=[pool(21, 24)], **hurt(Pal=penalty))


def armed(weapon, loss):
    return script([PAL.but(profile="wizard", items=(weapon,)), FOE], WINS, **hurt(Foe=loss))


SCENARIOS = {
    "dagger": armed("dagger", 3),
    "hand-weapon": armed("hand-weapon", 4),
    "two-handed-weapon": armed("two-handed-weapon", 6),
    "staff": script([PAL.but(profile="wizard", items=("staff",)), FOE], LOSES, **hurt(Pal=3)),
    "bow": script([ARCHER, MARK], ("Pal: hit Mark", 12, 5), **hurt(Mark=4)),
    "crossbow": script(
        [PAL.but(profile="crossbowman"), MARK],
        ("Pal: hit Mark", 12, 5),
        Mark={"lost": 6},
        Pal={"statuses": ["unloaded"]},
    ),
    "quiver": script([PAL.but(items=("bow", "quiver")), MARK], ("Pal: hit Mark", 12, 5), **hurt(Mark=2)),
    "shield": sinks("shield", 1),
    "light-armour": sinks("light-armour", 2),
    "heavy-armour": sinks("heavy-armour", 5),
    "amphibious": script([PAL.but("amphibious")], "Pal: move N 20", terrain=[pool(21, 24)], Pal={"y": 18}),
    "animal": script([PAL.but("animal")], refused("Pal: take T1"), tokens=[(21, 23.1)]),
    "aquatic": script([PAL.but("aquatic")], ("Pal: move N 20", 16), Pal={"y": 21, "lost": 5}),
    "bounty": script(
        [PAL, FOE.but(profile="boar", seat=None, health=1)], WINS, then=lambda p: p.state.reports["p1"].bounty == 10
    ),
    "burrowing": script([ME.but("burrowing")], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18}),
    "construct": never_poisoned("construct"),
    "demon": script([PAL.but("demon"), FOE.but("immune-to-normal-weapons")], WINS, **hurt(Foe=4)),
    "elemental-resistance": script(
        [casting("elemental-bolt"), MARK.but(profile="frost-giant")],
        ("Me: cast elemental bolt at Mark", 19, 15, 5),
        **hurt(Mark=15 + 7 - 15 - 2),
    ),
    "energy-drain": script([PAL.but("energy-drain"), FOE], WINS, **hurt(Foe=8)),
    "ethereal": crosses_rough_ground("ethereal"),
    "expert-climber": climbs_freely("expert-climber"),
    "flying": script([ME.but("flying")], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18}),
    "horns": script([PAL.but("horns"), FOE.but(y=20)], "Pal: move to Foe", WINS, **hurt(Foe=6)),
    "immune-to-spell": script(
        [casting("glow"), MARK.but(Effect(definition="immune-to-spell", memory={"spell": "glow"}))],
        refused("Me: cast glow at Mark"),
    ),
    "immune-to-critical-hits": script([PAL, FOE.but("immune-to-critical-hits")], CRITICAL, **hurt(Foe=12)),
    "immune-to-normal-weapons": script([PAL, FOE.but("immune-to-normal-weapons")], CRITICAL, **hurt(Foe=0)),
    "immune-to-poison": never_poisoned("immune-to-poison"),
    "large": script([ARCHER, MARK.but("large")], ("Pal: hit Mark", 10, 11), **hurt(Mark=2)),
    "levitate": crosses_rough_ground("levitate"),
    "magic-attack": script([PAL.but("magic-attack"), FOE.but("immune-to-normal-weapons")], WINS, **hurt(Foe=4)),
    "mind-lock": script([casting("suggestion"), MARK.but("mind-lock")], refused("Me: cast suggestion at Mark")),
    "never-wounded": script([PAL.but("never-wounded", lost=27), FOE], WINS, **hurt(Foe=4)),
    "pack-hunter": script(
        # The second wolf cannot see past the wall, but follows the first.
        [
            ME,
            MARK.but(profile="wolf", seat=None, x=17.5, y=10),
            FOE.but(profile="wolf", seat=None, x=18.5, y=10, lost=1),
        ],
        ends_turn(),
        terrain=[block("Screen", 20.2, 11, 4.4, 0.3, tags=("opaque",))],
        then=lambda p: min(p.piece("Foe").position.y, p.piece("Mark").position.y) > 20,
    ),
    "poison": script([PAL, VENOMOUS], LOSES, Pal={"effects": ["hand-weapon", "poisoned"]}),
    "powerful": script([PAL.but("powerful"), FOE], WINS, **hurt(Foe=8)),
    "spellcaster": script(
        [ME, MARK.but("spellcaster", seat=None, spells=("heal", "bone-dart"), y=12)], ends_turn(10, 12, 5), **hurt(Me=7)
    ),
    "strong": script([PAL.but("strong"), FOE], WINS, **hurt(Foe=6)),
    "true-sight": script([PAL.but("true-sight"), FOE.but("invisibility", y=20)], "Pal: move to Foe", Pal={"y": 21}),
    "undead": never_poisoned("undead"),
}


def _is_as_printed(entry):
    def check(play):
        piece = play.piece("Foe")
        assert play.last(Fought).against.modifiers[:1] == Tally().plus("Fight", PRINTED[entry][1]).modifiers
        return tuple(play.world.stat(piece, stat) for stat in STATS) == PRINTED[entry]

    return script([PAL, FOE.but(profile=entry, health=None)], ("Pal: hit Foe", 1, 10), then=check)


@pytest.mark.parametrize("entry", PRINTED)
def test_a_figure_fights_with_its_printed_profile(entry):
    assert_enforced(GAME, entry, _is_as_printed(entry), misprinted)


@pytest.mark.parametrize("entry", SCENARIOS)
def test_a_trait_or_piece_of_gear_is_enforced(entry):
    assert_enforced(
        GAME, entry, SCENARIOS[entry], lambda entry: disabled(disabled(entry)) if entry.clauses else disabled(entry)
    )


def test_nothing_automatic_lacks_a_scenario():
    assert core_entries("soldier", "creature") == set(PRINTED)
    assert core_entries("trait", "gear") == set(SCENARIOS)
