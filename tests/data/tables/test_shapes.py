"""Tables laid out side by side, lying down, two ways, or with several columns of rolls."""

from fractions import Fraction
from random import Random

import pytest

from renderers.text import wording
from rules.core.model.refusals import Refusal
from tests.support.roll_tables import Read

MOODS = ["d6", "1 Calm", "2 Eager", "3 Wary", "4 Sullen", "5 Giddy", "6 Grim"]
WEATHER = ["d6", "1-2 Fog", "3 Rain", "4-5 Wind, cold", "6 Clear"]


def markdown(text):
    first, *rest = (f"|{line.replace(',', '|')}|" for line in text.split("\n"))
    return "\n".join([first, "|-" * (first.count("|") - 1) + "|", *rest])


def test_columns_that_run_on_are_one_table():
    assert Read.fixture("t-02").rows("Moods") == MOODS


def test_a_second_die_picks_the_column():
    kit = Read.fixture("t-03")
    assert [kit.roll(1, 3), kit.roll(1, 4), kit.roll(2, 1), kit.roll(2, 6)] == ["Rope", "Lamp", "Chalk", "Spade"]
    assert set(kit.chances().values()) == {Fraction(1, 4)}
    assert "d2 picks the row and d6 the column" in kit.said


def test_a_plain_list_keeps_its_commas():
    rows = Read.fixture("t-04").rows()
    assert (len(rows), rows[0], rows[3]) == (6, "d5", "3 Sparks leap at you, 2d6, duck for half.")


def test_each_column_of_rolls_makes_a_table():
    lands = Read.fixture("t-09")
    assert {name: lands.rows(name) for name in lands.names} == {
        "Coast": ["d6", "1-3 Nobody", "4-5 A hut", "6 A village"],
        "Hills": ["d6", "1-4 Nobody", "5 A hut", "6 A village"],
        "Waste": ["d6", "1-5 Nobody", "6 A hut"],
    }


@pytest.mark.parametrize("name", ["clean.csv", "spreadsheet.csv", "notes.md", "typed.txt"])
def test_one_table_saved_four_ways(name):
    assert Read.fixture(name).rows() == WEATHER


@pytest.mark.parametrize("draw", [str, markdown])
@pytest.mark.parametrize(
    "grid",
    [
        "Mood,,,\n1,Calm,4,Sullen\n2,Eager,5,Giddy\n3,Wary,6,Grim",
        "d6,Mood,,d6,Temper\n1,Calm,,4,Sullen\n2,Eager,,5,Giddy\n3,Wary,,6,Grim",
        "1,Calm,3,Wary,5,Giddy\n2,Eager,4,Sullen,6,Grim",
        "#,Mood,#,Mood\n1,Calm,2,Eager\n3,Wary,4,Sullen\n5,Giddy,6,Grim",
        "Roll,Mood,Roll,Mood\n1,Calm,5,Giddy\n2,Eager,6,Grim\n3,Wary,,\n4,Sullen,-,-",
        "1,2,3,4,5,6\nCalm,Eager,Wary,Sullen,Giddy,Grim",
        "d6,1,2,3,4,5,6\nMood,Calm,Eager,Wary,Sullen,Giddy,Grim",
        "Mood,,,,,\n1,2,3,4,5,6\nCalm,Eager,Wary,Sullen,Giddy,Grim",
    ],
)
def test_a_table_reads_the_same_in_any_arrangement(grid, draw):
    assert Read(draw(grid)).rows() == MOODS


@pytest.mark.parametrize(
    "text",
    [
        markdown(",\n1. Calm,4. Sullen\n2. Eager,5. Giddy\n3. Wary,6. Grim"),
        markdown("1 Calm,2 Eager,3 Wary\n4 Sullen,5 Giddy,6 Grim"),
        "1. Calm\t4. Sullen\n2. Eager\t5. Giddy\n3. Wary\t6. Grim",
        "1 Calm     4 Sullen\n2 Eager    5 Giddy\n3 Wary     6 Grim",
        "1. Calm 3. Wary 5. Giddy\n2. Eager 4. Sullen 6. Grim",
        "d6\nMood\n" + "\n".join(row.replace(" ", "\n") for row in MOODS[1:]),
        "1\n2\n3\n4\n5\n6\nCalm\nEager\nWary\nSullen\nGiddy\nGrim",
        "# Moods\n" + "\n".join(f"## {row.replace(' ', '. ')}\n" for row in MOODS[1:]),
    ],
)
def test_rolls_and_results_typed_together_or_apart(text):
    assert Read(text).rows() == MOODS


