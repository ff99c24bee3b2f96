"""What a roll is measured against: a face to reach with each die, or a total to match."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from rules.core.dice.syntax import COMPARISONS, Chain, Dice, Expression, Number, Pool, Value, bare, has_dice


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


@dataclass(frozen=True, slots=True)
class Against:
    """A target number, which the total must reach, or an opponent's roll."""

    expression: Expression

    @property
    def opposed(self) -> bool:
        return has_dice(self.expression)

    def verdict(self, margin: int) -> Verdict:
        if not self.opposed:
            return Verdict.PASS if margin >= 0 else Verdict.FAIL
        return Verdict.WIN if margin > 0 else Verdict.LOSE if margin else Verdict.TIE


class Scoring(NamedTuple):
    """One way to score a die.

    A die that compares well with `target` is worth so many hits: 1, or -1 if it is a failure.
    """

    test: str
    target: Value
    worth: int = 1

    def passes(self, value: Value) -> bool:
        return COMPARISONS[self.test](value, self.target)


@dataclass(frozen=True, slots=True)
class Count:
    """Scores each kept die of `groups`, with `bonus` added to it, by all the `scorings` that it passes."""

    groups: tuple[Dice | Pool, ...]
    scorings: tuple[Scoring, ...]
    bonus: Value = 0
    extra: int = 0
    """Hits that are added to the count."""
    botch: int | None = None
    """Dice of this or less are counted apart, and cost nothing."""

    def score(self, value: Value) -> int:
        return sum([scoring.worth for scoring in self.scorings if scoring.passes(value + self.bonus)])


Check: TypeAlias = Against | Count


class _Terms(NamedTuple):
    groups: tuple[Dice | Pool, ...]
    bonus: Value


def hit_count(expression: Expression, scorings: tuple[Scoring, ...]) -> Count | None:
    """A count of the dice that hit.

    None unless the expression is a handful of dice, or one group with a modifier for each die.
    """
    terms = _terms(expression)
    if terms is None or not terms.groups or (terms.bonus and len(terms.groups) > 1):
        return None
    return Count(terms.groups, scorings, bonus=terms.bonus)


def comparison(expression: Expression) -> Chain | None:
    """The expression, if all that it does is compare two things."""
    chain = bare(expression)
    return chain if isinstance(chain, Chain) and len(chain.members) == 2 and chain.operators[0] in COMPARISONS else None


def other_reading(expression: Expression) -> Count | None:
    """The expression read as a count of hits, if it could be one.

    `6d6>=4` compares the total, but may have been meant to count dice.
    """
    if (chain := comparison(expression)) is None:
        return None
    terms, target = _terms(chain.members[0]), bare(chain.members[1])
    if terms is None or terms.bonus or not isinstance(target, Number):
        return None
    size = sum(group.count if isinstance(group, Dice) else len(group.members) for group in terms.groups)
    return Count(terms.groups, (Scoring(chain.operators[0], target.value),)) if size > 1 else None


def _terms(expression: Expression) -> _Terms | None:
    match whole := bare(expression):
        case Dice() | Pool():
            return _Terms((whole,), 0)
        case Number():
            return _Terms((), whole.value)
        case Chain():
            groups: list[Dice | Pool] = []
            bonus: Value = 0
            for sign, member in zip(("+", *whole.operators), whole.members, strict=True):
                terms = _terms(member)
                if terms is None or sign not in ("+", "-") or (sign == "-" and terms.groups):
                    return None
                groups += terms.groups
                bonus += terms.bonus if sign == "+" else -terms.bonus
            return _Terms(tuple(groups), bonus)
    return None
