"""Frostgrave's tables and supplement entries, against the rulebook's numbers."""

import re
from collections import Counter

import pytest

from data.loader import load_content
from data.tables.builtin import game_tables, tables_by_name
from renderers.tables import result_text
from rules.core.content.entries import Provenance
from rules.core.model.names import fold
from rules.core.tables.rolling import roll_table

CORE = "Core Rules"
TERRAINS = ("Forest", "Bog", "Ice", "Mountain")


class NoMoreDice:
    def draw(self, sides):
        pytest.fail(f"rolled a d{sides} beyond the faces given")


def table(name):
    return tables_by_name("frostgrave")[fold(name)]


def roll(name, *faces):
    """The result for exactly these faces: a die too many or too few fails."""
    (rolled,) = roll_table(table(name), lambda _, link: table(link), NoMoreDice(), faces=faces)
    return result_text(rolled)


def supplement(kind):
    return [entry for entry in load_content("frostgrave").of_kind(kind) if entry.book != CORE]


@pytest.mark.parametrize(
    ("name", "faces", "result"),
    [
        ("Treasure", [1], "50gc"),
        ("Treasure", [2, 7], "70gc"),
        ("Treasure", [3, 20], "400gc"),
        ("Treasure", [4, 1, 18, 19, 20], "20gc, Potion of Healing, Elixir of the Chameleon, Elixir of Life"),
        ("Treasure", [7, 1, 15, 20, 6], "40gc, Scroll of Strike Dead (Necromancer), Scroll of Heal (Thaumaturge)"),
        ("Treasure", [10, 8], "40gc, Magic Bow (+1 Shoot)"),
        ("Treasure", [11, 6, 15, 5], "Staff of Casting for Elemental Bolt (Elementalist)"),
        ("Treasure", [20, 7, 16], "120gc, Grimoire of Transpose (Illusionist)"),
        ("Potion", [20, 1], "Cordial of Empowerment"),
        ("Treasury", [16], "16gc"),
        ("Treasury", [17], "117gc"),
        ("Treasury", [19, 1], "50gc"),
        ("Library", [15, 2, 1], "Scroll of Curse (Witch)"),
        ("Dark Alchemy Treasure", [12, 2, 3], "10gc, Potion of Strength, Potion of Toughness"),
        ("Wildwoods Treasure", [5, 9, 19], "20gc, 18sp, Magic Staff (+1 Fight)"),
        ("Rangifer Treasure", [3, 11], "55gc"),
        ("Forgotten Pacts Treasure", [20, 9], "Stunning Arrow"),
        ("Breeding Pits Treasure", [18, 19], "Grimoire of Animal Mutation"),
        ("Statue Gems", [9, 3], "Gems worth 60gc"),
    ],
)
def test_treasure_resolves_to_named_things_in_one_roll(name, faces, result):
    assert roll(name, *faces) == result


@pytest.mark.parametrize(
    ("half", "row", "item"),
    [(1, 1, "Scroll Case"), (10, 20, "Sky Gondola"), (11, 1, "Bloodstone Amulet"), (20, 20, "Book of the Pentangle")],
)
def test_malcor_treasure_is_two_d20_and_comes_with_a_lost_scroll(half, row, item):
    assert roll("Maze of Malcor Treasure", half, row, 1) == f"{item}, Scroll of Alignment (Astromancer)"


def test_two_d20_give_eight_spells_of_each_core_school_with_even_chances():
    spells = Counter(roll("Random Spell", first, second) for first in range(1, 21) for second in range(1, 21))
    assert set(spells.values()) == {5}
    assert list(Counter(spell.partition("(")[2] for spell in spells).values()) == [8] * 10


