"""Turning an upload into a map: a Universal VTT file's plan and picture, or a plain picture."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot import budget
from bot.service.common.services import Services
from data.map_files import check_size, is_map_file, plan_of, read_map_file
from renderers.pictures.uploads import clean_map_picture, clean_upload
from rules.core.maps.notices import Omissions
from rules.core.maps.plan import Plan
from rules.core.model.refusals import Reason, Refusal

MAP_PIXELS = 1600

_SECONDS = 30


class ImportedMap(NamedTuple):
    plan: Plan
    picture: bytes | None
    omissions: Omissions


class MapImporter:
    def __init__(self, _services: Services) -> None:
        self._lock = asyncio.Lock()

    async def read(self, size: int, download: Callable[[], Awaitable[bytes]]) -> ImportedMap | bytes:
        """Downloads an upload, and reads it if it is a map file.

        A file of any other kind comes back as it is. Only one is held at a time, since they can be vast.
        """
        check_size(size)
        async with self._lock:
            content = await download()
            if not is_map_file(content):
                return content
            return await asyncio.to_thread(budget.within, _SECONDS, partial(import_map, content))

    async def read_map(self, size: int, download: Callable[[], Awaitable[bytes]]) -> ImportedMap | bytes:
        """A Universal VTT file, or else a plain picture, cleaned."""
        read = await self.read(size, download)
        return read if isinstance(read, ImportedMap) else await asyncio.to_thread(clean_upload, read, MAP_PIXELS)


def import_map(content: bytes) -> ImportedMap:
    """Reads a Universal VTT file. The walls are worth having even if the picture cannot be used."""
    file, picture, pixels, problem = read_map_file(content), None, None, None
    if file.picture is not None:
        try:
            picture, pixels = clean_map_picture(file.picture, MAP_PIXELS)
        except Refusal as refusal:
            problem = Reason.of(refusal)
    plan, omissions = plan_of(file, pixels)
    return ImportedMap(plan, picture, omissions.model_copy(update={"bad_picture": problem}))
