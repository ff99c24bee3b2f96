"""Reads what follows dice or a pool: `kh3`, `!`, `ro1`, `drop lowest` and the like.

The spellings are Avrae's, Dice Maiden's, and those that Roll20 and Foundry share with them. Where one spelling has
two meanings, the scanner is told which was taken.
"""

import re

from rules.core.dice.doubts import Doubt
from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import COMPARISONS, Action, Die, Modifier, Selector

TEST = r"(?:[<>]=?|[=≥≤])"
TESTS = {"": "==", "=": "==", "≥": ">=", "≤": "<="}
MODIFIER = (
    rf"(?:(?:[kpd][hl]|km|ie)\d*+|(?:[kpe]|r[roa])(?:[hl]|{TEST})?\d++|(?:min?|max?|d|i?rg?)\d++"
    rf"|!(?!=)(?:{TEST}?\d++(?!d[\d%f]))?|xo(?:{TEST}?\d++)?|x{TEST}\d++|[ek](?![a-z])"
    r"|x(?![a-z]|[-+ (]*(?:\.?\d|d[\d%f]|adv|dis)))"
)
COUNTING = rf"(?:tl?\d++(?:ds\d*+)?|f\d++|b\d++|b(?![a-z])|cs{TEST}\d++)"
WHOLE_WORD = rf"(?=(?>{MODIFIER}|{COUNTING})+(?![\w'’]|[-.][a-z]{{2}}|\.[a-z]))"
"""After a space, only a whole word of notation is notation: `4d6 kh3`, but never `d20 el diablo`."""
SPACED_MODIFIERS = re.compile(
    rf" +(?=k[hl]|(?:ie|xo)\b|e(?! +[^\W\d]++(?!\d))|!$|![^ ]|[a-z]+{TEST}?\d)(?={MODIFIER}){WHOLE_WORD}"
)
REROLL_WORD = r",? +re-?roll(?:ing|s)? +(?:all +|any +)?"

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_NUMBER = rf"(?:\d+|{'|'.join(_NUMBERS)})"
_FACE = rf"{_NUMBER}['’]?e?s\b"
_REROLL_FACES = re.compile(rf"{REROLL_WORD}({_FACE}(?:(?:[ ,&/+]|and |or )+{_FACE})*)(?: +once\b)?")
_KEEP_OR_DROP = re.compile(
    rf",? +(keep|drop)(?:p?ing)? +(?:the +)?(?:({_NUMBER}) +)?(highest|best|lowest|worst)\b(?: +({_NUMBER})(?![\w+]))?"
)
_MAY_FOLLOW = re.compile(r",? *[kpdremix!]")
_MODIFIER = re.compile(MODIFIER)
_PARTS = re.compile(rf"(r[roa]|i?rg?|ie|xo|m[ia](?=[nx\d])|[kpdex!])[nx]?([hlm]|{TEST})?(\d*)")
_UNCLEAR_REROLL = re.compile(r" *r[<>=]+\d+(?!\w)")
_KEEPS_AGAIN = re.compile(r"k\d")
_WORDS = re.compile(r" +[^\W\d]{3}")
_ACTIONS = {action.value: action for action in Action} | {"d": Action.DROP, "!": Action.EXPLODE, "x": Action.EXPLODE}
_THRESHOLDS = {
    "ie": (Action.EXPLODE, ">="),
    "r": (Action.REROLL_ONCE, "<="),
    "ir": (Action.REROLL, "<="),
    "rg": (Action.REROLL_ONCE, ">="),
    "irg": (Action.REROLL, ">="),
}
"""Dice Maiden's, whose number is a limit rather than a face."""
_POOL_ACTIONS = (Action.KEEP, Action.DROP)
_EXPLOSIONS = (Action.EXPLODE, Action.EXPLODE_ONCE, Action.EXPLODE_EACH_ONCE)


def read_modifiers(
    scanner: Scanner, die: Die | None, count: int, earlier: tuple[Modifier, ...] | None = None
) -> tuple[Modifier, ...]:
    """Read the modifiers that follow dice or a pool.

    `die` is None after brackets, whose members can only be kept or dropped.

        `earlier` is given when the dice are further back, as in `4d10 t8 ie10`, and holds the modifiers that they had.
    """
    if not scanner.sees(_MAY_FOLLOW):
        return earlier or ()
    return _ModifierReader(scanner, die, count, earlier).read()


