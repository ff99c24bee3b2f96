"""Command groups whose subcommands are spread over several cogs."""

from typing import TYPE_CHECKING

from discord import app_commands

if TYPE_CHECKING:
    from bot.client import Veilpost

game_group = app_commands.Group(name="game", description="The game in this channel")


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(game_group)
