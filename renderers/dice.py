"""Dice as notation, and rolls with their working. The sentences round them are in templates/dice.j2."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby

from renderers.markdown import Markdown, clip, escape
from renderers.text import wording
from rules.core.dice.checks import Against, Count, comparison
from rules.core.dice.doubts import Hint
from rules.core.dice.hints import hints
from rules.core.dice.request import Line
from rules.core.dice.results import Outcome, Result
from rules.core.dice.rolling import Rolled, RolledDie
from rules.core.dice.syntax import (
    FATE,
    Action,
    Chain,
    Dice,
    Expression,
    Labelled,
    Modifier,
    Negated,
    Number,
    Pool,
    Value,
)

ROOM = 1_900
"""The most characters that a result takes, leaving room in a message for who rolled it."""

SYMBOLS = {"*": "×", ">=": "≥", "<=": "≤", "!=": "≠", "==": "=", "<": "\\<"}
_TARGETS = {">=": " t", "<=": " tl", ">": "cs>"}
_FATE_FACES = {-1: "-", 0: "0", 1: "+"}
_SHORT_COMMENT = 200
_QUOTED = 24


class Detail(Enum):
    EVERY_DIE = auto()
    SUBTOTALS = auto()


def notation(expression: Expression) -> Markdown:
    """The expression as it would be typed: `4d6kh3 + 2`."""
    match expression:
        case Number():
            return Markdown(expression.text)
        case Dice():
            return Markdown(f"{expression.count}d{expression.die.name}{_modifiers(expression.modifiers)}")
        case Pool() | Chain():
            return Markdown(_assembled(expression, [notation(member) for member in expression.members]))
        case Negated() | Labelled():
            return Markdown(_assembled(expression, [notation(expression.inner)]))


def line_notation(line: Line) -> Markdown:
    """One roll of a line, with its check."""
    match line.check:
        case Against(expression):
            return Markdown(f"{notation(line.expression)} vs {notation(expression)}")
        case Count():
            return Markdown(f"{notation(line.expression)}{_count_notation(line.check)}")
    return notation(line.expression)


def line_kind(line: Line) -> str:
    """What a line asks for, as the templates name it."""
    match line.check:
        case Against():
            return "opposed" if line.check.opposed else "target"
        case Count():
            return "hits"
    return "comparison" if comparison(line.expression) else "total"


def working(rolled: Rolled, detail: Detail = Detail.EVERY_DIE, marked: Collection[int] | None = None) -> Markdown:
    """The expression with its dice: `4d6kh3 (6, 5, 3, ~~1~~) + 2`. `marked` holds the ids of dice to make bold."""
    return Markdown(_working(rolled, detail, marked, struck=False))


def describe_hint(hint: Hint) -> Markdown:
    doubt, subject = hint
    if isinstance(subject, str) or subject >= 10**_QUOTED:
        subject = str(subject)[:_QUOTED]
    return wording().say(f"hint_{doubt}", subject)


def describe_roll(result: Result, room: int = ROOM) -> Markdown:
    """The whole reply, in as much detail as fits."""
    words = wording()
    notes = [describe_hint(hint) for hint in hints(result.request)]
    if result.given:
        notes.append(words.say("own_dice", result.supplied))
    if len(result.outcomes) == 1 and not result.outcomes[0].line.heading:
        # Most rolls are one row, which needs none of the fitting below.
        text = "\n".join([_row(result.outcomes[0], Detail.EVERY_DIE), *notes])
        if len(text) < room:
            return Markdown(text)
    for detail in (Detail.EVERY_DIE, Detail.SUBTOTALS):
        ending = [*_sum(result), *notes, *([words.say("roll_summarised")] if detail is Detail.SUBTOTALS else [])]
        if body := _fitting(_rows(result, detail), room - sum(len(row) + 1 for row in ending)):
            return Markdown("\n".join([*body, *ending]))
    ending = [clip(row, room // 8) for row in (*_sum(result), *notes[:2], words.say("roll_summarised"))]
    comment = [escape(clip(result.request.comment, _SHORT_COMMENT))] if result.request.comment else []
    totals = "\n".join([*comment, words.say("roll_totals", result.outcomes)])
    return Markdown("\n".join([clip(totals, room - sum(len(row) + 1 for row in ending)), *ending]))


def _number(value: Value) -> str:
    return str(int(value)) if value.denominator == 1 else str(value)


def _fitting(rows: Iterator[str], room: int) -> list[str]:
    """All the rows, or none. It stops at the first that overflows, so a huge roll is never worded in full."""
    taken = []
    for row in rows:
        room -= len(row) + 1
        if room < 0:
            return []
        taken.append(row)
    return taken


def _sum(result: Result) -> list[str]:
    """A closing line for several rolls of one kind. Hits and damage, say, do not add up to anything."""
    if len(result.outcomes) == 1:
        return []
    kinds = {line_kind(line) for line in result.request.lines}
    return [wording().say("roll_sum", result, kinds.pop())] if len(kinds) == 1 else []


def _rows(result: Result, detail: Detail) -> Iterator[str]:
    for _, outcomes in groupby(result.outcomes, lambda outcome: id(outcome.line)):
        for index, outcome in enumerate(outcomes):
            if not index and outcome.line.heading:
                yield escape(outcome.line.heading)
            yield _row(outcome, detail)


def _row(outcome: Outcome, detail: Detail) -> str:
    say, line = wording().say, outcome.line
    marked = None if outcome.counted is None else set(map(id, outcome.counted))
    if isinstance(line.check, Count):
        return say("hit_roll", working(outcome.rolled, detail, marked), line.check, outcome)
    if outcome.rival:
        rival = outcome.rival
        shown = None if isinstance(rival.expression, Number) else working(rival, detail)
        return say("checked_roll", working(outcome.rolled, detail), shown, outcome)
    if chain := comparison(line.expression):
        compared = outcome.rolled
        while compared.expression is not chain:
            (compared,) = compared.parts
        left, right = (_number(part.value) for part in compared.parts)
        test = Markdown(f"{SYMBOLS.get(chain.operators[0], chain.operators[0])} {right}")
        return say("compared_roll", working(outcome.rolled, detail, marked), Markdown(left), test, outcome)
    return f"{_working(outcome.rolled, detail, None, struck=False)} = **{outcome.rolled.total}**"


def _working(rolled: Rolled, detail: Detail, marked: Collection[int] | None, struck: bool) -> str:
    """An expression with the dice that it rolled.

    Inside something already `struck` out, more tildes would end the strike.
    """
    expression, inside = rolled.expression, struck or not rolled.kept
    if isinstance(expression, Number):
        text = expression.text
    elif isinstance(expression, Dice):
        faces = _faces(expression, rolled.dice, marked, inside) if detail is Detail.EVERY_DIE else f"… {rolled.value}"
        text = f"{notation(expression)} ({faces})"
    else:
        text = _assembled(expression, [_working(part, detail, marked, inside) for part in rolled.parts])
    if marked and id(rolled) in marked:
        return f"**{text}**"
    return text if rolled.kept or struck else f"~~{text}~~"


def _faces(group: Dice, dice: Sequence[RolledDie], marked: Collection[int] | None, struck: bool) -> str:
    if marked is None and len(group.die.faces) == 20:
        marked = {id(die) for die in dice if die.kept and die.value in (1, 20)}
    fate = group.die is FATE
    if not (group.modifiers or marked or fate):
        return ", ".join([str(die.value) for die in dice])
    shown = []
    for die in dice:
        text = _FATE_FACES.get(die.value, str(die.value)) if fate else str(die.value)
        if die.earlier:
            text = "→".join([*map(str, die.earlier), text])
        if die.exploded:
            text += "!"
        if not (die.kept or struck):
            text = f"~~{text}~~"
        shown.append(f"**{text}**" if marked and id(die) in marked else text)
    return ", ".join(shown)


def _assembled(expression: Pool | Chain | Negated | Labelled, parts: Sequence[str]) -> str:
    match expression:
        case Chain():
            rest = zip(expression.operators, parts[1:], strict=True)
            return parts[0] + "".join([f" {SYMBOLS.get(operator, operator)} {part}" for operator, part in rest])
        case Pool():
            lone = "," if len(parts) == 1 and expression.modifiers else ""
            return f"({', '.join(parts)}{lone}){_modifiers(expression.modifiers)}"
        case Negated():
            return f"-{parts[0]}"
        case Labelled():
            return f"{parts[0]} \\[{escape(expression.label)}\\]"


def _count_notation(count: Count) -> str:
    hits = [scoring for scoring in count.scorings if scoring.worth > 0]
    if len(hits) == 1 and hits[0].test == ">=" and not count.extra:
        written = f" {hits[0].target}+"
    else:
        written = "".join(f"{_TARGETS.get(test) or 'cs' + SYMBOLS[test]}{target}" for test, target, _ in hits)
    written += "".join(f" f{scoring.target}" for scoring in count.scorings if scoring.worth < 0)
    return written + ("" if count.botch is None else f" b{count.botch}") + (f" {count.extra:+}" if count.extra else "")


def _modifiers(modifiers: Sequence[Modifier]) -> str:
    written = ""
    for action, selectors in modifiers:
        for selector in selectors:
            name = "d" if action is Action.DROP and selector.by_rank else action.value
            # Without its sign, `k=3` would be the highest three.
            test = "" if selector.test == "==" and name != "k" else SYMBOLS.get(selector.test, selector.test)
            written += f"{name}{test}{selector.number}"
    return written
