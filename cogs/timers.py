"""The once-a-minute loop behind retries, reminders, deadlines and pins, and the GM's commands for them."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.registry import TITLES, family
from bot.service.drawing import Easel
from bot.service.relocation import Movable, choose_movable, movable_games, relocate
from bot.service.rosters import overdue
from bot.service.tables import Tables
from bot.service.timers import Timers, set_deadline
from bot.store import games, outbox, pins, timers
from bot.store.table import MOST_DEADLINE_HOURS, Deadline, Lapse
from bot.store.timers import Wait
from cogs.delivery import Courier
from cogs.groups import game_group
from cogs.pins import PinKeeper
from cogs.replies import Interaction, choices, reply
from cogs.seating import acknowledge, looking, person_of, playing, publish
from renderers.markdown import plain
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

_GAMES_PER_TICK = 1000
_RUNNING_PER_TICK = 5
_LAPSES = {"Keep reminding": Lapse.REMIND, "Pass the turn": Lapse.PASS, "The automatic player takes it": Lapse.AUTO}

log = logging.getLogger(__name__)


class Clockwork(commands.Cog):
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._timers = bot.service(Timers)
        self._courier = bot.service(Courier)

    async def cog_load(self) -> None:
        async with self._bot.database.transaction() as transaction:
            await outbox.hasten_untried(transaction, self._bot.clock().timestamp())
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @tasks.loop(minutes=1)
    async def tick(self) -> None:
        try:
            await self._tick()
        except Exception:
            log.exception("The timers failed, and will run again in a minute")

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.thread_id)

    async def _lose(self, channel_id: int) -> None:
        if table_id := await games.table_in(self._bot.database, channel_id):
            await self._courier.strand(table_id)

    async def _tick(self) -> None:
        database, now = self._bot.database, self._bot.clock().timestamp()
        for table_id in await outbox.tables_overdue(database, now, _GAMES_PER_TICK):
            await self._deliver(table_id)
        for wait in await timers.waits_due(database, now, _GAMES_PER_TICK):
            await self._attend(wait)
        for table_id in await timers.tables_running(database, _RUNNING_PER_TICK):
            if await _survives(table_id, self._timers.carry_on):
                await self._deliver_news(table_id)
        for roster_id, game_id in await self._timers.late_sittings(_RUNNING_PER_TICK):
            await self._lapse_sitting(roster_id, game_id)
        for table_id in await pins.tables_due(database, self._bot.clock().timestamp(), _GAMES_PER_TICK):
            if self._bot.service(Easel).busy:
                break
            await _survives(table_id, self._bot.service(PinKeeper).refresh)

    async def _attend(self, wait: Wait) -> None:
        if await _survives(wait.table_id, lambda _: self._timers.attend(wait)):
            await self._deliver_news(wait.table_id)
        else:
            await self._timers.put_off(wait)

    async def _lapse_sitting(self, roster_id: int, table_id: int | None) -> None:
        if await _survives(table_id or 0, lambda _: overdue.lapse(self._bot, roster_id, table_id)) and table_id:
            await self._deliver_news(table_id)

    async def _deliver_news(self, table_id: int) -> None:
        """A channel that has refused a message is left to its retries, which slow down."""
        if not await outbox.is_blocked(self._bot.database, table_id):
            await self._deliver(table_id)

    async def _deliver(self, table_id: int) -> None:
        if not await _survives(table_id, self._courier.deliver):
            await self._courier.postpone(table_id)


async def _survives(table_id: int, work: Callable[[int], Awaitable[object]]) -> bool:
    """One broken game must not hold up the others."""
    try:
        await work(table_id)
    except Exception:
        log.exception("A timer failed for game %d", table_id)
        return False
    return True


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
        current = session.table.deadline
        if hours is None and not (then and current):
            await reply(interaction, session.say("deadline_shown", current))
            return
    hours = current.hours if hours is None and current else hours
    lapse = Lapse(then) if then else current.then if current else Lapse.REMIND
    async with playing(interaction) as session:
        set_deadline(session, Deadline(hours=hours, then=lapse) if hours else None)


async def _movable(interaction: Interaction) -> list[Movable]:
    find = partial(movable_games, interaction.client.database, interaction.guild_id or 0, interaction.user.id)
    found = await find(manager=interaction.permissions.manage_guild)
    return [each for each in found if each.table.channel_id != interaction.channel_id]


async def _complete_game(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    labelled = [(_label(interaction, each), str(each.table.id)) for each in await _movable(interaction)]
    return choices([pair for pair in labelled if typed.casefold() in pair[0].casefold()])


def _label(interaction: Interaction, movable: Movable) -> str:
    table = movable.table
    channel = interaction.guild and interaction.guild.get_channel_or_thread(table.channel_id or 0)
    players = [seat.person.name for seat in table.seats.values() if seat.person]
    title, place = TITLES[family(table.game)], channel.name if channel else ""
    return plain(wording().say("movable_game", table.id, title, place, movable.stranded, players))


@game_group.command(name="relocate", description="GM: carry on here a game whose channel was deleted, or any of yours")
@app_commands.describe(game="Which game. Leave it out for the one that lost its channel")
@app_commands.autocomplete(game=_complete_game)
async def relocate_here(interaction: Interaction, game: str = "") -> None:
    await acknowledge(interaction)
    table = choose_movable(await _movable(interaction), game.strip())
    tables = interaction.client.service(Tables)
    async with tables.changing(table.id, person_of(interaction.user), interaction.id) as session:
        await relocate(session, interaction.channel_id or 0, manages=interaction.permissions.manage_guild)
    await publish(interaction, session, session.table.desk.version)


async def setup(bot: "Veilpost") -> None:
    await bot.add_cog(Clockwork(bot))
