"""Tables that are drawn from without replacement: a row stays out until all have been drawn."""

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate
from typing import TypeAlias

from rules.core.dice.notation import parse_expression
from rules.core.dice.odds import distribution
from rules.core.dice.source import DiceSource
from rules.core.model.refusals import Refusal
from rules.core.tables.markup import AGAIN, says_again
from rules.core.tables.table import RollTable

Drawn: TypeAlias = dict[str, list[int]]
"""For each table by name, the lowest total of every row that is out."""

_FINENESS = 10**9


class RowAlreadyDrawn(Refusal):
    name: str
    total: int


class Deck:
    """One table's rows, as a roll with this modifier reaches them. It keeps `out` up to date."""

    def __init__(self, table: RollTable, modifier: int, out: list[int]) -> None:
        self._out = out
        self._totals: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for total, chance in distribution(parse_expression(table.dice)).items():
            if (row := table.row_for(total + modifier)).text != AGAIN:
                self._totals[row.low].append((total, float(chance)))
        self._say_again = {row.low for row in table.rows if says_again(table, row)}

    def left(self, *, again: bool = False) -> set[int]:
        """The rows that are still to be drawn. When rolling again, the rows that say so are passed over."""
        return self._totals.keys() - self._out - (self._say_again if again else set())

    def shuffle(self) -> None:
        self._out.clear()

    def take(self, low: int) -> None:
        self._out.append(low)

    def total_among(self, lows: set[int], source: DiceSource) -> int:
        """A total among these rows.

        It is as likely as by rolling until one of them comes up, which could take thousands of rolls.
        """
        totals, chances = zip(*(pair for low in sorted(lows) for pair in self._totals[low]), strict=True)
        ends = list(accumulate(chances))
        return int(totals[bisect_right(ends, ends[-1] * (source.draw(_FINENESS) - 1) / _FINENESS, hi=len(ends) - 1)])
