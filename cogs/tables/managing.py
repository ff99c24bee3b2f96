"""Adding, exporting and deleting people's own tables."""

import asyncio
from collections.abc import Sequence

import discord

from bot.service.common.confirming import at_position
from bot.service.common.controls import Control, Emphasis
from bot.service.common.notices import StaleButton
from bot.service.rolls.tables import TableExists
from cogs.controls import buttons, on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from cogs.safety_copies import give_copy_first, returning_typed_text
from cogs.tables.scope import game_of, roll_table_service
from data.tables.export import Format, export, export_together
from data.tables.reading import MAX_MEGABYTES, Reading, check_size, read_tables
from data.text import tidy
from renderers.file_names import file_stem
from renderers.markdown import plain
from renderers.pictures.picture import Picture
from renderers.tables import notes_text, row_text
from renderers.text import wording
from rules.core.model.names import MAX_NAME
from rules.core.tables.table import RollTable

_PREVIEW_ROWS = 6


async def ask_for_rows(interaction: Interaction, name: str, dice: str, replace: bool) -> None:
    """Opens the form in which a table is pasted, since a command's options hold one line each."""
    form = Control(0, "table", "Add a table", f"{replace:d} {' '.join(dice.split())}")
    rows = Field("Rows", hint="1-2 Fog\n3-5 Rain\n6 {2d6} crows", long=True)
    await open_form(interaction, form, Field("Name", name, most=MAX_NAME), rows)


@on_submit("table")
async def _pasted(interaction: Interaction, control: Control, name: str, rows: str) -> None:
    await think(interaction, private=True)
    replace, _, dice = control.payload.partition(" ")
    async with returning_typed_text(interaction, rows):
        reading = await asyncio.to_thread(read_tables, tidy(rows).encode(), name=name, dice=dice)
        await _save(interaction, reading, replace=replace == "1")


async def add_file(interaction: Interaction, file: discord.Attachment, name: str, dice: str, replace: bool) -> None:
    check_size(file.size)
    await think(interaction, private=True)
    reading = await asyncio.to_thread(read_tables, await file.read(), file.filename, name=name, dice=dice)
    await _save(interaction, reading, replace=replace)


@on_tap("retable")
async def _replace_tapped(interaction: Interaction, control: Control) -> None:
    """Replaces tables once that is confirmed.

    The new tables wait in a file on the question itself, so the button outlives a restart.
    """
    await think(interaction, private=True)
    if not (files := interaction.message.attachments if interaction.message else []):
        raise StaleButton
    reading = await asyncio.to_thread(read_tables, await files[0].read(), files[0].filename)
    await _save(interaction, reading, replace=True, revision=control.prompt)


async def send_export(interaction: Interaction, name: str, kind: Format) -> None:
    await think(interaction, private=True)
    table, _ = await roll_table_service(interaction).find(name, await game_of(interaction))
    await reply(interaction, wording().say("table_exported", table.name), pictures=[await _as_file(table, kind)])


async def delete(interaction: Interaction, name: str) -> None:
    await think(interaction, private=True)
    service = roll_table_service(interaction)
    table = await service.find_to_delete(name)
    await give_copy_first(interaction, copy := await _as_file(table, "csv"))
    await service.delete(name)
    await reply(interaction, wording().say("table_deleted", table.name), pictures=[copy])


async def _save(interaction: Interaction, reading: Reading, *, replace: bool, revision: int | None = None) -> None:
    tables = reading.tables
    try:
        saved = await roll_table_service(interaction).save(tables, replace=replace, revision=revision)
    except TableExists as exists:
        await _offer_to_replace(interaction, reading, exists)
        return
    preview = [(row, row_text(tables[0], row)) for row in tables[0].rows[:_PREVIEW_ROWS] if len(tables) == 1]
    old = await _together(saved.replaced, "replaced.json", "The tables as they were")
    text, files = _with_notes(reading, "tables_saved", saved, preview, bool(old))
    await reply(interaction, text, pictures=[*old, *files])


async def _offer_to_replace(interaction: Interaction, reading: Reading, exists: TableExists) -> None:
    if not (waiting := await _together(reading.tables, "new.json", "The tables as I read them")):
        raise exists
    text, files = _with_notes(reading, "table_replace_question", exists.names, reading.tables)
    button = at_position(Control(0, "retable", "Replace", emphasis=Emphasis.DANGER), exists.revision)
    await reply(interaction, text, pictures=[*waiting, *files], view=buttons([[button]]))


def _with_notes(reading: Reading, macro: str, *arguments: object) -> tuple[str, list[Picture]]:
    """A message with the reader's notes. What was skipped is always said, in a file if the message has no room."""
    say, notes = wording().say, notes_text(reading.notes)
    if len(text := say(macro, *arguments, notes)) <= MAX_MESSAGE:
        return text, []
    file = Picture("notes.txt", plain(notes).encode(), "What was left out or changed")
    return say(macro, *arguments, say("table_notes_in_file", len(reading.notes))), [file]


async def _together(tables: Sequence[RollTable], name: str, description: str) -> list[Picture]:
    """Tables as one file to attach, or nothing if there are none or it would be too large to read back."""
    if not tables:
        return []
    content = await asyncio.to_thread(export_together, tables)
    return [Picture(name, content, description)] if len(content) <= MAX_MEGABYTES * 2**20 else []


async def _as_file(table: RollTable, kind: Format) -> Picture:
    return Picture(f"{file_stem(table.name, 'table')}.{kind}", await asyncio.to_thread(export, table, kind), table.name)
