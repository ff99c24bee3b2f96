"""Reading, checking and making warbands."""

from random import Random

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.rosters.roster import RosterNote
from rules.frostgrave.game import GAME

CONTENT = load_content("frostgrave")
RULES = GAME.rosters
WITCH = """School: Witch
Spells: Curse, Fog, Mud, Grenade, Bone Dart, Leap, Heal, Glow
Wizard: Maud (Staff)
Apprentice
Knight
2 Thugs
"""


def read(text):
    return RULES.read(text, CONTENT, "Test")


def test_costs_and_casting_numbers():
    band = read(WITCH)
    assert (band.gold, RULES.problems(band, CONTENT)) == (400 - 100 - 125, [])
    numbers = [band.casting_number(spell, CONTENT) for spell in ("curse", "grenade", "heal", "awareness")]
    assert numbers == [8, 10 + 2, 8 + 4, 12 + 6]


def test_a_warband_typed_on_a_phone_reads_the_same():
    typed = "\ufeff- school: witch\r\n\r\n• spells: curse,fog, mud, grenade, bone drt, leap, heal, glow.\r\n"
    typed += "wizard： Maud\r\napprentice; knight, thug x2"
    assert read(typed) == read(WITCH)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Mud", "Wall", "starts with 3 Witch spells; this one has 2"),
        ("Glow", "Awareness", "Soothsayer is the opposed school"),
        ("Glow", "Dispel", "has 2 from the same school"),
        ("Knight", "3 Knights", "75gc too much"),
        ("2 Thugs", "8 Thugs", "9 soldiers"),
        ("Apprentice\nKnight", "5 Archers", "5 specialists"),
        ("(Staff)", "(Staff, Shield)", "no armour or shield"),
        ("(Staff)", "(Ring of Will, Ring of Slow Fall)", "can wear 1 magic ring, not 2"),
        ("(Staff)", "(Bow)", "needs a quiver"),
        (
            "(Staff)",
            "(Dagger, Two-Handed Weapon, Bow, Quiver, Staff, Hand Weapon)",
            "5 item slots, and that gear needs 6",
        ),
        ("2 Thugs", "Thug (Magic Dagger +1 Fight)", "magic ones of the same kind"),
        ("2 Thugs", "War Hound (Potion of Healing)", "0 item slots"),
        ("2 Thugs", "Thug (Elixir of Life)", "never for sale"),
        ("2 Thugs", "Thug: Maud", "Two members are called Maud"),
    ],
)
def test_each_fault_is_explained(old, new, said):
    problems = RULES.problems(read(WITCH.replace(old, new)), CONTENT)
    assert any(said in wording("frostgrave").refusal(problem) for problem in problems)


def test_a_bad_line_is_named():
    with pytest.raises(RosterNote) as refusal:
        read(WITCH.replace("Knight", "Dragon"))
    assert refusal.value.line == 5


@pytest.mark.parametrize(
    "items", ["Scroll of Bones of the Earth", "Staff of Casting of Heal", "Orb of Power (6), Dagger"]
)
def test_items_with_awkward_names_are_written_and_read_back(items):
    band = read(WITCH.replace("(Staff)", f"({items})"))
    assert f"({items})" in RULES.write(band, CONTENT)


def test_there_is_a_ready_warband_for_each_school():
    assert len({band.school for band in RULES.ready(CONTENT)}) == 10


def test_random_warbands_are_legal():
    assert not [fault for seed in range(30) for fault in RULES.problems(RULES.random(CONTENT, Random(seed)), CONTENT)]
