"""Reads everything that a player may type as a roll: repeats, targets, comments and several rolls at once."""

import re
from dataclasses import dataclass

from rules.core.dice.advantage import ADVANTAGE
from rules.core.dice.checks import Against, Check
from rules.core.dice.comments import DICE_AHEAD, FLAGS, TITLE, read_comment
from rules.core.dice.doubts import Doubt, Hint
from rules.core.dice.limits import MAX_DICE, MAX_ROLLS
from rules.core.dice.notation import DICE_START, OPERAND, ExpressionReader, lone_group, simple_expression
from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import Dice, Expression, all_dice
from rules.core.dice.targets import TargetReader
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key

_REPEATS = re.compile(
    rf"(\d+)(?: *# *(?={OPERAND}|\()|[x×] +(?=[-+ (\d*.]*(?:{DICE_START}|{ADVANTAGE}))|x(?={DICE_AHEAD})"
    rf"| +(?=\d+d[\d%f])|[x×]? +(?={TITLE}))"
)
_TITLE = re.compile(TITLE)
_UNUSUAL_OPENING = re.compile(r"[/!(a-ce-z]|\d+[ x×#]")
_PASTED_COMMAND = re.compile(r"[/!]r(?:oll)? +")
_FLAGS = re.compile(rf"{FLAGS}(?=[-+(\d]|{DICE_START})")
_SETS_OR_SUM = re.compile(r"\d+ +([-+]d(?:\d+|%))")


@dataclass(slots=True)
class Line:
    """One roll. The `typed` fields are the text of its parts, the repeat and the title being with the dice."""

    expression: Expression
    check: Check | None = None
    repeats: int = 1
    comment: str = ""
    marked: bool = False
    """The comment followed a `#`, so any dice in it are surely just words."""
    typed_dice: str = ""
    typed_check: str = ""
    typed_rest: str = ""
    title: str = ""

    @property
    def heading(self) -> str:
        return f"{self.title}: {self.comment}" if self.title and self.comment else self.title or self.comment

    @property
    def groups(self) -> list[Dice]:
        """The line's dice, and its opponent's."""
        rival = all_dice(self.check.expression) if isinstance(self.check, Against) else ()
        return [*all_dice(self.expression), *rival]


@dataclass(slots=True)
class Request:
    text: str
    lines: tuple[Line, ...]
    noted: tuple[Hint, ...] = ()
    """How it was read, wherever it could have been read another way."""

    @property
    def rolls(self) -> int:
        return sum(line.repeats for line in self.lines)

    @property
    def comment(self) -> str:
        return "; ".join(line.heading for line in self.lines if line.heading)


def parse_request(text: str) -> Request:
    if simple := simple_expression(text):
        return Request(text, (Line(simple, typed_dice=text),))
    scanner = Scanner(text)
    if dice := lone_group(scanner):
        return Request(text.strip(), (Line(dice, typed_dice=text.strip()),), tuple(scanner.noted))
    lines = [_line(scanner)]
    while not scanner.finished:
        lines.append(_line(scanner))
    request = Request(text.strip(), tuple(lines), tuple(scanner.noted))
    if len(lines) > 1 or lines[0].repeats > 1:
        _check_size(request)
    return request


def _check_size(request: Request) -> None:
    if sum(line.repeats * group.count for line in request.lines for group in line.groups) > MAX_DICE:
        raise OverLimit(text_key("core.dice"), MAX_DICE)
    if request.rolls > MAX_ROLLS:
        raise OverLimit(text_key("core.rolls-at-once"), MAX_ROLLS)


def _line(scanner: Scanner) -> Line:
    start, repeats, title = _opening(scanner) if scanner.sees(_UNUSUAL_OPENING) else (scanner.place, 1, "")
    expression = ExpressionReader(scanner, opens_roll=True).read()
    line = Line(expression, repeats=repeats, typed_dice=scanner.typed[start : scanner.place], title=title)
    if not scanner.finished:
        targets = TargetReader(scanner, expression)
        line.check = targets.read()
        line.expression, line.typed_check, line.typed_rest = targets.expression, targets.typed_check, targets.typed_rest
        line.comment, line.marked = read_comment(scanner, line.groups)
    return line


def _opening(scanner: Scanner) -> tuple[int, int, str]:
    """Reads what comes before the dice, giving where the roll starts, its repeats and its title."""
    scanner.take(_PASTED_COMMAND)
    if flags := scanner.sees(_FLAGS):
        raise scanner.refuse(Fault.PRIVATE_FLAG if "p" in flags[0] else Fault.FLAG)
    start = scanner.place
    title = scanner.take(_TITLE)
    repeats = int(found[1]) if (found := scanner.take(_REPEATS)) else 1
    if not repeats:
        raise scanner.refuse(Fault.NO_REPEATS, start)
    title = title or scanner.take(_TITLE)
    if found := scanner.sees(_SETS_OR_SUM):
        scanner.note(Doubt.SIGN_IS_ARITHMETIC, found[1])
    return start, repeats, " ".join(scanner.typed[title.start(1) : title.end(1)].split()) if title else ""
