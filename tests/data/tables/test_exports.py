"""Whatever table is accepted, each of its exports is read back as the same table."""

import json
from contextlib import suppress
from itertools import groupby
from random import Random

import pytest

from data.tables.builtin import all_tables
from data.tables.catalogue import Links
from data.tables.export import export
from data.tables.reading import read_tables
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.tables.markup import Link, parts_of

KINDS = ("csv", "xlsx", "json")
PIECES = [
    *"a1#|\n,;\t\"'=-+@*(): é雪\\&",
    *("Fog", "1-2", "d6", "2d6 coins", "Roll", "Result", "Min", "|---|", "\n|", "\n```\n", ' "', " (", "{2d6}"),
    *("sep=;", "\nrows = [", "---", "<br>", "TRUE", "1.0", '{"', "#N/A", "Min,Max,Result,Detail"),
]
DICE = [
    ("2d6", 2, 12),
    ("d6-3", -2, 3),
    ("d4 + modifier", 0, 7),
    ("d10-1", 0, 9),
    ("4d6kh3", 3, 18),
    ("d66", 11, 66),
    ("(d2+1) * (2)", 4, 6),
    ("4dF", -4, 4),
    ("d50000", 1, 50_000),
]


def table_of(rows, **fields):
    [table] = read_tables(json.dumps({"name": "Odd", **fields, "rows": rows}, ensure_ascii=False).encode()).tables
    return table


def substance(table):
    return (
        table.name,
        table.dice,
        table.note,
        table.repeats,
        [(row.low, row.high, row.text, row.detail) for row in table.rows],
    )


def read_back(table, kind):
    [again] = read_tables(export(table, kind), f"another-name.{kind}").tables
    return again


def test_awkward_names_notes_dice_and_text_come_back_whole():
    rng, tables = Random(1), []

    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 4)))

    while len(tables) < 300:
        dice, low, high = rng.choice(DICE)
        ranges = (low, middle := rng.randrange(low, high)), (middle + 1, high)
        rows = [{"min": a, "max": b, "text": text(), "detail": rng.choice(("", text()))} for a, b in ranges]
        with suppress(Refusal):
            tables.append(
                table_of(rows, name=text(), dice=dice, note=rng.choice(("", text())), replacement=rng.random() < 0.8)
            )
    for number, table in enumerate(tables):
        for kind in KINDS if number < 30 else ("csv", "json"):
            assert substance(read_back(table, kind)) == substance(table), kind


@pytest.mark.parametrize(("filling", "kind"), [("🐉", "json"), ("🐉", "csv"), (";=", "xlsx")])
def test_the_largest_table_can_be_sent_and_read_again(filling, kind):
    """Four bytes to a character is the most, and `;=` gains the most apostrophes."""
    rows = [{"min": n, "max": n, "text": filling * (400 // len(filling))} for n in range(1, 5001)]
    table = table_of(rows)
    assert len(export(table, kind)) < 10 * 10**6
    assert substance(read_back(table, kind)) == substance(table)


def test_a_table_too_large_to_hand_back_is_refused_however_small_its_file():
    rows = "".join(f'"{n}, {n + 250}, {n + 500}",{"x" * 4000}\n' for n in range(1, 251))
    with pytest.raises(OverLimit, match="characters in a table"):
        read_tables(f"Roll,Result\n{rows}".encode())


def meaning(table, text):
    parts = parts_of(table, text)
    followed = [(Links()(table, part.name), part.times) if isinstance(part, Link) else part for part in parts]
    return ["".join(run) if kind is str else list(run) for kind, run in groupby(followed, type)]


def test_a_games_table_keeps_its_links_and_its_unrolled_dice_as_somebodys_own():
    for table in all_tables():
        again = read_back(table, "csv")
        assert (again.name, len(again.rows)) == (table.name, len(table.rows))
        for row, read in zip(table.rows, again.rows, strict=True):
            assert (read.low, read.high) == (row.low, row.high)
            for old, new in ((row.text, read.text), (row.detail, read.detail)):
                assert meaning(again, new) == meaning(table, old), new
