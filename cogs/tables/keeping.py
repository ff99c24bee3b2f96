"""Adding, exporting and deleting people's own tables."""

import asyncio
import re
from collections.abc import Sequence

import discord

from bot.service.controls import Control
from bot.tables import delete_table, find_table, save_tables, table_to_delete
from cogs.forms import Field, on_submit, open_form
from cogs.handing_back import give_copy_first, handing_back
from cogs.replies import Interaction, reply, think
from cogs.tables.scope import game_of, owner_of
from data.tables.export import Format, export
from data.tables.reading import check_size, read_tables
from renderers.pictures.picture import Picture
from renderers.tables import row_text
from renderers.text import wording
from rules.core.names import MAX_NAME, slug
from rules.core.tables.table import Table

_PREVIEW_ROWS = 6


async def ask_for_rows(interaction: Interaction, name: str, dice: str, replace: bool) -> None:
    """A command's options hold one line each, so a table is pasted into a form."""
    form = Control(0, "table", "Add a table", f"{replace:d} {' '.join(dice.split())}")
    rows = Field("Rows", hint="1-2 Fog\n3-5 Rain\n6 {2d6} crows", long=True)
    await open_form(interaction, form, Field("Name", name, most=MAX_NAME), rows)


@on_submit("table")
async def _pasted(interaction: Interaction, control: Control, name: str, rows: str) -> None:
    await think(interaction, private=True)
    replace, _, dice = control.payload.partition(" ")
    async with handing_back(interaction, rows):
        tables = await asyncio.to_thread(read_tables, rows.encode(errors="replace"), name=name, dice=dice)
        await _save(interaction, tables, replace == "1")


async def add_file(interaction: Interaction, file: discord.Attachment, name: str, dice: str, replace: bool) -> None:
    check_size(file.size)
    await think(interaction, private=True)
    tables = await asyncio.to_thread(read_tables, await file.read(), file.filename, name=name, dice=dice)
    await _save(interaction, tables, replace)


async def send_export(interaction: Interaction, name: str, kind: Format) -> None:
    await think(interaction, private=True)
    table, _ = await find_table(interaction.client.database, owner_of(interaction), name, await game_of(interaction))
    await reply(interaction, wording().say("table_exported", table.name), pictures=[await _as_file(table, kind)])


async def delete(interaction: Interaction, name: str) -> None:
    await think(interaction, private=True)
    database, owner, manages = interaction.client.database, owner_of(interaction), interaction.permissions.manage_guild
    table = await table_to_delete(database, owner, name, manages=manages)
    await give_copy_first(interaction, copy := await _as_file(table, "csv"))
    await delete_table(database, owner, name, manages=manages)
    await reply(interaction, wording().say("table_deleted", table.name), pictures=[copy])


async def _save(interaction: Interaction, tables: Sequence[Table], replace: bool) -> None:
    database, manages = interaction.client.database, interaction.permissions.manage_guild
    saved = await save_tables(database, owner_of(interaction), tables, replace=replace, manages=manages)
    preview = [(row, row_text(tables[0], row)) for row in tables[0].rows[:_PREVIEW_ROWS] if len(tables) == 1]
    await reply(interaction, wording().say("tables_saved", saved, preview))


async def _as_file(table: Table, kind: Format) -> Picture:
    stem = re.sub(r"[^a-z0-9-]", "", slug(table.name)).strip("-") or "table"
    return Picture(f"{stem}.{kind}", await asyncio.to_thread(export, table, kind), table.name)
