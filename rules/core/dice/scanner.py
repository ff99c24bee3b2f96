"""A cursor over typed dice, and the ways in which they can be wrong."""

import re
from enum import StrEnum

from rules.core.dice.doubts import Doubt, Hint
from rules.core.dice.limits import MAX_CHARACTERS
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key

_EXCERPT = 24

# One character for one, so that a place in the tidied text is the same place in what was typed.
_TIDY = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(ord("!"), ord("~") + 1)}
    | {chr(code): chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
    | dict.fromkeys("−–—‐‑‒➖", "-")
    | dict.fromkeys("✕✖⨯", "×")
    | dict.fromkeys("`\t\r\f\v\xa0\u2002\u2003\u2009\u200a\u200b\u200e\u200f\u202f\u2060\u3000\ufe0f\ufeff", " ")
    | {"÷": "/", "➕": "+", "∗": "*", "·": "*"}
)


class Fault(StrEnum):
    NO_DICE = "no-dice"
    NO_SIDES = "no-sides"
    NO_OPERAND = "no-operand"
    NO_OPERATOR = "no-operator"
    OPEN_BRACKET = "open-bracket"
    STRAY_BRACKET = "stray-bracket"
    OPEN_LABEL = "open-label"
    UNKNOWN_MODIFIER = "unknown-modifier"
    MISPLACED_MODIFIER = "misplaced-modifier"
    WHICH_REROLL = "which-reroll"
    SPACED_COUNT = "spaced-count"
    NO_TARGET = "no-target"
    SECOND_TARGET = "second-target"
    UNCOUNTABLE = "uncountable"
    NO_REPEATS = "no-repeats"
    SECOND_REPEAT = "second-repeat"
    LEFT_OVER = "left-over"
    DROPS_ALL = "drops-all"
    NO_HIT_TARGET = "no-hit-target"
    DOUBLES_A_MISS = "doubles-a-miss"
    AFTER_COUNT = "after-count"
    ADVANTAGE_LEVEL = "advantage-level"
    SHORTHAND = "shorthand"
    WORDS_WITHOUT_DICE = "words-without-dice"
    FLAG = "flag"
    PRIVATE_FLAG = "private-flag"
    OTHER_BRACKETS = "other-brackets"
    SHEET_VALUE = "sheet-value"
    TWO_READINGS = "two-readings"


class BadDice(Refusal):
    """Typed dice cannot be read. `before` and `rest` are the typed text on either side of the fault."""

    fault: Fault
    before: str
    rest: str


class Scanner:
    """A cursor over typed dice.

    Patterns match `text`: lower case, with plain signs and spaces. Labels and comments come from `typed`.

        `stored` text is a table's, whose meaning must never change: a spelling with two readings takes Avrae's.
    """

    def __init__(self, typed: str, *, stored: bool = False) -> None:
        if len(typed) > MAX_CHARACTERS:
            raise OverLimit(text_key("core.characters-in-a-roll"), MAX_CHARACTERS)
        self.typed, self.stored = typed, stored
        self.noted: list[Hint] = []
        is_clean = typed.isascii() and typed.isprintable() and "`" not in typed
        self.text = (typed.lower() if is_clean else typed.translate(_TIDY)).rstrip()
        self.place = len(self.text) - len(self.text.lstrip())

    @property
    def finished(self) -> bool:
        return self.place >= len(self.text)

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self.text, self.place)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.text, self.place):
            self.place = found.end()
        return found

    def note(self, doubt: Doubt, subject: str | int = "") -> None:
        self.noted.append(Hint(doubt, subject))

    def refuse(self, fault: Fault, place: int | None = None) -> BadDice:
        place = self.place if place is None else place
        before, rest = " ".join(self.typed[:place].split()), " ".join(self.typed[place:].split())
        return BadDice(
            fault,
            before if len(before) <= _EXCERPT else "…" + before[-_EXCERPT:],
            rest if len(rest) <= _EXCERPT else rest[:_EXCERPT] + "…",
        )
