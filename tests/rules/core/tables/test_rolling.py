from random import Random

import pytest

from data.tables.catalogue import Links
from renderers.tables import full_text
from rules.core.dice.faces import TooManyFaces
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import OverLimit
from rules.core.tables.checks import TableLoop, check_links
from rules.core.tables.rolling import roll_table
from rules.core.tables.table import RollTable, Row


def table_of(name, *texts, game=None):
    rows = [Row(low=number, high=number, text=text, line=number) for number, text in enumerate(texts, 1)]
    return RollTable(name=name, dice=f"d{len(texts)}", rows=rows, game=game)


GEMS = table_of("Gems", "jet", "opal", "ruby")


def rolled(table, *faces, **options):
    rolls = roll_table(table, Links([GEMS, table]), RandomDice(Random(0)), faces=faces, **options)
    return " / ".join(map(full_text, rolls))


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("{d20x10}gc", [7], "70gc"),
        ("2d6 coins and 1d4+1 keys", [3, 4, 2], "7 coins and 3 keys"),
        ("d6 x 1,000gp", [2], "2000gp"),
        ("[[1d6+1]] rats", [5], "6 rats"),
        (r"Dagger (\1d4), {name}, R2d2 and a3d6", [], "Dagger (1d4), {name}, R2d2 and a3d6"),
        ("[[gems x2]]", [3, 1], "ruby, jet"),
        ("[[Gems x{d3}]]", [2, 2, 2], "opal, opal"),
        ("[[Gems x{d3-1}]]", [1], "nothing"),
        ("[[Furs]]", [], "(no table called “Furs”)"),
    ],
)
def test_a_row_rolls_what_it_holds(text, faces, result):
    assert rolled(table_of("Hoard", text), 1, *faces) == result


def test_a_books_bare_dice_are_left_for_the_players():
    assert rolled(table_of("Hoard", "Heals d6", game="any"), 1) == "Heals d6"


def test_again_passes_over_its_own_row():
    assert rolled(table_of("Hoard", "tin", "gold", "[[again x2]]"), 3, 3, 2, 1) == "gold, tin"


@pytest.mark.parametrize(("modifier", "result"), [(1, "opal / ruby"), (9, "ruby / ruby"), (-9, "jet / jet")])
def test_a_modifier_stops_at_the_ends(modifier, result):
    assert rolled(GEMS, 1, 2, count=2, modifier=modifier) == result


@pytest.mark.parametrize("faces", [(4, 1), (41,)])
def test_a_d66_takes_two_faces_or_one_number(faces):
    rows = [Row(low=11, high=36, text="low"), Row(low=41, high=66, text="high")]
    assert rolled(RollTable(name="Digits", dice="d66", rows=rows), *faces) == "high"


def test_spare_faces_are_refused():
    with pytest.raises(TooManyFaces):
        rolled(GEMS, 1, 2)


def test_links_share_one_allowance_of_dice():
    with pytest.raises(OverLimit):
        rolled(table_of("Hoard", "[[Gems x9999]]"))


def test_a_loop_is_refused_with_its_line_and_path():
    first, second = table_of("A", "dust", "[[B]]"), table_of("B", "[[A]]")
    with pytest.raises(TableLoop) as refused:
        check_links(first, Links([first, second]))
    assert (refused.value.path, refused.value.line) == (("A", "B", "A"), 2)


def test_sub_tables_go_ten_deep_and_no_further():
    chain = [table_of(f"T{level}", f"[[T{level + 1}]]" if level < 11 else "end") for level in range(12)]
    assert check_links(chain[1], Links(chain)) == []
    assert full_text(roll_table(chain[1], Links(chain), RandomDice(Random(0)))[0]) == "end"
    with pytest.raises(OverLimit):
        check_links(chain[0], Links(chain))
