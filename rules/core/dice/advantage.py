"""`adv` and `dis`: roll twice, and keep the better or the worse."""

from dataclasses import replace

from rules.core.dice.syntax import (
    Action,
    Chain,
    Dice,
    Die,
    Expression,
    Modifier,
    Number,
    Pool,
    Selector,
    all_dice,
    swapped,
)

ADVANTAGE = r"(?:adv|dis)(?![\w'’])"
D20 = Die("20", range(1, 21))

_DIE_BY_DIE = (Action.REROLL, Action.REROLL_ONCE, Action.MINIMUM, Action.MAXIMUM)


def best_of_two(word: str) -> Modifier:
    return Modifier(Action.KEEP, (Selector("h" if word == "adv" else "l", 1),))


def with_advantage(expression: Expression, word: str) -> Expression:
    """The expression with `adv` or `dis` applied to the first lone d20 or, if there is none, to the first dice."""
    groups = all_dice(expression)
    if not groups:
        return expression
    chosen = next((group for group in groups if (group.count, group.die) == (1, D20)), groups[0])
    return swapped(expression, chosen, _twice(chosen, best_of_two(word)))


def with_better_tens(word: str) -> Expression:
    """A d100 with advantage or disadvantage.

    Percentile dice are rolled under, so advantage is the lower of two tens dice, and disadvantage the higher.
    """
    d10, ten = Die("10", range(1, 11)), Number(10, "10")
    tens = Dice(2, d10, (best_of_two("dis" if word == "adv" else "adv"),))
    return Pool((Chain((Chain((tens, ten), ("*",)), Dice(1, d10), ten), ("+", "-")),))


def _twice(dice: Dice, keep: Modifier) -> Expression:
    if dice.count == 1 and all(one.action in _DIE_BY_DIE and not one.by_rank for one in dice.modifiers):
        return Dice(2, dice.die, (*dice.modifiers, keep))
    return Pool((dice, replace(dice)), (keep,))
