"""Changing a roster: as text, at the workshop, its name and portraits, and taking it back from a table."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.model.rosters import Draft, StoredRoster
from bot.service.campaigns.bookkeeping import own_roster_in
from bot.service.common.confirming import at_position, revision_of
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import Post
from bot.service.games.session import Session
from bot.service.rosters import files, portraits, sittings
from bot.service.rosters.exporting import roster_file
from bot.service.rosters.notices import RosterTooLongForForm
from bot.service.rosters.reading import in_words_of
from bot.service.rosters.showing import roster_post
from bot.service.rosters.sitting_reports import sitting_report, sitting_report_from
from cogs.campaign.scope import campaign_service
from cogs.controls import on_tap
from cogs.forms import MAX_TEXT, Field, on_submit, open_form
from cogs.handing_back import typed_file
from cogs.own_rosters import own_roster, roster_service
from cogs.replies import Interaction, reply
from cogs.roster.scope import WHICH, own_member, roster_group, show_roster
from cogs.seating import acknowledge, person_of, publish, show, show_all
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.refusals import Refusal

FIELD = "Roster"


@roster_group.command(description="Change a roster: as text until it has a history, then at the workshop")
@app_commands.describe(roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def edit(interaction: Interaction, roster: str = "") -> None:
    await _edit(interaction, await roster_service(interaction).find(roster))


@on_tap("rewrite")
async def _edit_tapped(interaction: Interaction, control: Control) -> None:
    await _edit(interaction, await roster_service(interaction).get(int(control.payload)))


async def _edit(interaction: Interaction, kept: StoredRoster) -> None:
    shelf = roster_service(interaction)
    opened = await shelf.open(kept)
    if opened.has_history or kept.held_by:
        await _sit(interaction, kept)
        return
    draft = await shelf.draft(kept.game, kept.id)
    current = opened.text()
    if draft and draft.revision not in (None, revision_of(current)):
        await _hand_back(interaction, kept, draft.text)
        return
    text = draft.text if draft else current
    if len(text) > MAX_TEXT:
        raise RosterTooLongForForm(kept.name)
    form = at_position(Control(0, "rewrite", kept.name, str(kept.id)), revision_of(current))
    await open_form(interaction, form, Field(FIELD, text, long=True))


async def _hand_back(interaction: Interaction, kept: StoredRoster, text: str) -> None:
    """Text that was written for an earlier roster would undo whatever has been done to it since."""
    await acknowledge(interaction)
    again = Control(0, "rewrite", "Edit as text", str(kept.id), emphasis=Emphasis.PRIMARY)
    await show(interaction, Post(wording().say("roster_changed_since", kept.name), [typed_file(text)], [[again]]))
    await roster_service(interaction).keep_draft(kept.game, kept.id, None)


@on_submit("rewrite")
async def _rewritten(interaction: Interaction, control: Control, text: str) -> None:
    await acknowledge(interaction)
    shelf = roster_service(interaction)
    kept = await shelf.get(int(control.payload))
    try:
        with in_words_of(kept.game):
            opened = await shelf.open(kept)
            if control.prompt != revision_of(opened.text()):
                await _hand_back(interaction, kept, text)
                return
            reading = await asyncio.to_thread(files.from_text, kept.game, text, opened.content, kept.name)
        before = await roster_file(shelf, opened)
        kept = await shelf.rewrite(kept, reading)
    except Refusal as refusal:
        await shelf.keep_draft(kept.game, kept.id, Draft(text, control.prompt))
        discard = Control(0, "discard", "Discard my changes", control.payload)
        await show_refused(interaction, refusal, control, discard)
    else:
        await shelf.keep_draft(kept.game, kept.id, None)
        await show_roster(interaction, kept, "roster_rewritten", before, notes=reading.notes)


@on_tap("discard")
async def _discard(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    shelf = roster_service(interaction)
    kept = await shelf.get(int(control.payload))
    draft = await shelf.draft(kept.game, kept.id)
    await shelf.keep_draft(kept.game, kept.id, None)
    if draft:
        await show_roster(
            interaction, kept, "draft_discarded", Picture("draft.txt", draft.text.encode(), "Your changes")
        )
    else:
        await show_roster(interaction, kept)


async def show_refused(interaction: Interaction, refusal: Refusal, again: Control, *others: Control) -> None:
    """For a form, which has closed by now. `again` opens it on the draft."""
    fix = replace(again, label="Fix it", emphasis=Emphasis.PRIMARY)
    await show(interaction, Post(wording().say("roster_draft_kept", refusal), rows=[[fix, *others]]))


@roster_group.command(description="Hire, equip and advance a roster, or carry on where you left off")
@app_commands.describe(roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def workshop(interaction: Interaction, roster: str = "") -> None:
    await _sit(interaction, await roster_service(interaction).find(roster))


@on_tap("workshop")
async def _workshop_tapped(interaction: Interaction, control: Control) -> None:
    await _sit(interaction, await roster_service(interaction).get(int(control.payload)))


@on_tap("afterwards")
async def _after_the_game(interaction: Interaction, control: Control) -> None:
    """One button on a game's last report serves every player."""
    await _sit(interaction, await sittings.roster_that_played(roster_service(interaction), control.record_id))


