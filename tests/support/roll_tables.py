"""Reading a table file in a test, and seeing what it gives."""

from collections import Counter
from pathlib import Path
from random import Random

from data.tables.catalogue import Links
from data.tables.reading import read_tables
from renderers.markdown import plain
from renderers.tables import full_text, notes_text
from rules.core.dice.notation import parse_expression
from rules.core.dice.odds import distribution
from rules.core.dice.source import RandomDice
from rules.core.tables.rolling import roll_table

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"


class Read:
    def __init__(self, content, filename="notes.txt", **options):
        self.tables, notes = read_tables(content.encode() if isinstance(content, str) else content, filename, **options)
        self.said = plain(notes_text(notes))

    @classmethod
    def fixture(cls, start):
        [path] = FIXTURES.glob(f"{start}*")
        return cls(path.read_bytes(), path.name)

    @property
    def names(self):
        return [table.name for table in self.tables]

    def table(self, name=None):
        [table] = [each for each in self.tables if name in (None, each.name)]
        return table

    def rows(self, name=None):
        """The dice, and then each row as `1-2 Fog`."""
        table = self.table(name)
        spans = (f"{row.low}" if row.low == row.high else f"{row.low}-{row.high}" for row in table.rows)
        return [table.dice, *(f"{span} {row.text}" for span, row in zip(spans, table.rows, strict=True))]

    def chances(self, name=None):
        table, chances = self.table(name), Counter()
        for total, chance in distribution(parse_expression(table.dice)).items():
            chances[table.row_for(total).text] += chance
        return dict(chances)

    def roll(self, *faces, name=None):
        table = self.table(name) if name else self.tables[0]
        return full_text(roll_table(table, Links(self.tables), RandomDice(Random(1)), faces=faces)[0])
