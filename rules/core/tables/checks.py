"""What makes a table sound: one row for every total, dice that can be rolled, and links that come to an end."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rules.core.dice.notation import parse_expression
from rules.core.dice.odds import distribution
from rules.core.model.refusals import OverLimit, Reason, Refusal
from rules.core.model.text_keys import text_key
from rules.core.tables.markup import Inline, Link, links_in, parts_of, says_again
from rules.core.tables.table import MAX_DEPTH, Resolver, RollTable, Row


class UnusableTableDice(Refusal):
    dice: str
    reason: Reason


class TableGap(Refusal):
    """No row covers some totals. `line` is that of the row after the gap, or before it if `at_end`."""

    low: int
    high: int
    line: int
    at_end: bool


class TableOverlap(Refusal):
    total: int
    lines: tuple[int, int]


class UnusableRowDice(Refusal):
    line: int
    dice: str
    reason: Reason


class TableLoop(Refusal):
    """Some tables link to each other in a loop. `line` is in the first table of `path`."""

    path: tuple[str, ...]
    line: int


@lru_cache(maxsize=16)
def totals_of(dice: str) -> tuple[int, ...]:
    """Every total that the dice can give, rising."""
    try:
        return tuple(distribution(parse_expression(dice)))
    except Refusal as reason:
        raise UnusableTableDice(dice[:40], Reason.of(reason)) from reason


def check_table(table: RollTable) -> None:
    totals = totals_of(table.dice)
    rows = table.rows
    for before, after in pairwise(rows):
        if after.low <= before.high:
            raise TableOverlap(after.low, (min(before.line, after.line), max(before.line, after.line)))
    _check_covered(rows, totals)
    for row in rows:
        _check_dice(table, row)
    rollable = [row for row in rows if bisect_right(totals, row.high) > bisect_right(totals, row.low - 1)]
    if rollable and all(says_again(table, row) for row in rollable):
        raise TableLoop((table.name, table.name), rollable[0].line)


def check_links(table: RollTable, resolve: Resolver) -> list[str]:
    """Refuses a loop or too long a chain. Returns the names that its own rows link to in vain."""
    depths: dict[tuple[str | None, str], int] = {}

    def depth_of(current: RollTable, trail: tuple[RollTable, ...], line: int) -> int:
        if any(current is visited for visited in trail):
            raise TableLoop(tuple(step.name for step in (*trail, current)), line)
        key = current.game, current.name
        if key not in depths and len(trail) <= MAX_DEPTH:
            linked = ((resolve(current, name), row) for name, row in linked_names(current).items())
            below = [depth_of(sub, (*trail, current), line if trail else row.line) for sub, row in linked if sub]
            depths[key] = 1 + max(below, default=-1)
        if len(trail) + depths.get(key, 0) > MAX_DEPTH:
            raise OverLimit(text_key("core.levels-of-sub-tables"), MAX_DEPTH)
        return depths[key]

    depth_of(table, (), 0)
    return [name for name in linked_names(table) if resolve(table, name) is None]


def linked_names(table: RollTable) -> dict[str, Row]:
    """The names that a table links to, each with the first row that does."""
    names: dict[str, Row] = {}
    for row in table.rows:
        for link in links_in(table, row):
            if not link.is_again:
                names.setdefault(link.name, row)
    return names


def _check_covered(rows: tuple[Row, ...], totals: tuple[int, ...]) -> None:
    if totals[0] < rows[0].low:
        raise TableGap(totals[0], min(rows[0].low - 1, totals[-1]), rows[0].line, at_end=False)
    for before, after in pairwise(rows):
        skipped = totals[bisect_right(totals, before.high) : bisect_right(totals, after.low - 1)]
        if skipped:
            raise TableGap(skipped[0], skipped[-1], after.line, at_end=False)
        # Beyond the dice, a modifier can give any number.
        if after.low > before.high + 1 and (before.high >= totals[-1] or after.low <= totals[0]):
            raise TableGap(before.high + 1, after.low - 1, after.line, at_end=False)
    if rows[-1].high < totals[-1]:
        raise TableGap(totals[bisect_right(totals, rows[-1].high)], totals[-1], rows[-1].line, at_end=True)


def _check_dice(table: RollTable, row: Row) -> None:
    for dice in _dice_in(table, row):
        try:
            parse_expression(dice)
        except Refusal as reason:
            raise UnusableRowDice(row.line, dice[:40], Reason.of(reason)) from reason


def _dice_in(table: RollTable, row: Row) -> Iterator[str]:
    for part in (*parts_of(table, row.text), *parts_of(table, row.detail)):
        if isinstance(part, Inline):
            yield part.dice
        elif isinstance(part, Link):
            yield part.times
