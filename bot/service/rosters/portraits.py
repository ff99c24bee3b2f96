"""Giving a roster's member a portrait."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.model.rosters import StoredRoster
from bot.service.common.render_queue import RenderQueue
from bot.service.rosters import files
from bot.service.rosters.roster_service import RosterService
from renderers.pictures.uploads import clean_upload


async def read_portrait(service: RosterService, size: int, download: Callable[[], Awaitable[bytes]]) -> bytes:
    files.check_size(size)
    cleaning = partial(clean_upload, await download(), files.PORTRAIT_SIDE)
    return await service.services.service(RenderQueue).draw(cleaning, service.owner.user_id)


async def replace_portrait(
    service: RosterService, stored: StoredRoster, member: str, picture: bytes | None
) -> tuple[StoredRoster, bytes | None]:
    """Sets or removes a portrait. Returns the roster, and the old portrait if there was a different one."""
    old = (await service.portraits(stored)).get(member)
    return await service.set_portrait(stored, member, picture), None if old == picture else old
