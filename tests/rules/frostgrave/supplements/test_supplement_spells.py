"""Every automatic spell of the supplements does what its book says. Each is cast on a 19."""

import math

import pytest

from rules.frostgrave.game import GAME
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave import (
    FOE,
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
    script,
)
from tests.support.frostgrave_probes import (
    BOWMAN,
    GHOST,
    BeforeTheGame,
    automatic,
    bears,
)

SPELLS = {}
BRAWLER = FOE.but(x=18, y=23)
"""In combat with ME, who fights as a thug does."""
GHOUL = MARK.but(profile="ghoul", seat=None, stats={"will": 0})


def spell(entry, figures, aim, faces, *steps, me=ME, **expected):
    cast = (f"Me: cast {entry} {aim}", 19, *faces)
    SPELLS[entry] = script([me.but(spells=(*me.spells, entry)), *figures], cast, *steps, **expected)


def rival_heals(face):
    """Heal needs 8."""
    return ("Rival: cast heal on Rival empower up to 0", face)


HEALER = RIVAL.but(spells=("heal",), lost=9)

spell("blood-animal-form", [], "at wolf", [], "Me: move N 20", Me={"y": 16})
spell(
    "blood-call-blood-drinker-bat",
    [],
    "",
    [],
    "Blood-drinker Bat: move N 1",
    then=lambda p: p.piece("Blood-drinker Bat").id in p.state.activated,
)
spell("blood-ghoul-call", [], "", [], Ghoul={"team": "p1"})
spell(
    "blood-hypnotic-gaze",
    [MARK],
    "at Mark",
    [2],
    ("Mark: move N 2", 2),
    Mark={"team": "p1", "y": 15},
)
spell("blood-lifedrain", [BRAWLER], "", [], ("Foe: hit Me", 5, 12), **hurt(Foe=8, Me=0))
spell("blood-mist-form", [BOWMAN], "", [], ("Mark: hit Me", 15, 5), **hurt(Me=0))
spell(
    "blood-psychic-leech",
    [GHOUL.but(x=21, y=23), PAL],
    "at Mark",
    [],
    ("Pal: hit Mark", 5, 12),
    me=ME.but(lost=3),
    **hurt(Me=2),
)
spell("blood-comet", [MARK, FOE.but(x=19, y=17)], "at Mark", [10, 5, 10, 5], **hurt(Mark=7, Foe=5))
spell("blood-earthquake", [MARK], "", [13], "Mark: move N 20", Mark={"y": 11, "done": True})
spell("blood-enflame", [PAL, FOE.but(*GHOST)], "on Pal", [], WINS, **hurt(Foe=6))
spell("blood-mist-shroud", [BOWMAN], "", [], ("Mark: hit Me", 12, 12), me=ME.but("large"), **hurt(Me=0))
spell("blood-pyre", [MARK], "at 18,19", [], ("Mark: move S 1", 10, 5), **hurt(Mark=3))
spell("pits-flash", [BRAWLER], "", [2], Me={"y": 26}, then=bears("Foe", "dazed"))
spell(
    "malcor-alignment",
    [],
    "",
    [],
    ends_turn(),
    ("Me: cast shield on Me", 19),
    me=ME.but(spells=("shield-spell",), lost=5),
    **hurt(Me=3),
)
spell("malcor-meteor-strike", [MARK], "at Mark", [], ends_turn(), ("Me: done", 10, 5), **hurt(Mark=7))
spell("malcor-misalignment", [HEALER], "", [], rival_heals(8), **hurt(Me=1, Rival=5))
spell("malcor-shape-starfire-elemental", [], "at 18,20", [], Starfire_Elemental={"team": "p1", "y": 20})
spell("malcor-starfire-bolt", [MARK, FOE.but(x=18, y=8), PAL], "at Foe", [10, 5, 12, 5], **hurt(Mark=4, Foe=6, Pal=0))
spell("malcor-break-armour", [PAL, FOE.but("heavy-armour")], "at Foe", [2], WINS, **hurt(Foe=5 + 6))
spell("malcor-collapse", [MARK.but(y=20)], "at Wall", [10, 5], terrain=[WALL], **hurt(Mark=4, Me=0))
spell("malcor-fracture", [BRAWLER], "at Foe", [12, 5], **hurt(Foe=8))
spell("malcor-implode-explode", [MARK], "at 18,14 with explode", [2], me=ME.but(x=25), Mark={"y": 23})
spell("malcor-blood-wager", [], "", [], me=ME.but(lost=5), **hurt(Me=5 + 13))
spell(
    "malcor-fickle-finger", [PAL], "at Pal", [], ("Pal: move N 1", 16), "Pal: move N 1", "Pal: move N 1", Pal={"y": 21}
)
spell("malcor-mischance", [PAL, FOE], "at Foe", [], ("Pal: hit Foe", 12, 18, 5), **hurt(Foe=4))
spell("malcor-serendipity", [PAL, FOE], "on Pal", [], ("Pal: hit Foe", 1, 1, 5), **hurt(Pal=10))
spell(
    "malcor-charm",
    [MARK.but(profile="war-hound")],
    "",
    [2],
    then=lambda p: p.world.tally("actions", p.piece("Mark"), 2).total == 0,
)
spell("malcor-humming-blade", [PAL, FOE.but(stats={"armour": 13})], "on Pal", [], WINS, **hurt(Foe=4))
spell("malcor-sound-cloud", [BRAWLER.but(y=21)], "", [], "Foe: move to Me", ("Foe: hit Me", 12, 5), **hurt(Me=2))
spell("malcor-sound-wave", [MARK.but(stats={"armour": 13})], "at Mark", [10, 5], Mark={"lost": 3, "y": 14})
spell("malcor-steal-voice", [HEALER], "at Rival empower up to 0", [2], rival_heals(9), **hurt(Rival=9))
spell("malcor-call-wraith", [], "at 18,14", [2], Wraith={"team": "wild"})
spell("malcor-ethereal-form", [], "", [], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18})
spell(
    "malcor-inhabit",
    [MARK.but(profile="zombie", carrying=True)],
    "at Mark",
    [19],
    Mark={"team": "wild"},
    Treasure_9={"y": 17},
)
spell("magazine-antler-shard", [MARK], "at Mark", [10, 5], **hurt(Mark=4))
spell("magazine-briar", [MARK], "at Mark", [], refused("Mark: move N 1"), ("Mark: done", 11), **hurt(Mark=1))
spell("magazine-darkness", [BOWMAN.but(y=6)], "", [], refused("Mark: hit Me"))
spell("magazine-mend", [PAL.but(profile="war-hound", lost=9)], "on Pal", [], **hurt(Pal=2))
spell("magazine-natures-cloak", [BOWMAN], "on Me", [], ("Mark: hit Me", 14, 5), **hurt(Me=4))
spell("magazine-pyre", [GHOUL], "", [2], **hurt(Mark=3, Me=1))
spell("magazine-shattering-blow", [PAL, FOE], "on Pal", [], WINS, Foe={"lost": 9}, Pal={"effects": []})
spell("magazine-sunder", [GHOUL], "at Mark", [15], **hurt(Mark=8))
spell(
    "malcor-starfall",
    [MARK.but(y=8), FOE.but(x=24, y=14)],
    "at 12,14 to 24,14",
    [],
    refused("Me: cast starfall at 12,20 to 24,20"),
    "Mark: move S 6",
    "Foe: move N 1",
    **hurt(Mark=1, Foe=1),
)
spell("malcor-whiplash", [MARK], "at Mark", [], ("Me: hit Mark", 12, 5), ends_turn(), Me={"y": 24}, **hurt(Mark=4))
spell("malcor-imbue-instrument", [], "", [], then=lambda p: p.world.stat(p.piece("Me"), "will") == 4 + 2)
spell(
    "malcor-command-ethereal",
    [MARK.but("undead", "thaw-immaterial")],
    "at Mark to 18,1",
    [],
    Mark={"y": 11, "team": "p2"},
)
SPELLS["blood-raze"] = script(
    [ME.but(spells=("blood-raze",)), MARK.but(z=4), FOE.but(x=22.5, y=17, z=4)],
    ("Me: cast raze at Mark", 19, 10, 5),
    terrain=[block("Tower", 19, 16, 10, 4, height=4)],
    Mark={"z": 0, "lost": 6 + 2},
    Foe={"z": 4, "lost": 0},
)
SPELLS["malcor-scatter"] = script(
    [ME.but(spells=("malcor-scatter",)), MARK.but(carrying=True)],
    ("Me: cast scatter at Mark scattering up to 4", 19, 17),
    then=lambda p: round(math.dist(p.piece("Treasure 9").position.point, (18, 17))) == 4,
)
SPELLS["malcor-speak-with-the-dead"] = script(
    [ME.but(spells=("awareness", "familiar", "malcor-speak-with-the-dead"))],
    lambda p: p.edit(BeforeTheGame(), 12, 12 - 4, 10 - 1),
    Me={"effects": ["hand-weapon", "awareness"]},
)
SPELLS["pacts-mystic-brand"] = script(
    [ME.but(spells=("pacts-mystic-brand",)), PAL, FOE, RIVAL.but(spells=("dispel",))],
    lambda p: p.edit(BeforeTheGame(), 12),
    WINS,
    ("Rival: cast dispel at Mark of the Blood", 19),
    Foe={"lost": 6},
    Pal={"effects": ["hand-weapon"]},
)
SPELLS["magazine-fire-spice"] = script(
    [ME.but(spells=("magazine-fire-spice",), stats={"fight": 0}), PAL, FOE],
    lambda p: p.edit(BeforeTheGame(), 10),
    WINS,
    **hurt(Foe=5),
)


