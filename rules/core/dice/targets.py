"""Reads what stands between a roll's expression and its comment: a target, ways to count dice, and late modifiers."""

import re
from dataclasses import replace

from rules.core.dice.advantage import with_advantage
from rules.core.dice.checks import Against, Check, Count, Scoring, hit_count
from rules.core.dice.doubts import Doubt
from rules.core.dice.modifiers import REROLL_WORD, TEST, TESTS, WHOLE_WORD, before_keeping, read_modifiers
from rules.core.dice.notation import ADVANTAGE_WORD, OPERAND, ExpressionReader
from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import Action, Dice, Expression, Modifier, Selector, all_dice, has_dice, swapped

HITS = re.compile(r"(?: *(?:vs\.?|versus|on))? +(\d+)\+(?!\w)")
VERSUS = re.compile(rf" *(?:(?:vs\.?|versus)(?: *(?:tn|dc|ac))?|(tn)|dc)[ :=]*(?={OPERAND})")

_TARGET = re.compile(rf" *{WHOLE_WORD}t(l?)(\d++)(?!\.\d)(?:ds(\d*)|\+(?! *[\dd]))?")
_SUCCESSES = re.compile(rf" *cs({TEST})(\d+)")
_FAILURES = re.compile(rf" *{WHOLE_WORD}f(\d+)")
_BOTCHES = re.compile(rf" *{WHOLE_WORD}b(\d+|(?! +[^\W\d]++(?!\d)))")
_EXTRA_HITS = re.compile(r" *([-+]) *(\d++)(?![\w.])")
_ARITHMETIC = re.compile(rf" *[-+*/×](?={OPERAND})")
_REROLL_MISSES = re.compile(rf"{REROLL_WORD}(?:miss(?:es|ed)|fail(?:s|ures|ed))\b(?: +(?:hits|rolls|dice)\b)?")
_LATE = re.compile(r",? +[^!]")
_ATTACHED = re.compile(r"[a-z]")


