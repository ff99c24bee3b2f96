"""Rolls an expression, keeping every die so that the working can be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.dice.limits import MAX_DICE
from rules.core.dice.source import DiceSource
from rules.core.dice.syntax import (
    D66,
    OPERATORS,
    Action,
    Chain,
    Dice,
    Die,
    Expression,
    Labelled,
    Modifier,
    Negated,
    Number,
    Pool,
    Value,
)
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key


class DividedByZero(Refusal):
    pass


@dataclass(slots=True)
class RolledDie:
    """One die of a roll. `earlier` holds what it showed before each re-roll, minimum or maximum."""

    value: int
    kept: bool = True
    exploded: bool = False
    earlier: tuple[int, ...] = ()

    def become(self, value: int) -> None:
        self.earlier += (self.value,)
        self.value = value


@dataclass(slots=True)
class Rolled:
    """What an expression came to. A group of dice has `dice`; anything built of other expressions has `parts`."""

    expression: Expression
    value: Value
    parts: Sequence["Rolled"] = ()
    dice: Sequence[RolledDie] = ()
    kept: bool = True

    @property
    def total(self) -> int:
        return int(self.value)


def roll(expression: Expression, source: DiceSource) -> Rolled:
    return Roller(source).roll(expression)


def calculate(operator: str, left: Value, right: Value) -> Value:
    try:
        return OPERATORS[operator](left, right)
    except ZeroDivisionError:
        raise DividedByZero from None


class Roller:
    """Rolls any number of expressions within one allowance of dice. Dice are drawn left to right."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self.thrown = 0

    def roll(self, expression: Expression) -> Rolled:
        match expression:
            case Dice():
                dice = self._throw(expression.die, expression.count)
                for modifier in expression.modifiers:
                    self._modify(dice, expression.die, modifier)
                return Rolled(expression, sum([die.value for die in dice if die.kept]), dice=dice)
            case Number():
                return Rolled(expression, expression.value)
            case Chain():
                parts = [self.roll(member) for member in expression.members]
                value = parts[0].value
                for operator, part in zip(expression.operators, parts[1:], strict=True):
                    value = calculate(operator, value, part.value)
                return Rolled(expression, value, parts)
            case Pool():
                parts = [self.roll(member) for member in expression.members]
                for modifier in expression.modifiers:
                    _keep_or_drop([part for part in parts if part.kept], modifier)
                return Rolled(expression, sum(part.value for part in parts if part.kept), parts)
            case Negated() | Labelled():
                inner = self.roll(expression.inner)
                return Rolled(expression, -inner.value if isinstance(expression, Negated) else inner.value, [inner])

    def faces(self, die: Die, count: int) -> list[int]:
        draw, faces = self._source.draw, die.faces
        if die is D66:
            return [10 * draw(6) + draw(6) for _ in range(count)]
        sides = len(faces)
        return [faces[draw(sides) - 1] for _ in range(count)]

    def new_faces(self, die: Die, count: int) -> list[int]:
        """Faces for dice that are re-rolled."""
        return self.faces(die, count)

    def _throw(self, die: Die, count: int) -> list[RolledDie]:
        self._spend(count)
        return list(map(RolledDie, self.faces(die, count)))

    def _spend(self, count: int) -> None:
        self.thrown += count
        if self.thrown > MAX_DICE:
            raise OverLimit(text_key("core.dice-with-explosions"), MAX_DICE)

    def _modify(self, dice: list[RolledDie], die: Die, modifier: Modifier) -> None:
        live = [one for one in dice if one.kept]
        match modifier.action:
            case Action.KEEP | Action.DROP:
                _keep_or_drop(live, modifier)
            case Action.EXPLODE:
                dice += self._explode(live, die, modifier)
            case Action.REROLL | Action.REROLL_ONCE:
                self._reroll(live, die, modifier)
            case Action.EXPLODE_ONCE | Action.EXPLODE_EACH_ONCE:
                for one in _picked(live, modifier)[: 1 if modifier.action is Action.EXPLODE_ONCE else None]:
                    one.exploded = True
                    dice += self._throw(die, 1)
            case Action.MINIMUM | Action.MAXIMUM:
                for one in live:
                    if (clamped := modifier.clamp(one.value)) != one.value:
                        one.become(clamped)

    def _reroll(self, live: list[RolledDie], die: Die, modifier: Modifier) -> None:
        due = _picked(live, modifier)
        while due:
            self._spend(len(due))
            for one, face in zip(due, self.new_faces(die, len(due)), strict=True):
                one.become(face)
            if modifier.action is Action.REROLL_ONCE:
                return
            due = _picked(live if modifier.by_rank else due, modifier)

    def _explode(self, live: list[RolledDie], die: Die, modifier: Modifier) -> list[RolledDie]:
        added: list[RolledDie] = []
        spent: set[int] = set()
        due = _picked(live, modifier)
        while due:
            for one in due:
                one.exploded = True
            fresh = self._throw(die, len(due))
            added += fresh
            if modifier.by_rank:
                spent.update(map(id, due))
                due = [one for one in _picked(live + added, modifier) if id(one) not in spent]
            else:
                due = _picked(fresh, modifier)
        return added


def _picked(dice: list[RolledDie], modifier: Modifier) -> list[RolledDie]:
    places = modifier.pick([one.value for one in dice])
    return [dice[place] for place in sorted(places)] if places else []


def _keep_or_drop(live: Sequence[RolledDie | Rolled], modifier: Modifier) -> None:
    picked = modifier.pick([one.value for one in live])
    keeping = modifier.action is Action.KEEP
    for place, one in enumerate(live):
        one.kept = (place in picked) == keeping
