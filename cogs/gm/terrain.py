"""`/gm terrain`, and the options that it shares with `/scenario terrain`."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from discord import app_commands

from bot.service.autocomplete import gm_suggestions
from cogs.autocomplete import from_game
from cogs.gm.group import PLACE, Name, Title, gm_group, make
from cogs.replies import Interaction
from rules.core.edits.terrain import MAX_HEIGHT, AddTerrain, EditTerrain, RemoveTerrain, TerrainDescription
from rules.core.geometry.board import Look

Height = app_commands.Range[float, 0.0, float(MAX_HEIGHT)]
Degrees = app_commands.Range[int, -360, 360]
Adder: TypeAlias = Callable[[Interaction, TerrainDescription], Awaitable[None]]

_LOOKS = [app_commands.Choice(name=look.value, value=look.value) for look in Look]
_DESCRIPTIONS = {
    "look": "What it is",
    "at": PLACE,
    "size": "6x2, or one number for a round piece",
    "height": "How tall",
    "rotate": "Degrees clockwise",
    "tags": "Such as: +heavy -solid. Also walkable, ramp, opaque, screen, difficult, water, cover, dangerous",
    "name": "A name of its own",
}

terrain_group = app_commands.Group(name="terrain", description="Walls, woods, ruins and the rest", parent=gm_group)
_some_terrain = from_game(gm_suggestions.terrain)


def adds_terrain(group: app_commands.Group, command_name: str) -> Callable[[Adder], Adder]:
    """Makes a command of a function that takes the new piece as one `TerrainDescription`."""

    def register(adder: Adder) -> Adder:
        @group.command(name=command_name, description="Add terrain. What you leave out is as usual for its look")
        @app_commands.describe(**_DESCRIPTIONS)
        @app_commands.choices(look=_LOOKS)
        async def command(
            interaction: Interaction,
            look: str,
            at: Name,
            size: Name | None = None,
            height: Height | None = None,
            rotate: Degrees | None = None,
            tags: Name | None = None,
            name: Title | None = None,
        ) -> None:
            form = TerrainDescription(
                look=Look(look), at=at, size=size, height=height, rotate=rotate, tags=tags, name=name
            )
            await adder(interaction, form)

        return adder

    return register


@adds_terrain(terrain_group, "add")
async def add(interaction: Interaction, form: TerrainDescription) -> None:
    await make(interaction, AddTerrain(form=form))


@terrain_group.command(description="Move, resize, rotate or change terrain")
@app_commands.describe(terrain="Which", **_DESCRIPTIONS)
@app_commands.choices(look=_LOOKS)
@app_commands.autocomplete(terrain=_some_terrain)
async def edit(
    interaction: Interaction,
    terrain: Name,
    look: str | None = None,
    at: Name | None = None,
    size: Name | None = None,
    height: Height | None = None,
    rotate: Degrees | None = None,
    tags: Name | None = None,
    name: Title | None = None,
) -> None:
    new_look = Look(look) if look else None
    form = TerrainDescription(look=new_look, at=at, size=size, height=height, rotate=rotate, tags=tags, name=name)
    await make(interaction, EditTerrain(terrain=terrain, form=form))


@terrain_group.command(description="Take terrain away")
@app_commands.describe(terrain="Which")
@app_commands.autocomplete(terrain=_some_terrain)
async def remove(interaction: Interaction, terrain: Name) -> None:
    await make(interaction, RemoveTerrain(terrain=terrain))
