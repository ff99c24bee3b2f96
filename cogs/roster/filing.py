"""`/roster export`, `import` and `delete`."""

import asyncio
import json

import discord
from discord import app_commands

from bot.model.rosters import StoredRoster
from bot.registry import wording_for
from bot.service.campaigns import importing
from bot.service.common.confirming import confirm, revision_of
from bot.service.common.controls import Control
from bot.service.common.messages import Post
from bot.service.rosters import files
from bot.service.rosters.printing import roster_sheet
from bot.service.rosters.showing import roster_file
from cogs.campaign.approvals import announce_entry
from cogs.campaign.scope import any_campaign, campaign_service
from cogs.controls import on_tap
from cogs.handing_back import give_copy_first, typed_file
from cogs.replies import Interaction, reply
from cogs.roster.scope import ROSTER_GAMES, WHICH, own_roster, roster_group, roster_service, show_roster
from cogs.seating import acknowledge, show
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.refusals import Refusal


@roster_group.command(description="Save a roster as files, to keep, print or take to another server")
@app_commands.describe(roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def export(interaction: Interaction, roster: str = "") -> None:
    await acknowledge(interaction)
    shelf = roster_service(interaction)
    opened = await shelf.open(await shelf.find(roster))
    saved = [await roster_file(shelf.database, opened)]
    if text := await asyncio.to_thread(files.to_text, opened):
        saved.append(Picture(f"{files.file_stem(opened.kept.name)}.txt", text, "Its choices, as text"))
    macro = "roster_exported" if text else "roster_exported_as_json"
    try:
        saved.append(await asyncio.to_thread(roster_sheet, opened))
        sheet = wording().say("roster_sheet_attached")
    except Refusal as refusal:
        sheet = wording().say("roster_sheet_left_out", wording_for(opened.kept.game).refusal(refusal))
    await reply(interaction, f"{wording().say(macro, opened.kept.name)} {sheet}", pictures=saved)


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
    given = await asyncio.to_thread(files.read_file, await file.read())
    if isinstance(given, files.RosterFile) or not campaign:
        game = await asyncio.to_thread(files.game_of, given, game)
    entered = await campaign_service(interaction).find(campaign, game or None) if campaign else None
    imported = await importing.add(
        campaign_service(interaction),
        entered.game if entered else game,
        given,
        entered,
        name,
        files.name_from(file.filename),
    )
    await show_imported(interaction, imported)


async def show_imported(interaction: Interaction, imported: importing.Imported, typed: str = "") -> None:
    """A form has closed by now, so what was `typed` in it comes back as a file if any of that was left out."""
    shelf = roster_service(interaction)
    returned = [typed_file(typed)] if typed and any(note.lost for note in imported.notes) else []
    await show_roster(interaction, imported.kept, "roster_saved", *returned, notes=imported.notes)
    if imported.campaign and (imported.waiting or (await shelf.open(imported.kept)).has_history):
        await announce_entry(interaction, imported.kept, imported.campaign, imported.waiting)


@roster_group.command(description="Delete one of your rosters")
@app_commands.describe(roster="Which roster")
@app_commands.autocomplete(roster=own_roster)
async def delete(interaction: Interaction, roster: str) -> None:
    await _delete(interaction, await roster_service(interaction).find(roster), None)


@on_tap("disband")
async def _delete_confirmed(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    await _delete(interaction, await roster_service(interaction).get(int(control.payload)), control)


async def _delete(interaction: Interaction, kept: StoredRoster, tapped: Control | None) -> None:
    shelf = roster_service(interaction)
    await shelf.require_deletable(shelf.database, kept)
    button = Control(0, "disband", "Delete it", str(kept.id))
    as_it_is = revision_of(json.dumps([kept.campaign_id, kept.document], sort_keys=True))
    confirm(tapped, wording().say("roster_delete_question", kept.name), button, as_it_is)
    opened = await shelf.open(kept)
    copy = await roster_file(shelf.database, opened)
    await give_copy_first(interaction, copy)
    await shelf.delete(opened.kept)
    await show(interaction, Post(wording().say("roster_deleted", opened.kept.name), [copy]))
