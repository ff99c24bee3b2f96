"""Every row of every table that a sitting rolls must name things that exist."""

from random import Random
from types import SimpleNamespace

import pytest

from data.loader import load_content
from rules.core.tables.pinned import pinned_tables, roll_pinned
from rules.frostgrave.postgame.hauls import read_haul

CONTENT = load_content("frostgrave")
TABLES = {table.name: table for table in pinned_tables(CONTENT) if table.pinned and "Survival" not in table.name}
TABLES |= {table.name: table for table in pinned_tables(CONTENT) if table.name.startswith(("Magic", "Maze", "Potion"))}


@pytest.mark.parametrize("name", TABLES)
def test_no_row_gives_something_unknown(name):
    rng, table = Random(1), TABLES[name]
    dice = SimpleNamespace(roll=lambda _, sides: rng.randint(1, sides))
    rolls = [roll_pinned(dice, CONTENT, table, [row.low]) for row in table.rows * 3]
    curios = {curio for roll in rolls for curio in read_haul(roll, CONTENT).curios}
    # Supply points belong to wilderness play, which is left to the GM.
    assert {curio for curio in curios if not curio.removesuffix("sp").isdecimal()} == set()


def test_the_random_spell_table_reaches_all_eighty_core_spells():
    library = TABLES["Library Find"]
    rolls = [roll_pinned(None, CONTENT, library, [15, row, face]) for row in range(1, 21) for face in (1, 6, 11, 16)]
    found = {read_haul(roll, CONTENT).items[0].spell for roll in rolls}
    assert found == {each.id for each in CONTENT.of_kind("spell") if each.book == "Core Rules"}
