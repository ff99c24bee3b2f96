"""The pinned board: one message to a game, edited from the timers' loop. `/game pin` turns it on and off."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.service.hours import HOUR
from bot.service.locks import Locks
from bot.service.pinboard import pinned_board
from bot.service.posts import Post
from bot.service.session import Session
from bot.service.tables import Tables
from bot.store import pins
from bot.store.pins import Pin, PinState
from bot.store.table import Status
from cogs.controls import buttons
from cogs.delivery import NETWORK_FAULTS, channel_of
from cogs.groups import game_group
from cogs.replies import Interaction, attachments, reply, think
from cogs.seating import looking

if TYPE_CHECKING:
    from bot.client import Veilpost

_THREAD_ARCHIVED = 50083
_TOO_MANY_PINS = 30003

log = logging.getLogger(__name__)


class PinKeeper:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._locks = Locks()

    async def refresh(self, table_id: int) -> None:
        async with self._locks[table_id]:
            # Cleared first, so that a post made meanwhile marks it again, and a fault is not tried again each minute.
            await self._refresh_at(table_id, None)
            session = await self._bot.service(Tables).load(table_id)
            pin = await pins.load_pin(self._bot.database, table_id)
            never_shown = session.table.status is Status.ENDED and pin.state is PinState.WANTED
            if pin.state is PinState.OFF or never_shown or not session.referee.state.seats:
                return
            try:
                if post := await pinned_board(session):
                    await self._show(session, pin, post)
            except NETWORK_FAULTS as error:
                await self._give_way(session, error)

    async def switch(self, session: Session, *, on: bool) -> PinState:
        """Turning it on posts it afresh, since the last one may have been deleted."""
        table = session.table
        async with self._locks[table.id]:
            pin = await pins.load_pin(self._bot.database, table.id)
            if pin.message_id and pin.state is PinState.PINNED:
                with suppress(*NETWORK_FAULTS):
                    await channel_of(self._bot, table).get_partial_message(pin.message_id).unpin()
            await self._save(Pin(table.id, None, PinState.WANTED if on else PinState.OFF))
        await self.refresh(table.id)
        return (await pins.load_pin(self._bot.database, table.id)).state

    async def _show(self, session: Session, pin: Pin, post: Post) -> None:
        channel, files, view = channel_of(self._bot, session.table), attachments(post.pictures), buttons(post.rows)
        fresh = pin.message_id is None
        if pin.message_id is None:
            pin = replace(pin, message_id=(await channel.send(post.text, files=files, view=view, silent=True)).id)
            await self._save(pin)
        message = channel.get_partial_message(pin.message_id or 0)
        if pin.state is PinState.WANTED:
            try:
                await message.pin()
            except discord.Forbidden:
                if fresh:
                    await message.delete()
                raise
            await self._save(replace(pin, state=PinState.PINNED))
        if not fresh:
            await message.edit(content=post.text, attachments=files, view=view)
        if session.table.status is Status.ENDED:
            await message.unpin()
            await self._save(replace(pin, state=PinState.WANTED))

    async def _give_way(self, session: Session, error: Exception) -> None:
        """An archived thread waits for the next report to wake it. Edits to old messages are rationed, so wait."""
        table_id, code = session.table.id, getattr(error, "code", None)
        log.info("Game %d could not keep its pinned board: %s", table_id, error)
        if isinstance(error, discord.Forbidden | discord.NotFound) or code == _TOO_MANY_PINS:
            await self._save(replace(await pins.load_pin(self._bot.database, table_id), state=PinState.OFF))
        elif code != _THREAD_ARCHIVED:
            await self._refresh_at(table_id, session.now + HOUR)

    async def _refresh_at(self, table_id: int, due_at: float | None) -> None:
        async with self._bot.database.transaction() as transaction:
            await pins.refresh_at(transaction, table_id, due_at)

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
        session.easel.count(interaction.user.id)
        state = await interaction.client.service(PinKeeper).switch(session, on=on)
        await reply(interaction, session.say("pin_switched", on, state))
