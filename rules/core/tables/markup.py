"""What a row's text may hold: `{2d6}`, `[[Another Table x2]]`, `[[again]]` and, in users' tables, a bare `2d6`."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from rules.core.dice.notation import parse_expression
from rules.core.model.names import fold
from rules.core.model.refusals import Refusal
from rules.core.tables.table import RollTable, Row

AGAIN = "[[again]]"

_DIE = r"\d{0,4}d(?:[1-9]\d{0,6}|%)"
# "1d6+2 goblins" and "2d6 x 10 gp" are sums. In "1d6 - 2 of them flee" and "d4+1st", the rest is prose.
_SUM = rf"{_DIE}(?:(?: ?[+x×*] ?|[-−])(?:{_DIE}|\d{{1,3}}(?:,\d{{3}})+|\d{{1,7}})(?!\d|st|nd|rd|th))*"
_UNIT = r"(?=(?:[cseg]p|pp|gc|ft|hp|xp|c?m|kg|lbs?)?(?!\w))"
_IN_BRACES = r"[^{}\n]{1,200}"
_MARKED = rf"\[\[(?P<link>[^\[\]\n]{{1,200}})\]\]|\{{(?P<braced>{_IN_BRACES})\}}"
_KEPT = r"\\(?P<kept>\[\[|\{|\d*d[\d%]+)"
_EXPLICIT = re.compile(f"{_KEPT}|{_MARKED}", re.IGNORECASE)
_WITH_BARE_DICE = re.compile(rf"{_KEPT}|{_MARKED}|https?://\S+|(?<![\w#])(?P<bare>{_SUM}){_UNIT}", re.IGNORECASE)
_HAS_DICE = re.compile(r"(?<![a-z])d(?:[\d%]|f\b)", re.IGNORECASE)
_ROLL_IN_BRACKETS = re.compile(rf"(?:/r(?:oll)? +)?({_DIE}(?:[-+*x×/!() \d]|[kd][hl]?\d)*)", re.IGNORECASE)
_REPEATED = re.compile(rf"(.+?) [x×] ?(?:\{{(.+)\}}|({_SUM}|\d+))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Inline:
    dice: str


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    times: str = "1"
    """A number, or dice."""

    @property
    def is_again(self) -> bool:
        """Whether it rolls its own table again, passing over the rows that say so."""
        return fold(self.name) == "again"


Part: TypeAlias = str | Inline | Link


def parts_of(table: RollTable, text: str) -> list[Part]:
    # A book's "d6 damage" is for the players to roll later; a GM who types "2d6 coins" wants them counted.
    pattern = _EXPLICIT if table.game else _WITH_BARE_DICE
    parts: list[Part] = []
    position = 0
    for match in pattern.finditer(text):
        parts += [text[position : match.start()], _part(match)]
        position = match.end()
    return [part for part in (*parts, text[position:]) if part]


@lru_cache(maxsize=256)
def inline_dice(formula: str) -> str:
    """The markup that rolls another program's formula, or nothing if it has no dice or we cannot roll it."""
    with suppress(Refusal):
        if _HAS_DICE.search(formula) and re.fullmatch(_IN_BRACES, formula):
            parse_expression(formula)
            return f"{{{formula}}}"
    return ""


def links_in(table: RollTable, row: Row) -> list[Link]:
    texts = [text for text in (row.text, row.detail) if "[[" in text]
    return [part for text in texts for part in parts_of(table, text) if isinstance(part, Link)]


def says_again(table: RollTable, row: Row) -> bool:
    return any(link.is_again for link in links_in(table, row))


def with_dice_respelt(text: str, respell: Callable[[str], str]) -> str:
    def rewritten(match: re.Match[str]) -> str:
        part = _part(match)
        dice = part.dice if isinstance(part, Inline) else part.times if isinstance(part, Link) else ""
        return match[0].replace(dice, respell(dice)) if dice else match[0]

    return _EXPLICIT.sub(rewritten, text)


def as_users_text(text: str, link_prefix: Callable[[str], str]) -> str:
    """A game's text, written so that it means the same in a user's table, where bare dice would be rolled."""

    def rewritten(match: re.Match[str]) -> str:
        if match["bare"]:
            return re.sub(rf"(?<![\w#]){_DIE}", r"\\\g<0>", match[0], flags=re.IGNORECASE)
        if isinstance(part := _part(match), Link) and not part.is_again:
            return f"[[{link_prefix(part.name)}{match['link']}]]"
        return match[0]

    return _WITH_BARE_DICE.sub(rewritten, text)


def _part(match: re.Match[str]) -> Part:
    match match.lastgroup:
        case "kept":
            return match["kept"]
        case "bare":
            return Inline(match["bare"].replace(",", ""))
        case "braced" if _HAS_DICE.search(match["braced"]):
            return Inline(match["braced"].strip())
        case "link" if match["link"].strip():
            return _bracketed(" ".join(match["link"].split()))
    return match[0]


def _bracketed(text: str) -> Inline | Link:
    # Roll20 and Foundry write inline dice as [[2d6]] and [[/r 2d6]].
    if dice := _ROLL_IN_BRACKETS.fullmatch(text):
        return Inline(dice[1])
    if repeated := _REPEATED.fullmatch(text):
        return Link(repeated[1], repeated[2] or repeated[3])
    return Link(text)
