"""`/treasure`: picking it up and putting it down in a game, and rolling what it holds anywhere."""

import asyncio
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.autocomplete.suggestions import verb_intent
from bot.service.play import turns
from bot.service.rolls.book_tables import suggest_books, table_of_book
from cogs.autocomplete import Choices, argument_of, figure_for
from cogs.game_sessions import playing
from cogs.labels import choices
from cogs.replies import Interaction
from cogs.tables.commands import reply_with_rolls
from cogs.tables.scope import roll_table_service
from cogs.verbs import anywhere
from rules.core.dice.faces import parse_faces

if TYPE_CHECKING:
    from bot.client import Veilpost


TREASURE = "Treasure"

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


async def _books(interaction: Interaction, typed: str) -> Choices:
    packs = await roll_table_service(interaction).from_packs()
    return choices([(book, book) for book in await asyncio.to_thread(suggest_books, TREASURE, typed, packs)])


@treasure.command(description="Roll treasure, down to named items and gold")
@app_commands.describe(
    tokens="How many tokens", book="Whose table. The core one unless you say", faces="Your own dice, such as 14 3"
)
@app_commands.autocomplete(book=_books)
async def roll(
    interaction: Interaction, tokens: app_commands.Range[int, 1, 20] = 1, book: str = TREASURE, faces: str = ""
) -> None:
    given = parse_faces(faces)
    service = roll_table_service(interaction)
    table = await asyncio.to_thread(table_of_book, TREASURE, book, await service.from_packs())
    rolls = await service.roll(table, count=tokens, faces=given)
    await reply_with_rolls(interaction, rolls, given=bool(given), private=False)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(treasure)
