"""What each row of each treasure table really gives. Expected values are the rulebook's, by its lines."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from data.loader import load_content
from renderers.tables import result_text
from rules.core.model.names import fold
from rules.core.model.refusals import Refusal
from rules.core.tables.in_content import pinned_tables, roll_pinned
from rules.frostgrave.postgame.treasure_rolls import read_haul
from tests.support.postgame import band, sit, things, veterans

CONTENT = load_content("frostgrave")
TABLES = {table.name: table for table in pinned_tables(CONTENT) if "Survival" not in table.name}
ONES = SimpleNamespace(draw=lambda sides: 1)
FIRST_ROWS = {
    "potion-of-healing": "P",
    "scroll": "S",
    "grimoire": "G",
    "magic-hand-weapon-1-damage": "W",
    "staff-of-power-1": "I",
    "wild-beastslayer-blade": "w",
    "wild-animal-mind-leash": "i",
}
"""A letter for each table that a row leads to, by what a 1 finds there."""


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        # 1876-1895
        ("Treasure", "50 10 20 20PPP 40PP 20S 40SS 0W 20W 40W 0I 20I 40I 0G 20G 40G 60G 80G 100G 120G"),
        # 2019-2038
        ("Dark Alchemy Treasure", "15 20 25 30 40 15P 25P 35P 10S 20S 30S 10PP 20PP 30PP 0PPP 0W 0I 0G 0G 0G"),
        # 2082-2101, with supply points after the plus
        (
            "Wildwoods Treasure",
            "30+20 60+1 100PP 100SS 20+2W 0+20W 60W 0+10w 60w 100w 0+10I 60I 40+20I 30i 50i 75i 40G 60G 80G 120G",
        ),
        # 2103-2108
        ("Rangifer Treasure", "30 50 5 10 0P 0P"),
        # 227, 231, 221
        ("Treasury Vault", "0 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 117 118 50 50"),
        ("Library Find", "0 " * 14 + "0S 0S 0S 0S 0G 0G"),
        ("Temple Gift", "0 " * 15 + "0P " * 5),
    ],
)
def test_gold_and_counts_when_every_further_die_is_a_one(name, rows):
    hauls = [
        read_haul(roll_pinned(lambda _: ONES, CONTENT, TABLES[name], [face]))
        for face in range(1, len(rows.split()) + 1)
    ]
    letters = ["".join(FIRST_ROWS[item.id] for item in haul.items) for haul in hauls]
    numbers = [f"{haul.gold}+{haul.supplies}".removesuffix("+0") for haul in hauls]
    assert [number + found for number, found in zip(numbers, letters, strict=True)] == rows.split()


@pytest.mark.parametrize(
    "name",
    [name for name, table in TABLES.items() if table.pinned or "Magic " in name or "Potion" in name or "Maze" in name],
)
def test_every_row_gives_what_its_words_say(name):
    rng, table = Random(1), TABLES[name]
    dice = SimpleNamespace(draw=lambda sides: rng.randint(1, sides))
    for roll in (roll_pinned(lambda _: dice, CONTENT, table, [row.low]) for row in table.rows * 3):
        haul, text = read_haul(roll), result_text(roll)
        parts = [part for part in re.split(r", (?![^(]*\))", text) if not re.fullmatch(r"\d+(gc|sp)|Nothing", part)]
        assert haul.gold == sum(map(int, re.findall(r"(\d+)gc", text)))
        for item, part in zip(haul.items, parts, strict=True):
            words = [CONTENT[item.id].name, CONTENT[item.spell].name if item.spell else "", item.detail]
            assert all(fold(each) in fold(part) for each in words), part


@pytest.mark.parametrize(("faces", "found"), [([6, 15], "construct-oil"), ([17, 14], "construct-hammer")])
def test_dark_alchemy_finds_the_normal_tables_things_and_not_its_own_books_namesakes(faces, found):
    """Line 2018."""
    play = tokens(1, "folio")
    play.do("open dark alchemy treasure", *faces)
    assert band(play).vault == things(found)


def tokens(number, books, *more):
    return sit(veterans(experience=-300, report={"treasure": ["ordinary"] * number + [*more]}), books=books)


def test_two_tokens_may_use_the_collegiums_table_and_then_no_other():
    """Line 1950."""
    play = tokens(3, "malcor+blood")
    play.do("open maze of malcor treasure", 1, 1, 1)
    with pytest.raises(Refusal):
        play.do("open blood legacy treasure")
    play.do("open maze of malcor treasure", 11, 1, 1, 1)
    lost = "scroll:malcor-alignment"
    assert band(play).vault == things("malcor-scroll-case", lost, "malcor-bloodstone-amulet", lost)
    assert band(play).gold == 550


def test_the_wildwoods_table_takes_every_token_and_the_central_ones_second_roll():
    """Lines 2081 and 1875."""
    play = tokens(2, "wildwoods", "central")
    play.do("open wildwoods treasure", 1)
    play.do("reroll", 2, 7)
    play.do("open wildwoods treasure", 1)
    play.do("open wildwoods treasure", 1)
    assert band(play).gold == 500 + 60 + 30 + 30


def test_the_random_spell_table_reaches_all_eighty_core_spells():
    library = TABLES["Library Find"]
    rolls = [
        roll_pinned(lambda _: None, CONTENT, library, [15, row, face])
        for row in range(1, 21)
        for face in (1, 6, 11, 16)
    ]
    found = {read_haul(roll).items[0].spell for roll in rolls}
    assert found == {each.id for each in CONTENT.of_kind("spell") if each.book == "Core Rules"}
