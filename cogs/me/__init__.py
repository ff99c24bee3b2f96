"""`/me`: one person's turns, standing orders, pings, absence and data. Every reply is private."""

from typing import TYPE_CHECKING

from discord import app_commands

if TYPE_CHECKING:
    from bot.client import Veilpost

me_group = app_commands.Group(name="me", description="Your turns, standing orders, pings, absence and data")


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(me_group)
