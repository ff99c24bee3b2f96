"""The `/table` commands."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.service.rolls.channel_games import ChannelGames
from cogs.game_sessions import person_of
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from cogs.tables import managing
from cogs.tables.browsing import TurnPage, browse
from cogs.tables.scope import complete_own_table, complete_table, game_of, roll_table_service
from data.tables.export import Format
from renderers.markdown import clip, plain
from renderers.pictures.picture import Picture
from renderers.tables import rolls_message
from renderers.text import wording
from rules.core.dice.faces import parse_faces
from rules.core.tables.rolling import TableRoll

if TYPE_CHECKING:
    from bot.client import Veilpost

_FILE_CHARACTERS = 1_000_000


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class TableCommands(app_commands.Group, name="table", description="Roll tables: every game's, and your own"):
    @app_commands.command(description="Roll a table, with its sub-tables and quantities")
    @app_commands.describe(
        name="The table",
        count="How many times",
        modifier="Added to the roll",
        faces="Dice that you threw yourself, such as 3,4. I roll any others",
        private="Only you see it",
    )
    @app_commands.autocomplete(name=complete_table)
    async def roll(
        self,
        interaction: Interaction,
        name: Range[str, 1, 100],
        count: Range[int, 1] = 1,
        modifier: int = 0,
        faces: str = "",
        private: bool = False,
    ) -> None:
        given = parse_faces(faces)
        acknowledge = partial(think, interaction, private=private)
        game = await game_of(interaction)
        rolls = await roll_table_service(interaction).roll(
            name, game=game, count=count, modifier=modifier, faces=given, before_drawing=acknowledge
        )
        await reply_with_rolls(interaction, rolls, given=bool(given), private=private)

    @app_commands.command(description="Put back the rows drawn from a table that has no repeats")
    @app_commands.describe(name="The table")
    @app_commands.autocomplete(name=complete_own_table)
    async def shuffle(self, interaction: Interaction, name: Range[str, 1, 100]) -> None:
        await think(interaction, private=True)
        table, returned = await roll_table_service(interaction).shuffle(name)
        await reply(interaction, wording().say("table_shuffled", table.name, returned), private=False)

    @app_commands.command(description="Show a table's rows")
    @app_commands.describe(name="The table", page="Where to start in a long table", public="Everyone sees it")
    @app_commands.autocomplete(name=complete_table)
    async def show(
        self, interaction: Interaction, name: Range[str, 1, 100], page: int = 1, public: bool = False
    ) -> None:
        await browse(interaction, "show", name, page=page, private=not public)

    @app_commands.command(name="list", description="List the tables, those added here first")
    @app_commands.describe(about="A game, a book or part of a name")
    async def list_tables(self, interaction: Interaction, about: Range[str, 1, 64] = "") -> None:
        await browse(interaction, "list", about)

    @app_commands.command(description="Find tables and rows by their words")
    @app_commands.describe(text="Words in a table's name or in a row")
    async def search(self, interaction: Interaction, text: Range[str, 1, 64]) -> None:
        await browse(interaction, "find", text)

    @app_commands.command(description="Add or replace a table of your own: upload a file, or paste it into a form")
    @app_commands.describe(
        file="A spreadsheet, a page of notes, a Foundry export or text. Leave out to paste instead",
        name="What to call it, if not its title",
        dice="What it is rolled on, if it doesn't say",
        replace="Replace the table of that name",
    )
    async def add(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: Range[str, 1, 64] = "",
        dice: Range[str, 1, 64] = "",
        replace: bool = False,
    ) -> None:
        if file:
            await managing.add_file(interaction, file, name, dice, replace)
        else:
            await managing.ask_for_rows(interaction, name, dice, replace)

    @app_commands.command(description="Download a table")
    @app_commands.rename(kind="format")
    @app_commands.describe(name="The table", kind="CSV unless you say")
    @app_commands.autocomplete(name=complete_table)
    async def export(self, interaction: Interaction, name: Range[str, 1, 100], kind: Format = "csv") -> None:
        await managing.send_export(interaction, name, kind)

    @app_commands.command(description="Delete a table that was added here")
    @app_commands.describe(name="Its whole name")
    @app_commands.autocomplete(name=complete_own_table)
    async def delete(self, interaction: Interaction, name: Range[str, 1, 100]) -> None:
        await managing.delete(interaction, name)


async def reply_with_rolls(interaction: Interaction, rolls: list[TableRoll], *, given: bool, private: bool) -> None:
    """Posts them, and logs them in the channel's game. What is too long is shortened, and attached in full."""
    text: str = await asyncio.to_thread(rolls_message, rolls, given=given)
    files = []
    if len(text) > MAX_MESSAGE:
        files.append(Picture("rolls.txt", clip(plain(text), _FILE_CHARACTERS).encode(), "Every roll in full"))
        note = wording().say("table_too_long", given)
        brief = await asyncio.to_thread(rolls_message, rolls, brief=True)
        text = f"{clip(brief, MAX_MESSAGE - len(note) - 1)}\n{note}"
    await reply(interaction, text, private=private, pictures=files)
    games = interaction.client.service(ChannelGames)
    await games.note_roll(interaction.channel_id, person_of(interaction.user), text, private=private)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(TableCommands())
    bot.add_dynamic_items(TurnPage)
