"""Finding one of a roster's members by its name or its role, and renaming it."""

from collections.abc import Mapping
from contextlib import suppress

from bot.model.rosters import StoredRoster
from bot.service.rosters.notices import MemberNameTaken, MemberNeedsName, RosterLacksEntry
from bot.service.rosters.reading import OpenedRoster, missing_entries_refused
from bot.service.rosters.roster_service import RosterService
from rules.core.model.names import clean_name, find, fold
from rules.core.rosters.roster import Roster


def roles_of(opened: OpenedRoster, latest: Roster | None = None) -> dict[str, str]:
    """Each member's role, which may be empty, by its name. `latest` is the roster as a transaction has it."""
    roster = latest or opened.roster
    roles: Mapping[str, str] = {}
    with suppress(RosterLacksEntry), missing_entries_refused():
        roles = opened.rules.roles(roster, opened.content)
    return {name: roles.get(name, "") for name in opened.rules.members(roster)}


def find_member(opened: OpenedRoster, text: str, latest: Roster | None = None) -> str:
    roles = roles_of(opened, latest)
    return find(text, roles, lambda name: tuple(filter(None, (name, roles[name]))), whole=True)


async def rename_member(service: RosterService, stored: StoredRoster, figure: str, text: str) -> tuple[str, str]:
    """Returns the member's old name and its new one."""
    opened, name = await service.open(stored), clean_name(text)
    if not fold(name):
        raise MemberNeedsName
    async with service.altering(stored) as roster:
        old = find_member(opened, figure, roster)
        if any(fold(other) == fold(name) for other in opened.rules.members(roster) if other != old):
            raise MemberNameTaken(name)
        opened.rules.rename(roster, old, name)
    return old, name
