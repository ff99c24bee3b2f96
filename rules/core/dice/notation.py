"""Reads one dice expression. `request` reads what may stand round it: repeats, targets and comments."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rules.core.dice.advantage import ADVANTAGE, D20, best_of_two, with_advantage, with_better_tens
from rules.core.dice.doubts import Doubt
from rules.core.dice.limits import MAX_BRACKETS, MAX_DICE, MAX_SIDES
from rules.core.dice.modifiers import read_modifiers
from rules.core.dice.scanner import Fault, Scanner
from rules.core.dice.syntax import (
    D66,
    FATE,
    PERCENTILE,
    Chain,
    Dice,
    Die,
    Expression,
    Labelled,
    Modifier,
    Negated,
    Number,
    Pool,
    bare,
)
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key

DICE_START = r"\d*d(?:[\d%]|f(?![a-z]{3}))"
OPERAND = rf"[-+ (]*(?:\.?\d|{DICE_START}|{ADVANTAGE})"

# A sign that leads into words is punctuation, as in `d20 - I duck` and `d20 *ducks*`, and is left for the comment.
_COMPARISON = re.compile(r" *([<>=!]=|[≥≤≠]|[<>=](?![@#:]|a:))")
_SUM = re.compile(rf"(?! +-+>? *(?!{OPERAND})[^-\s\d]) *([-+])")
_PRODUCT = re.compile(rf"(?! +(?:\*+|/+ ?)(?!{OPERAND})[^\W\d]) *(//|[*/%×]|x(?={OPERAND}))")
_SPELLINGS = {"x": "*", "×": "*", "=": "==", "≥": ">=", "≤": "<=", "≠": "!="}

_SIGNS = re.compile(r"[-+ ]+")
_WHOLE = r"[1-9]\d{0,2}(?:,\d{3})+(?![\dd])|\d+"
_ATOM = r"(?P<count>\d*)d(?P<sides>{0}|%|f(?![a-z]{{3}}))|(?P<number>\d*\.\d+|{0})"
_ATOM_OUTSIDE = re.compile(_ATOM.format(_WHOLE))
_ATOM_IN_BRACKETS = re.compile(_ATOM.format(r"\d+"))
_SPACED_COUNT = re.compile(r" +d(?:[\d%]|f\b)")
_LEADING_COUNT = re.compile(r"(?P<count>\d+) +d(?P<sides>\d+|%|f\b)")
_SIDELESS = re.compile(r"d(?![a-z])")
ADVANTAGE_WORD = re.compile(rf" *({ADVANTAGE})")
_OPEN = re.compile(r"\(")
_COMMA = re.compile(r" *, *")
_CLOSE = re.compile(r" *\)")
_LABEL = re.compile(r" *\[([^\]]*)(\]?)")
_LABEL_OR_ADVANTAGE = re.compile(rf" *(?:\[|{ADVANTAGE})")
_SIMPLE = re.compile(r"([0-9]{0,3})[dD]([1-9][0-9]{0,5})(?: ?([-+]) ?([0-9]{1,6}))?")
_LONE_GROUP = re.compile(r"([0-9]{0,3})d([1-9][0-9]{0,5})(?=[a-z!][a-z0-9!]*$)")
_LONE_DIE = re.compile(r"d(?:\d+|%)")
_SIGNED_DIE = re.compile(rf"([-+])(?=(d(?:20|100)(?!\d|,\d{{3}})|d%(?![a-z!])))(?![^;#!\n]*{ADVANTAGE})")
_OTHER_BRACKETS = re.compile(r"\{|\[\[")
_SHEET_VALUE = re.compile(r"@|\?\{")
_BARE_KEEP = re.compile(r"(?<=[\d )])k(?=\d)", re.IGNORECASE)
_NAMED_DICE = {"%": PERCENTILE, "f": FATE, "66": D66}


def parse_expression(text: str) -> Expression:
    """One plain expression, such as `2d6 + 3`, with nothing after it. This is how tables and content are read."""
    return _whole(Scanner(text, stored=True))


def require_one_reading(text: str) -> None:
    """Refuse a plain expression with two readings, when it is typed where no reply can say how it was read."""
    scanner = Scanner(text)
    if _whole(scanner) != parse_expression(text):
        raise scanner.refuse(Fault.TWO_READINGS, 0)


def as_typed(text: str) -> str:
    """The text respelt so that `parse_expression` keeps the highest three of `4d6k3`, wherever a roll would."""
    respelt = _BARE_KEEP.sub("kh", text)
    with suppress(Refusal):
        if respelt != text and _whole(Scanner(text)) == parse_expression(respelt):
            return respelt
    return text


def _whole(scanner: Scanner) -> Expression:
    expression = ExpressionReader(scanner).read()
    if not scanner.finished:
        raise scanner.refuse(Fault.LEFT_OVER)
    return expression


def simple_expression(text: str) -> Expression | None:
    """The expression, if the text is a simple one.

    Most rolls are like `2d6+3`, and one pattern reads those several times faster than the grammar.
    """
    found = _SIMPLE.fullmatch(text)
    if not found:
        return None
    count, sides, sign, bonus = found.groups()
    dice = Dice(int(count or 1), _simple_die(sides))
    return Chain((dice, Number(int(bonus), bonus)), (sign,)) if sign else dice


def lone_group(scanner: Scanner) -> Dice | None:
    """The dice, if the text is one group like `4d6kh3`, as most other rolls are.

    If it is not, the scanner is left as it was.
    """
    start = scanner.place
    if found := scanner.take(_LONE_GROUP):
        count, die = int(found[1] or 1), _simple_die(found[2])
        modifiers = read_modifiers(scanner, die, count)
        if scanner.finished:
            return Dice(count, die, modifiers)
    scanner.place, scanner.noted = start, []
    return None


def _simple_die(sides: str) -> Die:
    return _NAMED_DICE.get(sides) or Die(sides, range(1, int(sides) + 1))


class ExpressionReader:
    """Reads an expression by recursive descent, loosest operators first.

    It stops at the first thing that cannot continue an expression.
    """

    def __init__(self, scanner: Scanner, *, opens_roll: bool = False) -> None:
        self._scanner = scanner
        self._opens_roll = opens_roll
        self._start = scanner.place
        self._depth = 0
        self._dice = 0
        self._advantage: str | None = None

    def read(self) -> Expression:
        expression = self._comparison()
        return with_advantage(expression, self._advantage) if self._advantage else expression

    def _comparison(self) -> Expression:
        return self._chain(_COMPARISON, self._sum)

    def _sum(self) -> Expression:
        return self._chain(_SUM, self._product)

    def _product(self) -> Expression:
        return self._chain(_PRODUCT, self._term)

    def _chain(self, operator: re.Pattern[str], operand: Callable[[], Expression]) -> Expression:
        first = operand()
        if self._scanner.finished:
            return first
        members, operators = [first], []
        while found := self._scanner.take(operator):
            operators.append(_SPELLINGS.get(found[1], found[1]))
            members.append(operand())
        return Chain(tuple(members), tuple(operators)) if operators else members[0]

    def _term(self) -> Expression:
        signs = self._scanner.take(_SIGNS)
        if signs and (twice := self._signed_die(signs)):
            return self._labelled(twice)
        term = self._atom()
        if self._scanner.sees(_LABEL_OR_ADVANTAGE):
            term = self._labelled(term)
            if self._dice and not self._advantage and (found := self._scanner.take(ADVANTAGE_WORD)):
                self._advantage = found[1]
                term = self._labelled(term)
        return Negated(term) if signs and signs[0].count("-") % 2 else term

    def _signed_die(self, signs: re.Match[str]) -> Expression | None:
        """Read a sign before a die.

        A roll that opens with `+d20` has advantage. On other dice, as in `-d4`, a sign is likelier to be a sign.
        """
        scanner = self._scanner
        opening = self._opens_roll and signs.start() == self._start
        if opening and (found := _SIGNED_DIE.match(scanner.text, self._start)):
            scanner.note(Doubt.SIGN_IS_ADVANTAGE, found[1] + found[2])
            dice, word = self._atom(), "adv" if found[1] == "+" else "dis"
            self._dice += 1
            return with_better_tens(word) if dice == Dice(1, PERCENTILE) else with_advantage(dice, word)
        if signs[0].strip() and (found := scanner.sees(_LONE_DIE)):
            scanner.note(Doubt.SIGN_IS_ARITHMETIC, signs[0].strip()[-1] + found[0])
        return None

    def _labelled(self, term: Expression) -> Expression:
        labels = []
        while found := self._scanner.take(_LABEL):
            if not found[2]:
                raise self._scanner.refuse(Fault.OPEN_LABEL, found.start())
            labels += self._scanner.typed[found.start(1) : found.end(1)].split()
        return Labelled(term, " ".join(labels)) if labels else term

    def _atom(self) -> Expression:
        scanner = self._scanner
        first = scanner.place == self._start
        atom = _ATOM_IN_BRACKETS if self._depth else _ATOM_OUTSIDE
        if found := (first and scanner.take(_LEADING_COUNT)) or scanner.take(atom):
            if found["sides"]:
                if found.re is _LEADING_COUNT and int(found["count"]) > 1:
                    scanner.note(Doubt.ONE_ROLL, found[0])
                return self._group(int(found["count"] or 1), self._die(found["sides"], found.start()))
            return self._number(found["number"], found.start())
        if scanner.take(_OPEN):
            return self._pool()
        if found := scanner.take(ADVANTAGE_WORD):
            self._dice += 2
            return Dice(2, D20, (best_of_two(found[1]),))
        if scanner.sees(_SIDELESS):
            raise scanner.refuse(Fault.NO_SIDES)
        if scanner.sees(_OTHER_BRACKETS):
            raise scanner.refuse(Fault.OTHER_BRACKETS)
        if scanner.sees(_SHEET_VALUE) and not first:
            raise scanner.refuse(Fault.SHEET_VALUE)
        raise scanner.refuse(Fault.NO_DICE if first else Fault.NO_OPERAND)

    def _number(self, text: str, place: int) -> Number:
        if self._scanner.sees(_SIDELESS):
            raise self._scanner.refuse(Fault.NO_SIDES, place)
        if self._scanner.sees(_SPACED_COUNT):
            raise self._scanner.refuse(Fault.SPACED_COUNT, place)
        return Number(Fraction(text) if "." in text else int(text.replace(",", "")), text)

    def _die(self, name: str, place: int) -> Die:
        if name in _NAMED_DICE:
            return _NAMED_DICE[name]
        sides = int(name.replace(",", ""))
        if sides > MAX_SIDES:
            raise OverLimit(text_key("core.sides-on-a-die"), MAX_SIDES)
        if not sides:
            raise self._scanner.refuse(Fault.NO_SIDES, place)
        return Die(str(sides), range(1, sides + 1))

    def _group(self, count: int, die: Die) -> Dice:
        self._dice += count
        if self._dice > MAX_DICE:
            raise OverLimit(text_key("core.dice"), MAX_DICE)
        return Dice(count, die, read_modifiers(self._scanner, die, count))

    def _pool(self) -> Expression:
        scanner = self._scanner
        self._depth += 1
        if self._depth > MAX_BRACKETS:
            raise OverLimit(text_key("core.levels-of-brackets"), MAX_BRACKETS)
        members, listed = [], False
        while not scanner.take(_CLOSE):
            members.append(self._comparison())
            if scanner.take(_COMMA):
                listed = True
            elif not scanner.sees(_CLOSE):
                raise scanner.refuse(Fault.OPEN_BRACKET)
        self._depth -= 1
        lone = bare(members[0]) if len(members) == 1 and not listed else None
        size = lone.count if isinstance(lone, Dice) else len(lone.members if isinstance(lone, Pool) else members)
        modifiers = read_modifiers(scanner, None, size)
        if modifiers and lone:
            return _reaching_inside(members[0], modifiers)
        return Pool(tuple(members), modifiers)


def _reaching_inside(inner: Expression, modifiers: tuple[Modifier, ...]) -> Expression:
    """A bracketed expression with its modifiers applied.

    `(4d6)kh3` keeps three of the dice, not three of the one total.
    """
    if isinstance(inner, Labelled):
        return Labelled(_reaching_inside(inner.inner, modifiers), inner.label)
    group = bare(inner)
    if isinstance(group, Dice | Pool):
        return replace(group, modifiers=group.modifiers + modifiers)
    return Pool((inner,), modifiers)
