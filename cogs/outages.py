"""Noticing when players cannot post: the bot is off, a shard is down, a server is away or a thread is locked."""

from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.service.pacing.outages import OutageLog

if TYPE_CHECKING:
    from bot.client import Veilpost

_LATE = timedelta(minutes=2)


class OutageWatch(commands.Cog):
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._log = bot.service(OutageLog)
        self._last_pulse = discord.utils.utcnow()

    async def cog_load(self) -> None:
        await self._log.start()

    async def pulse(self, interval: timedelta) -> None:
        """Notes that the bot is alive.

        A pulse that comes late means that the machine was asleep, which the gateway has yet to find out.
        """
        pulsed_at = discord.utils.utcnow()
        gap, self._last_pulse = pulsed_at - self._last_pulse, pulsed_at
        await self._log.note_alive(gap.total_seconds() if gap > interval + _LATE else 0)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self._bot.guilds:
            await (self.on_guild_away(guild) if guild.unavailable else self.on_guild_back(guild))
        if not self._bot.is_closed():
            await self._log.note_bot(down=False)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        await self._note_shard(shard, down=True)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        await self._note_shard(shard, down=False)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_away(self, guild: discord.Guild) -> None:
        await self._note_server(guild.id, down=True)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        await self._note_server(guild.id, down=False)
        # They may have been locked or unlocked while no event could come.
        for thread in guild.threads:
            await self._note_thread(guild.id, thread.id, locked=thread.locked)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = bool(event.data["thread_metadata"].get("locked"))
        await self._note_thread(event.guild_id, event.thread_id, locked=locked)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if isinstance(thread := interaction.channel, discord.Thread) and interaction.guild_id:
            await self._note_thread(interaction.guild_id, thread.id, locked=thread.locked)

    # Events still arrive while the bot shuts down, when its database may have been closed.

    async def _note_shard(self, shard: int, *, down: bool) -> None:
        if not self._bot.is_closed():
            await self._log.note_shard(shard, self._bot.shard_count or 1, down=down)

    async def _note_server(self, guild_id: int, *, down: bool) -> None:
        if not self._bot.is_closed():
            await self._log.note_server(guild_id, down=down)

    async def _note_thread(self, guild_id: int, thread_id: int, *, locked: bool) -> None:
        if not self._bot.is_closed():
            await self._log.note_thread(guild_id, thread_id, locked=locked)
