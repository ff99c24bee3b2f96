"""A GM's own picture as a game's map, or as a figure's portrait."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.model.owner import Owner
from bot.service.games.session import Session
from bot.service.gm.map_uploads import ImportedMap
from bot.store.uploads import digest_of, save_upload
from renderers.pictures.uploads import MAX_MEGABYTES, PictureTooHeavy, clean_upload
from rules.core.edits.pictures import SetPicture
from rules.core.game.actions import Edit
from rules.core.maps.laying import SetMap
from rules.core.maps.notices import ScaleNeedsGrid

PORTRAIT_PIXELS = 512


@dataclass(frozen=True)
class PictureChange:
    """An edit, and the picture that must be stored with it."""

    edit: Edit
    picture: bytes | None

    async def apply(self, session: Session, uploader: Owner) -> None:
        if self.picture:
            session.writes.append(
                partial(save_upload, data=self.picture, guild_id=uploader.guild_id, user_id=uploader.user_id)
            )
        await asyncio.to_thread(session.edit, self.edit)


async def read_portrait(size: int, download: Callable[[], Awaitable[bytes]]) -> bytes:
    if size > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    return await asyncio.to_thread(clean_upload, await download(), PORTRAIT_PIXELS)


def picture_change(upload: ImportedMap | bytes | None, figure: str, scale: float | None) -> PictureChange:
    """The change that an upload makes to a figure or, with none named, to the map. No upload removes the picture."""
    picture = upload.picture if isinstance(upload, ImportedMap) else upload
    digest = digest_of(picture) if picture else None
    if isinstance(upload, ImportedMap):
        return PictureChange(SetMap(plan=upload.plan, digest=digest, scale=scale, omissions=upload.omissions), picture)
    if scale:
        raise ScaleNeedsGrid
    return PictureChange(SetPicture(digest=digest, piece=figure or None), picture)
