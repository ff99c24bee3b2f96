"""The proof that every shipped table is sound."""

import re
from random import Random

import pytest

from data.faults import BadContent
from data.games import game_ids
from data.tables.builtin import game_tables, parse_tables
from data.tables.catalogue import Links, builtin_listings, builtin_table, find_listing
from renderers.tables import full_text
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import Refusal
from rules.core.tables.checks import check_links, check_table
from rules.core.tables.markup import says_again
from rules.core.tables.rolling import roll_table


@pytest.mark.parametrize("game", game_ids())
def test_every_table_covers_its_dice_and_every_link_resolves(game):
    faults = {}
    for table in game_tables(game):
        try:
            check_table(table)
            if dead := check_links(table, Links()):
                faults[table.name] = f"links to {dead}"
        except Refusal as refusal:
            faults[table.name] = refusal
    assert faults == {}


@pytest.mark.parametrize("game", game_ids())
def test_every_row_rolls_with_no_markup_left(game):
    dice = RandomDice(Random(1))
    for table in game_tables(game):
        for row in (row for row in table.rows if not says_again(table, row)):
            [roll] = roll_table(table.model_copy(update={"dice": str(row.low)}), Links(), dice)
            assert not re.search(r"[{}]|\[\[", full_text(roll)), (table.name, row)


def test_every_listed_name_finds_its_own_table():
    for listing in builtin_listings():
        table = builtin_table(find_listing(listing.label))
        assert (table.game, table.name) == (listing.game, listing.name)


@pytest.mark.parametrize(
    ("fields", "field"),
    [('dice = "d6"', "rows"), ('dice = "d6"\nrows = [[1, "Fog"]]', "rows"), ('rows = [[1, 6, "Fog"]]', "dice")],
)
def test_a_malformed_table_is_refused_by_name(fields, field):
    with pytest.raises(BadContent) as refused:
        parse_tables(f'[[table]]\nname = "Sky"\n{fields}', "sky.toml", "any")
    assert (refused.value.entry, refused.value.field) == ("Sky", field)
