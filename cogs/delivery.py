"""Sending the messages that games owe: at once within the interaction, and from a loop if that fails."""

import logging
from typing import TYPE_CHECKING

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.service.posts import Post, report
from bot.service.session import Session
from bot.service.tables import Locks, Tables
from bot.store import outbox
from bot.store.outbox import Owed
from cogs.controls import buttons
from cogs.replies import Interaction, attachments
from rules.core.model import PUBLIC

if TYPE_CHECKING:
    from bot.client import Veilpost

_GAMES_PER_TICK = 200
_NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._tables = bot.service(Tables)
        self._locks = Locks()

    async def deliver(self, table_id: int, tapped: "Interaction | None" = None) -> bool:
        """Send all that a game owes, in order. Returns whether it went. `tapped` is a button on the game's message."""
        async with self._locks[table_id]:
            due = await outbox.owed_by(self._bot.database, table_id)
            for owed in due:
                session = await self._tables.load(table_id, at_step=owed.last)
                # After an outage, only the last of a backlog needs its board.
                post = await report(
                    session, PUBLIC, owed, draw=not any(later.prompt for later in due if later.id > owed.id)
                )
                try:
                    await self._send(session, owed, post, tapped if owed is due[-1] else None)
                except _NETWORK_FAULTS as error:
                    log.warning("Game %d could not post: %s", table_id, error)
                    await self.postpone(table_id)
                    return False
                async with self._bot.database.transaction() as transaction:
                    await outbox.settle(transaction, owed)
        return True

    async def postpone(self, table_id: int) -> None:
        async with self._bot.database.transaction() as transaction:
            await outbox.postpone(transaction, table_id, self._bot.clock().timestamp())

    async def _send(self, session: Session, owed: Owed, post: Post, tapped: "Interaction | None") -> None:
        if tapped and session.presenter.one_message and owed.prompt and not owed.ping:
            try:
                await tapped.edit_original_response(
                    content=post.text, attachments=attachments(post.pictures), view=buttons(post.rows)
                )
            except discord.HTTPException as error:
                log.info("Game %d could not edit its message, so it posts a new one: %s", session.table.id, error)
            else:
                return
        try:
            await self._post(session, owed, post)
        except discord.Forbidden:
            if not post.pictures:
                raise
            await self._post(session, owed, Post(post.text, (), post.rows))

    async def _post(self, session: Session, owed: Owed, post: Post) -> None:
        # A new message, since only those notify. The nonce stops a retry from posting twice.
        channel = self._bot.get_partial_messageable(session.table.channel_id or 0, guild_id=session.table.guild_id)
        await channel.send(
            post.text,
            files=attachments(post.pictures),
            view=buttons(post.rows),
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(user_id) for user_id in owed.ping]
            ),
            nonce=f"vp{session.table.id}-{owed.id}",
        )


class Retries(commands.Cog):
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        self.retry.start()

    async def cog_unload(self) -> None:
        self.retry.cancel()

    @tasks.loop(minutes=1)
    async def retry(self) -> None:
        courier = self._bot.service(Courier)
        for table_id in await outbox.tables_overdue(self._bot.database, self._bot.clock().timestamp(), _GAMES_PER_TICK):
            try:
                await courier.deliver(table_id)
            except Exception:
                log.exception("Game %d could not word what it owes", table_id)
                await courier.postpone(table_id)


async def setup(bot: "Veilpost") -> None:
    await bot.add_cog(Retries(bot))
