"""A dice expression as a tree, and what its operators mean."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from rules.core.model.base import Syntax

Value: TypeAlias = int | Fraction
"""Arithmetic is exact. Only a final total is rounded, towards zero."""

COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    **COMPARISONS,
}


class Die(NamedTuple):
    """A kind of die. `name` is what follows the d, and `faces` rise."""

    name: Syntax
    faces: Sequence[int]


FATE = Die("F", (-1, 0, 1))
D66 = Die("66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)))
PERCENTILE = Die("%", range(1, 101))


class Action(StrEnum):
    KEEP = "k"
    DROP = "p"
    REROLL = "rr"
    REROLL_ONCE = "ro"
    EXPLODE = "e"
    EXPLODE_ONCE = "ra"
    EXPLODE_EACH_ONCE = "xo"
    MINIMUM = "mi"
    MAXIMUM = "ma"


class Selector(NamedTuple):
    """Picks the `number` highest (`test` is "h"), lowest ("l") or middle ("m"), or whatever compares with it."""

    test: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.test in ("h", "l", "m")


class Modifier(NamedTuple):
    """An action on whatever any of its selectors picks."""

    action: Action
    selectors: tuple[Selector, ...]

    @property
    def by_rank(self) -> bool:
        return any(selector.by_rank for selector in self.selectors)

    def pick(self, values: Sequence[Value]) -> set[int]:
        """The positions in `values` that it acts on."""
        picked: set[int] = set()
        for test, number in self.selectors:
            if compare := COMPARISONS.get(test):
                picked.update([place for place, value in enumerate(values) if compare(value, number)])
            else:
                rising = sorted(range(len(values)), key=values.__getitem__)
                # A middle that cannot be centred leans low, as Dice Maiden's does.
                skipped = max(0, len(values) - number) // 2 if test == "m" else 0
                picked.update((rising[::-1] if test == "h" else rising)[skipped : skipped + number])
        return picked

    def clamp(self, value: int) -> int:
        bound = self.selectors[0].number
        return max(value, bound) if self.action is Action.MINIMUM else min(value, bound)


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    text: str


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Pool:
    """Brackets round one expression, or round several to keep and drop among."""

    members: tuple["Expression", ...]
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied left to right. It is flat, so a long sum needs no deep recursion."""

    members: tuple["Expression", ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Negated:
    inner: "Expression"


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: "Expression"
    label: str


Expression: TypeAlias = Number | Dice | Pool | Chain | Negated | Labelled


def all_dice(expression: Expression) -> list[Dice]:
    """Each group of dice, in the order in which they are rolled."""
    if isinstance(expression, Dice):
        return [expression]
    if isinstance(expression, Number):
        return []
    if isinstance(expression, (Pool, Chain)):
        return [group for member in expression.members for group in all_dice(member)]
    return all_dice(expression.inner)


def has_dice(expression: Expression) -> bool:
    return bool(all_dice(expression))


def swapped(expression: Expression, old: Dice, new: Expression) -> Expression:
    match expression:
        case Pool() | Chain():
            return replace(expression, members=tuple(swapped(member, old, new) for member in expression.members))
        case Negated() | Labelled():
            return replace(expression, inner=swapped(expression.inner, old, new))
    return new if expression is old else expression


def bare(expression: Expression) -> Expression:
    """An expression without its label or any brackets that only wrap it."""
    if isinstance(expression, Labelled):
        return bare(expression.inner)
    if isinstance(expression, Pool) and len(expression.members) == 1 and not expression.modifiers:
        return bare(expression.members[0])
    return expression
