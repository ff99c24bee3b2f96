"""What the named verbs share: in a game they are that game's action, and anywhere else a quick roll."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import Any, TypeVar

from discord import app_commands

from bot.registry import TITLES
from bot.service import turns
from bot.service.channel_games import ChannelGames
from bot.service.drawing import Easel
from bot.service.notices import FacesDuringPlay, NoGameHere, Worded
from bot.service.posts import Post
from bot.service.quick_rolls import QuickRoll
from bot.service.suggestions import verb_intent
from bot.store import games
from bot.store.people import load_preferences, save_preferences
from cogs.errors import game_above
from cogs.replies import Interaction, reply, think
from cogs.roster.scope import shelf_of
from cogs.seating import person_of, playing
from renderers.markdown import Markdown
from rules.core.dice.faces import parse_faces

C = TypeVar("C", bound=app_commands.Command[Any, ..., Any] | app_commands.Group)

QUICK_OPTIONS = {
    "game": "For a quick roll outside any game: whose rules. I remember the last",
    "faces": "For a quick roll: your own dice, such as 4 2",
}
QUICK_GAMES = [
    app_commands.Choice(name=title, value=game_id) for game_id, title in TITLES.items() if game_id != "freeform"
]


def anywhere(command: C) -> C:
    """Usable in servers, in DMs, and wherever a person has installed the app for themselves."""
    installed = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installed)


async def use_verb(interaction: Interaction, verb: str, options: Mapping[str, str], game: str, faces: str) -> None:
    """Naming a `game` makes it a quick roll even in a channel that has one."""
    if game or await games.table_in(interaction.client.database, interaction.channel_id or 0) is None:
        line = " ".join(filter(None, options.values()))
        await _quick_roll(interaction, QuickRoll(verb, line, parse_faces(faces) if faces else ()), game or None)
        return
    async with playing(interaction) as session:
        if faces:
            raise FacesDuringPlay
        await asyncio.to_thread(turns.use_verb, session, verb_intent(verb, options))


async def _quick_roll(interaction: Interaction, roll: QuickRoll, named: str | None) -> None:
    bot, user_id = interaction.client, interaction.user.id
    await think(interaction, private=False)
    preferences = await load_preferences(bot.database, user_id)
    game_id, post = await _first_that_reads(
        interaction, roll, await asyncio.to_thread(roll.games, named, preferences.quick_game)
    )
    await reply(interaction, post.text, private=False, pictures=post.pictures)
    await bot.service(ChannelGames).note_roll(interaction.channel_id, person_of(interaction.user), post.text)
    if game_id != preferences.quick_game:
        async with bot.database.transaction() as transaction:
            preferences = await load_preferences(transaction, user_id)
            preferences.quick_game = game_id
            await save_preferences(transaction, user_id, preferences)


async def _first_that_reads(interaction: Interaction, roll: QuickRoll, game_ids: list[str]) -> tuple[str, Post]:
    """`knight vs thug` can only be one game's, whichever was used last. The reply names the game that it took."""
    bot, refusals = interaction.client, []
    easel = bot.service(Easel)
    easel.count(interaction.user.id)
    for game_id in game_ids:
        roster = await shelf_of(interaction).for_quick_roll(game_id)
        try:
            return game_id, await easel.draw(partial(roll.resolve, game_id, roster, bot.entropy))
        except Worded as refusal:
            refusals.append(refusal)
    if refusals and (above := await game_above(interaction)):
        raise Worded(Markdown(f"{refusals[0].text}\n{above}"))
    raise refusals[0] if refusals else NoGameHere
