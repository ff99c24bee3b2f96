"""Every core spell does what the book says, and its scenario plays differently without it.

Thug against thug, 12 against 5 is 14 against 7: 4 damage through Armour 10. A cast on 19 needs 19 to resist.
"""

import pytest

from data.loader import load_content
from rules.core.game.actions import Edit
from rules.core.state.events import Moved
from rules.frostgrave.events import Fought
from rules.frostgrave.game import GAME
from rules.frostgrave.setup.preparations import prepare
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave import (
    ARCHER,
    FOE,
    LOSES,
    MARK,
    ME,
    PAL,
    RIVAL,
    WALL,
    WINS,
    block,
    ends_turn,
    hurt,
    refused,
    rough,
    script,
)

WILD_MARK = MARK.but(seat=None)
SPELLS = {}


class BeforeTheGame(Edit, tag="tests.before_the_game"):
    def change(self, game, context):
        prepare(context, "p1")


def spell(entry, figures, aim, faces, *steps, me=ME, **expected):
    """ME casts it on a 19, and `faces` are the dice that follow."""
    cast = (f"Me: cast {entry} {aim}", 19, *faces)
    SPELLS[entry] = script([me.but(spells=(*me.spells, entry)), *figures], cast, *steps, **expected)


def prepared(entry, figures, faces, *steps, **expected):
    def beforehand(play):
        play.edit(BeforeTheGame(), *faces)

    SPELLS[entry] = script([ME.but(spells=(entry,)), *figures], beforehand, *steps, **expected)


def rival(*spells, **changes):
    return RIVAL.but(spells=spells, **changes)


def controls(entry, creature):
    spell(entry, [WILD_MARK.but(profile=creature)], "at Mark", [2], "Mark: move N 2", Mark={"team": "p1", "y": 15})


