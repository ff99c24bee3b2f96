"""Runs the scheduler once a minute, and tells the outbox of deleted channels."""

import logging
from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import commands, tasks

from bot.service.delivery.outbox import OutboxSender
from bot.service.delivery.scheduler import Scheduler
from cogs.messenger import DiscordMessenger
from cogs.outages import OutageWatch

if TYPE_CHECKING:
    from bot.client import Veilpost

log = logging.getLogger(__name__)


class Scheduling(commands.Cog):
    def __init__(self, bot: "Veilpost", outages: OutageWatch) -> None:
        self.scheduler = Scheduler(bot, DiscordMessenger(bot))
        self._bot = bot
        self._outages = outages

    async def cog_load(self) -> None:
        await self.scheduler.start()
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()
        await self.scheduler.stop()

    @tasks.loop(minutes=1)
    async def tick(self) -> None:
        # Apart, so that a full disk does not stop messages that are already owed.
        for work in (self._pulse, self.scheduler.tick):
            try:
                await work()
            except Exception:
                log.exception("The timers failed, and will run again in a minute")

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._bot.service(OutboxSender).lose_channel(channel.id, DiscordMessenger(self._bot))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._bot.service(OutboxSender).lose_channel(event.thread_id, DiscordMessenger(self._bot))

    async def _pulse(self) -> None:
        loop = self.tick
        await self._outages.pulse(
            timedelta(hours=loop.hours or 0, minutes=loop.minutes or 0, seconds=loop.seconds or 0)
        )


async def setup(bot: "Veilpost") -> None:
    outages = OutageWatch(bot)
    await bot.add_cog(outages)
    await bot.add_cog(Scheduling(bot, outages))
