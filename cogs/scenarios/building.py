"""`/scenario map`, `terrain`, `deploy`, `place`, `creature`, `trigger`, `reward` and `remove`."""

from typing import Literal

import discord
from discord import app_commands

from bot.service.common.confirming import at_position
from bot.service.common.controls import Control
from bot.service.common.notices import StaleForm
from bot.service.gm.map_uploads import ImportedMap
from bot.service.scenarios import creatures
from bot.service.scenarios.files import scenario_file
from cogs.forms import Field, on_submit, open_form
from cogs.gm.group import PLACE, Name, Title
from cogs.gm.pictures import SCALE, Scale, read_map
from cogs.gm.speech import Speech
from cogs.gm.terrain import adds_terrain
from cogs.owners import library_owner
from cogs.replies import Interaction, reply
from cogs.safety_copies import returning_typed_text
from cogs.scenarios import autocomplete
from cogs.scenarios.group import building, opened, scenario_group
from cogs.tables.scope import complete_table
from renderers.text import wording
from rules.core.edits.pieces import MAX_AT_ONCE
from rules.core.edits.terrain import TerrainDescription
from rules.core.maps.notices import ScaleAndSize
from rules.core.scenarios.scenario import Keep
from rules.core.scenarios.shorthand import Victor

Count = app_commands.Range[int, 1, MAX_AT_ONCE]
Player = app_commands.Range[int, 1, 8]


@scenario_group.command(name="map", description="The board's size and picture, and what stays of the game's set-up")
@app_commands.describe(
    size="Such as 36x24",
    keep="Which of the game's own terrain and pieces stay",
    picture="Your own map: a picture, or a Universal VTT file with its walls",
    scale=SCALE,
)
async def set_map(
    interaction: Interaction,
    size: Name = "",
    keep: Keep | None = None,
    picture: discord.Attachment | None = None,
    scale: Scale | None = None,
) -> None:
    async with building(interaction) as draft:
        if size and scale:
            raise ScaleAndSize
        if isinstance(read := await read_map(interaction, picture) if picture else None, ImportedMap):
            await draft.set_map(read, scale)
        else:
            if read:
                draft.set_picture(read)
            if scale:
                await draft.set_scale(scale)
        draft.change(**{name: value for name, value in {"size": size, "keep": keep}.items() if value})


@adds_terrain(scenario_group, "terrain")
async def terrain(interaction: Interaction, form: TerrainDescription) -> None:
    async with building(interaction) as draft:
        draft.add("terrain", **form.model_dump())


@scenario_group.command(description="Where a player's figures start")
@app_commands.describe(player="1 for the first seat, and so on", at=PLACE)
async def deploy(interaction: Interaction, player: Player, at: Name) -> None:
    async with building(interaction) as draft:
        draft.set_deployment(player, at)


@scenario_group.command(description="Add creatures, the game's own tokens or a marker")
@app_commands.describe(
    what="A creature, a token such as Treasure, or a marker",
    at=PLACE,
    name="What rules call it",
    count="How many",
    hidden="Only you see it, until it is revealed",
    reach="How near a marker counts as contact",
    player="Give it to this seat",
)
@app_commands.autocomplete(what=autocomplete.a_placeable)
async def place(
    interaction: Interaction,
    what: Name,
    at: Name,
    name: Title | None = None,
    count: Count = 1,
    hidden: bool = False,
    reach: app_commands.Range[float, 0.0, 72.0] = 0,
    player: Player | None = None,
) -> None:
    async with building(interaction) as draft:
        draft.add("piece", what=what, at=at, name=name, count=count, hidden=hidden, reach=reach, player=player)


@scenario_group.command(description="Copy a creature's profile and edit it in a form")
@app_commands.describe(copy="One of the game's, or one of your own to change")
@app_commands.autocomplete(copy=autocomplete.a_creature)
async def creature(interaction: Interaction, copy: Title) -> None:
    draft = await opened(interaction)
    name, profile = await creatures.profile_to_edit(interaction.client, library_owner(interaction), draft, copy)
    form = Control(draft.id or 0, "creature", name, " ".join(copy.split()))
    await open_form(
        interaction, at_position(form, creatures.revision(draft, copy)), Field("Profile", profile, long=True)
    )


@on_submit("creature")
async def _save_creature(interaction: Interaction, control: Control, text: str) -> None:
    async with returning_typed_text(interaction, text), building(interaction, control.record_id) as draft:
        if control.prompt != creatures.revision(draft, control.payload):
            raise StaleForm
        await creatures.save_profile(interaction.client, library_owner(interaction), draft, control.payload, text)


@scenario_group.command(description="Make something happen, or end the game, at a round or an event")
@app_commands.describe(
    when="round 3, end of round 6, every round, contact X, pick-up X or defeat X",
    narrate="Words for the table",
    reveal="Something that you hid",
    table="A table to roll",
    spawn="A creature to bring on",
    at="Where it appears. Leave it out for where the trigger sprang",
    count="How many appear",
    reward="Such as 50 gold, for the finder or else for all",
    end="End the game",
)
@app_commands.autocomplete(
    when=autocomplete.a_condition,
    reveal=autocomplete.a_hidden_piece,
    table=complete_table,
    spawn=autocomplete.a_placeable,
)
async def trigger(
    interaction: Interaction,
    when: Name,
    narrate: Speech = "",
    reveal: Name = "",
    table: Name = "",
    spawn: Name = "",
    at: Name = "",
    count: Count = 1,
    reward: Name = "",
    end: Victor | None = None,
) -> None:
    async with building(interaction) as draft:
        does = {"narrate": narrate, "reveal": reveal, "table": table, "spawn": spawn, "reward": reward, "end": end}
        draft.add("trigger", when=when, at=at, count=count, **does)


@scenario_group.command(description="Pay a reward when the game ends")
@app_commands.describe(prize="Such as 100 gold", to="Who gets it")
async def reward(interaction: Interaction, prize: Name, to: Literal["winners", "everyone"] = "winners") -> None:
    async with building(interaction) as draft:
        draft.add("reward", prize=prize, to=to)


@scenario_group.command(description="Take one part out")
@app_commands.describe(part="Such as: rule 2")
@app_commands.autocomplete(part=autocomplete.a_part)
async def remove(interaction: Interaction, part: Name) -> None:
    async with building(interaction) as draft:
        before = await scenario_file(interaction.client, draft.scenario)
        gone = draft.remove_part(part)
    await reply(interaction, wording().say("scenario_part_removed", gone), pictures=[before])
