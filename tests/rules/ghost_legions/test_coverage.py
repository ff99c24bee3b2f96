"""Every counted entry is enforced. The numbers here are the book's, or the rulings' stand-ins."""

import math

import pytest

from data.loader import load_content
from rules.core.content.entries import Level
from rules.core.model.refusals import OutOfRange
from rules.ghost_legions.events import MeleeFought, SavesRolled, VolleyFired
from rules.ghost_legions.game import GAME
from tests.support.enforcement import assert_enforced, auto_entries, disabled
from tests.support.legions import hits_on, size, staged, terrain

WEAPONS = {
    "rifle": (30, 1, 0),
    "musket": (15, 1, 0),
    "bow": (15, 1, 0),
    "smg": (15, 2, 0),
    "flamethrower": (10, 5, 5),
    "machine-gun": (45, 5, 0),
    "pistol": (10, 1, 0),
    "thrown-weapon": (10, 1, 0),
    "bazooka": (15, 1, 5),
    "mortar": (60, 3.5, 2),
    "cannon": (60, 3, 3),
    "heavy-machine-gun": (60, 8, 0),
    "heavy-cannon": (60, 5, 5),
}
MELEE_KIT = {"hand-weapon": 1, "bayonet": 1, "paired-weapons": 2, "two-handed-weapon": 2, "shield": 1, "body-armour": 1}
PACES = {"foot": 3, "cavalry": 5}
MACHINES = {"gun": (2, 4), "soft-vehicle": (3, 4), "armoured-vehicle": (4, 3), "heavy-armour": (6, 3)}
GRADES = {"light": 5, "medium": 4, "heavy": 3}
COVERS = {
    "open-ground": (3, {}),
    "soft-cover": (4, {"land": [terrain("woods", (22, 20), 10, 4)]}),
    "hard-cover": (5, {"land": [terrain("ruin", (22, 20), 10, 4)]}),
    "through-friends": (5, {"friend": ("Screen: 3 foot", 20, 30)}),
    "spotted-fire": (5, {"friend": ("Eyes: 3 foot", 40, 20), "land": [terrain("building", (22, 30), 14, 4)]}),
}


def weapon(entry_id):
    reach, soft, armour = WEAPONS[entry_id]

    def scenario(play):
        def shot(target, radius, distance, *faces):
            along = (distance + 1.5 + radius) / math.sqrt(2)
            enemy = (f"Mark: {target}", 2 + along, 48 - along)
            staged([(f"Piece: gun, {entry_id}", 2, 48)], [enemy], play=play, zero_fp=True)
            play.do("Piece: shoot Mark", 1, *faces)
            return play.last(VolleyFired).fp.total

        rolled = entry_id == "mortar"
        assert shot("gun", 1.5, reach, *[6] * rolled) == (6 if rolled else soft)
        assert shot("heavy armour", 2, 5, *[3] * rolled) == (3 if rolled else armour)
        with pytest.raises(OutOfRange):
            shot("gun", 1.5, reach + 0.1)

    return scenario


def melee_kit(entry_id):
    def scenario(play):
        power = 3 * (1 + MELEE_KIT[entry_id])
        staged([(f"Line: 3 foot, {entry_id}", 20, 30)], [(f"Mob: {power} foot", 20, 26)], play=play)
        play.do("Line: charge Mob", 6, *[6] * (3 + power))
        assert (play.last(MeleeFought).attack.mp.total, hits_on(play, "Mob")) == (power, 3)

    return scenario


def pace(entry_id):
    def scenario(play):
        staged([(f"Line: 3 {entry_id}", 20, 40)], [], play=play).do("Line: move north", 1)
        assert play.piece("Line").position.y == 40 - PACES[entry_id]

    return scenario


def machine(entry_id):
    damage, save = MACHINES[entry_id]

    def scenario(play):
        staged([(f"It: {entry_id}", 20, 40)], [], play=play, hits={"It": 2})
        play.do("It: activate buy off 0", 6, save, save - 1)
        assert play.piece("It").counters["damage"] == damage - 1

    return scenario


def grade(entry_id):
    def scenario(play):
        staged([(f"Line: 5 foot, {entry_id}", 20, 40)], [], play=play, hits={"Line": 2})
        play.do("Line: activate buy off 0", 6, GRADES[entry_id], GRADES[entry_id] - 1)
        assert (play.last(SavesRolled).needs, size(play, "Line")) == (GRADES[entry_id], 4)

    return scenario


def cover(entry_id):
    needs, scene = COVERS[entry_id]

    def scenario(play):
        ours = [("Piece: gun, mortar", 20, 40), *filter(None, [scene.get("friend")])]
        staged(ours, [("Mob: 3 foot", 20, 20)], play=play, land=scene.get("land", ()), spotters=True)
        play.do("Piece: shoot Mob", 2, 2, needs, needs - 1)
        assert (play.last(VolleyFired).needs, play.last(VolleyFired).hits) == (needs, 1)

    return scenario


def blunted(entry):
    """Raising a +2 weapon would change nothing, since that is the cap."""
    return entry.changed(profile={"mp": 0})


SCENARIOS = {
    entry_id: make(entry_id)
    for make, table in (
        (weapon, WEAPONS),
        (melee_kit, MELEE_KIT),
        (pace, PACES),
        (machine, MACHINES),
        (grade, GRADES),
        (cover, COVERS),
    )
    for entry_id in table
}


@pytest.mark.parametrize("entry_id", SCENARIOS)
def test_an_entry_is_enforced(entry_id):
    assert_enforced(GAME, entry_id, SCENARIOS[entry_id], blunted if entry_id in MELEE_KIT else disabled)


def test_every_counted_entry_is_auto_and_has_a_scenario():
    assert {entry.level for entry in load_content(GAME.id).entries if entry.counted} == {Level.AUTO}
    assert set(auto_entries(GAME.id)) == set(SCENARIOS)


@pytest.mark.parametrize("entry_id", WEAPONS)
def test_a_weapon_costs_what_the_formula_says(entry_id):
    reach, soft, armour = WEAPONS[entry_id]
    assert load_content(GAME.id)[entry_id].profile["cost"] == math.ceil(reach / 10 * (soft + armour / 2))
