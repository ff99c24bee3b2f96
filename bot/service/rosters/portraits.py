"""Giving a roster's member a portrait."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.model.rosters import StoredRoster
from bot.service.common.render_queue import RenderQueue
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters import files
from bot.service.rosters.reading import roster_of
from bot.service.rosters.roster_service import RosterService
from renderers.pictures.uploads import clean_upload
from rules.core.model.names import find


def find_member(kept: StoredRoster, text: str) -> str:
    members = dict.fromkeys(roster_rules(kept.game).members(roster_of(kept)))
    return find(text, members, lambda name: (name,), whole=True)


async def read_portrait(shelf: RosterService, size: int, download: Callable[[], Awaitable[bytes]]) -> bytes:
    files.check_size(size)
    cleaning = partial(clean_upload, await download(), files.PORTRAIT_SIDE)
    return await shelf.services.service(RenderQueue).draw(cleaning, shelf.owner.user_id)


async def replace_portrait(
    shelf: RosterService, kept: StoredRoster, member: str, picture: bytes | None
) -> tuple[StoredRoster, bytes | None]:
    """Sets or removes a portrait. Returns the roster, and the old portrait if there was a different one."""
    old = (await shelf.portraits(kept)).get(member)
    return await shelf.set_portrait(kept, member, picture), None if old == picture else old
