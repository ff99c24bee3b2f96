"""What makes a Hunter, and a crew, fit to play."""

from collections.abc import Iterator

from rules.core.content.entries import Content
from rules.core.model.names import fold
from rules.core.model.text_keys import text_key
from rules.nightmares.battle.pieces import standalone_hunter
from rules.nightmares.profiles import CARRIED, ESOTERICA, ITEMS, SATCHEL, HunterClass, Item, Skill, Weapon
from rules.nightmares.refusals import CrewFault
from rules.nightmares.state import CREW_SIZE, Crew, Hunter

MOST_WORN = 2
STARTING_FAVORS = 2
STARTING_TOKENS = 1
CHOSEN_SPELLS = 3
_MOST_SKILLS = 2
_AWKWARD = 3
_DICE = [6, 8, 10]


def slots_of(content: Content, item: str) -> int:
    kind = content[item].kind
    return content.profile(item, Weapon).slots if kind == "weapon" else content.profile(item, Item).slots


def carried(content: Content, hunter: Hunter, *kinds: str) -> list[str]:
    return [item for item in hunter.kit if content[item].kind in kinds]


def crew_faults(crew: Crew, content: Content) -> Iterator[CrewFault]:
    if len(crew.hunters) != CREW_SIZE:
        yield CrewFault(crew.name, "size", str(len(crew.hunters)))
    names = [fold(hunter.name) for hunter in crew.hunters]
    for index, hunter in enumerate(crew.hunters):
        if names[index] in names[:index]:
            yield CrewFault(hunter.name, "twin")
        if hunter.fallen:
            yield CrewFault(hunter.name, "fallen")
        yield from hunter_faults(hunter, content)


def hunter_faults(hunter: Hunter, content: Content) -> Iterator[CrewFault]:
    if unknown := next(_unknown(hunter, content), None):
        yield CrewFault(hunter.name, "unknown", unknown)
        return
    if sorted((hunter.body, hunter.mind, hunter.spirit)) != _DICE:
        yield CrewFault(hunter.name, "dice")
    if not 0 < len(hunter.skills) <= _MOST_SKILLS or len(set(hunter.skills)) != len(hunter.skills):
        yield CrewFault(hunter.name, "skills")
    for skill in hunter.skills:
        if content.profile(skill, Skill).calling != hunter.calling:
            yield CrewFault(hunter.name, "class", content[skill].name)
    if len(hunter.spells) > CHOSEN_SPELLS:
        yield CrewFault(hunter.name, "spells")
    yield from _kit_faults(hunter, content)


def _unknown(hunter: Hunter, content: Content) -> Iterator[str]:
    named = [
        ([hunter.calling], ("class",)),
        ([hunter.ability], ("ability",)),
        ([hunter.connection], ("district",)),
        (hunter.skills, ("skill",)),
        (hunter.favors, ("organisation",)),
        (hunter.kit, ("weapon", *ITEMS)),
        (hunter.spells, ("spell",)),
        (hunter.perks, ("advance", "upgrade")),
        (hunter.scars, ("dark-secret", "odd-touch")),
    ]
    return (each for ids, kinds in named for each in ids if each not in content or content[each].kind not in kinds)


def _kit_faults(hunter: Hunter, content: Content) -> Iterator[CrewFault]:
    world, piece = standalone_hunter(content, hunter)
    used = sum(slots_of(content, item) for item in carried(content, hunter, *CARRIED))
    if used > (slots := world.stat(piece, "slots")):
        yield CrewFault(hunter.name, "slots", text_key("nightmares.used-of", used=used, most=slots))
    if (packed := len(carried(content, hunter, *SATCHEL))) > (room := world.stat(piece, "satchel")):
        yield CrewFault(
            hunter.name, "satchel" if room else "no-satchel", text_key("nightmares.used-of", used=packed, most=room)
        )
    if len(carried(content, hunter, ESOTERICA)) > MOST_WORN:
        yield CrewFault(hunter.name, "worn")
    for weapon in carried(content, hunter, "weapon"):
        if slots_of(content, weapon) >= _AWKWARD and not content.profile(hunter.calling, HunterClass).fighter:
            yield CrewFault(hunter.name, "awkward", content[weapon].name)
