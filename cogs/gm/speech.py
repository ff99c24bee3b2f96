"""`/gm narrate`, `whisper` and `notes`."""

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.gm import speech
from bot.service.gm.notes import change_notes, page_of_notes
from bot.service.gm.seats import find_seat
from cogs.controls import on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.game_sessions import acknowledge, looking, show
from cogs.gm.group import Name, a_seat, gm_group, refereeing
from cogs.replies import Interaction, reply
from cogs.safety_copies import returning_typed_text
from rules.core.edits.notices import MAX_NARRATION

Speech = app_commands.Range[str, 1, MAX_NARRATION]


@gm_group.command(description="Tell the story. It goes into the log and the battle report")
@app_commands.describe(text="Leave it out for a form with room for paragraphs")
async def narrate(interaction: Interaction, text: Speech = "") -> None:
    if text:
        await _narrate(interaction, None, text)
        return
    async with looking(interaction) as session:
        session.require_gm()
    form = Control(session.record.id, "narrate", "Narrate")
    await open_form(interaction, form, Field("Story", long=True, hint=f"Up to {MAX_NARRATION:,} characters"))


@on_submit("narrate")
async def _narrate(interaction: Interaction, control: Control | None, text: str) -> None:
    async with (
        returning_typed_text(interaction, text),
        refereeing(interaction, control, lobby_too=True, ended_too=True) as session,
    ):
        speech.narrate(session, text)


@gm_group.command(description="Tell one player something. The others see only that you did")
@app_commands.describe(player="Whom", text="What")
@app_commands.autocomplete(player=a_seat)
async def whisper(interaction: Interaction, player: Name, text: Speech) -> None:
    async with refereeing(interaction) as session:
        speech.whisper(session, find_seat(session, player), text)


@on_tap("whisper")
async def read_whisper(interaction: Interaction, control: Control) -> None:
    async with looking(interaction, control) as session:
        await reply(interaction, await speech.read_whisper(session, int(control.payload)))


@gm_group.command(description="Read, add to or strike out your private notes")
@app_commands.describe(add="A new note", delete="The number of a note to strike out")
async def notes(interaction: Interaction, add: Speech = "", delete: int | None = None) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.require_gm()
        struck = await change_notes(interaction.client, session, interaction.user.id, add=add, delete=delete)
        await show(interaction, await page_of_notes(session, interaction.user.id))
        if struck is not None:
            await reply(interaction, session.say("gm_note_struck", struck))


@on_tap("notes")
async def turn_notes(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        session.require_gm()
        await show(interaction, await page_of_notes(session, interaction.user.id, int(control.payload)))