@pytest.mark.parametrize("form", ["{}\n{}\n", "{}\n\n{}\n\n", "**{}**\n{}\n\n", "### {}\n{}\n", "{}:\n  {}\n"])
def test_ranges_on_lines_of_their_own(form):
    assert Read("Weather\n\n" + "".join(form.format(*row.split(" ", 1)) for row in WEATHER[1:])).rows() == WEATHER


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 +1 Fight\n2 Nothing\n3 -1 Will", ["d3", "1 +1 Fight", "2 Nothing", "3 -1 Will"]),
        ("1 -2 Move\n2 −4 Health\n3 -6 gold", ["d3", "1 -2 Move", "2 −4 Health", "3 -6 gold"]),
        ("1-2 -1 Will\n3 -1 Fight\n4 Nothing", ["d4", "1-2 -1 Will", "3 -1 Fight", "4 Nothing"]),
        ("1 -2 Fog\n3 -4 Rain\n5 -6 Sun", ["d6", "1-2 Fog", "3-4 Rain", "5-6 Sun"]),
        ("1 Even\n2 to 1 odds\n3 Lost", ["d3", "1 Even", "2 to 1 odds", "3 Lost"]),
        ("1 1 rat\n2 3 rats\n3 4 rats\n4 9 rats", ["d4", "1 1 rat", "2 3 rats", "3 4 rats", "4 9 rats"]),
        ("1. Gems:\n   1. jet\n   2. opal\n2. Gold", ["d2", "1 Gems: 1. jet 2. opal", "2 Gold"]),
        ("Run, hide\nFight, die\nRoll, duck", ["d3", "1 Run, hide", "2 Fight, die", "3 Roll, duck"]),
        ("Coins, 2d6\nGems, 1d4\nDust", ["d3", "1 Coins, 2d6", "2 Gems, 1d4", "3 Dust"]),
    ],
)
def test_what_only_looks_like_a_roll_stays_in_the_result(text, rows):
    assert Read(text).rows() == rows


@pytest.mark.parametrize("draw", [str, markdown])
@pytest.mark.parametrize(
    ("grid", "first"),
    [
        ("d2,Item,Cost,Note\n1,Rope,3,Long\n2,Lamp,4,Lit", "Rope\nCost: 3 · Note: Long"),
        ("d2,Beast,HD,Lair\n1,Rat,1,Hole\n2,Bear,2,Cave", "Rat\nHD: 1 · Lair: Hole"),
        ("d6,Beast,Number\n1-3,Rats,2-12\n4-6,Bears,1-2", "Rats\nNumber: 2-12"),
        ("d2,Beast,Number\n1,Rats,1-4\n2,Bears,5-8", "Rats\nNumber: 1-4"),
        ("d2,Level 1,Level 2\n1,Rat,Wolf\n2,Bat,Bear", "Rat\nLevel 2: Wolf"),
    ],
)
def test_other_numbers_are_not_taken_for_rolls(grid, first, draw):
    read = Read(draw(grid))
    assert (len(read.tables), read.roll(1)) == (1, first)


@pytest.mark.parametrize("draw", [str, markdown])
def test_blocks_whose_rolls_start_again_are_a_table_each(draw):
    read = Read(draw("d2,Sky,d3,Sea\n1,Sun,1,Calm\n2,Hail,2,Swell\n,,3,Storm"))
    assert (read.rows("Sky"), read.rows("Sea")) == (["d2", "1 Sun", "2 Hail"], ["d3", "1 Calm", "2 Swell", "3 Storm"])


@pytest.mark.parametrize("draw", [str, markdown])
@pytest.mark.parametrize(
    ("grid", "faces", "chance"),
    [
        ("d6,1-3,4-6\n1-2,A,B\n3-6,C,D", (3, 4), Fraction(1, 3)),
        ("d6,4-6,Note,1-3\n1-2,B,,A\n3-6,D,,C", (3, 4), Fraction(1, 3)),
        ("d6,d4,Find\n1-3,1-2,A\n1-3,3-4,B\n4-6,1-3,C\n,4,D", (5, 4), Fraction(1, 8)),
        (",1,2\n1,A,B\n2,C,D", (2, 2), Fraction(1, 4)),
        ("2d6,d20: 1-15,d20: 16-20\n2-6,A,B\n7+,C,D", (3, 4, 16), Fraction(21, 36) / 4),
    ],
)
def test_two_way_tables(grid, faces, chance, draw):
    read = Read(draw(grid))
    assert (read.roll(*faces), read.chances()["D"]) == ("D", chance)


