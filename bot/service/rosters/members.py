"""Finding one of a roster's members by its name or its role, and renaming it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.model.rosters import StoredRoster
from bot.service.rosters.notices import MemberNameTaken, MemberNeedsName, RosterLacksEntry
from bot.service.rosters.reading import OpenedRoster, missing_entries_refused
from bot.service.rosters.roster_service import RosterService
from rules.core.model.names import clean_name, find, fold


def roles_of(opened: OpenedRoster) -> dict[str, str]:
    """Each member's role, by its name. It is empty for one that has none, or if the roster's entries are missing."""
    roles: Mapping[str, str] = {}
    with suppress(RosterLacksEntry), missing_entries_refused():
        roles = opened.rules.roles(opened.roster, opened.content)
    return {name: roles.get(name, "") for name in opened.rules.members(opened.roster)}


def find_member(opened: OpenedRoster, text: str) -> str:
    roles = roles_of(opened)
    return find(text, roles, lambda name: tuple(filter(None, (name, roles[name]))), whole=True)


async def rename_member(service: RosterService, stored: StoredRoster, text: str, wanted: str) -> tuple[str, str]:
    """Returns the member's old name and its new one."""
    opened, name = await service.open(stored), clean_name(wanted)
    if not fold(name):
        raise MemberNeedsName
    async with service.altering(stored) as roster:
        # Found in the roster as it is now, which may have changed since it was opened.
        current = OpenedRoster(replace(stored, document=roster.model_dump(mode="json")), opened.content)
        old, members = find_member(current, text), opened.rules.members(roster)
        if any(fold(other) == fold(name) for other in members if other != old):
            raise MemberNameTaken(name)
        opened.rules.rename(roster, old, name)
    return old, name
