"""`/gm picture`."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.store.uploads import digest_of, keep_upload
from cogs.gm.group import Name, a_piece, apply, gm_group, refereeing
from cogs.replies import Interaction
from cogs.seating import acknowledge, looking
from renderers.pictures.uploads import MAX_MEGABYTES, PictureTooHeavy, clean_upload
from rules.core.edits.pictures import SetPicture

MAP_PIXELS = 1600
PORTRAIT_PIXELS = 512


async def read_picture(file: discord.Attachment, longest_side: int) -> bytes:
    if file.size > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    return await asyncio.to_thread(clean_upload, await file.read(), longest_side)


@gm_group.command(description="Use your own picture as the map, or as a figure's portrait")
@app_commands.describe(file="Leave it out to take the picture away", figure="Leave it out for the map")
@app_commands.autocomplete(figure=a_piece)
async def picture(interaction: Interaction, file: discord.Attachment | None = None, figure: Name = "") -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.require_gm()
    data = await read_picture(file, PORTRAIT_PIXELS if figure else MAP_PIXELS) if file else None
    async with refereeing(interaction) as session:
        if data:
            session.writes.append(
                partial(keep_upload, data=data, guild_id=interaction.guild_id, user_id=interaction.user.id)
            )
        await apply(session, SetPicture(digest=digest_of(data) if data else None, piece=figure or None))
