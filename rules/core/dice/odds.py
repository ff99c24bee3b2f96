"""The exact chance of every total that an expression can give."""

from fractions import Fraction

from rules.core.dice.pool_odds import Score, dice_weights, pool_weights
from rules.core.dice.rolling import DividedByZero
from rules.core.dice.syntax import OPERATORS, Chain, Dice, Expression, Labelled, Negated, Number, Pool, Value
from rules.core.dice.weights import Weights, Work, bits_of, combined, cost_of, mapped, summed

_REDUCING_COST = 12
_DIVIDING_COST = 15


def distribution(expression: Expression) -> dict[int, Fraction]:
    """Totals in rising order, with chances that sum to one. Raises `TooLargeForExactOdds` rather than take long.

    Explosions have no last total, so a run of them is followed until it is less likely than one in a trillion.
    """
    work = Work()
    return chances(total_weights(expression, work), work)


def chances(weights: Weights[int], work: Work) -> dict[int, Fraction]:
    work.spend(_REDUCING_COST * len(weights), bits_of(weights))
    whole = sum(weights.values())
    return {total: Fraction(weights[total], whole) for total in sorted(weights)}


def total_weights(expression: Expression, work: Work) -> Weights[int]:
    return mapped(_weights(expression, work), int, work)


def scored_weights(group: Dice | Pool, score: Score, work: Work) -> Weights[Value]:
    """The sum of `score` over the kept dice of a group, or the kept members of a pool."""
    if isinstance(group, Dice):
        return dice_weights(group, score, work)
    if group.modifiers:
        return pool_weights([_weights(member, work) for member in group.members], group.modifiers, score, work)
    return summed((mapped(_weights(member, work), score, work) for member in group.members), work)


def _weights(expression: Expression, work: Work) -> Weights[Value]:
    match expression:
        case Number():
            return {expression.value: 1}
        case Dice() | Pool():
            return scored_weights(expression, lambda value: value, work)
        case Labelled():
            return _weights(expression.inner, work)
        case Negated():
            inner = _weights(expression.inner, work)
            return mapped(inner, lambda value: -value, work, 2 * cost_of(inner))
        case Chain():
            left = _weights(expression.members[0], work)
            for operator, member in zip(expression.operators, expression.members[1:], strict=True):
                left = _calculated(operator, left, _weights(member, work), work)
            return left


def _calculated(operator: str, left: Weights[Value], right: Weights[Value], work: Work) -> Weights[Value]:
    work.spend(4 * (len(left) + len(right)))
    cost = max(cost_of(left), cost_of(right), _DIVIDING_COST if operator == "/" else 1)
    try:
        return combined(left, right, OPERATORS[operator], work, cost)
    except ZeroDivisionError:
        raise DividedByZero from None