@pytest.mark.parametrize("entry", SPELLS)
def test_it_is_enforced(entry):
    assert_enforced(GAME, entry, SPELLS[entry])


def test_nothing_automatic_lacks_a_scenario():
    assert automatic("spell") == set(SPELLS)


def test_only_a_spell_that_says_so_is_cast_in_combat():
    script([ME.but(spells=("pits-flash", "heal")), BRAWLER], refused("Me: cast heal on Me"))()


def test_a_hypnotic_gaze_breaks_beyond_twelve_inches():
    gazer = ME.but(spells=("blood-hypnotic-gaze",))
    script([gazer, MARK.but(y=12)], ("Me: cast hypnotic gaze at Mark", 19, 2), "Me: move S 2", Mark={"team": "p2"})()


def test_a_spell_aimed_at_a_figure_that_the_meteor_has_just_killed_costs_nothing():
    caster = ME.but(spells=("malcor-meteor-strike", "bone-dart"))
    steps = ("Me: cast meteor strike at Mark", 19), ends_turn(), ("Me: cast bone dart at Mark", 10, 5)
    script(
        [caster, MARK.but(health=1)],
        *steps,
        Mark={"out": "down"},
        then=lambda p: not p.state.activations[p.piece("Me").id].taken,
    )()


def test_whiplash_alone_may_follow_another_spell():
    caster = ME.but(spells=("malcor-whiplash", "heal"))
    steps = ("Me: cast heal on Me", 19), refused("Me: cast heal on Me"), ("Me: cast whiplash at 18,14", 19)
    script([caster, PAL], *steps, Me={"y": 14})()


@pytest.mark.parametrize(("to", "dice", "lost", "y"), [("Pal", (12, 5), 4, 23), ("21,1", (), 0, 17)])
def test_a_commanded_ghost_attacks_whom_it_is_told_to_or_walks_away(to, dice, lost, y):
    figures = [ME.but(spells=("malcor-command-ethereal",)), PAL, FOE.but("undead", "thaw-immaterial")]
    script(figures, (f"Me: cast command ethereal at Foe to {to}", 19, *dice), Pal={"lost": lost}, Foe={"y": y})()


def test_razing_the_middle_of_a_roof_leaves_a_hole():
    figures = [ME.but(spells=("blood-raze",), y=19.5, z=2), MARK.but(z=2, y=14)]
    steps = [("Me: cast raze at Mark", 19, 2, 15)]
    script(figures, *steps, terrain=[block("Hall", 18, 14, 12, 12)], Mark={"z": 0}, Me={"z": 2})()
