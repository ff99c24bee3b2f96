"""`/scenario new`, `open`, `edit`, `export`, `import`, `delete` and `load`."""

import asyncio
from pathlib import PurePath

import discord
from discord import app_commands

from bot.registry import PLAIN_GAME, game_for
from bot.service.common.confirming import at_position, revision_of
from bot.service.common.controls import Control
from bot.service.common.notices import StaleForm
from bot.service.rosters.absentees import confirm_start
from bot.service.scenarios.editor import Draft
from bot.service.scenarios.loading import load_into
from bot.service.scenarios.map_uploads import MAP_PIXELS, ImportedMap, MapImporter
from bot.service.scenarios.notices import ScenarioTooLongToEdit
from bot.store import scenarios
from cogs.controls import on_tap
from cogs.forms import MAX_TEXT, Field, on_submit, open_form
from cogs.gm.group import Name, Title, refereeing
from cogs.gm.speech import Speech
from cogs.handing_back import give_copy_first, handing_back
from cogs.lobby import GAME_CHOICES
from cogs.replies import Interaction, reply, think
from cogs.scenarios.group import as_file, building, opened, preview, scenario_group
from cogs.scenarios.suggesting import a_scenario
from cogs.tables.scope import owner_of
from data.scenario_files import (
    read_scenario,
    read_scenario_file,
    validated,
    write_scenario,
)
from renderers.pictures.uploads import clean_uploads
from renderers.text import wording
from rules.core.model.names import MAX_NAME, clean_name, find, slug
from rules.core.scenarios.scenario import blaming

_WHICH = "Leave it out for the one that you last worked on"


@scenario_group.command(description="Begin a scenario. Only you can see it")
@app_commands.describe(
    name="Its name", game="Which game", briefing="Read out when it is loaded", options="As in /game new"
)
@app_commands.choices(game=GAME_CHOICES)
async def new(interaction: Interaction, name: Title, game: str, briefing: Speech = "", options: str = "") -> None:
    blank = validated({"name": clean_name(name), "game": game, "briefing": briefing, "options": options})
    async with building(interaction, blank):
        pass


@scenario_group.command(name="open", description="See one of your scenarios, and work on it")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=a_scenario)
async def open_scenario(interaction: Interaction, name: Name = "") -> None:
    await think(interaction, private=True)
    draft = await opened(interaction, name)
    async with interaction.client.database.transaction() as transaction:
        await scenarios.touch(transaction, owner_of(interaction), draft.id or 0)
    await preview(interaction, draft)


@scenario_group.command(description="Edit the whole scenario as text")
async def edit(interaction: Interaction) -> None:
    draft = await opened(interaction)
    text = _editable(draft)
    if len(text) > MAX_TEXT:
        raise ScenarioTooLongToEdit
    form = at_position(Control(draft.id or 0, "scenario", draft.scenario.name), revision_of(text))
    await open_form(interaction, form, Field("Text", text, long=True))


def _editable(draft: Draft) -> str:
    return write_scenario(draft.scenario.model_copy(update={"table": (), "wall": ()}))


@on_submit("scenario")
async def _save_text(interaction: Interaction, control: Control, text: str) -> None:
    """The form has no room for the picture, the walls and the tables, so those stay as they were."""
    async with handing_back(interaction, text):
        # Not the draft in `building`, which has been brought up to today's format by then.
        if control.prompt != revision_of(_editable(await opened(interaction, control.record_id))):
            raise StaleForm
        async with building(interaction, control.record_id) as draft:
            old, (draft.scenario, _) = draft.scenario, read_scenario(text)
            draft.change(
                picture=old.picture, table=[*draft.scenario.table, *old.table], wall=[*draft.scenario.wall, *old.wall]
            )


@scenario_group.command(description="Get a scenario as a file, to edit or to share")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=a_scenario)
async def export(interaction: Interaction, name: Name = "") -> None:
    await think(interaction, private=True)
    draft = await opened(interaction, name)
    file = await as_file(interaction, draft)
    await reply(interaction, wording().say("scenario_exported", draft.scenario.name), pictures=[file])


@scenario_group.command(name="import", description="Add a scenario from a file")
@app_commands.describe(
    file="From /scenario export, or a Universal VTT map",
    name="Call it this instead",
    replace="Replace yours of that name",
)
async def import_scenario(
    interaction: Interaction, file: discord.Attachment, name: Title = "", replace: bool = False
) -> None:
    await think(interaction, private=True)
    database, owner = interaction.client.database, owner_of(interaction)
    read = await interaction.client.service(MapImporter).read(file.size, file.read)
    if isinstance(read, ImportedMap):
        await _import_map(interaction, read, name or PurePath(file.filename).stem.replace("_", " "), replace=replace)
        return
    scenario, picture = await asyncio.to_thread(read_scenario_file, read)
    name = clean_name(name or scenario.name)
    if picture:
        with blaming("picture"):
            (picture,) = (await asyncio.to_thread(clean_uploads, {"map": picture}, MAP_PIXELS)).values()
    same = [each.id for each in await scenarios.shelf(database, owner) if replace and slug(each.name) == slug(name)]
    async with building(interaction, same[0] if same else scenario) as draft:
        draft.scenario = scenario
        draft.change(name=name)
        draft.set_picture(picture)


async def _import_map(interaction: Interaction, read: ImportedMap, name: str, *, replace: bool) -> None:
    """It is for the game that they last worked on. One that it replaces keeps all but its map."""
    shelf = await scenarios.shelf(interaction.client.database, owner_of(interaction))
    name = clean_name(name[:MAX_NAME]) or "Map"
    same = [each.id for each in shelf if replace and slug(each.name) == slug(name)]
    blank = validated({"name": name, "game": shelf[0].game if shelf else PLAIN_GAME})
    async with building(interaction, same[0] if same else blank) as draft:
        await draft.set_map(read)
        if not same:
            draft.notes.append(wording().say("map_became_scenario", game_for(blank.game).title))


@scenario_group.command(description="Delete one of your scenarios. You get its file back")
@app_commands.describe(name="Which")
@app_commands.autocomplete(name=a_scenario)
async def delete(interaction: Interaction, name: Name) -> None:
    await think(interaction, private=True)
    draft = await opened(interaction, name)
    # Nothing else asks before it goes, so the start of its name will not do.
    find(name, [draft.scenario.name], lambda own: (own,), whole=True)
    file = await as_file(interaction, draft)
    await give_copy_first(interaction, file)
    async with interaction.client.database.transaction() as transaction:
        await scenarios.delete_scenario(transaction, draft.id or 0)
    await reply(interaction, wording().say("scenario_deleted", draft.scenario.name), pictures=[file])


@scenario_group.command(description="As its GM, play a scenario in this channel's game. It starts the game")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=a_scenario)
async def load(interaction: Interaction, name: Name = "") -> None:
    await _load(interaction, None, name)


@on_tap("load")
async def _load_confirmed(interaction: Interaction, control: Control) -> None:
    await _load(interaction, control, int(control.payload))


async def _load(interaction: Interaction, control: Control | None, which: str | int) -> None:
    async with refereeing(interaction, control, lobby_too=True) as session:
        draft = await opened(interaction, which)
        await confirm_start(session, control, Control(session.record.id, "load", "Start with a bot", str(draft.id)))
        await load_into(interaction.client, session, draft.scenario)
