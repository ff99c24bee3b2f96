"""Building a squad: what is legal, a random one, and its form as text."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from types import MappingProxyType

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME, clean_name, find, fold, matches
from rules.core.model.refusals import AmbiguousName, Reason, Refusal, UnknownName
from rules.core.model.text_keys import Text, text_key
from rules.core.rosters.roster import RosterRules
from rules.ghost_front.profiles import ArchetypeProfile, Kind, Slot, SquadProfile, ToolProfile, WeaponProfile
from rules.ghost_front.rosters.squad import ANALYSIS_POINTS, SQUAD_SIZE, Hunter, OwnedWeapon, Squad

_MOST_LINES = 40
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_HUNTER_PARTS = (Kind.ARCHETYPE, Kind.WEAPON, Kind.TOOL, Kind.FACTION)


def surnames(content: Content) -> list[str]:
    return content.word_list("ghost-front.surnames")


class SquadSizeWrong(Refusal):
    size: int
    most: int


class TooManyImmune(Refusal):
    names: tuple[str, ...]


class OnlyImmune(Refusal):
    pass


class SharedHunterName(Refusal):
    name: str


class MissingKit(Refusal):
    """A hunter lacks some kit. `what` is a kind of entry or a class of weapon."""

    name: str
    what: Text


class NotForFaction(Refusal):
    name: str
    choice: str
    faction: str


class DoubledKit(Refusal):
    first: str
    second: str


class BadSquadLine(Refusal):
    line: int
    text: str
    reason: Reason


def choices_for(content: Content, kind: Kind, faction: str) -> list[Entry]:
    """The archetypes or tools that a faction may take."""
    return [entry for entry in content.of_kind(kind) if _is_open_to(content, entry, faction)]


def weapons_for(content: Content, slot: Slot) -> list[Entry]:
    return [entry for entry in content.of_kind(Kind.WEAPON) if content.profile(entry.id, WeaponProfile).slot is slot]


def is_immune(content: Content, archetype: str) -> bool:
    return content.profile(archetype, ArchetypeProfile).mental_health is None


def free_name(squad: Squad, wished: Sequence[str]) -> str:
    taken = {fold(name) for name in (*squad.fallen, *(hunter.name for hunter in squad.hunters))}
    numbered = (f"{wished[0][: MAX_NAME - 5]} {number}" for number in range(2, len(taken) + 3))
    return next(name for name in (*wished, *numbered) if fold(name) not in taken)


def recruit(content: Content, archetype: Entry, faction: str, name: str, rng: Random | None = None) -> Hunter:
    """A new hunter, with the first of each kind of kit, or with `rng` any."""

    def one(entries: Sequence[Entry]) -> str:
        return (rng.choice(entries) if rng else entries[0]).id

    arms = {slot: OwnedWeapon(weapon=one(weapons_for(content, slot))) for slot in Slot}
    tool = one(choices_for(content, Kind.TOOL, faction))
    return Hunter(name=name, archetype=archetype.id, faction=faction, arms=arms, tool=tool)


def fill(content: Content, squad: Squad, rng: Random) -> None:
    """Recruit at random until the squad is full."""
    while len(squad.hunters) < SQUAD_SIZE:
        barred = any(is_immune(content, hunter.archetype) for hunter in squad.hunters)
        pool = [
            e for e in choices_for(content, Kind.ARCHETYPE, squad.faction) if not (barred and is_immune(content, e.id))
        ]
        fresh = [entry for entry in pool if all(hunter.archetype != entry.id for hunter in squad.hunters)]
        names = surnames(content)
        name = free_name(squad, rng.sample(names, len(names)))
        squad.hunters.append(recruit(content, rng.choice(fresh or pool), squad.faction, name, rng))


class SquadRules(RosterRules[Squad]):
    roster_type = Squad
    purses = MappingProxyType({ANALYSIS_POINTS: "analysis_points"})
    currency_words = MappingProxyType({ANALYSIS_POINTS: ("aps", "analysis point", "analysis pts")})

    def ready(self, content: Content) -> list[Squad]:
        entries = content.of_kind(Kind.SQUAD)
        return [self.read_ready(entry, content.profile(entry.id, SquadProfile).lines, content) for entry in entries]

    def random(self, content: Content, rng: Random) -> Squad:
        faction = rng.choice(content.of_kind(Kind.FACTION))
        squad = Squad(name=content.word("ghost-front.random-squad", number=rng.randint(2, 99)), faction=faction.id)
        fill(content, squad, rng)
        return squad

    def problems(self, roster: Squad, content: Content) -> list[Refusal]:
        found = [problem for hunter in roster.hunters for problem in _hunter_problems(content, hunter)]
        if not 1 <= len(roster.hunters) <= SQUAD_SIZE:
            found.append(SquadSizeWrong(len(roster.hunters), SQUAD_SIZE))
        immune = [
            each.name for each in roster.hunters if each.archetype in content and is_immune(content, each.archetype)
        ]
        if len(immune) > 1:
            found.append(TooManyImmune(tuple(immune)))
        elif len(immune) == len(roster.hunters) == 1:
            found.append(OnlyImmune())
        names = [fold(hunter.name) for hunter in roster.hunters]
        return found + [SharedHunterName(h.name) for i, h in enumerate(roster.hunters) if names[i] in names[:i]]

    def members(self, roster: Squad) -> list[str]:
        return [hunter.name for hunter in roster.hunters]

    def types(self, roster: Squad, content: Content) -> Sequence[str]:
        return [content[hunter.archetype].name for hunter in roster.hunters]

    def rename(self, roster: Squad, member: str, name: str) -> None:
        next(hunter for hunter in roster.hunters if hunter.name == member).name = name
        roster.move_portrait(member, name)

    def write(self, roster: Squad, content: Content) -> Syntax:
        def name(entry: str) -> str:
            return content[entry].name if entry in content else entry

        lines = [f"Faction: {name(roster.faction)}"]
        for hunter in roster.hunters:
            parts = [hunter.archetype, *(arm.weapon for arm in hunter.arms.values()), hunter.tool]
            parts += [hunter.faction] if hunter.faction != roster.faction else []
            lines.append(f"{hunter.name}: {', '.join(map(name, parts))}")
        return "\n".join(lines)

    def read(self, text: str, content: Content, name: str) -> Squad:
        """Read a squad: `Faction: ...`, then `Name: archetype, weapons, tool` in any order.

        Kit left out is standard issue.
        """
        squad = Squad(name=name, faction=content.of_kind(Kind.FACTION)[0].id)
        lines = [(n, _BULLET.sub("", line.strip())) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        if len(lines) > _MOST_LINES:
            raise SquadSizeWrong(len(lines), SQUAD_SIZE)
        for number, line in sorted(lines, key=lambda pair: not _names_faction(pair[1])):
            try:
                _read_line(content, squad, line)
            except Refusal as refusal:
                raise BadSquadLine(number, line[:80], Reason.of(refusal)) from refusal
        return squad

    def as_new(self, roster: Squad, content: Content) -> Squad:
        hunters = [
            Hunter(
                name=hunter.name,
                archetype=hunter.archetype,
                faction=hunter.faction,
                arms={slot: OwnedWeapon(weapon=arm.weapon) for slot, arm in hunter.arms.items()},
                tool=hunter.tool,
                times_fled=hunter.times_fled,
            )
            for hunter in roster.hunters
        ]
        return Squad(name=roster.name, faction=roster.faction, hunters=hunters)

    def has_history(self, roster: Squad) -> bool:
        return roster.missions > 0


def _is_open_to(content: Content, entry: Entry, faction: str) -> bool:
    if entry.kind == Kind.ARCHETYPE:
        factions = content.profile(entry.id, ArchetypeProfile).factions
    else:
        factions = content.profile(entry.id, ToolProfile).factions
    return not factions or faction in factions


def _hunter_problems(content: Content, hunter: Hunter) -> Iterator[Refusal]:
    for kind, chosen in ((Kind.FACTION, hunter.faction), (Kind.ARCHETYPE, hunter.archetype), (Kind.TOOL, hunter.tool)):
        if chosen not in content or content[chosen].kind != kind:
            yield MissingKit(hunter.name, kind)
            return
        if kind is not Kind.FACTION and not _is_open_to(content, content[chosen], hunter.faction):
            yield NotForFaction(hunter.name, content[chosen].name, content[hunter.faction].name)
    for slot in Slot:
        if slot not in hunter.arms or all(entry.id != hunter.arms[slot].weapon for entry in weapons_for(content, slot)):
            yield MissingKit(hunter.name, text_key("ghost-front.weapon-of-slot", slot=slot))


def _names_faction(line: str) -> bool:
    return fold(line.partition(":")[0]) == Kind.FACTION


def _read_line(content: Content, squad: Squad, line: str) -> None:
    name, _, rest = line.rpartition(":")
    if _names_faction(line):
        squad.faction = find(rest, content.of_kind(Kind.FACTION), lambda entry: (entry.name,)).id
        return
    chosen: dict[str, Entry] = {}
    for part in filter(str.strip, re.split(r"[,;]", rest)):
        entry = _read_part(content, part.strip())
        key = content.profile(entry.id, WeaponProfile).slot if entry.kind == Kind.WEAPON else entry.kind
        if key in chosen:
            raise DoubledKit(chosen[key].name, entry.name)
        chosen[key] = entry
    if Kind.ARCHETYPE not in chosen:
        raise MissingKit(clean_name(name) or content.word("ghost-front.that-hunter"), Kind.ARCHETYPE)
    archetype = chosen[Kind.ARCHETYPE]
    faction = chosen[Kind.FACTION].id if Kind.FACTION in chosen else squad.faction
    hunter = recruit(content, archetype, faction, clean_name(name) or free_name(squad, [archetype.name]))
    hunter.arms |= {slot: OwnedWeapon(weapon=chosen[slot].id) for slot in Slot if slot in chosen}
    hunter.tool = chosen[Kind.TOOL].id if Kind.TOOL in chosen else hunter.tool
    squad.hunters.append(hunter)


def _read_part(content: Content, text: str) -> Entry:
    found = matches(text, [entry for kind in _HUNTER_PARTS for entry in content.of_kind(kind)], lambda e: (e.name,))
    if len(found) != 1:
        raise (AmbiguousName if found else UnknownName)(text[:MAX_NAME], tuple(entry.name for entry in found[:8]))
    return found[0]


SQUADS = SquadRules()
