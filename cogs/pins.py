"""The pinned board: one message to a game, edited from the timers' loop. `/game pin` turns it on and off."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.channels import ChannelKind, kind_of_channel
from bot.discord_errors import NETWORK_FAULTS, Code, Failure, code_of, failure_of
from bot.model.game_record import Status
from bot.service.common.locks import Locks
from bot.service.common.messages import Post
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.pacing.quiet_hours import HOUR
from bot.service.reports.pinned_board import pinned_board
from bot.store import pins
from bot.store.pins import Pin, PinState
from cogs.controls import buttons
from cogs.delivery import channel_of
from cogs.groups import game_group
from cogs.names import DisplayNames
from cogs.outgoing import attachments
from cogs.replies import Interaction, reply, think
from cogs.seating import looking

if TYPE_CHECKING:
    from bot.client import Veilpost

_FIRST_RETRY = HOUR / 4
_TIMED_RETRIES = 6
"""Each waits twice as long as the last. After them, only a new post brings another try."""

log = logging.getLogger(__name__)


class PinKeeper:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._locks = Locks()

    async def refresh(self, record_id: int) -> None:
        async with self._locks[record_id]:
            # Cleared first, so that a post made meanwhile marks it again, and a fault is not tried again each minute.
            await self._refresh_at(record_id, None)
            session = await self._bot.service(GameService).load(record_id)
            pin = await pins.load_pin(self._bot.database, record_id)
            never_shown = session.record.status is Status.ENDED and pin.state is PinState.WANTED
            if pin.state is PinState.OFF or never_shown or not session.referee.state.seats:
                return
            try:
                if await self._is_worth_trying(session, pin) and (post := await pinned_board(session)):
                    await self._show(session, pin, post)
            except NETWORK_FAULTS as error:
                await self._give_way(session, error)

    async def switch(self, session: Session, *, on: bool) -> Pin:
        """Turning it on posts it afresh, since the last one may have been deleted."""
        record = session.record
        async with self._locks[record.id]:
            pin = await pins.load_pin(self._bot.database, record.id)
            if pin.message_id and pin.state is PinState.PINNED:
                with suppress(*NETWORK_FAULTS):
                    await channel_of(self._bot, record).get_partial_message(pin.message_id).unpin()
            await self._save(Pin(record.id, None, PinState.WANTED if on else PinState.OFF))
        await self.refresh(record.id)
        return await pins.load_pin(self._bot.database, record.id)

    async def _is_worth_trying(self, session: Session, pin: Pin) -> bool:
        """Where the cache shows that Discord would refuse, it is not asked."""
        channel = self._bot.get_channel(session.record.channel_id or 0)
        if kind_of_channel(channel) is ChannelKind.VOICE:
            await self._save(replace(pin, state=PinState.OFF))
            return False
        if pin.refusals and pin.state is PinState.WANTED and isinstance(channel, discord.TextChannel | discord.Thread):
            with suppress(discord.ClientException):
                return channel.permissions_for(channel.guild.me).pin_messages
        return True

    async def _show(self, session: Session, pin: Pin, post: Post) -> None:
        channel, files, view = channel_of(self._bot, session.record), attachments(post.pictures), buttons(post.rows)
        names = self._bot.service(DisplayNames)
        names.suggest(session.record)
        text = await names.named(session.record.guild_id, post.text)
        fresh = pin.message_id is None
        if pin.message_id is None:
            pin = replace(pin, message_id=(await channel.send(text, files=files, view=view, silent=True)).id)
            await self._save(pin)
        message = channel.get_partial_message(pin.message_id or 0)
        if pin.state is PinState.WANTED:
            if not await self._pin(message, pin, fresh=fresh):
                return
            pin = replace(pin, state=PinState.PINNED)
            await self._save(pin)
        if not fresh:
            await message.edit(content=text, attachments=files, view=view)
        if session.record.status is Status.ENDED:
            await message.unpin()
            pin = replace(pin, state=PinState.WANTED)
        if pin.refusals or pin.state is PinState.WANTED:
            await self._save(replace(pin, refusals=0))

    async def _pin(self, message: discord.PartialMessage, pin: Pin, *, fresh: bool) -> bool:
        """Returns False if it never can be. A message that was posted only to be pinned is then taken away."""
        try:
            await message.pin()
        except discord.HTTPException as error:
            if fresh and failure_of(error) is not Failure.PASSING:
                await message.delete()
                await self._save(pin := replace(pin, message_id=None))
            if failure_of(error) is not Failure.CONTENT:
                raise
            await self._save(replace(pin, state=PinState.OFF))
            return False
        return True

    async def _give_way(self, session: Session, error: Exception) -> None:
        """The next post always brings another try, which is all that an archived thread or a refused board can use."""
        record_id, code, failure = session.record.id, code_of(error), failure_of(error)
        log.info("Game %d could not keep its pinned board: %s", record_id, error)
        pin = await pins.load_pin(self._bot.database, record_id)
        if isinstance(error, discord.NotFound):
            await self._save(replace(pin, state=PinState.OFF))
        elif code == Code.TOO_MANY_EDITS:
            await self._refresh_at(record_id, session.now + HOUR)
        elif code != Code.THREAD_ARCHIVED:
            await self._save(replace(pin, refusals=pin.refusals + 1))
            if failure is not Failure.CONTENT and pin.refusals < _TIMED_RETRIES:
                await self._refresh_at(record_id, session.now + _FIRST_RETRY * 2**pin.refusals)

    async def _refresh_at(self, record_id: int, due_at: float | None) -> None:
        async with self._bot.database.transaction() as transaction:
            await pins.refresh_at(transaction, record_id, due_at)

    async def _save(self, pin: Pin) -> None:
        async with self._bot.database.transaction() as transaction:
            await pins.save_pin(transaction, pin)


@game_group.command(description="GM: keep a current board among this channel's pins, or stop")
@app_commands.describe(on="False stops it")
async def pin(interaction: Interaction, on: bool = True) -> None:
    await think(interaction, private=True)
    async with looking(interaction) as session:
        session.require_host()
        session.require_started()
        session.render_queue.count(interaction.user.id)
        switched = await interaction.client.service(PinKeeper).switch(session, on=on)
        await reply(interaction, session.say("pin_switched", on, switched))
