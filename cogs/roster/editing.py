"""Changing a roster: as text, at the workshop, its name and portraits, and taking it back from a game."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.model.rosters import RosterDraft, StoredRoster
from bot.service.campaigns.bookkeeping import own_roster_in
from bot.service.common.confirming import at_position, revision_of
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import Post
from bot.service.common.wording import in_words_of
from bot.service.games.session import Session
from bot.service.rosters import files, members, portraits, sittings
from bot.service.rosters.exporting import roster_file
from bot.service.rosters.notices import RosterTooLongForForm
from bot.service.rosters.showing import roster_post
from bot.service.rosters.sitting_reports import sitting_report, sitting_report_from
from cogs.campaign.group import campaign_service
from cogs.controls import on_tap
from cogs.forms import MAX_TEXT, Field, on_submit, open_form
from cogs.game_sessions import acknowledge, person_of, publish, show, show_all
from cogs.own_rosters import own_roster, roster_service
from cogs.replies import Interaction, reply
from cogs.roster.group import WHICH, own_member, roster_group, show_roster
from cogs.safety_copies import typed_file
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


async def _edit(interaction: Interaction, stored: StoredRoster) -> None:
    rosters = roster_service(interaction)
    opened = await rosters.open(stored)
    if opened.has_history or stored.held_by:
        await _sit(interaction, stored)
        return
    draft = await rosters.draft(stored.game, stored.id)
    current = opened.text()
    if draft and draft.revision not in (None, revision_of(current)):
        await _return_outdated_text(interaction, stored, draft.text)
        return
    text = draft.text if draft else current
    if len(text) > MAX_TEXT:
        raise RosterTooLongForForm(stored.name)
    form = at_position(Control(0, "rewrite", stored.name, str(stored.id)), revision_of(current))
    await open_form(interaction, form, Field(FIELD, text, long=True))


async def _return_outdated_text(interaction: Interaction, stored: StoredRoster, text: str) -> None:
    """Returns text that was written for an earlier roster, and so would undo whatever has been done to it since."""
    await acknowledge(interaction)
    again = Control(0, "rewrite", "Edit as text", str(stored.id), emphasis=Emphasis.PRIMARY)
    await show(interaction, Post(wording().say("roster_changed_since", stored.name), [typed_file(text)], [[again]]))
    await roster_service(interaction).save_draft(stored.game, stored.id, None)


@on_submit("rewrite")
async def _rewritten(interaction: Interaction, control: Control, text: str) -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    stored = await rosters.get(int(control.payload))
    try:
        with in_words_of(stored.game):
            opened = await rosters.open(stored)
            if control.prompt != revision_of(opened.text()):
                await _return_outdated_text(interaction, stored, text)
                return
            reading = await asyncio.to_thread(files.from_text, stored.game, text, opened.content, stored.name)
        before = await roster_file(rosters, opened)
        stored = await rosters.rewrite(stored, reading)
    except Refusal as refusal:
        await rosters.save_draft(stored.game, stored.id, RosterDraft(text, control.prompt))
        discard = Control(0, "discard", "Discard my changes", control.payload)
        await show_refused(interaction, refusal, control, discard)
    else:
        await rosters.save_draft(stored.game, stored.id, None)
        await show_roster(interaction, stored, "roster_rewritten", before, notes=reading.notes)


@on_tap("discard")
async def _discard(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    stored = await rosters.get(int(control.payload))
    draft = await rosters.draft(stored.game, stored.id)
    await rosters.save_draft(stored.game, stored.id, None)
    if draft:
        await show_roster(
            interaction, stored, "draft_discarded", Picture("draft.txt", draft.text.encode(), "Your changes")
        )
    else:
        await show_roster(interaction, stored)


async def show_refused(interaction: Interaction, refusal: Refusal, again: Control, *others: Control) -> None:
    """Shows why a form was refused, now that it has closed. `again` opens it on the draft."""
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
    """Opens this player's sitting after a game. One button on a game's last report serves every player."""
    await _sit(interaction, await sittings.roster_that_played(roster_service(interaction), control.record_id))


@on_tap("saved")
async def _show_saved(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    await show_roster(interaction, await roster_service(interaction).find(game_id=control.payload))


async def _sit(interaction: Interaction, stored: StoredRoster) -> None:
    await acknowledge(interaction)
    await show_sitting(
        interaction, await sittings.sit(roster_service(interaction), person_of(interaction.user), stored)
    )


@on_tap("recap")
async def _recap(interaction: Interaction, control: Control) -> None:
    """Shows all of a sitting that was played for its owner."""
    await acknowledge(interaction)
    session = await sittings.own_sitting(roster_service(interaction), person_of(interaction.user), int(control.payload))
    await show_all(interaction, await sitting_report_from(session, 0))


@on_tap("recorded")
async def _after_a_real_game(interaction: Interaction, control: Control) -> None:
    """Opens this player's sitting after a game that was played in person.

    One button under a result serves every player.
    """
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


async def _release(interaction: Interaction, stored: StoredRoster, tapped: Control | None) -> None:
    rosters = roster_service(interaction)
    session = await sittings.take_back(rosters, person_of(interaction.user), stored, tapped)
    if session and session.record.channel_id:
        await publish(interaction, session, answer=False)
    await show_roster(interaction, await rosters.reload(stored), "roster_released")


@roster_group.command(description="Give a roster, or one of its figures, another name")
@app_commands.describe(name="The new name", roster=WHICH, figure="Whom to rename. Left out, the roster itself")
@app_commands.autocomplete(roster=own_roster, figure=own_member)
async def rename(interaction: Interaction, name: str, roster: str = "", figure: str = "") -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    stored = await rosters.find(roster)
    if figure.strip():
        with in_words_of(stored.game):
            old, new = await members.rename_member(rosters, stored, figure, name)
    else:
        old, new = stored.name, (await rosters.rename(stored, name)).name
    await reply(interaction, wording().say("roster_renamed", old, new))


@roster_group.command(description="Give a figure a portrait, for its card and its token")
@app_commands.describe(figure="Whose portrait", picture="Left out, the portrait is removed", roster=WHICH)
@app_commands.autocomplete(figure=own_member, roster=own_roster)
async def portrait(
    interaction: Interaction, figure: str, picture: discord.Attachment | None = None, roster: str = ""
) -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    stored = await rosters.find(roster)
    member = members.find_member(await rosters.open(stored), figure)
    data = await portraits.read_portrait(rosters, picture.size, picture.read) if picture else None
    stored, old = await portraits.replace_portrait(rosters, stored, member, data)
    returned = [Picture("old-portrait.webp", old, f"The portrait that {member} had")] if old else []
    heading = wording().say("portrait_replaced" if returned else "roster_saved")
    post = await roster_post(rosters, stored, member=member, heading=heading)
    await show(interaction, replace(post, pictures=[*post.pictures, *returned]))
