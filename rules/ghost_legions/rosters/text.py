"""Army lists as text, a unit to a line: `Assault Section: 6 foot, light, 5 SMG, 1 bazooka`."""

import re
from collections.abc import Iterable, Sequence

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME, clean_name, fold, matches
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.ghost_legions.profiles import GRADE, MELEE_KIT, MOST_COUNT, TROOP, UNIT, WEAPON, Troop, Unit
from rules.ghost_legions.refusals import UnreadArmyLine
from rules.ghost_legions.rosters.army import MOST_UNITS, equipped, resized, weapons_in

_MOST_CHARACTERS = 4000
_BULLET = re.compile(r"^[-*•]\s*|^\d+[.)]\s+")
_COUNTED = re.compile(r"(\d{1,3})\s*(?:[x×]\s|\s)\s*(.+)|(.+?)\s*[x×]\s*(\d{1,3})", re.IGNORECASE)
_MACHINE_MP = re.compile(r"mp ?(\d{1,3})|(\d{1,3}) ?mp")
_BETWEEN = re.compile(r"[,;+&]|\b(?:with|and)\b", re.IGNORECASE)
_SLOTS = {UNIT: TROOP, TROOP: TROOP, GRADE: GRADE}
"""Kinds of which a line names at most one."""


def write_unit(content: Content, unit: Unit) -> Syntax:
    troop = content.profile(unit.troop, Troop)
    troop_name = content[unit.troop].name
    parts = [troop_name] if troop.is_machine else [f"{unit.size} {troop_name}", content[unit.grade].name]
    parts += [content[item].name if n == unit.size else f"{n} {content[item].name}" for item, n in unit.kit.items()]
    if troop.is_machine:
        parts.append(f"MP {unit.mp or troop.mp}")
    return f"{unit.name}: {', '.join(parts)}"


def read_units(content: Content, text: str) -> list[Unit]:
    """Read an army list. A line may also start from a ready unit: `Archers`, or `Levy: 6 spearmen, light`."""
    if len(text) > _MOST_CHARACTERS:
        raise OverLimit(text_key("ghost-legions.characters-in-an-army-list"), _MOST_CHARACTERS)
    units: list[Unit] = []
    for number, line in enumerate(text.lstrip("\ufeff").replace("：", ":").splitlines(), 1):
        if (tidy := _BULLET.sub("", line.strip())) and not tidy.startswith("#"):
            if len(units) == MOST_UNITS:
                raise OverLimit(text_key("ghost-legions.units-in-an-army"), MOST_UNITS)
            units.append(_read_unit(content, tidy, number, units))
    return units


def ready_unit(content: Content, entry_id: str) -> Unit:
    return content.profile(entry_id, Unit).model_copy(update={"name": content[entry_id].name})


def unused_name(name: str, units: Iterable[Unit]) -> str:
    taken = {fold(unit.name) for unit in units}
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in range(2, len(taken) + 2))
    return next(each for each in (name, *numbered) if fold(each) not in taken)


def spellings(entry: Entry) -> tuple[str, ...]:
    aliases = entry.profile.get("aliases")
    names = (entry.name, *map(str, aliases if isinstance(aliases, list) else ()))
    return (*names, *(f"{name}s" for name in names))


def _read_unit(content: Content, text: str, line: int, earlier: Sequence[Unit]) -> Unit:
    name, _, description = text.rpartition(":")
    parts: dict[str, tuple[Entry, int | None]] = {}
    mp = None
    for part in filter(None, (part.strip(" .\t") for part in _BETWEEN.split(description))):
        if mp is None and (found := _MACHINE_MP.fullmatch(fold(part))):
            mp = int(found[1] or found[2])
            continue
        entry, count = _read_part(content, part, line)
        if (slot := _SLOTS.get(entry.kind, entry.id)) in parts:
            # Names that share a line of the book's table, as in `3 bows, 3 slings`, add up.
            earlier_count = parts[slot][1]
            if entry.kind in _SLOTS or not (count and earlier_count):
                raise UnreadArmyLine(line, part[:40], "twice")
            count = min(count + earlier_count, MOST_COUNT)
        parts[slot] = entry, count
    if TROOP not in parts:
        raise UnreadArmyLine(line, text[:40], "troop")
    unit = _base(content, *parts.pop(TROOP))
    machine = content.profile(unit.troop, Troop).is_machine
    if machine and GRADE in parts:
        raise UnreadArmyLine(line, parts[GRADE][0].name, "save")
    grade = parts.pop(GRADE)[0].id if GRADE in parts else unit.grade
    kit = {item: count or unit.size for item, (_, count) in parts.items()}
    kept = {} if machine and weapons_in(content, kit) else unit.kit
    named = clean_name(name) or unused_name(unit.name, earlier)
    changes = {"name": named, "grade": grade, "kit": kept, "mp": unit.mp if mp is None else mp}
    return equipped(content, unit.model_copy(update=changes), kit)


def _read_part(content: Content, part: str, line: int) -> tuple[Entry, int | None]:
    counted = _COUNTED.fullmatch(part)
    words, count = (counted[2] or counted[3], int(counted[1] or counted[4])) if counted else (part, None)
    entries = [entry for kind in (TROOP, GRADE, WEAPON, MELEE_KIT, UNIT) for entry in content.of_kind(kind)]
    found = matches(words, entries, spellings)
    if len(found) != 1:
        raise UnreadArmyLine(line, part[:40], "unknown")
    if count == 0 or (count and found[0].kind == GRADE):
        raise UnreadArmyLine(line, part[:40], "number")
    return found[0], count


def _base(content: Content, entry: Entry, count: int | None) -> Unit:
    if entry.kind == TROOP:
        return Unit(name=entry.name, troop=entry.id, size=count or 1)
    unit = ready_unit(content, entry.id)
    return resized(content, unit, count) if count else unit
