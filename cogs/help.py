"""`/help`."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.registry import TITLES, TUTORIAL_GAME, wording_for
from bot.service.common.controls import Control
from bot.service.rolls.channel_games import ChannelGames
from cogs.controls import on_tap
from cogs.game_sessions import looking
from cogs.replies import Interaction, reply
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

_TOPICS = {"start": "Getting started", "orders": "Writing orders", "places": "Typing places", "gm": "Running a game"}


@app_commands.command(name="help", description="How to play here")
@app_commands.describe(topic="Leave it out for the game in this channel")
@app_commands.choices(topic=[app_commands.Choice(name=name, value=key) for key, name in (_TOPICS | TITLES).items()])
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
async def help_command(interaction: Interaction, topic: str = "") -> None:
    here = None if topic else await interaction.client.service(ChannelGames).game(interaction.channel_id)
    topic = here[0] if here else topic or "start"
    if topic in TITLES:
        text = wording_for(topic).say("help_game")
    else:
        text = (
            wording().say("help_start", TITLES[TUTORIAL_GAME]) if topic == "start" else wording().say(f"help_{topic}")
        )
    await reply(interaction, text)


@on_tap("help")
async def how_to_play(interaction: Interaction, control: Control) -> None:
    async with looking(interaction, control) as session:
        await reply(interaction, session.say("help_game"))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(help_command)
