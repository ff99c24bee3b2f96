"""What the named verbs share: in a game they are that game's action, and anywhere else a quick roll."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from discord import app_commands

from bot.registry import RULED_TITLES, TITLES
from bot.service.autocomplete.quick_suggestions import quick_suggestions
from bot.service.autocomplete.suggestions import FIGURE, verb_intent
from bot.service.common.notices import FacesDuringPlay, Worded
from bot.service.play import turns
from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.quick_roll_service import QuickRollService
from bot.service.rolls.quick_rolls import QuickRoll
from cogs.autocomplete import Choices, Completer, argument_of, figure_for, other_options, quietly
from cogs.errors import parent_game_hint
from cogs.game_sessions import person_of, playing
from cogs.labels import choices
from cogs.owners import contents_of, owner_here
from cogs.replies import Interaction, reply, think
from renderers.markdown import Markdown
from rules.core.dice.faces import parse_faces
from rules.core.game.quick_rolls import QuickOptions

C = TypeVar("C", bound=app_commands.Command[Any, ..., Any] | app_commands.Group)

QUICK_OPTIONS = {
    "game": "For a quick roll outside any game: whose rules. I remember the last",
    "faces": "For a quick roll: your own dice, such as 4 2",
}
QUICK_GAMES = [app_commands.Choice(name=title, value=game_id) for game_id, title in RULED_TITLES.items()]


def anywhere(command: C) -> C:
    """Makes a command usable in servers, in DMs, and wherever a person has installed the app for themselves."""
    installed = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(installed)


async def use_verb(interaction: Interaction, verb: str, options: Mapping[str, str], game: str, faces: str) -> None:
    if await _is_quick(interaction, game):
        typed = QuickOptions(**{name: text.strip() for name, text in options.items()})
        await _quick_roll(interaction, QuickRoll(verb, typed, parse_faces(faces) if faces else ()), game or None)
        return
    async with playing(interaction) as session:
        if faces:
            raise FacesDuringPlay
        await asyncio.to_thread(turns.use_verb, session, verb_intent(verb, options))


def verb_option(verb: str, option: str) -> Completer:
    """An option's autocomplete: in a game, what is legal; anywhere else, what a quick roll would take."""
    in_game = figure_for(verb) if option == FIGURE else argument_of(verb, option)

    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        given = other_options(interaction)
        if not await _is_quick(interaction, given.get("game", "")):
            return await in_game(interaction, typed)
        others = QuickOptions(*(given.get(name, "") for name in QuickOptions._fields))
        service = QuickRollService(interaction.client, owner_here(interaction))
        # Nothing has checked a choice that is still being typed.
        rosters = await service.rosters(verb, given["game"] if given.get("game") in TITLES else None)
        contents = await contents_of(interaction)
        return choices(await asyncio.to_thread(quick_suggestions, verb, option, others, typed, rosters, contents))

    return complete


async def _is_quick(interaction: Interaction, game: str) -> bool:
    """Whether a verb is a quick roll here. Naming a `game` makes it a quick roll even in a channel that has one."""
    return bool(game) or not await interaction.client.service(ChannelGames).has_game(interaction.channel_id)


async def _quick_roll(interaction: Interaction, roll: QuickRoll, named: str | None) -> None:
    await think(interaction, private=False)
    service = QuickRollService(interaction.client, owner_here(interaction))
    try:
        result = await service.roll(replace(roll, contents=await contents_of(interaction)), named)
    except Worded as refusal:
        if above := await parent_game_hint(interaction):
            raise Worded(Markdown(f"{refusal.text}\n{above}")) from refusal
        raise
    await reply(interaction, result.post.text, private=False, pictures=result.post.pictures)
    await service.note_posted(result, interaction.channel_id, person_of(interaction.user))
