"""Places where a roll is valid but may not be what the player meant."""

import re
from collections.abc import Iterator
from itertools import chain

from rules.core.dice.checks import Count, other_reading
from rules.core.dice.doubts import Doubt, Hint
from rules.core.dice.modifiers import WHOLE_WORD
from rules.core.dice.request import Line, Request
from rules.core.dice.scanner import Scanner
from rules.core.dice.syntax import Chain, Dice, Expression

_DICE_IN_WORDS = re.compile(
    r"(?<![\w.])(?:\d*d(?:\d+|%)|\d+df\b|(?:adv|dis)(?![\w'’])|(?:vs\.?|tn) *\d+|\d+\+(?!\w))|\+ *\d+\w*|(?<!\w)-\d+\w*"
)
_ADVANTAGE_IN_FULL = re.compile(r"(?:^|\bwith )((?:dis)?advantage)\b")
_MODIFIER_IN_WORDS = re.compile(
    rf"(?<![\w.])(?:(?=[a-z]+[<>=]*\d){WHOLE_WORD}[\w<>=]+|(?:adv|dis)\d+"
    r"|explod(?:es?|ing)(?= *$| +(?:\d|on |dice|six))"
    r"|(?:keep|drop)(?:p?ing)? +(?:the +)?(?:\d+\b|highest|lowest|middle)|re-?roll\w* +(?:\d\w*|ones))"
    r"|\b(?:(?:min|max) \d+|on \d['’]?s)\b|^[a-z]{3,5}\d\w*$"
)
_REROLL_OR_END = re.compile(r"\bre-?roll\w*|\b(?:keep|drop|take) +(?:the +)?(?:high|low|best|worst|top)\w*")
_SQUARE = re.compile(r"[A-Z]\d+")
_PRODUCTS = ("*", "/", "//", "%")


def hints(request: Request) -> list[Hint]:
    """The doubts about a request, the first of each kind."""
    found: dict[Doubt, Hint] = {}
    for hint in chain(request.noted, *map(_hints, request.lines)):
        found.setdefault(hint.doubt, hint)
    return list(found.values())


def _hints(line: Line) -> Iterator[Hint]:
    groups = line.groups
    if not groups:
        yield Hint(Doubt.NO_DICE)
    if line.comment and not line.marked:
        yield from _in_comment(line.comment, several=sum(group.count for group in groups) > 1)
    if isinstance(line.expression, Chain):
        if _differs_left_to_right(line.expression):
            yield Hint(Doubt.PRECEDENCE)
        if (count := other_reading(line.expression)) and count.scorings[0].test in ("<", ">"):
            yield Hint(Doubt.STRICT_TEST, f"{count.scorings[0].test}{count.scorings[0].target}")
    if isinstance(line.check, Count) and _out_of_reach(line.check):
        yield Hint(Doubt.NO_DIE_REACHES, str(line.check.scorings[0].target))


def _in_comment(comment: str, *, several: bool) -> Iterator[Hint]:
    """Doubts about the words of a comment.

    With one die, `reroll` says what the roll is; with `several`, it asks for something.
    """
    words = Scanner(comment).text
    asked = [*_MODIFIER_IN_WORDS.finditer(words), *(_REROLL_OR_END.finditer(words) if several else ())]
    typed = [comment[found.start() : found.end()] for found in asked]
    if found := _DICE_IN_WORDS.search(words):
        yield Hint(Doubt.IN_COMMENT, comment[found.start() : found.end()])
    elif found := _ADVANTAGE_IN_FULL.search(words):
        yield Hint(Doubt.ADVANTAGE_IN_FULL, found[1][:3])
    for text in typed:
        if not (_SQUARE.fullmatch(text) or _DICE_IN_WORDS.fullmatch(text)):
            yield Hint(Doubt.MODIFIER_IN_COMMENT, text)


def _differs_left_to_right(whole: Chain) -> bool:
    """Whether working from left to right would give another result.

    Dice Maiden works from left to right, and rounds at each step.
    """
    first, *rest = whole.members
    if whole.operators[0] in _PRODUCTS:
        return "/" in whole.operators and "*" in whole.operators[whole.operators.index("/") :]
    if whole.operators[0] not in ("+", "-"):
        return False
    halved = isinstance(first, Chain) and "/" in first.operators and "-" in whole.operators
    return halved or any(map(_is_product, rest)) or (isinstance(first, Chain) and _differs_left_to_right(first))


def _is_product(member: Expression) -> bool:
    return isinstance(member, Chain) and member.operators[0] in _PRODUCTS


def _out_of_reach(count: Count) -> bool:
    return count.scorings[0].test == ">=" and all(
        isinstance(group, Dice) and group.count > 1 and not count.score(group.die.faces[-1]) for group in count.groups
    )
