"""Every core potion and magic item that works in a battle does what the book says."""

import pytest

from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.warband import Item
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
    core_entries,
    ends_turn,
    hurt,
    refused,
    script,
)

SCENARIOS = {}
HEALER = ME.but(spells=("heal",), lost=9)
BOWMAN = MARK.but(profile="archer")
GHOST = FOE.but("immune-to-normal-weapons")
THIEF_OF_HEALTH = RIVAL.but(spells=("steal-health",))
PYROMANCER = RIVAL.but(spells=("elemental-bolt",))
BOLTED = ("Rival: cast elemental bolt at Pal", 19, 10, 5)
"""17 against Armour 10."""


def carried(entry, bearer, others, *steps, **expected):
    SCENARIOS[entry] = script([bearer.but(items=(*bearer.items, entry)), *others], *steps, **expected)


def used(entry, bearer, others, aim, faces, *steps, **expected):
    carried(entry, bearer, others, (f"{bearer.name}: use {entry} {aim}", *faces), *steps, **expected)


def heals_on(*faces):
    """Heal needs 8."""
    return ("Me: cast heal on Me empower up to 0", *faces)


def steals(face):
    """Pal, with Will -1, needs 14."""
    return ("Rival: cast steal health at Pal", 14, face)


used("potion-of-healing", PAL.but(lost=7), [], "", [], **hurt(Pal=2))
used("potion-of-strength", PAL, [FOE], "", [], WINS, **hurt(Foe=5))
used("potion-of-toughness", PAL, [FOE], "", [], LOSES, **hurt(Pal=3))
used("elixir-of-speed", PAL.but(stats={"move": 8}), [], "", [], "Pal: move N 20", Pal={"y": 15})
used("potion-of-invisibility", ME, [BOWMAN], "", [], refused("Mark: hit Me"))
used("explosive-cocktail", ME, [MARK], "at Mark", [10, 5], refused("Me: hit Mark"), **hurt(Mark=3))
used("potion-of-teleportation", ME, [], "to 5,10", [], Me={"x": 5, "y": 10, "done": True})
used("potion-of-elemental-absorption", PAL, [PYROMANCER], "", [], BOLTED, **hurt(Pal=2))
used("cordial-of-clearsight", PAL, [FOE.but("invisibility", y=20)], "", [], "Pal: move to Foe", Pal={"y": 21})
used(
    "poison-potion",
    PAL,
    [FOE],
    "",
    [],
    WINS,
    Foe={"effects": ["hand-weapon", "poisoned"]},
    Pal={"effects": ["hand-weapon"]},
)
used(
    "philtre-of-fury",
    PAL,
    [FOE.but(y=20)],
    "",
    [],
    refused("Pal: move S 2"),
    "Pal: move to Foe",
    ends_turn(),
    WINS,
    **hurt(Foe=6),
)
used("potion-of-iron-mind", PAL, [THIEF_OF_HEALTH], "", [], steals(10), **hurt(Pal=0))
used("bottle-of-burrowing", ME, [], "", [], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18})
used("philtre-of-fairy-dust", PAL, [GHOST], "", [], WINS, **hurt(Foe=4))
used("potion-of-fire-breath", ME, [MARK], "at Mark", [10, 5], Mark={"lost": 3}, Me={"done": True})
used("elixir-of-the-chameleon", ME, [BOWMAN.but(y=10)], "", [], refused("Mark: hit Me"))
used("cordial-of-empowerment", HEALER, [], "", [], heals_on(4), **hurt(Me=9 + 2 - 5))
used("shrinking-potion", PAL.but(carrying=True), [], "", [], "Pal: move N 20", Pal={"y": 18})
used(
    "potion-of-restoration",
    PAL.but("poisoned", "caltrops", lost=20),
    [],
    "",
    [],
    Pal={"lost": 0, "effects": ["hand-weapon"]},
)
used("bottle-of-dreams-and-nightmares", ME, [], "", [8], then=lambda p: p.state.reports["p1"].dreams == 50)
used("shatterstar-draught", HEALER, [], "", [], ("Me: cast heal on Me", 8, 8), Me={"lost": 0, "done": True})
used("bottle-of-darkness", PAL, [ME, BOWMAN.but(y=10)], "", [], refused("Mark: hit Me"))
used("ethereal-vacuum", ME, [MARK.but(profile="wraith", seat=None)], "", [16], Mark={"out": "down"})
used("potion-of-invulnerability", PAL, [FOE], "", [], LOSES, **hurt(Pal=0))
carried(
    "bottle-of-null",
    PAL,
    [RIVAL.but(spells=("glow",))],
    ("Rival: cast glow at Pal", 19),
    ("Pal: use bottle of null", 9),
    Pal={"effects": ["hand-weapon"]},
    Rival={"lost": 1},
)

