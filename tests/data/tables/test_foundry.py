"""Foundry VTT's exports give what they give in Foundry."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.core.model.refusals import OverLimit
from tests.support.roll_tables import Read


def export(formula, *results, **fields):
    rows = [each if isinstance(each, dict) else {"type": 0, "text": each[2], "range": each[:2]} for each in results]
    return {"name": "Omens", "formula": formula, "results": rows, **fields}


def read(*arguments, **fields):
    return Read(json.dumps(export(*arguments, **fields)), "fvtt-RollTable-omens.json")


def one(**result):
    return read("1d1", {"type": "text", "range": [1, 1], **result}, _id="ownOwnOwnOwnOwn1")


def test_a_die_one_too_big_leaves_the_rows_evenly_likely():
    omens = Read.fixture("t-01")
    assert omens.rows() == ["d3", "1 A crow", "2 A bell", "3 A frost"]
    assert "no row for 1 total of its d4" in omens.said


def test_html_inline_rolls_and_references_become_plain_text():
    camp = Read.fixture("t-07")
    assert [camp.roll(1, 3), camp.roll(2, 4), camp.roll(3)] == ["3 wolves", "Pit: 40 feet deep", "A Bear sleeps"]


def test_rows_that_overlap_are_all_given():
    purse = Read.fixture("t-10")
    assert [purse.roll(3), purse.roll(4)] == ["Copper", "Copper; A key"]
    assert "overlap" in purse.said


@pytest.mark.parametrize(
    ("result", "faces", "text"),
    [
        ({"text": "Crow", "description": ""}, (), "Crow"),
        ({"name": "Crow", "description": "<p></p>"}, (), "Crow"),
        ({"name": "Crow", "description": "<p>Crow</p>"}, (), "Crow"),
        ({"name": "Crow", "description": "Crows gather"}, (), "Crow: Crows gather"),
        ({"text": "<b>Salt</b> &amp; iron<br>in a <name>'s bag, 1 < 2"}, (), "Salt & iron\nin a <name>'s bag, 1 < 2"),
        ({"text": "<ul><li>Rope</li><li>Lamp</li></ul><script>x()</script>"}, (), "Rope\nLamp"),
        ({"text": "[[/gmr 2d6+1 # bandits]] men"}, (2, 3), "6 men"),
        ({"text": "[[/r 2d4[cold]]] damage"}, (1, 2), "3 damage"),
        ({"text": "[[/r 1d6]]{1d6 rats} flee"}, (5,), "5 rats flee"),
        ({"text": "[[/r 1d6]]{Rats}"}, (5,), "Rats (5)"),
        ({"text": "A [[/save dex 14]] or @Check[type:will|dc:12]{Will}"}, (), "A dex 14 save or Will"),
        ({"text": "@Compendium[a.b.Hand Axe] and @Actor[abcdefgh12345678]{Ogre}"}, (), "Hand Axe and Ogre"),
        ({"text": "Lose 1d5. @UUID[Macro.abcdefgh12345678]{-1d5 Health}"}, (2,), "Lose 2. -1d5 Health"),
        ({"text": "Falls &amp;Reference[prone]"}, (), "Falls prone"),
        ({"text": "See @UUID[RollTable.ownOwnOwnOwnOwn1]{Omens}"}, (), "See Omens"),
        ({"type": 2, "text": "Abacus", "collection": "dnd5e.items", "resultId": "x"}, (), "Abacus"),
        ({"type": "pack", "text": "Oak", "documentCollection": "inn.vegetables", "documentId": "x"}, (), "Oak"),
        ({"text": "", "img": "cards/moon.webp"}, (), "—"),
    ],
)
def test_the_text_of_a_result(result, faces, text):
    assert one(**result).roll(1, *faces) == text


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "Old name", "collection": "RollTable", "resultId": "gemsGemsGemsGems"},
        {"type": 2, "text": "Gems [SRD]", "documentCollection": "dnd5e.tables", "documentId": "another123456789"},
        {"type": "document", "name": "Gems [SRD]", "documentUuid": "Compendium.a.b.RollTable.another123456789"},
        {"type": "text", "text": "@UUID[RollTable.gemsGemsGemsGems]{Some gems}"},
        {"type": 0, "text": "@RollTable[Gems (SRD)]"},
    ],
)
@pytest.mark.parametrize("join", ["\n".join, lambda documents: f"[{','.join(documents)}]"])
def test_a_row_that_links_a_table_rolls_it(link, join):
    gems = export("1d2", (1, 1, "Jet"), (2, 2, "Opal"), name="Gems [SRD]", _id="gemsGemsGemsGems")
    assert Read(join([json.dumps(export("1d1", link | {"range": [1, 1]})), json.dumps(gems)])).roll(1, 2) == "Opal"


def test_a_row_that_links_its_own_table_rolls_again():
    link = {"type": 1, "text": "Omens", "collection": "RollTable", "resultId": "me", "range": [2, 2]}
    assert read("1d2", (1, 1, "Crow"), link, _id="me").roll(2, 1) == "Crow"


@pytest.mark.parametrize(
    ("formula", "results", "rows", "said"),
    [
        ("1d6", [(1, 2, "A"), (5, 5, "B")], ["d3", "1-2 A", "3 B"], "3 totals"),
        ("2d2", [(2, 2, "A"), (4, 4, "B")], ["2d2", "2 A", "3 [[again]]", "4 B"], "So do I"),
        ("1d2", [(1, 2, "A"), (3, 3, "B")], ["d2", "1-2 A", "3 B"], "1 row that d2 can't reach"),
        ("1d2+@abilities.cha.mod", [(1, 1, "A"), (2, 2, "B")], ["d2", "1 A", "2 B"], "@abilities.cha.mod"),
        ("2", [(1, 1, "A"), (2, 2, "B")], ["d1*2", "1 A", "2 B"], "1 row that"),
        ("", [(1, 1, "A"), (2, 4, "B")], ["d4", "1 A", "2-4 B"], ""),
        ("1d2", [(1, 2, "A"), (2, 1, "B")], ["d2", "1-2 A"], "no roll can give (“B”)"),
        ("1d4", [{"_id": "a", "text": "A", "weight": 3}, {"text": "B"}], ["d4", "1-3 A", "4 B"], ""),
        ("1d1", [{"text": "A", "range": [1, 1], "drawn": True}], ["d1", "1 A"], "1 row marked as drawn"),
    ],
)
def test_formulas_and_ranges_that_disagree(formula, results, rows, said):
    omens = read(formula, *results)
    assert omens.rows() == rows
    assert said in omens.said
    assert bool(said) == bool(omens.said)


def test_k_keeps_the_highest_dice():
    omens = read("2d4k1", (1, 4, "Might [[4d6k3]]"))
    assert omens.roll(1, 4, 6, 5, 1, 4) == "Might 15"
    assert (omens.table().dice, "keeps the highest" in omens.said) == ("2d4kh1", True)


def test_a_d66_has_sixty_six_sides_there():
    assert set(read("1d66", *((n, n, f"r{n}") for n in range(1, 67))).chances().values()) == {Fraction(1, 66)}


def test_a_long_name_is_shortened_and_a_description_loses_its_html():
    table = read("1d1", (1, 1, "A"), name="Very " * 30, description="<p>By <a href='x'>us</a></p>").table()
    assert (table.name, table.note) == (("Very " * 12).strip(), "By us")


def test_any_ranges_have_the_chances_that_foundry_gives_them():
    """Foundry rolls until some row holds the total, and gives every row that does."""
    rng = Random(18)
    for _ in range(200):
        count, sides = rng.choice([(1, 6), (1, 20), (2, 4), (3, 3)])
        lows = [
            rng.randint(count, count * sides),
            *(rng.randint(0, count * sides + 2) for _ in range(rng.randrange(6))),
        ]
        results = [(low, low + rng.randrange(3), f"r{number}") for number, low in enumerate(lows)]
        totals = map(sum, product(range(1, sides + 1), repeat=count))
        given = Counter("; ".join(text for low, high, text in results if low <= total <= high) for total in totals)
        del given[""]
        chances = read(f"{count}d{sides}", *results).chances()
        again = chances.pop("[[again]]", 0)
        assert {text: chance / (1 - again) for text, chance in chances.items()} == {
            text: Fraction(times, given.total()) for text, times in given.items()
        }


def test_rows_that_all_overlap_are_refused_quickly():
    with pytest.raises(OverLimit, match="share one roll"):
        read("1d5000", *((n, 5000, "A long result") for n in range(1, 5001)))
