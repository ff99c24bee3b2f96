"""Why somebody's file cannot be read as a table. Faults of the table itself are in `rules.core.tables.checks`."""

from rules.core.model.refusals import Refusal

QUOTED = 40
"""How much of a cell a refusal repeats."""


class NoTableFound(Refusal):
    pass


class UnreadableTableFile(Refusal):
    """A file cannot be read as a table.

    `format` is what the file was taken for: "json", "toml", "yaml", "xlsx", "xls" or "binary".
    """

    format: str
    problem: str = ""


class RangesBecameDates(Refusal):
    lines: tuple[int, ...]
    example: str


class UnreadableRange(Refusal):
    line: int
    text: str


class BackwardsRange(Refusal):
    line: int
    text: str


class RowWithoutRoll(Refusal):
    line: int
    text: str


class RowWithoutResult(Refusal):
    line: int


class RowTooLong(Refusal):
    line: int
    limit: int


class RowBeyondDice(Refusal):
    line: int
    total: int
    dice: str


class ListDoesNotFitDice(Refusal):
    rows: int
    dice: str
    totals: int
