"""Amounts: numbers, dice, what can be counted or measured, and arithmetic."""

import math
import re
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.core.content.script import Named, Some, ValueName
from rules.core.effects.nodes import MOST, Amount, AnAmount, APlace, ASelection, Conditions, all_hold
from rules.core.geometry.space import gap
from rules.core.language.roles import BEARER, IT
from rules.core.language.scopes import Looking, dice_of
from rules.core.model.lazy import lazy
from rules.core.model.text_keys import InvalidValue, text_key

_DICE = re.compile(r"([1-9]|1[0-9]|20)?d([1-9][0-9]{0,2}|1000)(?: ?([+-]) ?([0-9]{1,3}))?", re.IGNORECASE)


def bounded(number: float) -> float:
    return max(-MOST, min(MOST, number))


class Exactly(Amount, word="exactly"):
    """A number. It can simply be written, as `3`."""

    exactly: float = Field(ge=-MOST, le=MOST)

    def number(self, scope: Looking) -> float:
        return self.exactly


class Dice(Amount, word="dice"):
    """A roll of up to twenty dice. It can simply be written, as `"2d6+1"`."""

    dice: str

    @field_validator("dice")
    @classmethod
    def _check(cls, dice: str) -> str:
        if not _DICE.fullmatch(dice):
            raise InvalidValue(text_key("core.not-plain-dice", text=dice[:40]))
        return dice

    @lazy
    def terms(self) -> tuple[int, int, int]:
        """How many dice, their sides, and what is added."""
        ((count, sides, sign, plus),) = _DICE.findall(self.dice)
        return int(count or 1), int(sides), int(sign + plus or 0)

    @property
    def rolls(self) -> bool:
        return True

    def number(self, scope: Looking) -> float:
        (count, sides, plus), dice = self.terms, dice_of(scope)
        return plus + (sum(dice.roll_many(scope.held.entry.id, count, sides)) if dice else count * (sides + 1) / 2)


class Result(Amount):
    """What an enclosing step came to."""

    def number(self, scope: Looking) -> float:
        return scope.results.get(self.word, 0)


class Rolled(Result, word="rolled"):
    """What the nearest `roll`, `chance` or other roll around this step came to."""


class Round(Amount, word="round"):
    """The number of the round or turn."""

    def number(self, scope: Looking) -> float:
        return int(scope.world.state.round)


class Players(Amount, word="players"):
    """How many seats the game has."""

    def number(self, scope: Looking) -> float:
        return len(scope.world.state.seats)


class Spent(Amount, word="spent"):
    """How many of this effect's uses have been spent."""

    def number(self, scope: Looking) -> float:
        return scope.held.effect.spent


class Stat(Amount, word="stat"):
    """A figure's stat or other value, as effects leave it."""

    stat: ValueName
    of: ASelection = IT
    printed: bool = False
    """As it is before any effect."""

    def number(self, scope: Looking) -> float:
        if (piece := self.of.first(scope)) is None:
            return 0
        printed = piece.stats.get(self.stat, 0)
        return printed if self.printed else scope.world.value_known_to(scope.held, self.stat, piece, printed)


class Value(Amount, word="value"):
    """A value in this situation, which `modify` clauses can change."""

    value: ValueName
    base: float = 0

    def number(self, scope: Looking) -> float:
        return scope.world.value_known_to(scope.held, self.value, scope.moment, self.base)


class Left(Amount, word="left"):
    """What a piece has left of something that runs down, such as its Health."""

    left: Annotated[str, Named("counter")]
    of: ASelection = IT

    def number(self, scope: Looking) -> float:
        piece = self.of.first(scope)
        return piece.counters.get(self.left, 0) if piece else 0


class HowMany(Amount, word="how-many"):
    """How many pieces a selection finds."""

    pieces: ASelection = Field(alias="how-many")

    def number(self, scope: Looking) -> float:
        return len(self.pieces.select(scope))


class Distance(Amount, word="distance"):
    """How far apart two places are, from base to base."""

    distance: APlace
    origin: APlace = Field(default=BEARER, alias="from")

    def number(self, scope: Looking) -> float:
        one, other = self.origin.locate(scope), self.distance.locate(scope)
        return gap(one, other) if one and other else MOST


class Sum(Amount, word="sum"):
    """Some amounts added together, less some others."""

    terms: Some[AnAmount] = Field(alias="sum")
    minus: Some[AnAmount] = ()

    def number(self, scope: Looking) -> float:
        return bounded(sum(each.number(scope) for each in self.terms) - sum(each.number(scope) for each in self.minus))


class Multiply(Amount, word="multiply"):
    """One amount times another, as a whole number."""

    multiply: AnAmount
    by: AnAmount
    rounds: Literal["up", "down"] = "down"

    def number(self, scope: Looking) -> float:
        return _rounded(self.multiply.number(scope) * self.by.number(scope), self.rounds)


class Divide(Amount, word="divide"):
    """An amount divided by a number, as a whole number."""

    divide: AnAmount
    by: float = Field(ge=0.01)
    rounds: Literal["up", "down"] = "down"

    def number(self, scope: Looking) -> float:
        return _rounded(self.divide.number(scope) / self.by, self.rounds)


class Least(Amount, word="least"):
    """The smallest of some amounts."""

    least: Some[AnAmount] = Field(min_length=1)

    def number(self, scope: Looking) -> float:
        return min(each.number(scope) for each in self.least)


class Most(Amount, word="most"):
    """The largest of some amounts."""

    most: Some[AnAmount] = Field(min_length=1)

    def number(self, scope: Looking) -> float:
        return max(each.number(scope) for each in self.most)


ZERO, ONE = Exactly(exactly=0), Exactly(exactly=1)


class Either(Amount, word="if"):
    """One amount or another."""

    conditions: Conditions = Field(alias="if")
    then: AnAmount
    otherwise: AnAmount = Field(default=ZERO, alias="else")

    def number(self, scope: Looking) -> float:
        return (self.then if all_hold(self.conditions, scope) else self.otherwise).number(scope)


def _rounded(number: float, way: Literal["up", "down"]) -> float:
    return (math.ceil if way == "up" else math.floor)(bounded(number))
