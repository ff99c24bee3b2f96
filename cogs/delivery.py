"""Sending the messages that games owe: at once within the interaction, and from the timers' loop if that fails."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import aiohttp
import discord

from bot.service.locks import Locks
from bot.service.pings import Ping, heading_for, pings_for
from bot.service.posts import Post, report
from bot.service.session import Session
from bot.service.speech import lone_speech
from bot.service.tables import Tables
from bot.store import games, outbox, pins, timers
from bot.store.outbox import Owed
from bot.store.people import changing_preferences, load_preferences
from bot.store.table import Table
from bot.store.uploads import load_uploads
from cogs.controls import buttons
from cogs.replies import Interaction, attachments
from renderers.markdown import escape
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model import PUBLIC

if TYPE_CHECKING:
    from bot.client import Veilpost

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL = 10003

_PORTRAIT = "portrait.webp"

log = logging.getLogger(__name__)


def channel_of(bot: "Veilpost", table: Table) -> discord.PartialMessageable:
    """Needs no cache, which an archived thread drops out of."""
    return bot.get_partial_messageable(table.channel_id or 0, guild_id=table.guild_id)


class Courier:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._tables = bot.service(Tables)
        self._locks = Locks()

    async def deliver(self, table_id: int, tapped: "Interaction | None" = None, *, here: bool = False) -> bool:
        """Send all that a game owes, in order. Returns whether it went.

        `tapped` is a button on the game's message. `here` is for a post from its channel, which proves that it exists.
        """
        async with self._locks[table_id]:
            due = await outbox.owed_by(self._bot.database, table_id)
            if due and await timers.is_stranded(self._bot.database, table_id):
                if not here:
                    return False
                async with self._bot.database.transaction() as transaction:
                    await timers.unstrand(transaction, table_id)
                    await timers.restart_clocks(transaction, table_id, self._bot.clock().timestamp())
            for owed in due:
                # After an outage, only the last of a backlog needs its board.
                draw = not any(later.prompt for later in due if later.id > owed.id)
                try:
                    await self._deliver(table_id, owed, tapped if owed is due[-1] else None, draw=draw)
                except NETWORK_FAULTS as error:
                    log.warning("Game %d could not post: %s", table_id, error)
                    gone = isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL
                    await (self.strand if gone else self.postpone)(table_id)
                    return False
        return True

    async def postpone(self, table_id: int) -> None:
        async with self._bot.database.transaction() as transaction:
            await outbox.postpone(transaction, table_id, self._bot.clock().timestamp())

    async def strand(self, table_id: int) -> None:
        """Its channel has gone. The game is kept, and GMs who take direct messages are told how to carry it on."""
        database = self._bot.database
        table = await games.load_table(database, table_id)
        if table is None or await timers.is_stranded(database, table_id):
            return
        async with database.transaction() as transaction:
            await timers.strand(transaction, table_id)
        for gm in table.gms:
            if (await load_preferences(database, gm.id)).direct_messages:
                await self._message(gm.id, wording().say("channel_lost"), silent=True)

    async def _deliver(self, table_id: int, owed: Owed, tapped: "Interaction | None", *, draw: bool) -> None:
        session = await self._tables.load(table_id, at_step=owed.last)
        pings = await pings_for(session, owed)
        if owed.reminder and not (pings and draw):
            await self._settle(session, owed, None)
            return
        post = await report(session, PUBLIC, owed, draw=draw, heading=heading_for(session, owed, pings))
        if tapped and session.presenter.one_message and owed.prompt and not pings and await _replace(tapped, post):
            await self._settle(session, owed, None)
            return
        message = await self._speak(session, owed) or await self._send(session, owed, post, pings)
        await self._settle(session, owed, message.id)
        for ping in pings:
            if ping.direct and session.table.guild_id:
                link = channel_of(self._bot, session.table).get_partial_message(message.id).jump_url
                text = session.say("direct_ping", session.game.title, link, owed.reminder)
                await self._message(ping.user_id, text, silent=ping.silent)

    async def _settle(self, session: Session, owed: Owed, message_id: int | None) -> None:
        table = session.table
        async with self._bot.database.transaction() as transaction:
            if await outbox.is_blocked(transaction, table.id):
                # Nobody could see that it was their turn until now.
                await timers.restart_clocks(transaction, table.id, session.now)
            await outbox.settle(transaction, owed)
            if owed.prompt and not owed.reminder and table.guild_id and not session.presenter.one_message:
                if session.referee.state.seats:
                    await pins.refresh_at(transaction, table.id, session.now)
                elif message_id:
                    await pins.offer_message(transaction, table.id, message_id)

    async def _send(self, session: Session, owed: Owed, post: Post, pings: Sequence[Ping]) -> discord.Message:
        # A new message, since only those notify. It is silent or not for all, so a sleeper is left out of a loud one.
        loud = [ping for ping in pings if not ping.silent]
        mentioned = [discord.Object(ping.user_id) for ping in loud or pings]

        async def send(pictures: Sequence[Picture]) -> discord.Message:
            return await channel_of(self._bot, session.table).send(
                post.text,
                files=attachments(pictures),
                view=buttons(post.rows),
                allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=mentioned),
                silent=bool(pings) and not loud,
                nonce=_nonce(session, owed),
            )

        try:
            return await send(post.pictures)
        except discord.Forbidden:
            if not post.pictures:
                raise
            return await send(())

    async def _speak(self, session: Session, owed: Owed) -> discord.Message | None:
        """Speech with a portrait is an embed. Any other, or where embeds are forbidden, is an ordinary report."""
        spoke = await lone_speech(session, owed)
        portrait = spoke and (await load_uploads(session.database, [spoke.portrait])).get(spoke.portrait or "")
        if not (spoke and portrait):
            return None
        embed = discord.Embed(description=escape(spoke.text)).set_author(name=spoke.name)
        try:
            return await channel_of(self._bot, session.table).send(
                session.say("spoken_by", spoke.seat),
                embed=embed.set_thumbnail(url=f"attachment://{_PORTRAIT}"),
                files=attachments([Picture(_PORTRAIT, portrait, spoke.name)]),
                nonce=_nonce(session, owed),
            )
        except discord.Forbidden:
            return None

    async def _message(self, user_id: int, text: str, *, silent: bool) -> None:
        """A direct message is a courtesy, and is never tried twice. One that is refused turns them off."""
        try:
            await (await self._bot.create_dm(discord.Object(user_id))).send(text, silent=silent)
        except discord.Forbidden:
            async with changing_preferences(self._bot.database, user_id) as preferences:
                preferences.direct_messages = False
        except NETWORK_FAULTS as error:
            log.warning("A direct message to %d failed: %s", user_id, error)


async def _replace(tapped: Interaction, post: Post) -> bool:
    try:
        await tapped.edit_original_response(
            content=post.text, attachments=attachments(post.pictures), view=buttons(post.rows)
        )
    except discord.HTTPException as error:
        log.info("A game's message could not be edited, so a new one is posted: %s", error)
        return False
    return True


def _nonce(session: Session, owed: Owed) -> str:
    """Stops a retry from posting twice."""
    return f"vp{session.table.id}-{owed.id}"
