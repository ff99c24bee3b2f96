"""A warband as lines that a player can paste and edit."""

import re
from collections.abc import Iterable
from itertools import count

from rules.core.content import Content, Entry
from rules.core.names import clean_name, find, fold
from rules.core.refusals import OverLimit, Reason, Refusal
from rules.frostgrave.profiles import ItemProfile
from rules.frostgrave.warbands.catalogue import cost, item_name, known, playable
from rules.frostgrave.warbands.faults import WarbandFault
from rules.frostgrave.warbands.warband import STARTING_GOLD, Item, Member, Warband

_MOST_LINES = 60
_MOST_FIGURES = 60
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_LINE = re.compile(r"(?P<head>[^:(]*)(?::(?P<tail>[^(]*))?(?:\((?P<items>.*)\))?\s*\.?")
_COUNTED = re.compile(r"(?:(\d{1,2})\s*[x×]?\s+)?(.*?)(?:\s+[x×]\s*(\d{1,2}))?", re.IGNORECASE)
_STAFF = "staff"


class UnreadWarbandLine(Refusal):
    line: int
    text: str
    reason: Reason


def write(warband: Warband, content: Content) -> str:
    lines = [
        f"School: {content[warband.school].name}",
        f"Spells: {', '.join(content[spell].name for spell in warband.spells)}",
    ]
    for member in warband.members:
        role = content[member.profile].name
        items = ", ".join(item_name(item, content) for item in member.items)
        named = not re.fullmatch(rf"{re.escape(role)}(?: \d+)?", member.name)
        lines.append(role + (f": {member.name}" if named else "") + (f" ({items})" if items else ""))
    return "\n".join(lines)


def read(text: str, content: Content, name: str) -> Warband:
    lines = [(number, line.strip()) for number, line in enumerate(re.split(r"\r\n?|[\n;]", text.lstrip("\ufeff")), 1)]
    lines = [(number, _BULLET.sub("", line)) for number, line in lines if line]
    if len(lines) > _MOST_LINES:
        raise OverLimit("lines in a warband", _MOST_LINES)
    reader = _Reader(content)
    for number, line in lines:
        try:
            reader.read(line.replace("：", ":"))
        except Refusal as refusal:
            raise UnreadWarbandLine(number, line[:60], Reason.of(refusal)) from refusal
    return reader.warband(name)


def recruit(entry: Entry, others: Iterable[Member], name: str = "", items: Iterable[Item] = ()) -> Member:
    """With no name, it is called by its type, and numbered if that is taken."""
    taken = {member.name for member in others}
    names = (entry.name if number == 1 else f"{entry.name} {number}" for number in count(1))
    return Member(name=name or next(each for each in names if each not in taken), profile=entry.id, items=list(items))


class _Reader:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._school: str | None = None
        self._spells: dict[str, int] = {}
        self._members: list[Member] = []

    def read(self, line: str) -> None:
        parts = _LINE.fullmatch(line)
        if parts is None:
            raise WarbandFault("brackets")
        head, tail = parts["head"].strip(), (parts["tail"] or "").strip()
        if fold(head) == "school":
            self._school = self._find(tail, "school").id
        elif fold(head) in ("spell", "spells"):
            self._spells |= {self._find(spell, "spell").id: 0 for spell in _listed(tail)}
        elif fold(head) in ("soldier", "soldiers"):
            for soldier in _listed(tail):
                self._hire(soldier, "", "")
        else:
            for soldier in _listed(head):
                self._hire(soldier, clean_name(tail), parts["items"] or "")

    def warband(self, name: str) -> Warband:
        if self._school is None:
            raise WarbandFault("no-school")
        casters = {member.profile: member for member in self._members}
        wizard = casters.get("wizard") or recruit(self._content["wizard"], ())
        soldiers = [member for member in self._members if self._content[member.profile].kind == "soldier"]
        warband = Warband(
            name=name,
            school=self._school,
            spells=self._spells,
            wizard=wizard,
            apprentice=casters.get("apprentice"),
            soldiers=soldiers,
        )
        for caster in (warband.wizard, warband.apprentice):
            if caster and not caster.items:
                caster.items = [Item(id=_STAFF)]
        warband.gold = STARTING_GOLD - cost(warband, self._content)
        return warband

    def _hire(self, text: str, name: str, items: str) -> None:
        before, role, after = found.groups() if (found := _COUNTED.fullmatch(text)) else (None, text, None)
        entry = self._find(re.sub(r"(?i)men\b", "man", role).replace("ieves", "ief"), "spellcaster", "soldier")
        number, carried = int(before or after or 1), [self._item(each) for each in _listed(items)]
        if len(self._members) + number > _MOST_FIGURES:
            raise OverLimit("figures in a warband", _MOST_FIGURES)
        for _ in range(number):
            if entry.kind == "spellcaster" and any(member.profile == entry.id for member in self._members):
                raise WarbandFault("second-caster", entry.name)
            self._members.append(recruit(entry, self._members, name, carried))

    def _item(self, text: str) -> Item:
        naming = [entry for entry in known(self._content, "item") if self._names_spell(entry)]
        for each in naming:
            if fold(text).startswith(lead := f"{fold(each.name)} of "):
                return Item(id=each.id, spell=self._find(fold(text).removeprefix(lead), "spell").id)
        entry = self._find(text, "gear", "item", "potion")
        if entry in naming:
            raise WarbandFault("which-spell", entry.name)
        return Item(id=entry.id)

    def _names_spell(self, entry: Entry) -> bool:
        return self._content.profile(entry.id, ItemProfile).names_spell

    def _find(self, text: str, *kinds: str) -> Entry:
        """A supplement's entry is found only by its whole name, so that it never makes a core one ambiguous."""
        core = playable(self._content, *kinds)
        exact = (entry for entry in (*core, *known(self._content, *kinds)) if fold(entry.name) == fold(text))
        return next(exact, None) or find(text, core, lambda entry: (entry.name,))


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
