"""`/gm terrain` and `/gm picture`."""

import asyncio

import discord
from discord import app_commands

from bot.service.gm import suggestions
from bot.store.uploads import keep_upload
from cogs.gm.group import PLACE, Name, a_piece, gm_group, make
from cogs.replies import Interaction
from cogs.seating import acknowledge, looking
from cogs.suggesting import from_game
from renderers.pictures.uploads import MAX_MEGABYTES, PictureTooHeavy, clean_upload
from rules.core.edits.pictures import SetPicture
from rules.core.edits.terrain import MAX_HEIGHT, AddTerrain, EditTerrain, Landform, RemoveTerrain
from rules.core.geometry.board import Look
from rules.core.names import MAX_NAME

Height = app_commands.Range[float, 0.0, float(MAX_HEIGHT)]
Degrees = app_commands.Range[int, -360, 360]
Title = app_commands.Range[str, 1, MAX_NAME]

MAP_PIXELS = 1600
PORTRAIT_PIXELS = 512
LOOKS = [app_commands.Choice(name=look.value, value=look.value) for look in Look]
LANDFORM = {
    "look": "What it is",
    "at": PLACE,
    "size": "6x2, or one number for a round piece",
    "height": "How tall",
    "turn": "Degrees clockwise",
    "tags": "Such as: +heavy -solid. Also walkable, opaque, screen, difficult, water, cover, dangerous",
    "name": "A name of its own",
}

terrain_group = app_commands.Group(name="terrain", description="Walls, woods, ruins and the rest", parent=gm_group)
_some_terrain = from_game(suggestions.terrain)


async def keep_picture(interaction: Interaction, file: discord.Attachment, longest_side: int) -> str:
    if file.size > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    data = await asyncio.to_thread(clean_upload, await file.read(), longest_side)
    async with interaction.client.database.transaction() as transaction:
        return await keep_upload(transaction, data, interaction.guild_id, interaction.user.id)


@terrain_group.command(description="Add terrain. What you leave out is as usual for its look")
@app_commands.describe(**LANDFORM)
@app_commands.choices(look=LOOKS)
async def add(
    interaction: Interaction,
    look: str,
    at: Name,
    size: Name | None = None,
    height: Height | None = None,
    turn: Degrees | None = None,
    tags: Name | None = None,
    name: Title | None = None,
) -> None:
    form = Landform(look=Look(look), at=at, size=size, height=height, turn=turn, tags=tags, name=name)
    await make(interaction, AddTerrain(form=form))


@terrain_group.command(description="Move, resize, turn or change terrain")
@app_commands.describe(terrain="Which", **LANDFORM)
@app_commands.choices(look=LOOKS)
@app_commands.autocomplete(terrain=_some_terrain)
async def edit(
    interaction: Interaction,
    terrain: Name,
    look: str | None = None,
    at: Name | None = None,
    size: Name | None = None,
    height: Height | None = None,
    turn: Degrees | None = None,
    tags: Name | None = None,
    name: Title | None = None,
) -> None:
    form = Landform(look=Look(look) if look else None, at=at, size=size, height=height, turn=turn, tags=tags, name=name)
    await make(interaction, EditTerrain(terrain=terrain, form=form))


@terrain_group.command(description="Take terrain away")
@app_commands.describe(terrain="Which")
@app_commands.autocomplete(terrain=_some_terrain)
async def remove(interaction: Interaction, terrain: Name) -> None:
    await make(interaction, RemoveTerrain(terrain=terrain))


@gm_group.command(description="Use your own picture as the map, or as a figure's portrait")
@app_commands.describe(file="Leave it out to take the picture away", figure="Leave it out for the map")
@app_commands.autocomplete(figure=a_piece)
async def picture(interaction: Interaction, file: discord.Attachment | None = None, figure: Name = "") -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.require_gm()
    digest = await keep_picture(interaction, file, PORTRAIT_PIXELS if figure else MAP_PIXELS) if file else None
    await make(interaction, SetPicture(digest=digest, piece=figure or None))
