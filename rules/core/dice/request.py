"""Reads everything that a player may type as a roll: repeats, targets, comments and several rolls at once."""

import re
from dataclasses import dataclass

from rules.core.dice.advantage import ADVANTAGE, with_advantage
from rules.core.dice.checks import Against, Check, hit_count
from rules.core.dice.limits import MAX_DICE, MAX_ROLLS
from rules.core.dice.modifiers import SPACED_MODIFIERS
from rules.core.dice.notation import ADVANTAGE_WORD, DICE_START, OPERAND, ExpressionReader, simple_expression
from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import Dice, Expression, all_dice, has_dice
from rules.core.refusals import OverLimit

_DICE_AHEAD = rf"[-+ (]*(?:{DICE_START}|{ADVANTAGE})"
_REPEAT = rf"(\d+)(?: *# *|[x×] +(?=[-+ (\d*.]*(?:{DICE_START}|{ADVANTAGE}))|x(?={_DICE_AHEAD})| +(?=\d+d[\d%f]))"
_ROLL_AHEAD = rf"(?:\d+ *[x×#]? *)?[-+ (]*{DICE_START}"

_REPEATS = re.compile(_REPEAT)
_HITS = re.compile(r" *t(\d+)\+?(?!\w|\.\d)|(?: *(?:vs\.?|versus|on))? +(\d+)\+(?!\w)")
_VERSUS = re.compile(rf" *(?:(?:vs\.?|versus)(?: *(?:tn|dc|ac))?|tn|dc)[ :=]*(?={OPERAND})")
_NO_TARGET = re.compile(r" *(?:vs\.?|tn)[ :=]*(?:$|[;\n])")
_ANOTHER_ROLL = re.compile(rf"[ ;\n]*[;\n][ ;\n]*| *, *(?={_ROLL_AHEAD})| +(?=\(*{DICE_START})|,$")
_COMMENT_END = re.compile(rf" *[;\n,][ ;\n]*(?={_ROLL_AHEAD})")
_MARKED_COMMENT = re.compile(r" *#+ *| +(?:!|//) +")
_PUNCTUATION = re.compile(r"(?:[,:;\n] *|\s*)")
_WORDS_AFTER_BREAK = re.compile(rf" *[;\n][ ;\n]*(?!{OPERAND}|d\b)(?=[^\W\d])")

_NOT_A_COMMENT = (
    (re.compile(r" *[)\]]"), Fault.STRAY_BRACKET),
    (SPACED_MODIFIERS, Fault.MISPLACED_MODIFIER),
    (ADVANTAGE_WORD, Fault.MISPLACED_MODIFIER),
    (_NO_TARGET, Fault.NO_TARGET),
    (_HITS, Fault.SECOND_TARGET),
    (_VERSUS, Fault.SECOND_TARGET),
    (re.compile(r" +\d+d(?![a-z])"), Fault.NO_SIDES),
    (re.compile(r"[(\d]|[.,]\d| *,? *(?:[-+*/×^]+ *\.?\d|\(?[\d.]++[\d.\-+*/×() ]*+(?:$|[;\n]))"), Fault.NO_OPERATOR),
    (re.compile(rf" *[-+*/×^]{_DICE_AHEAD}"), Fault.NO_OPERATOR),
    (re.compile(r"[^\s,:;#.?]"), Fault.UNKNOWN_MODIFIER),
)


@dataclass(slots=True)
class Line:
    """One roll. `typed_dice` and `typed_check` are the text of its parts, the repeat being with the dice."""

    expression: Expression
    check: Check | None = None
    repeats: int = 1
    comment: str = ""
    marked: bool = False
    """The comment followed a `#`, so any dice in it are surely just words."""
    typed_dice: str = ""
    typed_check: str = ""

    @property
    def groups(self) -> list[Dice]:
        """Its dice, and its opponent's."""
        rival = all_dice(self.check.expression) if isinstance(self.check, Against) else ()
        return [*all_dice(self.expression), *rival]


@dataclass(slots=True)
class Request:
    text: str
    lines: tuple[Line, ...]

    @property
    def rolls(self) -> int:
        return sum(line.repeats for line in self.lines)

    @property
    def comment(self) -> str:
        return "; ".join(line.comment for line in self.lines if line.comment)


def parse_request(text: str) -> Request:
    if simple := simple_expression(text):
        return Request(text, (Line(simple, typed_dice=text),))
    scanner = Scanner(text)
    lines = [_line(scanner)]
    while not scanner.finished:
        lines.append(_line(scanner))
    request = Request(text.strip(), tuple(lines))
    if len(lines) > 1 or lines[0].repeats > 1:
        _check_size(request)
    return request


def _check_size(request: Request) -> None:
    if sum(line.repeats * group.count for line in request.lines for group in line.groups) > MAX_DICE:
        raise OverLimit("dice", MAX_DICE)
    if request.rolls > MAX_ROLLS:
        raise OverLimit("rolls at once", MAX_ROLLS)


def _line(scanner: Scanner) -> Line:
    start = scanner.place
    repeats = int(found[1]) if (found := scanner.take(_REPEATS)) else 1
    if not repeats:
        raise scanner.refuse(Fault.NO_REPEATS, start)
    expression = ExpressionReader(scanner).read()
    middle = scanner.place
    typed_dice = scanner.typed[start:middle]
    if scanner.finished:
        return Line(expression, repeats=repeats, typed_dice=typed_dice)
    expression, check = _checked(scanner, expression)
    typed_check = scanner.typed[middle : scanner.place]
    comment, marked = _comment(scanner)
    return Line(expression, check, repeats, comment, marked, typed_dice, typed_check)


def _checked(scanner: Scanner, expression: Expression) -> tuple[Expression, Check | None]:
    if hits := scanner.take(_HITS):
        expression = _late_advantage(scanner, expression)
        if count := hit_count(expression, int(hits[1] or hits[2])):
            return expression, count
        raise scanner.refuse(Fault.UNCOUNTABLE, hits.start())
    if scanner.take(_VERSUS):
        against = Against(ExpressionReader(scanner).read())
        return (expression if against.opposed else _late_advantage(scanner, expression)), against
    return expression, None


def _late_advantage(scanner: Scanner, expression: Expression) -> Expression:
    """In `d20 vs 14 adv` the word can only belong to the dice before the target."""
    if has_dice(expression) and (found := scanner.take(ADVANTAGE_WORD)):
        return with_advantage(expression, found[1])
    return expression


def _comment(scanner: Scanner) -> tuple[str, bool]:
    """Reads up to the next roll. What looks like broken dice is refused, not passed off as a comment."""
    if not scanner.take(_WORDS_AFTER_BREAK) and (scanner.finished or scanner.take(_ANOTHER_ROLL)):
        return "", False
    marked = bool(scanner.take(_MARKED_COMMENT))
    if not marked and scanner.text[scanner.place - 1] not in " ;\n":
        for looks_like_dice, fault in _NOT_A_COMMENT:
            if scanner.sees(looks_like_dice):
                raise scanner.refuse(fault)
        scanner.take(_PUNCTUATION)
    start = scanner.place
    ending = _COMMENT_END.search(scanner.text, start)
    if ending and marked and ending[0].strip() == ",":
        ending = None
    scanner.place = ending.end() if ending else len(scanner.text)
    return " ".join(scanner.typed[start : ending.start() if ending else None].split()), marked
