"""`/gm picture`."""

import asyncio

import discord
from discord import app_commands

from bot.store.uploads import keep_upload
from cogs.gm.group import Name, a_piece, gm_group, make
from cogs.replies import Interaction
from cogs.seating import acknowledge, looking
from renderers.pictures.uploads import MAX_MEGABYTES, PictureTooHeavy, clean_upload
from rules.core.edits.pictures import SetPicture

MAP_PIXELS = 1600
PORTRAIT_PIXELS = 512


async def keep_picture(interaction: Interaction, file: discord.Attachment, longest_side: int) -> str:
    if file.size > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    data = await asyncio.to_thread(clean_upload, await file.read(), longest_side)
    async with interaction.client.database.transaction() as transaction:
        return await keep_upload(transaction, data, interaction.guild_id, interaction.user.id)


@gm_group.command(description="Use your own picture as the map, or as a figure's portrait")
@app_commands.describe(file="Leave it out to take the picture away", figure="Leave it out for the map")
@app_commands.autocomplete(figure=a_piece)
async def picture(interaction: Interaction, file: discord.Attachment | None = None, figure: Name = "") -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.require_gm()
    digest = await keep_picture(interaction, file, PORTRAIT_PIXELS if figure else MAP_PIXELS) if file else None
    await make(interaction, SetPicture(digest=digest, piece=figure or None))
