import csv
import json
from datetime import date
from fractions import Fraction
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from data.tables.export import export
from data.tables.reading import read_tables
from renderers.markdown import plain
from renderers.text import wording
from rules.core.dice.notation import parse_expression
from rules.core.dice.odds import distribution
from rules.core.model.refusals import Refusal

DOORS = [(1, 3, "Open"), (4, 4, "Stuck, damp"), (5, 7, "Locked"), (8, 8, "Trapped")]
CSV = 'd8,Door\n1-3,Open\n4,"Stuck, damp"\n5-7,Locked\n8,Trapped\n'


def workbook(*rows):
    book, content = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def archive(content):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("xl/sharedStrings.xml", content)
    return packed.getvalue()


def tables_in(content):
    return read_tables(content.encode() if isinstance(content, str) else content).tables


def reading(content):
    [table] = tables_in(content)
    return table.dice, [(row.low, row.high, row.text) for row in table.rows]


def short(value):
    return repr(value)[:30]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        *(CSV.replace("-", "–").encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(CSV.replace("\n", end) for end in ("\r", "\r\n", "\n\n", ",\n")),
        CSV.replace('"', ""),
        CSV.replace(',"', ', "'),
        CSV.partition("\n")[2],
        f"```csv\n{CSV}```",
        "sep=;\nDoors;\nRows;4\n;\n1D8;DOOR\n1 — 3;Open\n4;Stuck, damp\n5‑7;Locked\n8;Trapped\n;\nBy Ann;",
        "Door\tRoll\nOpen\t1..3\nStuck, damp\t4.0\nLocked\t'5-7\nTrapped\t8",
        "Min|Max|Result\n1|3|Open\n4||Stuck, damp\n5|7|Locked\n8|8|Trapped",
        'Result,Weight\nOpen,3\n"Stuck, damp",1\nLocked,3\nTrapped,1',
        'd8,Door,d8,Door\n1-3,Open,5-7,Locked\n4,"Stuck, damp",8,Trapped',
        "## Doors\nd8 | Door\n--- | ---\n**1-3** | Open\n4 | Stuck, damp\n5-7 | Locked\n8 | Trapped",
        "Doors\n3 or less: Open\n4) Stuck,\ndamp\n5 to 7 Locked\n8+ Trapped",
        "- **1-3** Open\n- **4** Stuck, damp\n- **5-7** Locked\n- **8** Trapped",
        json.dumps({"dice": "1d8", "rows": DOORS}),
        json.dumps({"formula": "1d8", "results": [{"range": [low, high], "text": text} for low, high, text in DOORS]}),
        json.dumps({f"{low}-{high}": text for low, high, text in DOORS}),
        f'[[table]]\nname = "Doors"\ndice = "d8"\nrows = {json.dumps(DOORS)}',
        workbook(["Doors"], [], [None, "d8", "Door"], *([None, a if a == b else f"{a}-{b}", t] for a, b, t in DOORS)),
    ],
    ids=short,
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert reading(content) == ("d8", DOORS)


@pytest.mark.parametrize(
    ("content", "dice", "rows"),
    [
        ("3 wolves\nA bear, asleep", "d2", [(1, 1, "3 wolves"), (2, 2, "A bear, asleep")]),
        ("Beasts:\n- Elk\n- 2d6 rats", "d2", [(1, 1, "Elk"), (2, 2, "2d6 rats")]),
        ("1 - 2 wolves\n2 - A bear", "d2", [(1, 1, "2 wolves"), (2, 2, "A bear")]),
        ("2-6 Low\n7-12 High", "2d6", [(2, 6, "Low"), (7, 12, "High")]),
        ("2dF,Luck\n-2--1,Ill\n0--2,Fair", "2df", [(-2, -1, "Ill"), (0, 2, "Fair")]),
        ("11-36 Low\n41-66 High", "d66", [(11, 36, "Low"), (41, 66, "High")]),
        ("d%,Loot\n01-95,Dust\n96-00,Gem", "d100", [(1, 95, "Dust"), (96, 100, "Gem")]),
        ("d100,Loot\n01-99,Dust\n0,Gem", "d100", [(1, 99, "Dust"), (100, 100, "Gem")]),
        ("d4 + Luck,Fate\n1-4,Ill\n5-6,Fair", "d4", [(1, 4, "Ill"), (5, 6, "Fair")]),
        ('1\t"Halt!" he says\n2\t"Run', "d2", [(1, 1, '"Halt!" he says'), (2, 2, '"Run')]),
        ("1,Café au lait\n2,Bär".encode("mac_roman"), "d2", [(1, 1, "Café au lait"), (2, 2, "Bär")]),
        ("1;Gęsta mgła\n2;Żółty śnieg".encode("cp1250"), "d2", [(1, 1, "Gęsta mgła"), (2, 2, "Żółty śnieg")]),
        ("1,濃い霧\n2,強い雨".encode("cp932"), "d2", [(1, 1, "濃い霧"), (2, 2, "強い雨")]),
        ("1;Густой туман\n2;Сильный дождь".encode("cp1251"), "d2", [(1, 1, "Густой туман"), (2, 2, "Сильный дождь")]),
    ],
    ids=short,
)
def test_what_goes_unsaid_is_settled(content, dice, rows):
    assert reading(content) == (dice, rows)