spell("crumble", [], "at Wall", [], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18})
spell("decay", [PAL, FOE], "at Foe", [], LOSES, **hurt(Pal=0))  # Unarmed: 12 + 2 - 2, and -2 damage.
spell("fast-act", [WILD_MARK], "at Mark", [], Mark={"statuses": ["hastened"]})
spell("fleet-feet", [PAL], "on Pal", [], "Pal: move N 20", Pal={"y": 16})
spell(
    "petrify",
    [PAL, FOE],
    "at Foe",
    [2],
    WINS,
    refused("Foe: hit Pal"),
    then=lambda p: p.last(Fought).against.total == 5,
)
spell("slow", [MARK], "at Mark", [], ("Mark: move N 2", 2), Mark={"done": True})
spell("time-store", [], "", [], ends_turn(), *["Me: move N 20"] * 3, Me={"y": 12, "effects": ["hand-weapon"]})
spell("call-storm", [ARCHER, MARK], "", [], ("Pal: hit Mark", 12, 5), **hurt(Mark=3))
spell("destructive-sphere", [PAL, MARK], "", [10, 5], **hurt(Pal=5, Mark=0, Me=0))
spell("elemental-ball", [MARK, FOE.but(x=19.5, y=17)], "at Mark", [10, 5, 12, 5], **hurt(Mark=5, Foe=7))
spell("elemental-bolt", [MARK], "at Mark", [10, 5], **hurt(Mark=7))
spell("elemental-hammer", [PAL, FOE], "on Pal", [], WINS, **hurt(Foe=9))
spell("elemental-shield", [MARK.but(profile="archer")], "", [], ("Mark: hit Me", 13, 5), **hurt(Me=2))
spell("scatter-shot", [MARK, FOE.but(y=20)], "", [14, 5, 13, 5], **hurt(Mark=4, Foe=3))
spell("wall", [MARK.but(profile="archer")], "at 18,21", [], refused("Mark: hit Me"))
prepared("animate-construct", [], [13], Medium_Construct={"team": "p1"})
controls("control-construct", "small-construct")
spell("enchant-armour", [PAL.but("light-armour"), FOE], "on Pal", [], LOSES, **hurt(Pal=3))
spell("enchant-weapon", [PAL, FOE.but("immune-to-normal-weapons")], "on Pal", [], WINS, **hurt(Foe=5))
spell("grenade", [MARK, PAL.but(x=20, y=17)], "at 19,17", [10, 5, 11, 5], **hurt(Mark=3, Pal=4))
spell("strength", [PAL, FOE], "on Pal", [], WINS, **hurt(Foe=6))
spell("telekinesis", [], "at T1 to Me", [], tokens=[(18, 14)], Treasure_1={"y": 20})
spell("beauty", [MARK], "", [], ("Mark: move to Me", 2), refused("Mark: move to Me"), Mark={"y": 17})
spell("blink", [MARK], "at Mark", [2], then=lambda p: p.last(Moved).path.length == 4)
spell(
    "fools-gold",
    [MARK.but(carrying=True)],
    "at Mark to Me",
    [2],
    Treasure_9={"y": 21},
    Mark={"effects": ["hand-weapon"]},
)
spell("glow", [ARCHER, MARK], "at Mark", [], ("Pal: hit Mark", 10, 5), **hurt(Mark=5))
spell(
    "illusionary-soldier",
    [FOE.but(x=18, y=28)],
    "at barbarian",
    [],
    "Barbarian: move to Foe",
    ("Barbarian: hit Foe", 19, 2),
    ("Foe: hit Barbarian", 12, 2),
    Foe={"lost": 0},
    Barbarian={"out": "vanished"},
)
spell("invisibility", [MARK], "on Me", [], refused("Mark: move to Me"))
spell("teleport", [], "to 5,10", [], Me={"x": 5, "y": 10, "done": True})
spell("transpose", [MARK], "at Mark with Me", [2], Me={"y": 17}, Mark={"y": 24})
spell("animate-skull", [], "at 18,20", [], Animated_Skull={"team": "wild", "y": 20})
spell("bone-dart", [MARK], "at Mark", [10, 5], **hurt(Mark=5))
spell(
    "bones-of-the-earth",
    [MARK],
    "at Mark",
    [],
    refused("Mark: move N 2"),
    ("Mark: hit Skeletal Hand", 12, 5),
    "Mark: move N 2",
    Mark={"y": 15},
)
controls("control-undead", "ghoul")
spell("raise-zombie", [], "", [], Zombie={"team": "p1", "y": 25})
spell("steal-health", [MARK], "at Mark", [2], me=ME.but(lost=5), **hurt(Mark=3, Me=2))
spell("strike-dead", [MARK.but(health=10)], "at Mark", [2], Mark={"out": "down"}, Me={"lost": 1})
spell("bridge", [], "at 18,18.5", [], "Me: move N 5", terrain=[rough(18, 20)], Me={"y": 19})
spell(
    "draining-word",
    [rival("heal", lost=9)],
    "at heal",
    [],
    ("Rival: cast heal on Rival empower up to 0", 10),
    **hurt(Rival=9),
)
spell(
    "explosive-rune", [MARK], "at 18,20", [], ("Mark: move S 2", 10, 5), Explosive_Rune={"out": "gone"}, **hurt(Mark=5)
)
spell("furious-quill", [MARK], "at Mark", [], ("Mark: move N 20", 2), Mark={"y": 12})
spell(
    "power-word",
    [rival("heal", lost=9)],
    "at heal",
    [],
    ("Rival: cast heal on Rival empower up to 0", 5),
    **hurt(Rival=4),
)
spell("push", [MARK], "at Mark", [5, 5], Mark={"y": 12, "lost": 0})
prepared("awareness", [], [12], ends_turn(9, 10), then=lambda p: p.state.order == ["p1", "p2"])
spell("combat-awareness", [PAL.but(x=19), FOE.but(x=20, y=24)], "on Pal", [], WINS, **hurt(Foe=5))
spell("mind-control", [MARK], "at Mark", [2], "Mark: move N 2", ("Mark: done", 20), Mark={"team": "p2", "y": 15})
spell("mind-lock-spell", [PAL, rival("mind-control")], "on Pal", [], refused("Rival: cast mind control at Pal"))
prepared("reveal-secret", [], [12], then=lambda p: p.state.reports["p1"].secrets_revealed == 1)
spell("suggestion", [MARK.but(carrying=True)], "at Mark to 18,10", [2], Mark={"y": 14}, Treasure_9={"y": 17})
spell("true-sight-spell", [MARK.but("invisibility", y=18)], "", [], Mark={"effects": ["hand-weapon"]})
spell(
    "wizard-eye",
    [MARK.but(x=5, y=22)],
    "at Wall",
    [],
    ends_turn(),
    ("Me: cast glow at Mark", 19),
    me=ME.but(spells=("glow",)),
    terrain=[WALL, block("Screen", 15, 24.2, 0.5, 3)],
    Mark={"effects": ["hand-weapon", "glow"]},
)
controls("control-demon", "imp")
spell("imp-spell", [], "at 10,10", [], Imp={"team": "wild", "x": 10})
spell("leap", [PAL], "on Pal to 21,2", [], Pal={"y": 14, "done": True})
spell("plague-of-insects", [PAL, FOE], "at Foe", [], WINS, **hurt(Foe=2))  # It reaches Pal too, whose +2 is lost.
spell("planar-tear", [MARK, FOE.but(profile="imp", x=19, y=17)], "at Mark", [2, 2], **hurt(Mark=2, Foe=19))
spell("plane-walk", [], "", [], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18})
spell("possess", [PAL, FOE], "on Pal", [], WINS, **hurt(Foe=6))
spell("summon-demon", [], "", [], Minor_Demon={"team": "p1"})  # 19 against 12.
spell(
    "banish",
    [WILD_MARK.but(profile="imp"), FOE.but(profile="major-demon", y=20)],
    "",
    [2, 10],
    Mark={"out": "down"},
    Foe={"lost": 9},
)
spell("blinding-light", [MARK], "at Mark", [2], "Mark: move N 20", Mark={"y": 16})
spell(
    "circle-of-protection",
    [MARK.but(profile="ghoul")],
    "",
    [],
    "Mark: move to Me",
    then=lambda p: p.piece("Mark").position.y < 22.1,
)
spell("destroy-undead", [WILD_MARK.but(profile="ghoul")], "at Mark", [2], Mark={"out": "down"})
spell("heal", [PAL.but(lost=7)], "on Pal", [], **hurt(Pal=2))
spell("shield-spell", [PAL, FOE], "on Pal", [], LOSES, **hurt(Pal=2))
prepared("animal-companion", [], [10], then=lambda p: p.world.stat(p.piece("Bear"), "will") == 3)
prepared("brew-potion", [], [12], then=lambda p: p.piece("Me").counters["pack:potion-of-healing"] == 1)
controls("control-animal", "wolf")
spell("curse", [MARK.but(profile="archer")], "at Mark", [], ("Mark: hit Me", 13, 5), **hurt(Me=3))
spell("fog", [MARK.but(profile="archer")], "at 18,21", [], refused("Mark: hit Me"), "Mark: move S 5", Mark={"y": 22})
spell("mud", [MARK], "at Mark", [], "Mark: move N 20", then=lambda p: p.piece("Mark").position.y > 13.9)
spell("poison-dart", [MARK], "at Mark", [10, 5], "Mark: move N 1", Mark={"lost": 3, "done": True})