def test_columns_of_rolls_after_the_result_or_with_their_own_dice():
    read = Read("# Folk\n" + markdown("Who,Town (d4),Road (2d4)\nMonk,1,—\nThief,2-4,2-5\nWolf,,6-8"))
    assert read.rows("Folk: Town") == ["d4", "1 Monk", "2-4 Thief"]
    assert read.rows("Folk: Road") == ["2d4", "2-5 Thief", "6-8 Wolf"]


@pytest.mark.parametrize("slip", ["5-?", "4", "7"])
def test_a_slip_in_a_later_block_is_refused_and_not_kept_as_detail(slip):
    with pytest.raises(Refusal):
        Read(markdown(f",,,\n1,Calm,4,Sullen\n2,Eager,{slip},Giddy\n3,Wary,6,Grim"))


def test_any_table_folded_into_columns_reads_as_it_does_in_one():
    rng = Random(18)
    for _ in range(150):
        sides, blocks = rng.choice([8, 12, 20, 100]), rng.randint(2, 4)
        ends = sorted({*rng.sample(range(1, sides), rng.randint(7, min(sides - 1, 30))), sides})
        spans = [f"{a + 1}" if a + 1 == b else f"{a + 1}-{b}" for a, b in zip([0, *ends], ends, strict=False)]
        cells, height = [f"{span},at{span}x" for span in spans], -(-len(spans) // blocks)
        folds = [
            [cells[row::height] for row in range(height)],
            [cells[n : n + blocks] for n in range(0, len(cells), blocks)],
        ]
        head = ",".join([rng.choice([",", f"d{sides},Result", "Roll,Mood"])] * blocks)
        grid = rng.choice([str, markdown])("\n".join([head, *map(",".join, rng.choice(folds))]))
        assert Read(grid).rows() == [f"d{sides}", *(f"{span} at{span}x" for span in spans)], grid


def test_the_dice_that_a_file_implies():
    assert Read.fixture("list.txt").rows() == ["d3", "1 Fog", "2 Rain", "3 Wind, cold"]
    assert Read.fixture("two-dice").chances()["Wary"] == Fraction(16, 36)
    assert [Read.fixture("percentile").roll(*faces) for faces in ([100], [60, 3, 4])] == ["A relic", "7 coins"]
    assert set(Read.fixture("d66").chances().values()) == {Fraction(1, 3)}


@pytest.mark.parametrize(
    ("name", "said"), [("gap", "nothing for a roll of 3"), ("ranges-as", "dates on lines 2 and 4")]
)
def test_a_faulty_file_is_refused_by_its_lines(name, said):
    with pytest.raises(Refusal) as refused:
        Read.fixture(name)
    assert said in wording().refusal(refused.value)


LANDS = {"Coast": ["d100", "1-6 Dry", "7-100 Rain"], "Hills": ["d100", "1-40 Dry", "41-100 Rain"]}


@pytest.mark.parametrize(
    "text",
    [
        markdown("Coast,Hills,Sky\n01-06,01-40,Dry\n07-00,41-00,Rain"),
        markdown("Land,Dry,Rain\nCoast,01-06,07-00\nHills,01-40,41-00"),
        "Coast Hills Sky\n01-06 01-40 Dry\n07-00 41-00 Rain",
    ],
)
def test_columns_of_percentile_rolls_upright_lying_down_or_from_a_pdf(text):
    read = Read(text)
    assert {name: read.rows(name) for name in read.names} == LANDS


def test_a_two_way_table_from_a_pdf():
    assert Read("Finds\nd2 1 2\n1 Rope Lamp\n2 Chalk Spade").roll(2, 1) == "Chalk"


@pytest.mark.parametrize("ranges", [("", "", "0", "0"), ("1", "2", "3-5", "6")])
def test_a_weapons_range_is_not_a_roll(ranges):
    rows = "".join(f"\n{number};Bite {number};{each};Ouch" for number, each in enumerate(ranges, 1))
    assert Read(f"ref;name;range;effect{rows}").rows() == ["d4", *(f"{n} Bite {n}" for n in range(1, 5))]
