"""Housekeeping for a live bot: scheduled backups, and purging servers that it has left."""

import asyncio
import logging
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot import budget
from bot.client import Veilpost
from bot.hosting import backups, purge

log = logging.getLogger(__name__)


class Upkeep(commands.Cog):
    def __init__(self, bot: Veilpost) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await purge.note_departure(self.bot.database, guild.id, self.bot.clock())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await purge.note_return(self.bot.database, guild.id)

    @tasks.loop(minutes=30)
    async def tidy(self) -> None:
        # Until the bot is ready its list of servers is short, and the rest would look as if they had left.
        await self.bot.wait_until_ready()
        for chore in (self._back_up, self._purge):
            try:
                await chore()
            except Exception:
                log.exception("Upkeep failed, and will be tried again")

    async def _back_up(self) -> None:
        back_up = partial(backups.back_up_if_due, self.bot.settings, self.bot.clock())
        if made := await asyncio.to_thread(budget.within, budget.UNLIMITED, back_up):
            log.info("Backed up to %s", made)

    async def _purge(self) -> None:
        present = {guild.id for guild in self.bot.guilds}
        grace = timedelta(days=self.bot.settings.purge_days)
        for guild_id in await purge.purge_departed(self.bot.database, present, self.bot.clock(), grace):
            log.info("Purged server %d", guild_id)


async def setup(bot: Veilpost) -> None:
    if not bot.simulated:
        await bot.add_cog(Upkeep(bot))
