"""Rolling a table, with everything that its row calls for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias

from rules.core.dice.faces import TooManyFaces
from rules.core.dice.limits import MAX_DICE
from rules.core.dice.notation import parse_expression
from rules.core.dice.rolling import Roller
from rules.core.dice.source import DiceSource, GivenDice
from rules.core.dice.syntax import D66, FATE, Die
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.tables.decks import Deck, Drawn, RowAlreadyDrawn
from rules.core.tables.markup import Inline, Link, parts_of, says_again
from rules.core.tables.table import MAX_DEPTH, Resolver, RollTable, Row

MAX_COUNT = 25

_D10 = 10
_D1000 = range(1, 1001)


@dataclass(frozen=True, slots=True)
class Quantity:
    dice: str
    total: int


@dataclass(frozen=True, slots=True)
class Linked:
    """What a link gave. `times` is there when dice said how often to roll it."""

    rolls: tuple["TableRoll", ...]
    times: Quantity | None = None


@dataclass(frozen=True, slots=True)
class DeadLink:
    name: str


Outcome: TypeAlias = str | Quantity | Linked | DeadLink


@dataclass(frozen=True, slots=True)
class TableRoll:
    table: RollTable
    natural: int
    modifier: int
    row: Row
    result: tuple[Outcome, ...]
    detail: tuple[Outcome, ...]
    left: int | None = None
    """How many rows are still to be drawn, if they do not repeat."""
    shuffled: bool = False
    """None was left, so all were put back first."""

    @property
    def total(self) -> int:
        return self.natural + self.modifier

    def steps(self) -> Iterator["TableRoll | Quantity"]:
        """Every further roll that it led to, in the order rolled."""
        for outcome in (*self.result, *self.detail):
            if isinstance(outcome, Quantity):
                yield outcome
            elif isinstance(outcome, Linked):
                yield from filter(None, [outcome.times])
                for roll in outcome.rolls:
                    yield roll
                    yield from roll.steps()


def roll_table(
    table: RollTable,
    resolve: Resolver,
    source: DiceSource,
    *,
    count: int = 1,
    modifier: int = 0,
    faces: Iterable[int] = (),
    drawn: Drawn | None = None,
) -> list[TableRoll]:
    """Roll a table.

    `faces` are the first dice, and `source` gives the rest. The modifier is not passed on to linked tables.

        `drawn` gains the rows that were drawn from tables without repeats.
    """
    if count > MAX_COUNT:
        raise OverLimit(text_key("core.rolls-of-a-table-at-once"), MAX_COUNT)
    given = tuple(faces)
    roller = _TableRoller(resolve, given, source, {} if drawn is None else drawn)
    rolls = [roller.roll_table(table, modifier) for _ in range(count)]
    if roller.unused:
        raise TooManyFaces(len(given), len(given) - len(roller.unused))
    return rolls


class _TableRoller(Roller):
    def __init__(self, resolve: Resolver, faces: Iterable[int], source: DiceSource, drawn: Drawn) -> None:
        super().__init__(given := GivenDice(faces, source))
        self.unused = given.unused
        self._own_dice = source
        self._drawn = drawn
        self._decks: dict[tuple[str, int], Deck] = {}
        self._resolve = resolve
        self._tables_rolled = 0

    def faces(self, die: Die, count: int) -> list[int]:
        return [self._face(die) for _ in range(count)]

    def _face(self, die: Die) -> int:
        # People give these as they read them: 34 for a d66, -1 for a Fate die.
        if self.unused and die in (D66, FATE) and self.unused[0] in die.faces:
            return self.unused.popleft()
        digits = list(islice(self.unused, 3)) if die.faces == _D1000 else []
        if len(digits) == 3 and all(
            0 <= digit <= _D10 for digit in digits
        ):  # Three d10: 0 8 7 is 87, and 0 0 0 is 1000.
            return int("".join(str(self.unused.popleft() % _D10) for _ in digits)) or _D1000[-1]
        return super().faces(die, 1)[0]

    def roll_table(self, table: RollTable, modifier: int = 0, depth: int = 0, *, again: bool = False) -> TableRoll:
        if depth > MAX_DEPTH:
            raise OverLimit(text_key("core.levels-of-sub-tables"), MAX_DEPTH)
        if not table.repeats:
            return self._draw(table, modifier, depth, again=again)
        natural, row = self._pick(table, modifier)
        while again and says_again(table, row):
            natural, row = self._pick(table, modifier)
        return self._resolved(table, natural, modifier, depth)

    def _draw(self, table: RollTable, modifier: int, depth: int, *, again: bool) -> TableRoll:
        if (key := (table.name, modifier)) not in self._decks:
            self._decks[key] = Deck(table, modifier, self._drawn.setdefault(table.name, []))
        deck, is_given = self._decks[key], bool(self.unused)
        if shuffled := not deck.left(again=again):
            deck.shuffle()
        natural, row = self._pick(table, modifier)
        if (left := deck.left(again=again)) and row.low not in left:
            if is_given:
                raise RowAlreadyDrawn(table.name, natural + modifier)
            natural = deck.total_among(left, self._own_dice)
        deck.take(table.row_for(natural + modifier).low)
        return replace(self._resolved(table, natural, modifier, depth), left=len(deck.left()), shuffled=shuffled)

    def _resolved(self, table: RollTable, natural: int, modifier: int, depth: int) -> TableRoll:
        row = table.row_for(natural + modifier)
        result, detail = (self._outcomes(table, text, depth) for text in (row.text, row.detail))
        return TableRoll(table, natural, modifier, row, result, detail)

    def _pick(self, table: RollTable, modifier: int) -> tuple[int, Row]:
        self._tables_rolled += 1
        if self._tables_rolled > MAX_DICE:
            raise OverLimit(text_key("core.dice"), MAX_DICE)
        natural = self._quantity(table.dice).total
        return natural, table.row_for(natural + modifier)

    def _outcomes(self, table: RollTable, text: str, depth: int) -> tuple[Outcome, ...]:
        outcomes: list[Outcome] = []
        for part in parts_of(table, text):
            if isinstance(part, Link):
                outcomes.append(self._follow(table, part, depth))
            else:
                outcomes.append(self._quantity(part.dice) if isinstance(part, Inline) else part)
        return tuple(outcomes)

    def _follow(self, table: RollTable, link: Link, depth: int) -> Linked | DeadLink:
        target = table if link.is_again else self._resolve(table, link.name)
        if target is None:
            return DeadLink(link.name)
        times = self._quantity(link.times)
        below = depth if link.is_again else depth + 1
        rolls = tuple(self.roll_table(target, 0, below, again=link.is_again) for _ in range(times.total))
        return Linked(rolls, None if link.times.isdecimal() else times)

    def _quantity(self, dice: str) -> Quantity:
        return Quantity(dice, self.roll(parse_expression(dice)).total)
