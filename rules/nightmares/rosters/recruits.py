"""Making Hunters: from a line of text, from the ready ones in the content, or at random."""

import re
from collections import defaultdict
from collections.abc import Iterable
from random import Random

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Syntax
from rules.core.model.names import MAX_NAME, clean_name, find, fold
from rules.core.model.refusals import AmbiguousName, UnknownName
from rules.nightmares.profiles import ATTRIBUTES, CARRIED, ESOTERICA, ITEMS, SATCHEL, HunterClass, Skill
from rules.nightmares.refusals import BadCrewLine
from rules.nightmares.rosters.legality import STARTING_FAVORS, STARTING_TOKENS, carried, hunter_faults
from rules.nightmares.state import Hunter

_KINDS = ("class", "ability", "skill", "district", "organisation", "spell", "weapon", *ITEMS)
_DIE = re.compile(rf"({'|'.join(ATTRIBUTES)}) d?(6|8|10)")
_METHOD = re.compile(r"\b(melee|ranged)\b")
_LABEL = re.compile(r"^(?:connection|favou?rs?|spells?|kit) ")
_SEPARATORS = re.compile(r"[,;]")
_RANDOM_ITEMS = 8


def ready_hunters(content: Content) -> list[Hunter]:
    return [Hunter.model_validate({"name": entry.name, **entry.profile}) for entry in content.of_kind("hunter")]


def recruit(content: Content, calling: str, name: str, method: object = None) -> Hunter:
    """A beginner without Esoterica, after the first ready Hunter of that class and speciality."""
    hunter = max(ready_hunters(content), key=lambda each: (each.calling == calling, each.method == method))
    hunter.name, hunter.kit = name, carried(content, hunter, *CARRIED, *SATCHEL)
    return hunter


def as_beginner(content: Content, hunter: Hunter) -> Hunter:
    """The Hunter with no more of anything than a new one may choose."""
    kit = list(hunter.kit)
    for token in carried(content, hunter, ESOTERICA)[STARTING_TOKENS:]:
        kit.remove(token)
    chosen = hunter.model_dump(include={"name", "calling", "method", *ATTRIBUTES, "ability", "connection", "spells"})
    record = hunter.model_dump(include={"kills", "clues_found", "times_down"})
    return Hunter(**chosen, **record, skills=hunter.skills[:1], favors=hunter.favors[:STARTING_FAVORS], kit=kit)


def first_names(content: Content) -> list[str]:
    return content.word_list("nightmares.first-names")


def unused_name(content: Content, taken: Iterable[str]) -> str:
    used = set(map(fold, taken))
    spare = (content.word("nightmares.recruit", number=number) for number in range(1, len(used) + 2))
    return next(name for name in (*first_names(content), *spare) if fold(name) not in used)


def skills_of(content: Content, calling: str) -> list[Entry]:
    return [entry for entry in content.of_kind("skill") if content.profile(entry.id, Skill).calling == calling]


def random_hunter(content: Content, rng: Random, name: str) -> Hunter:
    def any_of(*kinds: str) -> str:
        return rng.choice([entry.id for kind in kinds for entry in content.of_kind(kind)])

    calling = any_of("class")
    hunter = Hunter.model_validate(
        {
            "name": name,
            "calling": calling,
            "method": rng.choice(("melee", "ranged")) if content.profile(calling, HunterClass).fighter else "melee",
            **dict(zip(ATTRIBUTES, rng.sample((6, 8, 10), 3), strict=True)),
            "ability": any_of("ability"),
            "skills": [rng.choice(skills_of(content, calling)).id],
            "connection": any_of("district"),
            "favors": [any_of("organisation") for _ in range(STARTING_FAVORS)],
        }
    )
    wanted = [any_of("weapon"), any_of("weapon"), any_of(ESOTERICA)]
    pack(content, hunter, wanted + [any_of("gear", *SATCHEL) for _ in range(_RANDOM_ITEMS)])
    return hunter


