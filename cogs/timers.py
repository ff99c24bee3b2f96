"""The once-a-minute loop behind retries, reminders, deadlines and pins, and `/game deadline`."""

import asyncio
import logging
from collections import defaultdict
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.model.game_record import MOST_DEADLINE_HOURS, Deadline, Lapse
from bot.service.campaigns import overdue_sittings
from bot.service.common.backlog import Backlog, Chore
from bot.service.common.render_queue import RenderQueue
from bot.service.pacing.timers import Timers, set_deadline
from bot.store import games, outbox, pins, timers
from bot.store.timers import Wait
from cogs.delivery import OutboxSender
from cogs.groups import game_group
from cogs.outages import OutageWatch
from cogs.pins import PinKeeper
from cogs.replies import Interaction, reply
from cogs.seating import looking, playing

if TYPE_CHECKING:
    from bot.client import Veilpost

_GAMES_PER_TICK = 1000
_RUNNING_PER_TICK = 5
_GAMES_AT_ONCE, _LONGEST_TURN = 2, 1.0
_LAPSES = {"Keep reminding": Lapse.REMIND, "Pass the turn": Lapse.PASS, "The automatic player takes it": Lapse.AUTO}

log = logging.getLogger(__name__)


class Clockwork(commands.Cog):
    """Each game's work is a task of its own, so that a call which Discord holds up delays no other game."""

    def __init__(self, bot: "Veilpost", outages: OutageWatch) -> None:
        self._bot = bot
        self._outages = outages
        self._timers = bot.service(Timers)
        self._outbox_sender = bot.service(OutboxSender)
        self._games, self._pins = Backlog(_GAMES_AT_ONCE, _LONGEST_TURN), Backlog(1, _LONGEST_TURN)

    async def cog_load(self) -> None:
        async with self._bot.database.transaction() as transaction:
            await outbox.hasten_untried(transaction, self._bot.now())
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()
        await asyncio.gather(self._games.cancel(), self._pins.cancel())

    @tasks.loop(minutes=1)
    async def tick(self) -> None:
        # Apart, so that a full disk does not stop messages that are already owed.
        for work in (self._pulse, self._tick):
            try:
                await work()
            except Exception:
                log.exception("The timers failed, and will run again in a minute")

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.thread_id)

    async def _lose(self, channel_id: int) -> None:
        if record_id := await games.open_game_in(self._bot.database, channel_id):
            await self._outbox_sender.strand(record_id)

    async def _pulse(self) -> None:
        loop = self.tick
        await self._outages.pulse(
            timedelta(hours=loop.hours or 0, minutes=loop.minutes or 0, seconds=loop.seconds or 0)
        )

    async def _tick(self) -> None:
        database, now = self._bot.database, self._bot.now()
        chores: defaultdict[int, list[Chore]] = defaultdict(list)
        for record_id in await outbox.games_overdue(database, now, _GAMES_PER_TICK):
            chores[record_id].append(partial(self._deliver, record_id))
        for wait in await timers.waits_due(database, now, _GAMES_PER_TICK):
            chores[wait.record_id].append(partial(self._attend, wait))
        for record_id in await timers.games_running(database, _RUNNING_PER_TICK):
            chores[record_id].append(partial(self._carry_on, record_id))
        for sitting in await self._timers.late_sittings(_RUNNING_PER_TICK):
            chores[sitting.record_id or 0].append(partial(self._lapse_sitting, sitting.roster_id, sitting.record_id))
        for record_id, own in chores.items():
            self._games.start(record_id, *own, partial(self._start_pin, record_id))
        for record_id in await pins.games_due(database, now, _GAMES_PER_TICK):
            if record_id not in chores:
                self._pins.start(record_id, partial(self._refresh_pin, record_id))

    async def _start_pin(self, record_id: int) -> None:
        if await pins.is_due(self._bot.database, record_id, self._bot.now()):
            self._pins.start(record_id, partial(self._refresh_pin, record_id))

    async def _refresh_pin(self, record_id: int) -> None:
        if not self._bot.service(RenderQueue).busy:
            await self._bot.service(PinKeeper).refresh(record_id)

    async def _carry_on(self, record_id: int) -> None:
        await self._timers.carry_on(record_id)
        await self._deliver_news(record_id)

    async def _attend(self, wait: Wait) -> None:
        try:
            await self._timers.attend(wait)
        except Exception:
            await self._timers.put_off(wait)
            raise
        await self._deliver_news(wait.record_id)

    async def _lapse_sitting(self, roster_id: int, record_id: int | None) -> None:
        await overdue_sittings.lapse(self._bot, roster_id, record_id)
        if record_id:
            await self._deliver_news(record_id)

    async def _deliver_news(self, record_id: int) -> None:
        """A channel that has refused a message is left to its retries, which slow down."""
        if not await outbox.is_blocked(self._bot.database, record_id):
            await self._deliver(record_id)

    async def _deliver(self, record_id: int) -> None:
        try:
            await self._outbox_sender.deliver(record_id)
        except Exception:
            await self._outbox_sender.postpone(record_id)
            raise


@game_group.command(description="See the time allowed for a turn, or as the GM set it")
@app_commands.describe(
    hours="Hours for each turn, not counting a player's quiet hours. 0 for no deadline",
    then="What happens when it passes. Leave it out to keep reminding",
)
@app_commands.choices(then=[app_commands.Choice(name=name, value=lapse.value) for name, lapse in _LAPSES.items()])
async def deadline(
    interaction: Interaction, hours: app_commands.Range[int, 0, MOST_DEADLINE_HOURS] | None = None, then: str = ""
) -> None:
    async with looking(interaction) as session:
        current = session.record.deadline
        if hours is None and not (then and current):
            await reply(interaction, session.say("deadline_shown", current))
            return
    hours = current.hours if hours is None and current else hours
    lapse = Lapse(then) if then else current.then if current else Lapse.REMIND
    async with playing(interaction) as session:
        set_deadline(session, Deadline(hours=hours, then=lapse) if hours else None)


async def setup(bot: "Veilpost") -> None:
    outages = OutageWatch(bot)
    await bot.add_cog(outages)
    await bot.add_cog(Clockwork(bot, outages))