@on_tap("saved")
async def _show_saved(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    await show_roster(interaction, await roster_service(interaction).find(game_id=control.payload))


async def _sit(interaction: Interaction, kept: StoredRoster) -> None:
    await acknowledge(interaction)
    await show_sitting(interaction, await sittings.sit(roster_service(interaction), person_of(interaction.user), kept))


@on_tap("recap")
async def _recap(interaction: Interaction, control: Control) -> None:
    """All of a sitting that was played for its owner."""
    await acknowledge(interaction)
    session = await sittings.own_sitting(roster_service(interaction), person_of(interaction.user), int(control.payload))
    await show_all(interaction, await sitting_report_from(session, 0))


@on_tap("recorded")
async def _after_a_real_game(interaction: Interaction, control: Control) -> None:
    """One button under a result serves every player."""
    service = campaign_service(interaction)
    await _sit(interaction, await own_roster_in(service, await service.get(int(control.payload))))


async def show_sitting(interaction: Interaction, session: Session, heading: str = "") -> None:
    await show_all(interaction, await sitting_report(session, heading))


@roster_group.command(description="Take a roster back from a sitting, or from a game that is going nowhere")
@app_commands.describe(roster="A sitting ends as it stands. A game goes on with a copy, and its result is not kept")
@app_commands.autocomplete(roster=own_roster)
async def release(interaction: Interaction, roster: str) -> None:
    await acknowledge(interaction)
    await _release(interaction, await roster_service(interaction).find(roster), None)


@on_tap("release")
async def _release_tapped(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    await _release(interaction, await roster_service(interaction).get(int(control.payload)), control)


async def _release(interaction: Interaction, kept: StoredRoster, tapped: Control | None) -> None:
    shelf = roster_service(interaction)
    session = await sittings.take_back(shelf, person_of(interaction.user), kept, tapped)
    if session and session.record.channel_id:
        await publish(interaction, session, answer=False)
    await show_roster(interaction, await shelf.reload(kept), "roster_released")


@roster_group.command(description="Give a roster another name")
@app_commands.describe(name="Its new name", roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def rename(interaction: Interaction, name: str, roster: str = "") -> None:
    await acknowledge(interaction)
    shelf = roster_service(interaction)
    kept = await shelf.find(roster)
    await reply(interaction, wording().say("roster_renamed", kept.name, (await shelf.rename(kept, name)).name))


@roster_group.command(description="Give a figure a portrait, for its card and its token")
@app_commands.describe(figure="Whose portrait", picture="Left out, the portrait is removed", roster=WHICH)
@app_commands.autocomplete(figure=own_member, roster=own_roster)
async def portrait(
    interaction: Interaction, figure: str, picture: discord.Attachment | None = None, roster: str = ""
) -> None:
    await acknowledge(interaction)
    shelf = roster_service(interaction)
    kept = await shelf.find(roster)
    member = portraits.find_member(kept, figure)
    data = await portraits.read_portrait(shelf, picture.size, picture.read) if picture else None
    kept, old = await portraits.replace_portrait(shelf, kept, member, data)
    returned = [Picture("old-portrait.webp", old, f"The portrait that {member} had")] if old else []
    heading = wording().say("portrait_replaced" if returned else "roster_saved")
    post = await roster_post(shelf, kept, member=member, heading=heading)
    await show(interaction, replace(post, pictures=[*post.pictures, *returned]))