def pack(content: Content, hunter: Hunter, wanted: list[str]) -> list[str]:
    """Give a Hunter as much of `wanted` as is legal, in order, and nothing else. Returns what did not fit."""
    hunter.kit, spare = [], []
    for item in wanted:
        hunter.kit.append(item)
        if any(hunter_faults(hunter, content)):
            spare.append(hunter.kit.pop())
    return spare


def write_hunter(content: Content, hunter: Hunter) -> Syntax:
    def names(ids: Iterable[str]) -> str:
        return ", ".join(_typed(content[each]) for each in ids)

    method = f"{hunter.method} " if content.profile(hunter.calling, HunterClass).fighter else ""
    parts = [
        method + names([hunter.calling]),
        ", ".join(f"{each.capitalize()} D{getattr(hunter, each)}" for each in ATTRIBUTES),
        names([hunter.ability, *hunter.skills]),
        f"connection {names([hunter.connection])}",
        hunter.favors and f"favors {names(hunter.favors)}",
        hunter.spells and f"spells {names(hunter.spells)}",
        names(hunter.kit),
    ]
    return f"{hunter.name}: " + "; ".join(part for part in parts if part)


def _typed(entry: Entry) -> str:
    return entry.name.replace(",", "")


def read_hunter(content: Content, line: str, number: int) -> Hunter:
    """Read a Hunter from a line, `Name: anything, in any order`.

    Whatever is left out is taken from the ready Hunter of that class.
    """
    name, _, rest = line.rpartition(":")
    if not (name := clean_name(name)):
        raise BadCrewLine(number, line[:MAX_NAME], "no-name")
    fields: dict[str, object] = {}
    found: dict[str, list[str]] = defaultdict(list)
    for part in filter(None, map(fold, _SEPARATORS.split(rest))):
        words = _LABEL.sub("", part)
        fields |= {attribute: int(sides) for attribute, sides in _DIE.findall(words)}
        fields.update(("method", method) for method in _METHOD.findall(words))
        if words := _METHOD.sub("", _DIE.sub("", words)).strip():
            entry = _named(content, words, number)
            found["kit" if entry.kind in ("weapon", *ITEMS) else entry.kind].append(entry.id)
    return _assemble(content, name, fields, found, number)


def _named(content: Content, words: str, number: int) -> Entry:
    entries = [entry for kind in _KINDS for entry in content.of_kind(kind)]
    try:
        return find(words, entries, lambda entry: (entry.name, entry.id))
    except AmbiguousName as ambiguous:
        raise BadCrewLine(number, words[:MAX_NAME], "ambiguous", ambiguous.candidates) from None
    except UnknownName:
        raise BadCrewLine(number, words[:MAX_NAME], "unknown") from None


def _assemble(
    content: Content, name: str, fields: dict[str, object], found: dict[str, list[str]], number: int
) -> Hunter:
    if len(found["class"]) != 1:
        raise BadCrewLine(number, name, "class", tuple(entry.name for entry in content.of_kind("class")))
    found[ESOTERICA] = [item for item in found["kit"] if content[item].kind == ESOTERICA]
    most = {"ability": 1, "skill": 1, "district": 1, "organisation": STARTING_FAVORS, ESOTERICA: STARTING_TOKENS}
    for kind, limit in most.items():
        if len(found[kind]) > limit:
            raise BadCrewLine(number, name, f"many-{kind}", tuple(content[each].name for each in found[kind]))
    ready = recruit(content, found["class"][0], name, fields.get("method"))
    favors = [*found["organisation"], *ready.favors[len(found["organisation"]) :]]
    lists = {"skills": found["skill"], "favors": favors, "kit": found["kit"]}
    fields |= {field: ids for field, ids in lists.items() if ids} | {"spells": found["spell"]}
    fields |= {
        field: found[kind][0] for field, kind in (("ability", "ability"), ("connection", "district")) if found[kind]
    }
    hunter = Hunter.model_validate(ready.model_dump() | fields)
    if not found["kit"]:
        pack(content, hunter, hunter.kit)
    return hunter
