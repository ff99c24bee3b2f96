"""`/gm picture`."""

import discord
from discord import app_commands

from bot.service.gm.map_uploads import ImportedMap, MapImporter
from bot.service.gm.pictures import picture_change, read_portrait
from cogs.game_sessions import acknowledge, looking
from cogs.gm.group import Name, a_piece, gm_group, refereeing
from cogs.owners import owner_here
from cogs.replies import Interaction

Scale = app_commands.Range[float, 0.05, 30.0]
SCALE = "The side of one of a Universal VTT map's squares, such as 1.5"


async def read_map(interaction: Interaction, file: discord.Attachment) -> ImportedMap | bytes:
    return await interaction.client.service(MapImporter).read_map(file.size, file.read)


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
    upload = await (read_portrait(file.size, file.read) if figure else read_map(interaction, file)) if file else None
    change = picture_change(upload, figure, scale)
    async with refereeing(interaction) as session:
        await change.apply(session, owner_here(interaction))
