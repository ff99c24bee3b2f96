"""Damaged roll tables. Each function makes one from `rng`, and yields it before reading it."""

import json
from io import BytesIO
from zipfile import ZipFile

from data.tables.catalogue import Links
from data.tables.export import as_document, export
from data.tables.reading import read_tables
from renderers.tables import notes_text, rolls_message, table_pages
from rules.core.dice.source import RandomDice
from rules.core.tables.checks import check_links
from rules.core.tables.rolling import roll_table
from tests.support.fuzzing.damage import as_toml, damaged_document, damaged_text
from tests.support.roll_tables import FIXTURES

TABLES = (
    'd8,Door\n1-3,Open\n4,"Stuck, damp"\n5-7,{2d6} locks\n8,[[again x2]]\n',
    "Weather (2d6)\n2-5   Fog\n6-9   Rain for 1d4 hours\n10+   [[Birds x{d3}]]\n\nBirds (d2)\n1 Crow\n2 Owl\n",
    "## Loot\nd100 | Find | Note\n--- | --- | ---\n**01-90** | Dust | Grey\n91-00 | {d20x10} gold | Old\n",
    "Result;Weight\nOpen;3\nLocked;1\n",
    "Min\tMax\tResult\n11\t36\tLow\n41\t66\tHigh\n",
)
TABLE_WORDS = ("d6", "Roll", "Min", "Weight", "or less", "[[", "]]", "{d6}", "again", "+ modifier", "=1+1")
PAGES = [
    *(path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("t-*")) if path.suffix != ".json"),
    "<h2>Beasts</h2><table><tr><th>d2<th>Beast<th>Lair<tr><td>1<td>Rats<td rowspan=2>Cave<tr><td>2<td>Bear</table>",
    "# Omens (d3, no repeats)\n> 1. **Crow**\n> 2. `dice: 2[[#^sky]]|Sky`\n> 3. Bell\n\n| Sky |\n|-|\n| Sun |\n^sky",
    "| 1-3 | 4 |\n|-|-|\n| Fog | [[Mill\\|rain]] |\n\nd6 | d2 | Find\n-|-|-\n1-6 | 1 | Rope\n1-6 | 2 | Lamp",
    "Moods\n1 Calm  3 Wary\n2 Eager  4 Grim\n\nWeather\n1-2\nFog\n3\n-1 Will",
]
PAGE_WORDS = (*TABLE_WORDS, "|", "|-|-|", "# ", "^beast", "`dice: [[#^find]]`", "<td>", "<ol>", "</table>", "**", "> ")
FOUNDRY = [path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("t-*foundry*"))]
FOUNDRY_WORDS = ("[[/r 1d6]]", "{rats}", "@UUID[RollTable.abc]", "@Check[", "<p>", "&#1;", "[[again]]", "]]", "&amp;")


def tables(rng):
    text = rng.choice(TABLES)
    match rng.randrange(10):
        case 0:
            data = _damaged_workbook(_workbook(text), rng)
        case 1 | 2 | 3:
            document = damaged_document(as_document(read_tables(text.encode()).tables[0]), rng)
            data = rng.choice([json.dumps, as_toml])(document).encode()
        case _:
            data = damaged_text(text, rng, TABLE_WORDS).encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "replace")
    yield None, data
    _use_tables(data, rng)


def pages(rng):
    data = damaged_text(rng.choice(PAGES), rng, PAGE_WORDS).encode(errors="replace")
    yield None, data
    _use_tables(data, rng)


def foundry(rng):
    document = json.loads(rng.choice(FOUNDRY))
    for result in document["results"]:
        key = "description" if "description" in result else "text"
        result[key] = damaged_text(result[key], rng, FOUNDRY_WORDS) if rng.random() < 0.4 else result[key]
    data = json.dumps(damaged_document(document, rng) if rng.random() < 0.7 else document).encode()
    yield None, data
    _use_tables(data, rng)


def _use_tables(data, rng):
    read, notes = read_tables(data)
    assert not {*"\x01\x02\x03"} & {*notes_text(notes), *(c for table in read for c in "".join(table_pages(table)))}
    for table in read:
        check_links(table, Links(read))
        assert all(len(page) <= 2000 for page in table_pages(table))
        assert rolls_message(roll_table(table, Links(read), RandomDice(rng)))
        assert as_document(read_tables(export(table, "json")).tables[0]) == as_document(table)


def _workbook(text):
    return export(read_tables(text.encode()).tables[0], "xlsx")


def _damaged_workbook(data, rng):
    damaged = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(damaged, "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            new.writestr(name, damaged_text(part, rng) if "worksheets/" in name else part)
    return damaged.getvalue()