def before_keeping(modifiers: tuple[Modifier, ...], added: Modifier) -> tuple[Modifier, ...]:
    """The modifiers, with one added before any keep or drop.

    Everywhere but in Avrae, dice are re-rolled and exploded before any is dropped, whatever the order typed.
    """
    at = next((at for at, one in enumerate(modifiers) if one.action in _POOL_ACTIONS), len(modifiers))
    return (*modifiers[:at], added, *modifiers[at:])


class _ModifierReader:
    def __init__(self, scanner: Scanner, die: Die | None, count: int, earlier: tuple[Modifier, ...] | None) -> None:
        self._scanner, self._die, self._count = scanner, die, count
        self._modifiers = earlier or ()
        self._late = self._spaced = earlier is not None
        self._start = scanner.place

    def read(self) -> tuple[Modifier, ...]:
        scanner = self._scanner
        while not scanner.finished:
            self._start = scanner.place
            if (found := scanner.take(_MODIFIER)) is None and scanner.take(SPACED_MODIFIERS):
                found, self._spaced = scanner.take(_MODIFIER), True
            if not (self._read_symbols(found) if found else self._read_words()):
                scanner.place = self._start
                if scanner.sees(_UNCLEAR_REROLL):
                    raise scanner.refuse(Fault.WHICH_REROLL)
                break
        return self._modifiers

    def _read_symbols(self, found: re.Match[str]) -> bool:
        """Read a modifier that is written in symbols. Returns False if it is not a modifier after all."""
        scanner = self._scanner
        ((name, test, number),) = _PARTS.findall(found[0])
        if name == "d" and not test:
            return self._drop(int(number), after_space=found.start() > self._start)
        if name == "k" and not test and number:
            self._keep(int(number))
        elif name == "k" and not test:
            self._add(Action.KEEP, Selector("h", 1))
        elif name in _THRESHOLDS:
            self._threshold(*_THRESHOLDS[name], number)
            if name == "r":
                scanner.note(Doubt.REROLLS_LOW_ONCE, int(number))
        elif name == "e" and not test and self._spaced and not scanner.stored:
            limit = self._threshold(Action.EXPLODE_EACH_ONCE, ">=", number)
            scanner.note(Doubt.EXPLODES_ONCE, limit)
        else:
            unstated = self._die.faces[-1] if self._die and not test else 1
            selector = Selector(TESTS.get(test, test), int(number) if number else unstated)
            self._add(_ACTIONS[name], selector)
            self._note_other_meanings(name, test, selector, found)
        return True

    def _note_other_meanings(self, name: str, test: str, selector: Selector, found: re.Match[str]) -> None:
        scanner = self._scanner
        if name == "e" and not test:
            scanner.note(Doubt.EXPLODES_AGAIN, selector.number)
        elif name == "!" and scanner.text[found.start() - 1] == "!":
            # Other rollers compound with `!!`; reading it as `!` would quietly differ.
            raise scanner.refuse(Fault.UNKNOWN_MODIFIER, found.start())
        elif found[0] == "!" and (found.start() > self._start or scanner.sees(_WORDS)):
            scanner.note(Doubt.MARK_EXPLODES)
        elif test in ("<", ">") and self._die and name in ("!", "ro"):
            # Roll20's `<` and `>` take in the number. Somebody who meant only the end face would have named it.
            second = self._die.faces[:2][-1] if test == "<" else self._die.faces[-2:][0]
            if name == "!" or not COMPARISONS[test](second, selector.number):
                scanner.note(Doubt.STRICT_TEST, f"{test}{selector.number}")

    def _keep(self, number: int) -> None:
        """Read a keep.

        `k3` is the highest three, unless that could drop nothing, or faces are being listed, as in `k5k6`.
        """
        scanner, last = self._scanner, self._modifiers[-1] if self._modifiers else None
        listed = scanner.sees(_KEEPS_AGAIN) or (last and last.action is Action.KEEP and last.selectors[-1].test == "==")
        grows = any(one.action in _EXPLOSIONS for one in self._modifiers)
        idle = self._die and number > self._count and number in self._die.faces and not (grows or self._spaced)
        if scanner.stored or listed or idle:
            self._add(Action.KEEP, Selector("==", number))
            scanner.note(Doubt.KEEPS_A_FACE, number)
        else:
            self._modifiers += (Modifier(Action.KEEP, (Selector("h", number),)),)
            scanner.note(Doubt.KEEPS_HIGHEST, number)

    def _drop(self, number: int, *, after_space: bool) -> bool:
        """Read a drop, and return whether it was one.

        In `2d6 d8` there are not eight dice to drop, so the d8 is another roll.
        """
        if after_space and number > 1 and number >= self._held():
            return False
        self._require_some_left(number)
        self._add(Action.DROP, Selector("l", number))
        if after_space and number > 1:
            self._scanner.note(Doubt.DROPS_LOWEST, number)
        return True

    def _threshold(self, action: Action, test: str, number: str) -> int:
        faces = self._own_die().faces
        limit = int(number) if number else faces[-1]
        only_face = limit == (faces[0] if test == "<=" else faces[-1])
        self._throw_first(action, Selector("==" if only_face else test, limit))
        return limit

    def _read_words(self) -> bool:
        if found := self._scanner.take(_REROLL_FACES):
            faces = dict.fromkeys(map(_number, re.findall(_NUMBER, found[1])))
            self._throw_first(Action.REROLL_ONCE, *(Selector("==", face) for face in faces))
            self._scanner.note(Doubt.REROLLS_ONCE, "".join(f"rr{face}" for face in faces))
            return True
        if self._held() > 1 and (found := self._scanner.take(_KEEP_OR_DROP)):
            verb, before, end, after = found.groups()
            selector = Selector("h" if end in ("highest", "best") else "l", _number(before or after or "1"))
            if verb == "drop":
                self._require_some_left(selector.number)
            self._add(Action.KEEP if verb == "keep" else Action.DROP, selector)
            return True
        return False

    def _add(self, action: Action, selector: Selector) -> None:
        modifiers = self._modifiers
        if action not in _POOL_ACTIONS:
            self._own_die()
        if modifiers and _joins(modifiers[-1], action, selector):
            self._modifiers = (*modifiers[:-1], Modifier(action, (*modifiers[-1].selectors, selector)))
        elif self._late and action not in _POOL_ACTIONS:
            self._throw_first(action, selector)
        else:
            self._modifiers += (Modifier(action, (selector,)),)

    def _throw_first(self, action: Action, *selectors: Selector) -> None:
        self._own_die()
        self._modifiers = before_keeping(self._modifiers, Modifier(action, selectors))

    def _own_die(self) -> Die:
        if self._die is None:
            raise self._scanner.refuse(Fault.MISPLACED_MODIFIER, self._start)
        return self._die

    def _require_some_left(self, dropped: int) -> None:
        if dropped and dropped >= self._held():
            raise self._scanner.refuse(Fault.DROPS_ALL, self._start)

    def _held(self) -> int:
        """How many dice are left by the keeps and drops so far, as far as can be told before rolling."""
        held = self._count
        for one in self._modifiers:
            if one.action in _POOL_ACTIONS and one.by_rank:
                picked = min(held, sum(selector.number for selector in one.selectors))
                held = picked if one.action is Action.KEEP else held - picked
        return held


def _number(text: str) -> int:
    return _NUMBERS.get(text) or int(text)


def _joins(last: Modifier, action: Action, selector: Selector) -> bool:
    """Whether a repeated action is one step, as in `rr1rr2`, rather than a second step.

    Keeps and drops by rank go left to right, so `3d20kh2kl1` is the middle die. A keep that could not narrow the one
    before can only be meant to add to it: `4d6kh1kl1` is the highest and the lowest.
    """
    previous = last.selectors[-1]
    if action is not last.action or action in (Action.MINIMUM, Action.MAXIMUM) or "m" in (previous.test, selector.test):
        return False
    if action in _POOL_ACTIONS and previous.by_rank and selector.by_rank:
        return action is Action.KEEP and selector.number >= previous.number
    return True
