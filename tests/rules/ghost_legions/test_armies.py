from random import Random

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.model.base import kind_of
from rules.core.model.refusals import OverLimit
from rules.core.simulation.playing import Policy
from rules.ghost_legions import refusals
from rules.ghost_legions.game import GAME
from rules.ghost_legions.rosters.army import army_cost, kits_of, melee_power_of, resized, unit_cost
from rules.ghost_legions.rosters.rules import fielded
from rules.ghost_legions.rosters.text import read_units
from tests.support.conformance import assert_plays
from tests.support.playtest import Playtest

CONTENT = load_content(GAME.id)
RULES = GAME.rosters
FILLER = "Archers\nSpearmen\nKnights\n"


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("10 foot, light, musket, bayonet", 10 * (6 + 2 + 1)),
        ("4 cavalry, heavy, sword, shield, armour", 4 * (12 + 3 + 4)),
        ("3 foot, medium, 1 HMG, 2 pistols", 3 * 9 + 48 + 2 * (1 + 1)),
        ("gun, cannon, MP 2", 2 * 8 + 2 + 27),
        ("heavy armour, cannon, 2 MG, MP 10", 6 * 12 + 10 + 27 + 2 * 23),
    ],
)
def test_costs(line, points):
    assert unit_cost(CONTENT, *read_units(CONTENT, line)) == points


@pytest.mark.parametrize("points", [250, 300, 350, 380, 400, 600, 700])
def test_ready_armies_fit_the_battles_points(points):
    assert len(RULES.ready(CONTENT)) == 4
    for army in RULES.ready(CONTENT):
        units = fielded(CONTENT, army, points)
        assert points * 0.85 <= army_cost(CONTENT, units) <= points
        assert not RULES.problems(army.model_copy(update={"units": units}), CONTENT)


def test_a_ready_army_with_a_renamed_unit_still_fits_the_battle():
    army = RULES.ready(CONTENT)[0]
    army.units[0] = army.units[0].model_copy(update={"name": "Old Guard"})
    units = fielded(CONTENT, army, 250)
    assert (units[0].name, army_cost(CONTENT, units) <= 250) == ("Old Guard", True)


@pytest.mark.parametrize(
    ("kit", "power"),
    [
        ("3 swords, 3 pikes", 3 * 2 + 3 * 3),
        ("3 pistols, 3 pikes", 3 * 2 + 3 * 3),
        ("2 paired weapons, 2 pikes, 2 swords, shield", 4 * 4 + 2 * 3),
        ("3 rifles, 3 bayonets, 3 pikes", 3 * 2 + 3 * 3),
    ],
)
def test_mixed_melee_weapons_each_count_for_their_bearer(kit, power):
    """Lines 93 to 103."""
    assert melee_power_of(CONTENT, *read_units(CONTENT, f"6 foot, {kit}")) == power


def test_bayonets_go_on_rifles_and_swords_to_those_without():
    """Line 97."""
    (unit,) = read_units(CONTENT, "4 foot, 1 MG, 2 rifles, 1 sword, 2 bayonets")
    assert kits_of(CONTENT, unit) == [("machine-gun",), ("rifle", "bayonet"), ("rifle", "bayonet"), ("hand-weapon",)]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("Riflemen, 1 MG", "8 foot, 7 rifles, 1 MG"),
        ("Assault Section, 1 flamethrower", "6 foot, 1 bazooka, 4 SMG, 1 flamethrower"),
        ("Musketeers, rifle", "10 foot, rifle, bayonet"),
        ("Field Gun, mortar", "gun, mortar, MP 2"),
        ("6 foot, 2 bows, 3 slings", "6 foot, 5 bows"),
        ("unarmoured vehicle", "soft vehicle"),
        ("3 foot, single handed weapon", "3 foot, hand weapon"),
    ],
)
def test_a_line_loses_no_kit_and_may_use_the_books_words(typed, means):
    assert read_units(CONTENT, f"Unit: {typed}") == read_units(CONTENT, f"Unit: {means}")


