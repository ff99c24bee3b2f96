"""`/roster export`, `import` and `delete`."""

import discord
from discord import app_commands

from bot.model.rosters import StoredRoster
from bot.registry import wording_for
from bot.service.campaigns import importing
from bot.service.common.controls import Control
from bot.service.common.messages import Post
from bot.service.rosters import files
from bot.service.rosters.exporting import export_roster, roster_file
from cogs.campaign.approvals import announce_entry
from cogs.campaign.group import any_campaign, campaign_service
from cogs.controls import on_tap
from cogs.game_sessions import acknowledge, show
from cogs.own_rosters import own_roster, roster_service
from cogs.replies import Interaction, reply
from cogs.roster.group import ROSTER_GAMES, WHICH, roster_group, show_roster
from cogs.safety_copies import give_copy_first, typed_file
from renderers.text import wording


@roster_group.command(description="Save a roster as files, to keep, print or take to another server")
@app_commands.describe(roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def export(interaction: Interaction, roster: str = "") -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    opened = await rosters.open(await rosters.find(roster))
    exported = await export_roster(rosters, opened)
    macro = "roster_exported" if exported.has_text else "roster_exported_as_json"
    if exported.no_sheet:
        sheet = wording().say("roster_sheet_left_out", wording_for(opened.stored.game).refusal(exported.no_sheet))
    else:
        sheet = wording().say("roster_sheet_attached")
    await reply(interaction, f"{wording().say(macro, opened.stored.name)} {sheet}", pictures=exported.files)


@roster_group.command(name="import", description="Add a roster from an export, a text file or another program's file")
@app_commands.describe(
    file="JSON from /roster export, or text. For a warband, also a spreadsheet or a list builder's file",
    game="Its game, if the file doesn't say",
    name="What to call it",
    campaign="Enter it in this campaign, with its content packs",
)
@app_commands.choices(game=ROSTER_GAMES)
@app_commands.autocomplete(campaign=any_campaign)
async def import_roster(
    interaction: Interaction, file: discord.Attachment, game: str = "", name: str = "", campaign: str = ""
) -> None:
    files.check_size(file.size)
    await acknowledge(interaction)
    service = campaign_service(interaction)
    imported = await importing.add_file(
        service, await file.read(), file.filename, game=game, name=name, campaign=campaign
    )
    await show_imported(interaction, imported)


async def show_imported(interaction: Interaction, imported: importing.Imported, typed: str = "") -> None:
    """Shows a roster that has just been imported.

    A form has closed by now, so what was `typed` in it comes back as a file if any of that was left out.
    """
    rosters = roster_service(interaction)
    returned = [typed_file(typed)] if typed and any(note.lost for note in imported.notes) else []
    await show_roster(interaction, imported.stored, "roster_saved", *returned, notes=imported.notes)
    if imported.campaign and (imported.waiting or (await rosters.open(imported.stored)).has_history):
        await announce_entry(interaction, imported.stored, imported.campaign, imported.waiting)


@roster_group.command(description="Delete one of your rosters")
@app_commands.describe(roster="Which roster")
@app_commands.autocomplete(roster=own_roster)
async def delete(interaction: Interaction, roster: str) -> None:
    await _delete(interaction, await roster_service(interaction).find(roster), None)


@on_tap("disband")
async def _delete_confirmed(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    await _delete(interaction, await roster_service(interaction).get(int(control.payload)), control)


async def _delete(interaction: Interaction, stored: StoredRoster, tapped: Control | None) -> None:
    rosters = roster_service(interaction)
    await rosters.confirm_delete(stored, tapped)
    opened = await rosters.open(stored)
    copy = await roster_file(rosters, opened)
    await give_copy_first(interaction, copy)
    await rosters.delete(opened.stored)
    await show(interaction, Post(wording().say("roster_deleted", opened.stored.name), [copy]))
