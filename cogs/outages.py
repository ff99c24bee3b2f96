"""Noticing when players cannot post: the bot is off, a shard is down, a server is away or a thread is locked."""

from datetime import timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.service.pacing.quiet_hours import DAY
from bot.store import games, outages
from bot.store.outages import Scope, Spell

if TYPE_CHECKING:
    from bot.client import Veilpost

_LAST_ALIVE = "last_alive"
_LATE = timedelta(minutes=2)
_KEPT_SECONDS = 365 * DAY
"""Longer than any deadline."""


class OutageWatch(commands.Cog):
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._open: set[Scope] = set()
        self._last_pulse = discord.utils.utcnow()

    async def cog_load(self) -> None:
        """However the last run ended, nobody has been able to post since its last pulse."""
        bot, now = self._bot, self._now()
        last_alive = float(await bot.recall(_LAST_ALIVE) or await games.last_played_at(bot.database) or now)
        async with bot.database.transaction() as transaction:
            await outages.end_those_of_the_gateway(transaction, now)
            await outages.forget_before(transaction, now - _KEPT_SECONDS)
            await outages.record(transaction, Spell(min(last_alive, now), now))
        self._open = await outages.locked_threads(bot.database)
        await self._begin(Scope())

    async def pulse(self, interval: timedelta) -> None:
        """One that comes late means that the machine was asleep, which the gateway has yet to find out."""
        pulsed_at, now = discord.utils.utcnow(), self._now()
        gap, self._last_pulse = pulsed_at - self._last_pulse, pulsed_at
        if gap > interval + _LATE:
            async with self._bot.database.transaction() as transaction:
                await outages.record(transaction, Spell(now - gap.total_seconds(), now))
        await self._bot.remember(_LAST_ALIVE, str(now))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self._bot.guilds:
            await (self.on_guild_away(guild) if guild.unavailable else self.on_guild_back(guild))
        await self._end(Scope())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        await self._begin(Scope(shard, self._bot.shard_count or 1))

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        await self._end(Scope(shard, self._bot.shard_count or 1))

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_remove")
    async def on_guild_away(self, guild: discord.Guild) -> None:
        await self._begin(Scope(guild_id=guild.id))

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        await self._end(Scope(guild_id=guild.id))
        # They may have been locked or unlocked while no event could come.
        for thread in guild.threads:
            await self._note_lock(guild.id, thread.id, locked=thread.locked)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self._note_lock(event.guild_id, event.thread_id, locked=bool(event.data["thread_metadata"].get("locked")))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if isinstance(thread := interaction.channel, discord.Thread) and interaction.guild_id:
            await self._note_lock(interaction.guild_id, thread.id, locked=thread.locked)

    async def _note_lock(self, guild_id: int, thread_id: int, *, locked: bool) -> None:
        scope = Scope(guild_id=guild_id, channel_id=thread_id)
        if not locked:
            await self._end(scope)
        elif await games.open_game_in(self._bot.database, thread_id):
            await self._begin(scope)

    async def _begin(self, scope: Scope) -> None:
        if scope not in self._open and not self._bot.is_closed():
            self._open.add(scope)
            async with self._bot.database.transaction() as transaction:
                await outages.begin(transaction, scope, self._now())

    async def _end(self, scope: Scope) -> None:
        if scope in self._open and not self._bot.is_closed():
            self._open.remove(scope)
            async with self._bot.database.transaction() as transaction:
                await outages.end(transaction, scope, self._now())

    def _now(self) -> float:
        return self._bot.now()
