"""Reading a roll on a treasure table as gold and items."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rules.core.content import Content
from rules.core.names import fold
from rules.core.tables.rolling import Linked, Quantity, TableRoll
from rules.frostgrave.warbands.warband import Item

_BETWEEN = re.compile(r", (?![^(]*\))")
_GOLD = re.compile(r"(\d+)gc")
_JOINER = re.compile(r" (?:of|for|against) ")
_BRACKETS = re.compile(r" \(([^()]+)\)$")


@dataclass
class Haul:
    gold: int = 0
    items: list[Item] = field(default_factory=list)
    curios: list[str] = field(default_factory=list)
    """Whatever names no entry."""


def read_haul(roll: TableRoll, content: Content) -> Haul:
    haul = Haul()
    for part in _BETWEEN.split(_spelt_out(roll)):
        if gold := _GOLD.fullmatch(part):
            haul.gold += int(gold[1])
        elif item := _item(part, roll.table.book, content):
            haul.items.append(item)
        elif fold(part) != "nothing":
            haul.curios.append(part)
    return haul


def _spelt_out(roll: TableRoll) -> str:
    texts = []
    for outcome in roll.result:
        if isinstance(outcome, Linked):
            texts.append(", ".join(map(_spelt_out, outcome.rolls)))
        else:
            texts.append(str(outcome.total if isinstance(outcome, Quantity) else outcome))
    return "".join(texts)


def _item(text: str, book: str, content: Content) -> Item | None:
    if whole := _named(content, ("item", "potion"), text, book):
        return Item(id=whole)
    for joiner in _JOINER.finditer(text):
        head = text[: joiner.start()]
        if holder := _named(content, ("item",), head, book) or _named(
            content, ("item",), _BRACKETS.sub("", head), book
        ):
            spell = _spell(text[joiner.end() :], book, content)
            return Item(id=holder, spell=spell, detail="" if spell else text[joiner.start() + 1 :])
    plain = _named(content, ("item",), _BRACKETS.sub("", text), book)
    return Item(id=plain) if plain else None


def _spell(text: str, book: str, content: Content) -> str | None:
    """Two schools have a spell of the same name, so a row may add the school in brackets."""
    school = _BRACKETS.search(text)
    found = _index(content, ("spell",)).get(_bare(_BRACKETS.sub("", text)), [])
    fitting = [each for each in found if school and content[each].profile.get("school") == fold(school[1])]
    return fitting[0] if fitting else _named(content, ("spell",), _BRACKETS.sub("", text), book)


def _named(content: Content, kinds: tuple[str, ...], name: str, book: str) -> str | None:
    """Between namesakes, the one from the table's own book."""
    return min(_index(content, kinds).get(_bare(name), []), key=lambda each: content[each].book != book, default=None)


@lru_cache(maxsize=16)
def _index(content: Content, kinds: tuple[str, ...]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for entry in (entry for kind in kinds for entry in content.of_kind(kind)):
        index.setdefault(_bare(entry.name), []).append(entry.id)
    return index


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")