@pytest.mark.parametrize(
    ("line", "size", "kit"),
    [
        ("8 foot, shield, 7 rifles, 1 MG", 10, {"shield": 10, "rifle": 9, "machine-gun": 1}),
        ("8 foot, shield, 7 rifles, 1 MG", 6, {"shield": 6, "rifle": 5, "machine-gun": 1}),
        ("6 foot, 3 rifles, 3 SMG", 4, {"rifle": 2, "smg": 2}),
    ],
)
def test_a_resized_unit_has_a_weapon_for_each_figure(line, size, kit):
    assert resized(CONTENT, *read_units(CONTENT, line), size).kit == kit


def test_random_armies_are_legal_and_read_back():
    for seed in range(20):
        army = RULES.random(CONTENT, Random(seed))
        assert fielded(CONTENT, army, 400) == army.units
        written = RULES.write(army, CONTENT)
        assert RULES.write(RULES.read(written, CONTENT, "Copy"), CONTENT) == written


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff- Guards：6 infantry with muskets and bayonets; medium.\r\n\r\n",
        "# my army\n1. Guards: Foot x6, MEDIUM, 6 x musket + bayonett",
        "Guards: 6 musketeers, medium",
    ],
)
def test_a_line_reads_the_same_however_it_is_typed(typed):
    assert read_units(CONTENT, typed) == read_units(CONTENT, "Guards: 6 Foot, Medium, Musket, Bayonet")


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("6 foot, lasers", "unknown"),
        ("6 foot, 4 cavalry", "twice"),
        ("6 foot, bow, 2 slings", "twice"),
        ("6 foot, 0 rifles", "number"),
        ("rifle", "troop"),
        ("gun, heavy, cannon", "save"),
    ],
)
def test_an_unreadable_line_is_named(line, fault):
    with pytest.raises(refusals.UnreadArmyLine) as refused:
        read_units(CONTENT, f"Archers\n{line}")
    assert (refused.value.line, refused.value.fault) == (2, fault)
    assert "Line 2" in wording(GAME.id, "cm").refusal(refused.value)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("", "wrong_unit_count"),
        ("2 foot", "wrong_unit_size"),
        ("11 cavalry", "wrong_unit_size"),
        ("2 guns", "wrong_unit_size"),
        ("5 foot, rifle, 1 MG", "too_many_weapons"),
        ("gun, shield", "too_much_kit"),
        ("gun, MP 11", "wrong_machine_mp"),
        ("archers: 5 foot", "unit_name_taken"),
        ("10 foot, HMG\n10 foot, HMG", "army_over_points"),
    ],
)
def test_an_illegal_list_says_why(line, problem):
    (found,) = RULES.problems(RULES.read(FILLER + line, CONTENT, "Mine"), CONTENT)
    assert kind_of(type(found)) == problem
    assert wording(GAME.id, "cm").refusal(found)


def test_a_ninth_unit_is_refused():
    with pytest.raises(OverLimit):
        read_units(CONTENT, "Archers\n" * 9)


def test_an_army_is_built_in_the_workshop():
    play = Playtest(GAME.workshop).begin()
    for order in ("recruit foot", "recruit tank", "recruit archers", "recruit archers", "disband Archers 2"):
        play.do(order)
    with pytest.raises(refusals.WrongUnitCount):
        play.do("done")
    for order in (
        "recruit gun",
        "equip Gun with mortar for 1",
        "crew Gun to 5",
        "equip Foot with rifle for 6",
        "equip Foot with MG for 1",
        "resize Foot to 8",
        "protect Foot as medium",
        "rename Foot to Guards",
        "done",
    ):
        play.do(order)
    army = RULES.roster_type.model_validate(play.state.outcome.rosters["p1"])
    assert RULES.write(army, CONTENT).splitlines() == [
        "Guards: 8 Foot, Medium, 7 Rifle, 1 Machine Gun",
        "Tank: Heavy Armour, Cannon, Machine Gun, MP 9",
        "Archers: 8 Foot, Light, Bow",
        "Gun: Gun, Mortar, MP 5",
    ]


@pytest.mark.parametrize("policy", Policy)
def test_any_workshop_sitting_ends_with_a_legal_army(policy):
    outcome = assert_plays(GAME.workshop, policy, 1).referee.state.outcome
    assert not RULES.problems(RULES.roster_type.model_validate(outcome.rosters["p1"]), CONTENT)
