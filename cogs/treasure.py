"""`/treasure`: picking it up and putting it down in a game, and rolling what it holds anywhere."""

import asyncio
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.autocomplete.suggestions import verb_intent
from bot.service.play import turns
from bot.service.rolls.tables import roll_named
from cogs.labels import choices
from cogs.replies import Interaction
from cogs.seating import playing
from cogs.suggesting import Choices, argument_of, figure_for
from cogs.tables.commands import reply_with_rolls
from cogs.tables.scope import exact_name, owner_of
from cogs.verbs import anywhere
from data.tables.builtin import all_tables
from rules.core.dice.faces import parse_faces
from rules.core.dice.source import RandomDice
from rules.core.model.names import find, fold

if TYPE_CHECKING:
    from bot.client import Veilpost

_TREASURE = "Treasure"

treasure = anywhere(app_commands.Group(name="treasure", description="Take, drop and roll treasure"))


@treasure.command(description="Pick up a treasure token")
@app_commands.describe(target="Which token", figure="Who takes it")
@app_commands.autocomplete(target=argument_of("take", "target"), figure=figure_for("take"))
async def take(interaction: Interaction, target: str = "", figure: str = "") -> None:
    async with playing(interaction) as session:
        await asyncio.to_thread(turns.act, session, verb_intent("take", {"target": target, "figure": figure}))


@treasure.command(description="Put down the treasure that a figure carries")
@app_commands.describe(figure="Who drops it")
@app_commands.autocomplete(figure=figure_for("drop"))
async def drop(interaction: Interaction, figure: str = "") -> None:
    async with playing(interaction) as session:
        await asyncio.to_thread(turns.act, session, verb_intent("drop", {"figure": figure}))


def _treasure_tables() -> dict[str, tuple[str, str, str]]:
    """Each book's treasure table by its exact name, with what players call it, its title and its book's."""
    found = [table for table in all_tables() if table.name.endswith(_TREASURE) and not table.part]
    names = {exact_name(table.name, table.game): (table.name.removesuffix(_TREASURE).strip(), table) for table in found}
    return {key: (short or table.book, table.name, table.book) for key, (short, table) in names.items()}


async def _books(interaction: Interaction, typed: str) -> Choices:
    tables = await asyncio.to_thread(_treasure_tables)
    return choices([(short, short) for short, _, book in tables.values() if fold(typed) in fold(f"{short} {book}")])


@treasure.command(description="Roll treasure, down to named items and gold")
@app_commands.describe(
    tokens="How many tokens", book="Whose table. The core one unless you say", faces="Your own dice, such as 14 3"
)
@app_commands.autocomplete(book=_books)
async def roll(
    interaction: Interaction, tokens: app_commands.Range[int, 1, 20] = 1, book: str = _TREASURE, faces: str = ""
) -> None:
    bot, given = interaction.client, parse_faces(faces)
    tables = await asyncio.to_thread(_treasure_tables)
    name = find(book, tables, tables.__getitem__)
    rolls = await roll_named(
        bot.database, owner_of(interaction), name, RandomDice(bot.entropy), count=tokens, faces=given
    )
    await reply_with_rolls(interaction, rolls, given=bool(given), private=False)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(treasure)
