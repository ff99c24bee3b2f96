"""Rewrites a roll that was saved in format 1, by a macro or a button, so that it rolls as it did then.

In format 1 `k3` kept the 3s, `4d6 e6` exploded without end, `4d6 d2` was two rolls, a leading sign was arithmetic, and
any word that it did not know began a comment.
"""

import re

from rules.core.dice.advantage import ADVANTAGE
from rules.core.dice.checks import Check
from rules.core.dice.comments import DICE_AHEAD
from rules.core.dice.notation import DICE_START, OPERAND
from rules.core.dice.request import parse_request
from rules.core.dice.scanner import Scanner
from rules.core.dice.syntax import Expression
from rules.core.model.formats import Format
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key

_TEST = r"(?:[<>]=?|[=≥≤])"
_NUMBER = r"\d++(?!d[\d%f])"
_MODIFIER = (
    rf"(?:[kpd][hl](?:{_NUMBER})?|(?:[kpe]|r[roa])(?:[hl]|{_TEST})?{_NUMBER}|(?:min?|max?){_NUMBER}"
    rf"|!(?!=)(?:{_TEST}?{_NUMBER})?|e(?![a-z]))"
)
_SPACED = rf" +(?=k[hl]|!$|![^ ]|[a-z]+{_TEST}?\d)(?>{_MODIFIER})+(?![\w'’])"
_TERM = rf"[-+ (]*(?:{DICE_START}\d*|\d*\.?\d+|{ADVANTAGE})"
_MODIFIERS = rf"(?P<modifiers>(?:{_MODIFIER}|{_SPACED})*)"
_VERSUS = r"(?:(?:vs\.?|versus)(?: *(?:tn|dc|ac))?|tn|dc)[ :=]*(?:\d+ +(?=d[\d%f]))?"
_FIRST = re.compile(_TERM + _MODIFIERS)
_NEXT = re.compile(rf"(?: *(?:[-+*/×%<>=≥≤≠,x]+|!=|{_VERSUS}){_TERM}|[ ,]*\)){_MODIFIERS}| *\[[^\]]*\]| *{ADVANTAGE}")
_HITS = re.compile(rf"(?: *t\d+\+?|(?: *(?:vs\.?|versus|on))? +\d+\+)(?!\w)(?: *{ADVANTAGE})?")
_REPEAT = re.compile(rf"(?:\d+(?: *# *|[x×] +|x(?={DICE_AHEAD})| +(?={DICE_START})))?")
_SIGNED_DIE = re.compile(r"[-+]d[\d%]")
_MARK = re.compile(r" *#| +(?:!|//) +")
_ROLL_AHEAD = rf"(?:\d+ *[x×#]? *)?[-+ (]*{DICE_START}"
_BREAK = re.compile(rf"[ ;\n]*[;\n][ ;\n]*(?={OPERAND})| *, *(?={_ROLL_AHEAD})| +(?=\(*{DICE_START})")
_COMMENT_END = re.compile(rf" *[;\n,][ ;\n]*(?={_ROLL_AHEAD})")

FORMAT = Format(text_key("core.roll"), [lambda saved: {"dice": _respelt(saved["dice"])}])


def upgraded(text: str, saved_format: int) -> str:
    dice: str = FORMAT.upgraded({"format": saved_format, "dice": text})["dice"]
    return dice


def _respelt(text: str) -> str:
    typed, tidy, rolls = text.strip(), Scanner(text.strip()).text, []
    while tidy:
        dice, end = _dice(typed, tidy)
        ending = _BREAK.match(tidy, end) or _COMMENT_END.search(tidy, end)
        if ending and ending[0].strip() == "," and _MARK.match(tidy, end):
            ending = None
        stop, start = ending.span() if ending else (len(tidy), len(tidy))
        rolls.append(_with_comment(dice, typed[end:stop]))
        rolls.append("; " if ending and not ending[0].strip(" ,") else typed[stop:start])
        typed, tidy = typed[start:], tidy[start:]
    return "".join(rolls)


def _dice(typed: str, tidy: str) -> tuple[str, int]:
    """The notation that opens the text, respelt, and where it ended."""
    letters = list(typed)
    start = end = repeat.end() if (repeat := _REPEAT.match(tidy)) else 0
    if _SIGNED_DIE.match(tidy, start):
        letters[start] += "1"
    piece = _FIRST.match(tidy, start)
    while piece:
        for place in range(*piece.span("modifiers")):
            if tidy[place] == "k" and tidy[place + 1 : place + 2].isdigit():
                letters[place] += "="
            elif tidy[place] == " ":
                letters[place] = ""
        end = piece.end()
        if hits := _HITS.match(tidy, end):
            end = hits.end()
        piece = None if hits or _ends_roll(tidy, end) else _NEXT.match(tidy, end)
    return "".join(letters[:end]), end


def _ends_roll(tidy: str, place: int) -> bool:
    in_brackets = tidy.count("(", 0, place) > tidy.count(")", 0, place)
    return not in_brackets and bool(_MARK.match(tidy, place) or _BREAK.match(tidy, place))


def _with_comment(dice: str, words: str) -> str:
    """The dice with their comment. A comment is marked as one if it would now be taken for notation."""
    if not words.strip():
        return dice
    marked = f"{dice} # {words.lstrip(' ,:;')}"
    wanted = _meaning(marked)
    return dice + words if wanted in (None, _meaning(dice + words)) else marked


def _meaning(text: str) -> list[tuple[Expression, Check | None, int]] | None:
    try:
        return [(line.expression, line.check, line.repeats) for line in parse_request(text).lines]
    except Refusal:
        return None
