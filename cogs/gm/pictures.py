"""`/gm picture`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.service.scenarios.map_uploads import MAP_PIXELS, ImportedMap, MapImporter
from bot.store.uploads import digest_of, keep_upload
from cogs.gm.group import Name, a_piece, apply, gm_group, refereeing
from cogs.replies import Interaction
from cogs.seating import acknowledge, looking
from renderers.pictures.uploads import MAX_MEGABYTES, PictureTooHeavy, clean_upload
from rules.core.edits.pictures import SetPicture
from rules.core.game.actions import Edit
from rules.core.maps.laying import SetMap
from rules.core.maps.notices import ScaleNeedsGrid

PORTRAIT_PIXELS = 512
Scale = app_commands.Range[float, 0.05, 30.0]
SCALE = "The side of one of a Universal VTT map's squares, such as 1.5"


async def read_map(interaction: Interaction, file: discord.Attachment) -> ImportedMap | bytes:
    """A Universal VTT file, or else a plain picture."""
    read = await interaction.client.service(MapImporter).read(file.size, file.read)
    return read if isinstance(read, ImportedMap) else await asyncio.to_thread(clean_upload, read, MAP_PIXELS)


async def _read_portrait(file: discord.Attachment) -> bytes:
    if file.size > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    return await asyncio.to_thread(clean_upload, await file.read(), PORTRAIT_PIXELS)


@gm_group.command(description="Use your own picture as the map, or as a figure's portrait")
@app_commands.describe(
    file="A picture, or a Universal VTT map. Leave it out to take the picture away",
    figure="Leave it out for the map",
    scale=SCALE,
)
@app_commands.autocomplete(figure=a_piece)
async def picture(
    interaction: Interaction, file: discord.Attachment | None = None, figure: Name = "", scale: Scale | None = None
) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.require_gm()
    read = await (_read_portrait(file) if figure else read_map(interaction, file)) if file else None
    data = read.picture if isinstance(read, ImportedMap) else read
    digest = digest_of(data) if data else None
    edit: Edit = SetPicture(digest=digest, piece=figure or None)
    if isinstance(read, ImportedMap):
        edit = SetMap(plan=read.plan, digest=digest, scale=scale, omissions=read.omissions)
    elif scale:
        raise ScaleNeedsGrid
    async with refereeing(interaction) as session:
        if data:
            session.writes.append(
                partial(keep_upload, data=data, guild_id=interaction.guild_id, user_id=interaction.user.id)
            )
        await apply(session, edit)