carried("amulet-of-resistance", PAL, [THIEF_OF_HEALTH], steals(11), **hurt(Pal=0))
carried("boots-of-speed", PAL, [], "Pal: move N 20", Pal={"y": 17})
carried("construct-hammer", PAL.but(profile="medium-construct"), [GHOST], WINS, **hurt(Foe=6))
carried("fate-stone", PAL, [FOE], ("Pal: hit Foe", 2, 5, 12), **hurt(Foe=4, Pal=0))
used("gloves-of-casting", HEALER, [], "", [], heals_on(3), "Me: move N 1", **hurt(Me=4))
carried("gloves-of-strength", PAL, [FOE], WINS, **hurt(Foe=5))
used("horn-of-destruction", ME, [], "at Wall", [], "Me: move N 6", terrain=[WALL], Me={"x": 18, "y": 18})
for _entry, _power in (
    ("orb-of-power-6", 6),
    ("ring-of-power-1", 1),
    ("staff-of-power-1", 1),
    ("staff-of-power-2", 2),
    ("staff-of-power-3", 3),
    ("wand-of-power-1", 1),
):
    # One more is needed than the item holds, and only that one costs Health.
    carried(_entry, HEALER, [], ("Me: cast heal on Me empower up to 9", 7 - _power), **hurt(Me=9 + 1 - 5))
carried(
    "ring-of-slow-fall",
    PAL.but(z=5),
    [],
    "Pal: jump to 21,21",
    terrain=[block("Tower", 21, 24, 2, 2, 5)],
    Pal={"z": 0, "lost": 0},
)
used("ring-of-teleportation", ME, [], "to 18,2", [], refused("Me: use ring of teleportation to 18,2"), Me={"y": 16})
used("ring-of-transference", ME, [PAL.but(lost=3)], "on Pal", [], **hurt(Me=3, Pal=0))
carried("ring-of-will", PAL, [THIEF_OF_HEALTH], steals(14), **hurt(Pal=0))
carried("robes-of-arrow-turning", ME, [BOWMAN], ("Mark: hit Me", 15, 5), **hurt(Me=3))
SCENARIOS["staff-of-casting"] = script(
    [HEALER.but(items=(Item(id="staff-of-casting", spell="heal"),))], heals_on(7), **hurt(Me=4)
)
used("wand-of-light", HEALER, [], "", [], heals_on(2, 8), **hurt(Me=4))

_BARE = PAL.but(profile="wizard")
"""Fight +2 like a thug, but with no weapon of its own."""
for _entry, _loss in (
    ("magic-hand-weapon-1-damage", 5),
    ("magic-hand-weapon-1-fight", 5),
    ("magic-two-handed-weapon-1-damage", 7),
    ("magic-two-handed-weapon-1-fight", 7),
    ("magic-dagger-1-fight", 4),
    ("magic-dagger-1-damage", 4),
    ("magic-dagger-2-damage", 5),
    ("magic-staff-1-fight", 4),
):
    carried(_entry, _BARE, [GHOST], WINS, **hurt(Foe=_loss))
for _entry in ("magic-hand-weapon-2-will", "magic-two-handed-weapon-2-will"):
    carried(_entry, PAL, [THIEF_OF_HEALTH], steals(13), **hurt(Pal=0))
for _entry in ("magic-bow-1-damage", "magic-bow-1-shoot"):
    carried(_entry, ARCHER, [MARK], ("Pal: hit Mark", 12, 5), **hurt(Mark=5))
for _entry in ("magic-crossbow-1-damage", "magic-crossbow-1-shoot"):
    carried(_entry, PAL.but(profile="crossbowman"), [MARK], ("Pal: hit Mark", 12, 5), **hurt(Mark=7))
for _entry in ("magic-light-armour-1-armour", "magic-shield-1-armour", "ring-of-protection", "cloak-of-protection"):
    carried(_entry, PAL, [FOE], LOSES, **hurt(Pal=3))
for _entry in ("magic-heavy-armour-elemental-absorption", "cloak-of-night"):
    carried(_entry, PAL, [PYROMANCER], BOLTED, **hurt(Pal=5))


@pytest.mark.parametrize("entry", SCENARIOS)
def test_a_potion_or_item_is_enforced(entry):
    assert_enforced(GAME, entry, SCENARIOS[entry])


def test_only_those_for_after_a_game_lack_a_scenario():
    after_a_game = {"construct-oil", "potion-of-preservation", "elixir-of-life"}
    assert core_entries("potion", "item") - after_a_game == set(SCENARIOS)


def test_a_scroll_is_cast_once_with_no_roll_and_resisted_at_14():
    scroll = ME.but(items=(Item(id="scroll", spell="steal-health"),))
    cast = ("Me: cast scroll of steal health at Mark", 14)
    script([scroll, MARK], cast, ends_turn(), refused(cast[0]), **hurt(Mark=3))()
    script([scroll, MARK], cast, options={"scroll_roll": 12}, **hurt(Mark=0))()


def test_an_apothecary_gives_a_potion_to_a_friend_within_an_inch():
    apothecary = ME.but(profile="apothecary", x=19.5)
    script([apothecary, PAL.but(lost=7)], "Me: give potion of healing to Pal", **hurt(Pal=2))()
    script([apothecary.but(x=18), PAL.but(lost=7)], refused("Me: give potion of healing to Pal"))()