@pytest.mark.parametrize(
    ("name", "faces", "result"),
    [
        ("Random Encounter", [12, 11], "Level 1: 4 × Giant Rat"),
        ("Random Encounter", [13, 19], "Level 2: Giant Worm"),
        ("Random Encounter", [18, 20], "Level 2: Werewolf"),
        ("Random Encounter", [19, 7], "Level 3: Vampire"),
        ("Lich Lord Encounter", [13, 20], "Level 2: The Ghoul King, 4 × Ghoul"),
        ("Forgotten Pacts Encounter", [1, 16, 20], "Level 1: Barbarian Berserker, Snow Troll"),
        ("Forgotten Pacts Encounter", [13, 1, 20], "Level 2: 2 × Barbarian Berserker, Werewolf"),
        ("Forgotten Pacts Encounter", [19, 3, 19], "Level 3: Balkren, 2 × Chilopendra"),
        ("Forest Encounter", [1, 1], "Level 1: Boar"),
        ("Forest Encounter", [1, 20], "Level 1: Woolly Rhinoceros"),
        ("Bog Encounter", [13, 4], "Level 2: 4 × Giant Mosquito"),
        ("Ice Encounter", [20, 20], "Level 3: Giant Worm"),
        ("Mountain Encounter", [20, 7], "Level 3: 6 × Barbarian"),
        ("Fireheart Encounter", [17], "Gnawgrubs"),
        ("Random Recruit", [14, 20], "Marksman"),
        ("Random Recruit", [15, 20], "Vampire"),
        ("Spellcaster Survival", [3, 7], "Permanent Injury: Crushed Arm"),
        ("Minor Demonic Attribute", [20], "Vestigial Wings"),
        ("Major Demonic Attribute", [4], "Celerity"),
        ("Archipelago Trap", [10], "Bear Trap"),
    ],
)
def test_given_faces_give_the_printed_result(name, faces, result):
    assert roll(name, *faces) == result


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("Soldier Survival", [4, 4, 12]),
        ("Apprentice Survival", [2, 2, 2, 2, 12]),
        ("Permanent Injury", [2, 4, 4, 2, 2, 2, 2, 1, 1]),
        ("Summon Demon Mishap", [10, 7, 3]),
        ("Misfire", [5, 5, 4, 2, 2, 2]),
        ("Stumble", [14, 4, 1, 1]),
        ("Mech Critical Hit", [3, 3, 3, 3, 3, 3, 1, 1]),
        ("Inclement Weather", [11, 1, 1, 1, 1, 1, 1, 1, 1, 1]),
    ],
)
def test_chances_out_of_twenty(name, chances):
    assert [row.high - row.low + 1 for row in table(name).rows] == chances


@pytest.mark.parametrize("terrain", TERRAINS)
def test_wilderness_encounters_have_three_levels_of_twenty(terrain):
    assert [len(table(f"{terrain} Encounter Level {level}").rows) for level in (1, 2, 3)] == [20, 20, 20]


def test_a_potion_with_no_price_cannot_be_bought():
    unpriced = [row.text for row in table("Greater Potion").rows if "Cannot be bought" in row.detail]
    assert unpriced == ["Potion of Invulnerability", "Bottle of Null", "Elixir of Life"]


def test_tables_whose_dice_we_chose_say_so():
    ours = [each for each in game_tables("frostgrave") if each.provenance is Provenance.STAND_IN]
    assert table("Red King Treasure") in ours
    assert table("Treasure") not in ours
    assert all(each.note.startswith("Ours") for each in ours)


@pytest.mark.parametrize(
    "name", ["Forgotten Pacts Treasure", "Breeding Pits Treasure", "Blood Legacy Treasure", "Fireheart Treasure"]
)
def test_a_tables_prices_match_its_books_items(name):
    prices = {item.name: item.profile.get("price") for item in supplement("item") if item.book == table(name).book}
    listed = {row.text: re.fullmatch(r"Price (\d+)gc\.", row.detail) for row in table(name).rows if row.text in prices}
    priced = {item: int(price[1]) for item, price in listed.items() if price}
    assert len(priced) >= 16
    assert priced == {item: prices[item] for item in priced}


def test_every_supplement_spell_is_there_and_single_sources_are_unconfirmed():
    spells = supplement("spell")
    assert (len(spells), sum(spell.unconfirmed for spell in spells)) == (68, 35)


def test_every_supplement_creature_is_there_and_single_sources_are_unconfirmed():
    # The six in The Wizards' Conclave come with their stats in the rulebook, outside its bestiary.
    bestiary = [creature for creature in supplement("creature") if creature.book != "The Wizards' Conclave"]
    assert (len(bestiary), sum(creature.unconfirmed for creature in bestiary)) == (149, 116)


def test_the_two_pyres_are_different_spells():
    pyres = {spell.profile["school"]: spell.text for spell in supplement("spell") if spell.name == "Pyre"}
    assert "undead" in pyres["rangifer"]
    assert "undead" not in pyres["fire-giant"]
