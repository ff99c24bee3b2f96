"""`/scenario new`, `open`, `edit`, `export`, `import`, `delete` and `load`."""

import discord
from discord import app_commands

from bot.service.common.confirming import at_position, revision_of
from bot.service.common.controls import Control
from bot.service.common.notices import StaleForm
from bot.service.rosters.absentees import confirm_start
from bot.service.scenarios import files
from bot.service.scenarios.editor import ScenarioEditor
from bot.service.scenarios.loading import load_into
from bot.service.scenarios.notices import ScenarioTooLongToEdit
from cogs.controls import on_tap
from cogs.forms import MAX_TEXT, Field, on_submit, open_form
from cogs.game_choices import GAME_CHOICES
from cogs.gm.group import Name, Title, refereeing
from cogs.gm.speech import Speech
from cogs.owners import library_owner
from cogs.replies import Interaction, reply, think
from cogs.safety_copies import give_copy_first, returning_typed_text
from cogs.scenarios.autocomplete import a_scenario
from cogs.scenarios.group import building, opened, preview, scenario_group
from data.scenario_files import (
    validated,
)
from renderers.text import wording
from rules.core.model.names import clean_name, find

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
    draft = await interaction.client.service(ScenarioEditor).switch_to(library_owner(interaction), name)
    await preview(interaction, draft)


@scenario_group.command(description="Edit the whole scenario as text")
async def edit(interaction: Interaction) -> None:
    draft = await opened(interaction)
    text = files.form_text(draft)
    if len(text) > MAX_TEXT:
        raise ScenarioTooLongToEdit
    form = at_position(Control(draft.id or 0, "scenario", draft.scenario.name), revision_of(text))
    await open_form(interaction, form, Field("Text", text, long=True))


@on_submit("scenario")
async def _save_text(interaction: Interaction, control: Control, text: str) -> None:
    async with returning_typed_text(interaction, text):
        # Not the draft in `building`, which has been brought up to today's format by then.
        if control.prompt != revision_of(files.form_text(await opened(interaction, control.record_id))):
            raise StaleForm
        with files.on_its_line(text.encode()):
            async with building(interaction, control.record_id) as draft:
                files.set_form_text(draft, text)


@scenario_group.command(description="Get a scenario as a file, to edit or to share")
@app_commands.describe(name=_WHICH)
@app_commands.autocomplete(name=a_scenario)
async def export(interaction: Interaction, name: Name = "") -> None:
    await think(interaction, private=True)
    draft = await opened(interaction, name)
    file = await files.scenario_file(interaction.client, draft.scenario)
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
    bot, owner = interaction.client, library_owner(interaction)
    draft = await files.import_file(bot, owner, file.filename, file.size, file.read, name=name, replace=replace)
    await preview(interaction, draft)


@scenario_group.command(description="Delete one of your scenarios. You get its file back")
@app_commands.describe(name="Which")
@app_commands.autocomplete(name=a_scenario)
async def delete(interaction: Interaction, name: Name) -> None:
    await think(interaction, private=True)
    draft = await opened(interaction, name)
    # Nothing else asks before it goes, so the start of its name will not do.
    find(name, [draft.scenario.name], lambda own: (own,), whole=True)
    file = await files.scenario_file(interaction.client, draft.scenario)
    await give_copy_first(interaction, file)
    await interaction.client.service(ScenarioEditor).delete(draft)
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
