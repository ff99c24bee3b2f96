"""Places where a roll is valid but may not be what the player meant."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from rules.core.dice.checks import Count
from rules.core.dice.request import Line, Request
from rules.core.dice.scanner import Scanner
from rules.core.dice.syntax import Action, Dice

_DICE_IN_WORDS = re.compile(
    r"(?<![\w.])(?:\d*d(?:\d+|%)|\d+df\b|(?:adv|dis)(?![\w'’])|(?:vs\.?|tn) *\d+|\d+\+(?!\w))|\+ *\d+\w*|(?<!\w)-\d+\w*"
)
_ADVANTAGE_IN_FULL = re.compile(r"(?:with )?((?:dis)?advantage)\b")


class Doubt(StrEnum):
    IN_COMMENT = "in-comment"
    ADVANTAGE_IN_FULL = "advantage-in-full"
    KEEPS_A_FACE = "keeps-a-face"
    NO_DIE_REACHES = "no-die-reaches"
    NO_DICE = "no-dice"


class Hint(NamedTuple):
    doubt: Doubt
    text: str = ""


def hints(request: Request) -> list[Hint]:
    """The first of each kind."""
    found: dict[Doubt, Hint] = {}
    for line in request.lines:
        for hint in _hints(line):
            found.setdefault(hint.doubt, hint)
    return list(found.values())


def _hints(line: Line) -> Iterator[Hint]:
    groups = line.groups
    if not groups:
        yield Hint(Doubt.NO_DICE)
    if line.comment and not line.marked:
        words = Scanner(line.comment).text
        if found := _DICE_IN_WORDS.search(words):
            yield Hint(Doubt.IN_COMMENT, line.comment[found.start() : found.end()])
        elif found := _ADVANTAGE_IN_FULL.match(words):
            yield Hint(Doubt.ADVANTAGE_IN_FULL, found[1][:3])
    for group in groups:
        for action, (selector, *others) in group.modifiers:
            if action is Action.KEEP and selector.test == "==" and not others and selector.number < group.count:
                yield Hint(Doubt.KEEPS_A_FACE, str(selector.number))
    if isinstance(line.check, Count) and _out_of_reach(line.check):
        yield Hint(Doubt.NO_DIE_REACHES, str(line.check.target))


def _out_of_reach(count: Count) -> bool:
    return all(
        isinstance(group, Dice) and group.count > 1 and not count.score(group.die.faces[-1]) for group in count.groups
    )
