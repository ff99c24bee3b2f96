"""Reads what follows dice or a pool: `kh3`, `!`, `ro1` and the like."""

import re

from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import Action, Die, Modifier, Selector

_TEST = r"(?:[<>]=?|[=≥≤])"
_NUMBER = r"\d++(?!d[\d%f])"
_ONE = (
    rf"(?:[kpd][hl](?:{_NUMBER})?|(?:[kpe]|r[roa])(?:[hl]|{_TEST})?{_NUMBER}|(?:min?|max?){_NUMBER}"
    rf"|!(?!=)(?:{_TEST}?{_NUMBER})?|e(?![a-z]))"
)

SPACED_MODIFIERS = re.compile(rf" +(?=k[hl]|!$|![^ ]|[a-z]+{_TEST}?\d)(?=(?>{_ONE})+(?![\w'’]))")
"""After a space, only a whole word of modifiers is one: `4d6 kh3`, but never `d20 el diablo`."""

_MAY_FOLLOW = re.compile(r" *[kpdrem!]")
_MODIFIER = re.compile(_ONE)
_PARTS = re.compile(rf"(r[roa]|m[ia]|[kpde!])[nx]?([hl]|{_TEST})?(\d*)")
_UNCLEAR_REROLL = re.compile(r" *r[<>=]*\d+(?!\w)")
_ACTIONS = {action.value: action for action in Action} | {"d": Action.DROP, "!": Action.EXPLODE}
_TESTS = {"": "==", "=": "==", "≥": ">=", "≤": "<="}
_POOL_ACTIONS = (Action.KEEP, Action.DROP)


def read_modifiers(scanner: Scanner, die: Die | None) -> tuple[Modifier, ...]:
    """`die` is None after brackets, whose members can only be kept or dropped."""
    if not scanner.sees(_MAY_FOLLOW):
        return ()
    modifiers: list[Modifier] = []
    while found := scanner.take(_MODIFIER) or (scanner.take(SPACED_MODIFIERS) and scanner.take(_MODIFIER)):
        ((name, test, number),) = _PARTS.findall(found[0])
        action = _ACTIONS[name]
        if name == "!" and scanner.text[found.start() - 1] == "!":
            # Other rollers compound with `!!`; reading it as `!` would quietly differ.
            raise scanner.refuse(Fault.UNKNOWN_MODIFIER, found.start())
        if die is None and action not in _POOL_ACTIONS:
            raise scanner.refuse(Fault.MISPLACED_MODIFIER, found.start())
        unstated = die.faces[-1] if die and not test else 1
        selector = Selector(_TESTS.get(test, test), int(number) if number else unstated)
        if modifiers and _joins(modifiers[-1], action, selector):
            modifiers[-1] = Modifier(action, (*modifiers[-1].selectors, selector))
        else:
            modifiers.append(Modifier(action, (selector,)))
    if scanner.sees(_UNCLEAR_REROLL):
        raise scanner.refuse(Fault.WHICH_REROLL)
    return tuple(modifiers)


def _joins(last: Modifier, action: Action, selector: Selector) -> bool:
    """Whether a repeated action is one step, as in `rr1rr2`, rather than a second step.

    Keeps and drops by rank go left to right, so `3d20kh2kl1` is the middle die. A keep that could not narrow the one
    before can only be meant to add to it: `4d6kh1kl1` is the highest and the lowest.
    """
    if action is not last.action or action in (Action.MINIMUM, Action.MAXIMUM):
        return False
    previous = last.selectors[-1]
    if action in _POOL_ACTIONS and previous.by_rank and selector.by_rank:
        return action is Action.KEEP and selector.number >= previous.number
    return True