class TargetReader:
    """Reads a roll's target, counts and late modifiers, which come in any order, as in `4d10 f1 t8 ie10`.

    `typed_check` is the text of the target, which a macro's caller may replace, and `typed_rest` that of all else.
    """

    def __init__(self, scanner: Scanner, expression: Expression) -> None:
        self._scanner = scanner
        self.expression = expression
        self.typed_check = self.typed_rest = ""
        self._against: Against | None = None
        self._scorings: list[Scoring] = []
        self._lettered = False
        """The target was `t4`, as Dice Maiden writes it, rather than `4+`."""
        self._botch: int | None = None
        self._extra = 0
        self._misses = False
        self._counts_from: int | None = None

    def read(self) -> Check | None:
        scanner = self._scanner
        while not scanner.finished:
            start = scanner.place
            if self._read_target():
                self.typed_check += _apart(scanner.typed[start : scanner.place])
            elif self._read_tally() or self._read_late_modifiers():
                self.typed_rest += _apart(scanner.typed[start : scanner.place])
            else:
                break
        return self._against if self._counts_from is None else self._count(self._counts_from)

    def _read_target(self) -> bool:
        scanner, start, first = self._scanner, self._scanner.place, not self.typed_check
        if found := scanner.take(_TARGET):
            if not (first or self._lettered):
                raise scanner.refuse(Fault.SECOND_TARGET, start)
            self._add_lettered(found)
        elif self._lettered and (found := scanner.take(_EXTRA_HITS)):
            self._extra += int(found[1] + found[2])
        elif first and (found := scanner.take(HITS)):
            self._scorings.append(Scoring(">=", int(found[1])))
        elif first and self._several_dice() and (found := scanner.take(_SUCCESSES)):
            self._scorings.append(Scoring(TESTS.get(found[1], found[1]), int(found[2])))
        elif first and (found := scanner.take(VERSUS)):
            self._against = Against(ExpressionReader(scanner).read())
            if found[1] and isinstance(self.expression, Dice) and self.expression.count > 1:
                scanner.note(Doubt.TESTS_THE_TOTAL)
            return True
        else:
            return False
        self._start_counting(start)
        return True

    def _add_lettered(self, found: re.Match[str]) -> None:
        lower, target, double = found.groups()
        scoring = Scoring("<=" if lower else ">=", int(target))
        self._scorings.append(scoring)
        self._lettered = True
        if double is not None:
            if not scoring.passes(int(double or target)):
                raise self._scanner.refuse(Fault.DOUBLES_A_MISS, found.start())
            self._scorings.append(scoring._replace(target=int(double or target)))

    def _read_tally(self) -> bool:
        scanner, start = self._scanner, self._scanner.place
        if found := scanner.take(_FAILURES):
            self._scorings.append(Scoring("<=", int(found[1]), worth=-1))
        elif found := scanner.take(_BOTCHES):
            self._botch = int(found[1] or 1)
        elif scanner.take(_REROLL_MISSES):
            self._misses = True
        else:
            return False
        self._start_counting(start)
        return True

    def _read_late_modifiers(self) -> bool:
        """Read modifiers that follow a target or a sum.

        In `d20 vs 14 adv` and `2d6+3 reroll 1s` the words can only belong to the dice before them.
        """
        scanner, start = self._scanner, self._scanner.place
        if (self._against and self._against.opposed) or not has_dice(self.expression):
            return False
        if self.typed_check and (found := scanner.take(ADVANTAGE_WORD)):
            self.expression = with_advantage(self.expression, found[1])
        elif scanner.sees(_LATE) or (self._counts_from is not None and scanner.sees(_ATTACHED)):
            *others, dice = all_dice(self.expression)
            modifiers = read_modifiers(scanner, dice.die, dice.count, dice.modifiers)
            if scanner.place > start:
                if others:
                    raise scanner.refuse(Fault.MISPLACED_MODIFIER, start)
                self.expression = swapped(self.expression, dice, replace(dice, modifiers=modifiers))
        return scanner.place > start

    def _start_counting(self, place: int) -> None:
        if self._counts_from is None:
            self._counts_from = place

    def _several_dice(self) -> bool:
        """Whether the roll has more than one die. On one die, `cs>19` is Roll20's mark for a critical hit."""
        return sum(group.count for group in all_dice(self.expression)) > 1

    def _count(self, place: int) -> Count:
        scanner = self._scanner
        if self._against or not any(scoring.worth > 0 for scoring in self._scorings):
            raise scanner.refuse(Fault.NO_HIT_TARGET, place)
        if scanner.sees(_ARITHMETIC):
            raise scanner.refuse(Fault.AFTER_COUNT)
        count = hit_count(self.expression, tuple(self._scorings))
        if count and self._misses:
            count = self._rerolling_misses(count)
        if count is None:
            raise scanner.refuse(Fault.UNCOUNTABLE, place)
        if self._lettered and len(count.groups) > 1:
            scanner.note(Doubt.COUNTS_EVERY_GROUP)
        return replace(count, extra=self._extra, botch=self._botch)

    def _rerolling_misses(self, count: Count) -> Count | None:
        hit, *others = [scoring for scoring in count.scorings if scoring.worth > 0]
        if others or hit.test not in (">=", "<=") or count.bonus.denominator != 1:
            return None
        missed = Selector("<" if hit.test == ">=" else ">", int(hit.target - count.bonus))
        self._scanner.note(Doubt.REROLLS_ONCE, f"rr{missed.test}{missed.number}")
        for group in count.groups:
            if not isinstance(group, Dice):
                return None
            modifiers = before_keeping(group.modifiers, Modifier(Action.REROLL_ONCE, (missed,)))
            self.expression = swapped(self.expression, group, replace(group, modifiers=modifiers))
        return hit_count(self.expression, count.scorings)


def _apart(text: str) -> str:
    """The text, starting with a separator.

    A part that was typed hard against another must still read when a macro puts something else before it.
    """
    return text if text.startswith((" ", ",")) else f" {text}"
