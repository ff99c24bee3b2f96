"""Housekeeping for a live bot: scheduled backups, and purging servers that it has left."""

import logging

import discord
from discord.ext import commands, tasks

from bot.client import Veilpost
from bot.hosting.housekeeping import Housekeeping

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, bot: Veilpost) -> None:
        self.bot = bot
        self._chores = Housekeeping(bot, bot.settings)

    async def cog_load(self) -> None:
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._chores.left_server(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._chores.joined_server(guild.id)

    @tasks.loop(minutes=30)
    async def tidy(self) -> None:
        # Until the bot is ready its list of servers is short, and the rest would look as if they had left.
        await self.bot.wait_until_ready()
        for chore in (self._chores.back_up_if_due, self._purge):
            try:
                await chore()
            except Exception:
                log.exception("Upkeep failed, and will be tried again")

    async def _purge(self) -> None:
        await self._chores.purge_servers({guild.id for guild in self.bot.guilds})


async def setup(bot: Veilpost) -> None:
    if not bot.simulated:
        await bot.add_cog(Upkeep(bot))