def test_accents_piled_on_one_letter_are_cut_to_thirty():
    assert reading("1 x" + "\u0316" * 5000 + "\n2 y") == ("d2", [(1, 1, "x" + "\u0316" * 30), (2, 2, "y")])


def test_further_columns_are_kept_as_detail():
    [table] = tables_in("d2,Beast,Number\n1,Rats,2d6\n2,Bear,")
    assert [(row.text, row.detail) for row in table.rows] == [("Rats", "Number: 2d6"), ("Bear", "")]


@pytest.mark.parametrize(
    "content",
    [
        "Sky\n1. Sun\n2. Hail\n\nSea\n1. Calm\n2. Swell",
        "# Sky\n- Sun\n- Hail\n# Sea\n- Calm\n- Swell",
        "d2,Sky\n1,Sun\n2,Hail\nd2,Sea\n1,Calm\n2,Swell",
        '{"Sky": ["Sun", "Hail"], "Sea": ["Calm", "Swell"]}',
    ],
)
def test_a_file_may_hold_several_tables(content):
    read = {table.name: [row.text for row in table.rows] for table in tables_in(content)}
    assert read == {"Sky": ["Sun", "Hail"], "Sea": ["Calm", "Swell"]}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CSV.replace("5-7", "6-7"), "before line 4: nothing for a roll of 5"),
        (CSV.replace("8,Trapped", ""), "after line 4: nothing for a roll of 8"),
        (CSV.replace("5-7", "4-7"), "line 3 and line 4 both cover a roll of 4"),
        (CSV.replace("5-7", "7-5"), "“7-5” on line 4 runs backwards"),
        (CSV.replace("5-7", "5-?"), "“5-?” on line 4"),
        (CSV.replace("5-7", ""), "“Locked” on line 4 has no roll"),
        (CSV.replace("Locked", ""), "line 4 has no result"),
        (CSV.replace("8,T", "8-9,T"), "line 5 needs a 9"),
        (CSV.replace("Locked", "{2d6 +} keys"), "“2d6 +” on line 4"),
        (CSV.replace("1-3", "Jan-03").replace("5-7", "46149"), "dates on lines 2 and 4"),
        (workbook(["d4", "Door"], [date(2026, 1, 3), "Open"], [4, "Shut"]), "dates on line 2"),
        ('{"rows": [\n[1, 2, "Open"],\n[4, 4, "Shut"]]}', "before line 3"),
        ('{"1": "Open", "1": "Shut"}', "used twice"),
        ("1 [[again]]\n2 [[again x2]]", "line 1 makes a loop"),
        ("", "no rows"),
        ("name: Doors\nresults:\n  - range:\n      - 1\n    text: Open", "That is YAML"),
        ('{"formula": "1ds", "results": [{"text": "Open", "range": [0, 999]}]}', "rolled on “1ds”"),
        ("d100,Find", "no rows"),
        ("row\n" * 5001, "5,000 rows"),
        (b"x" * (2**20 + 1), "1 MB"),
        (archive(b" " * 21 * 2**20), "20 MB"),
        (archive(b"<si/>" * 200_001), "200,000 rows, cells and values"),
        ("rows = []\n" + "a." * 21 + "a = 1", "20 words joined by full stops"),
        (archive(b"not a workbook"), "isn't an xlsx"),
        (b"\x89PNG" + bytes(range(256)), "isn't a text file"),
    ],
    ids=short,
)
def test_a_faulty_file_is_refused_with_its_cause(content, said):
    with pytest.raises(Refusal) as refused:
        tables_in(content)
    assert said in plain(wording().refusal(refused.value))


FORMULAS = ["=1+1", "+2 sword", "-1 Luck", "@home", "'=kept", "a;=B1", "Café\nbelow"]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_an_export_reads_back_the_same(kind):
    [table] = tables_in(json.dumps({"name": "Odd", "dice": "d6 + modifier", "rows": list(enumerate(FORMULAS, 1))}))
    [again] = tables_in(export(table, kind))
    assert (again.name, again.dice, [row.text for row in again.rows]) == ("Odd", "d6", FORMULAS)


def test_a_list_of_sixty_six_is_not_rolled_as_digits():
    [table] = tables_in(export(tables_in("Moss\n" * 66)[0], "csv"))
    assert distribution(parse_expression(table.dice)) == dict.fromkeys(range(1, 67), Fraction(1, 66))


def test_no_exported_cell_is_a_formula():
    [table] = tables_in(json.dumps({"name": "=Odd", "note": "=A1", "rows": FORMULAS}))
    text = export(table, "csv").decode("utf-8-sig")
    cells = [cell for separator in ",;" for row in csv.reader(StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    sheet = load_workbook(BytesIO(export(table, "xlsx"))).active
    assert "f" not in {cell.data_type for row in sheet for cell in row}


PIECES = [*'\n\n\n,;|\t"-+.: #[]{}0126', "d6", "Roll", "Result", "Min", "Max", "Weight", "Fog", "1-2", '"rows"', "00"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_tables_or_a_worded_refusal(text):
    try:
        outcome = tables_in(text)
    except Refusal as refusal:
        outcome = wording().refusal(refusal)
    assert outcome
