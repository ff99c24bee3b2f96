"""Exact arithmetic on chances, held as whole-number weights, within a fixed allowance of work and memory."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate
from math import gcd, lcm
from operator import add, sub
from typing import TypeAlias, TypeVar

from rules.core.dice.syntax import Value
from rules.core.model.refusals import Refusal

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

Weights: TypeAlias = dict[A, int]
"""An outcome's chance is its weight over the sum of the weights."""

MAX_STEPS = 6_000_000
MAX_OUTCOMES = 100_000
_MAX_BITS = 8_000
_MAX_STORED_BITS = 80_000_000
_BITS_PER_STEP = 500


class TooLargeForExactOdds(Refusal):
    pass


class Work:
    """An allowance of work and memory.

    Every loop is paid for before it runs. A step is about one multiplication of small numbers.
    """

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self._left = steps
        self.cut_short = False
        """Whether an endless run of explosions was cut off."""

    def spend(self, steps: int, bits: int = 0) -> None:
        self._left -= steps * (1 + bits // _BITS_PER_STEP)
        if self._left < 0 or bits > _MAX_BITS:
            raise TooLargeForExactOdds

    def hold(self, outcomes: int, bits: int = 0) -> None:
        if outcomes > MAX_OUTCOMES or outcomes * bits > _MAX_STORED_BITS:
            raise TooLargeForExactOdds


def bits_of(weights: Weights[A]) -> int:
    return sum(weights.values()).bit_length()


def mapped(weights: Weights[A], change: Callable[[A], B], work: Work, cost: int = 2) -> Weights[B]:
    work.spend(cost * len(weights))
    result: Weights[B] = defaultdict(int)
    for outcome, weight in weights.items():
        result[change(outcome)] += weight
    return result


def combined(left: Weights[A], right: Weights[B], join: Callable[[A, B], C], work: Work, cost: int = 1) -> Weights[C]:
    """Two independent outcomes made into one. `cost` is the steps that one `join` takes."""
    bits = bits_of(left) + bits_of(right)
    work.spend(cost * len(left) * len(right), bits)
    result: Weights[C] = defaultdict(int)
    for one, weight in left.items():
        for other, other_weight in right.items():
            result[join(one, other)] += weight * other_weight
        work.hold(len(result), bits)
    return result


def followed(weights: Weights[A], then: Callable[[A], Weights[B]], work: Work) -> Weights[B]:
    """Each outcome replaced by the chances of what follows from it."""
    by_total: dict[int, Weights[B]] = defaultdict(lambda: defaultdict(int))
    bits, held = bits_of(weights), 0
    for outcome, weight in weights.items():
        branch = then(outcome)
        total = sum(branch.values())
        work.spend(10 + 2 * len(branch), bits + total.bit_length())
        group = by_total[total]
        held -= len(group)
        for result, share in branch.items():
            group[result] += weight * share
        held += len(group)
        work.hold(held, bits + total.bit_length())
    common = lcm(*by_total)
    work.spend(held, bits + common.bit_length())
    work.hold(held, bits + common.bit_length())
    merged: Weights[B] = defaultdict(int)
    for total, group in by_total.items():
        scale = common // total
        for result, weight in group.items():
            merged[result] += weight * scale
    divisor = gcd(*merged.values())
    return {result: weight // divisor for result, weight in merged.items()}


def summed(parts: Iterable[Weights[Value]], work: Work) -> Weights[Value]:
    total: Weights[Value] = {0: 1}
    for part in parts:
        total = combined(total, part, add, work, max(cost_of(total), cost_of(part)))
    return total


def cost_of(weights: Weights[Value]) -> int:
    """Steps for one sum or product of these outcomes: fractions and very long numbers are slow."""
    longest = max(outcome.numerator.bit_length() + outcome.denominator.bit_length() for outcome in weights)
    return (1 if all(isinstance(outcome, int) for outcome in weights) else 25) * (1 + longest // 100)


def repeated(one: Weights[int], count: int, work: Work) -> Weights[int]:
    """The sum of `count` independent copies: a power of the polynomial whose coefficients are the weights."""
    if count <= 1:
        return one if count else {0: 1}
    low, span = min(one), max(one) - min(one)
    bits = count * (sum(one.values()) - 1).bit_length()
    work.hold(count * span + 1, bits)
    if len(one) == span + 1 > count and len(set(one.values())) == 1:
        work.spend(count * count * span // 2, bits)
        powers = _power_of_even(span + 1, count)
    else:
        work.spend(count * span * len(one), bits)
        powers = _power({outcome - low: weight for outcome, weight in one.items()}, count)
    return {count * low + step: weight for step, weight in enumerate(powers) if weight}


def _power_of_even(sides: int, count: int) -> list[int]:
    """The weights of the sum of fair dice. Adding a fair die sums a sliding window."""
    weights = [1]
    for _ in range(count):
        running = list(accumulate(weights + [0] * (sides - 1)))
        weights = list(map(sub, running, [0] * sides + running))
    return weights


def _power(terms: Weights[int], count: int) -> list[int]:
    """The coefficients of a polynomial raised to a power.

    If Q is P to the n, then P Q' = n P' Q, which gives each coefficient of Q from those before it.
    """
    (_, first), *rest = sorted(terms.items())
    weights = [first**count]
    for k in range(1, count * max(terms) + 1):
        total = sum([((count + 1) * j - k) * weight * weights[k - j] for j, weight in rest if j <= k])
        weights.append(total // (k * first))
    return weights