SPELLS["familiar"] = script(
    [ME.but(spells=("familiar",), items=("potion-of-healing",))],
    lambda play: play.edit(BeforeTheGame(), 10),
    "Me: use potion of healing",
    Me={"lost": -2},
)
for _entry, _cost in (("dispel", 0), ("spell-eater", 1)):
    SPELLS[_entry] = script(
        [ME.but(spells=(_entry,)), rival("strength"), PAL, FOE],
        ("Rival: cast strength on Foe", 19),
        (f"Me: cast {_entry} at strength", 19),
        LOSES,
        **hurt(Pal=4, Me=_cost),
    )


def _walks_in_time(play):
    play.do("Me: cast time walk", 19)
    play.do("done")
    for _ in range(2):
        play.do("Me: move N 20")


def _in_the_wizard_phase(play):
    with play.arrange() as context:
        context.state.phase = "wizard"


SPELLS["time-walk"] = script([ME.but(spells=("time-walk",))], _in_the_wizard_phase, _walks_in_time, Me={"y": 15})


@pytest.mark.parametrize("entry", SPELLS)
def test_a_spell_is_enforced(entry):
    assert_enforced(GAME, entry, SPELLS[entry])


def test_every_core_spell_that_is_cast_before_or_in_a_game_has_a_scenario():
    spells = [entry for entry in load_content("frostgrave").of_kind("spell") if entry.book == "Core Rules"]
    assert len(spells) == 80
    assert {entry.id for entry in spells if entry.profile["categories"] != ["out-of-game-a"]} == set(SPELLS)
