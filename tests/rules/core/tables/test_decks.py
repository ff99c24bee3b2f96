from collections import Counter
from random import Random

import pytest

from rules.core.dice.source import RandomDice
from rules.core.tables.rolling import roll_table
from rules.core.tables.table import RollTable, Row


def deck(dice, *rows):
    return RollTable(name="Deck", dice=dice, repeats=False, rows=[Row(low=a, high=b, text=text) for a, b, text in rows])


def draw(table, drawn, seed=1, **options):
    return roll_table(table, lambda *_: None, RandomDice(Random(seed)), drawn=drawn, **options)


def test_the_rows_that_are_left_keep_their_odds():
    """With 4 to 11 out, 2d6 gives a 2, a 3 or a 12 in one, two and one of 36 ways."""
    table = deck("2d6", (2, 2, "A"), (3, 3, "B"), (4, 11, "Out"), (12, 12, "C"))
    drawn = Counter(draw(table, {"Deck": [4]}, seed)[0].row.text for seed in range(2000))
    assert {text: count / 2000 for text, count in drawn.items()} == pytest.approx(
        {"A": 0.25, "B": 0.5, "C": 0.25}, abs=0.04
    )


def test_the_last_of_thousands_of_rows_is_found():
    table = deck("d5000", *((number, number, f"r{number}") for number in range(1, 5001)))
    [rolled] = draw(table, {"Deck": [number for number in range(1, 5001) if number != 77]})
    assert (rolled.total, rolled.left, rolled.shuffled) == (77, 0, False)


def test_rows_out_of_reach_do_not_hold_up_the_shuffle():
    rolls = draw(deck("d2", (1, 1, "A"), (2, 2, "B"), (3, 3, "C")), {}, count=4, modifier=1)
    assert [sorted(roll.row.text for roll in rolls[start : start + 2]) for start in (0, 2)] == [["B", "C"]] * 2
    assert [roll.shuffled for roll in rolls] == [False, False, True, False]


def test_a_row_that_rolls_twice_more_draws_two_others():
    table, drawn = deck("d3", (1, 1, "[[again x2]]"), (2, 2, "A"), (3, 3, "B")), {}
    [rolled] = draw(table, drawn, faces=[1])
    assert (sorted(step.row.text for step in rolled.steps()), sorted(drawn["Deck"])) == (["A", "B"], [1, 2, 3])
