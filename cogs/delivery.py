"""Sending the messages that games owe: at once within the interaction, and from the timers' loop if that fails."""

import logging
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import discord

from bot.channels import kind_of_channel
from bot.discord_errors import NETWORK_FAULTS, Failure, failure_of
from bot.model.game_record import GameRecord
from bot.service.common.controls import Control
from bot.service.common.locks import Locks
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.play.speech import lone_speech
from bot.service.reports.pings import Ping, heading_for, pings_for
from bot.service.reports.posts import report
from bot.store import games, outages, outbox, pins, timers
from bot.store.outages import Scope
from bot.store.outbox import Owed
from bot.store.people import changing_preferences, load_preferences
from bot.store.uploads import load_uploads
from cogs.controls import buttons
from cogs.names import DisplayNames
from cogs.outgoing import Outgoing, attachments, keep_long_payloads, pinging, send_what_is_taken
from cogs.replies import Interaction, edit_in_place, follow_up
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.base import PUBLIC

if TYPE_CHECKING:
    from bot.client import Veilpost

_PORTRAIT = "portrait.webp"

log = logging.getLogger(__name__)


def channel_of(bot: "Veilpost", record: GameRecord) -> discord.PartialMessageable:
    """Needs no cache, which an archived thread drops out of."""
    return bot.get_partial_messageable(record.channel_id or 0, guild_id=record.guild_id)


@dataclass
class _Route:
    """The way to a game's channel, and what went wrong on it."""

    interaction: "Interaction | None"
    """One in that channel, whose follow-up gets through where the bot may not post."""
    failure: Failure | None = None
    refused_parts: tuple[str, ...] = ()


class OutboxSender:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._game_service = bot.service(GameService)
        self._names = bot.service(DisplayNames)
        self._locks = Locks()

    async def deliver(self, record_id: int, interaction: "Interaction | None" = None) -> str:
        """Sends all that a game owes, in order. Returns what to tell a post's author, if it did not all go as usual.

        `interaction` is one in the game's channel, which proves that the channel exists.
        """
        route = _Route(interaction)
        async with self._locks[record_id]:
            due = await outbox.owed_by(self._bot.database, record_id)
            if due and await timers.is_stranded(self._bot.database, record_id):
                if not interaction:
                    return wording().say("cannot_post", Failure.CHANNEL_GONE, "")
                async with self._bot.database.transaction() as transaction:
                    await timers.unstrand(transaction, record_id)
                    await timers.restart_clocks(transaction, record_id, self._bot.now())
            try:
                for owed in due:
                    # After an outage, only the last of a backlog needs its board.
                    draw = not any(later.prompt for later in due if later.id > owed.id)
                    await self._deliver(record_id, owed, route, draw=draw, last=owed is due[-1])
            except NETWORK_FAULTS as error:
                log.warning("Game %d could not post: %s", record_id, error)
                failure = route.failure or failure_of(error)
                await (self.strand if failure is Failure.CHANNEL_GONE else self.postpone)(record_id)
                return self._advice("cannot_post", failure, route)
        if route.failure:
            return self._advice("posted_as_reply", route.failure, route)
        return wording().say("report_refused", route.refused_parts) if route.refused_parts else ""

    async def postpone(self, record_id: int) -> None:
        async with self._bot.database.transaction() as transaction:
            await outbox.postpone(transaction, record_id, self._bot.now())

    async def strand(self, record_id: int) -> None:
        """Its channel has gone. The game is kept, and GMs who take direct messages are told how to carry it on."""
        database = self._bot.database
        record = await games.load_record(database, record_id)
        if record is None or await timers.is_stranded(database, record_id):
            return
        async with database.transaction() as transaction:
            await timers.strand(transaction, record_id)
        for gm in record.gms:
            if (await load_preferences(database, gm.id)).direct_messages:
                await self._message(gm.id, wording().say("channel_lost"), silent=True)

    def _advice(self, macro: str, failure: Failure, route: _Route) -> str:
        words, kind = wording(), kind_of_channel(route.interaction and route.interaction.channel)
        return words.say(macro, failure, words.say("how_to_let_me_post", failure, kind, self._bot.display_name))

    async def _deliver(self, record_id: int, owed: Owed, route: _Route, *, draw: bool, last: bool) -> None:
        session = await self._game_service.load(record_id, at_step=owed.last)
        record, pings = session.record, await pings_for(session, owed)
        if owed.reminder and not (pings and draw):
            await self._settle(session, owed, None)
            return
        # A message is silent or not for all, so a sleeper is left out of a loud one.
        called = [ping.user_id for ping in pings if not ping.silent] or [ping.user_id for ping in pings]
        message = await self._compose(session, owed, pings, called, draw=draw)
        if last and session.presenter.one_message and owed.prompt and not pings and await _replace(route, message):
            await self._settle(session, owed, None)
            return
        silent = bool(pings) and all(ping.silent for ping in pings)
        sent = await send_what_is_taken(
            message,
            lambda taken: self._send(record, owed, taken, route, called, silent=silent),
            lambda: _fixed_line(session, owed, called),
        )
        route.refused_parts = tuple(dict.fromkeys((*route.refused_parts, *sent.left_out)))
        await self._settle(session, owed, sent.result.id if sent.result else None, as_reply=bool(route.failure))
        for ping in pings:
            if ping.direct and record.guild_id and sent.result:
                link = channel_of(self._bot, record).get_partial_message(sent.result.id).jump_url
                text = session.say("direct_ping", session.game.title, link, owed.reminder)
                await self._message(ping.user_id, text, silent=ping.silent)

    async def _compose(
        self, session: Session, owed: Owed, pings: list[Ping], called: list[int], *, draw: bool
    ) -> Outgoing:
        post = await report(session, PUBLIC, owed, draw=draw, heading=heading_for(session, owed, pings))
        self._names.suggest(session.record)
        text = await self._names.named(session.record.guild_id, post.text, called)
        message = Outgoing(text, post.pictures, buttons(post.rows))
        await keep_long_payloads(self._bot.database, message)
        return await _with_portrait(session, owed, message)

    async def _send(
        self, record: GameRecord, owed: Owed, message: Outgoing, route: _Route, called: list[int], *, silent: bool
    ) -> discord.Message:
        """A new message, since only those notify."""
        if not (route.failure and route.interaction):
            try:
                return await channel_of(self._bot, record).send(
                    message.text,
                    files=attachments(message.pictures),
                    view=message.view,
                    embed=message.embed,
                    allowed_mentions=pinging(called),
                    silent=silent,
                    nonce=f"vp{record.id}-{owed.id}",  # It stops a retry from posting twice.
                )
            except discord.HTTPException as error:
                if not (route.interaction and failure_of(error).is_closed_channel):
                    raise
                granted = route.interaction.app_permissions
                if (message.pictures and not granted.attach_files) or (message.embed and not granted.embed_links):
                    raise
                route.failure = failure_of(error)
        return await follow_up(route.interaction, message, private=False, ping=called, silent=silent)

    async def _settle(self, session: Session, owed: Owed, message_id: int | None, *, as_reply: bool = False) -> None:
        record = session.record
        async with self._bot.database.transaction() as transaction:
            if await outbox.is_blocked(transaction, record.id):
                # Nobody could see that it was their turn until now.
                await timers.restart_clocks(transaction, record.id, session.now)
            await outbox.settle(transaction, owed)
            if message_id:
                closed = Scope(guild_id=record.guild_id, channel_id=record.channel_id, refused=True)
                await (outages.begin if as_reply else outages.end)(transaction, closed, session.now)
            if owed.prompt and not owed.reminder and record.guild_id and not session.presenter.one_message:
                if session.referee.state.seats:
                    await pins.refresh_at(transaction, record.id, session.now)
                elif message_id and not as_reply:
                    await pins.offer_message(transaction, record.id, message_id)

    async def _message(self, user_id: int, text: str, *, silent: bool) -> None:
        """A direct message is a courtesy, and is never tried twice. One that is refused turns them off."""
        try:
            await (await self._bot.create_dm(discord.Object(user_id))).send(text, silent=silent)
        except discord.Forbidden:
            async with changing_preferences(self._bot.database, user_id) as preferences:
                preferences.direct_messages = False
        except NETWORK_FAULTS as error:
            log.warning("A direct message to %d failed: %s", user_id, error)


async def _with_portrait(session: Session, owed: Owed, message: Outgoing) -> Outgoing:
    """The words stay in the message itself, since Discord may drop an embed and some readers hide them."""
    spoke = await lone_speech(session, owed)
    portrait = spoke and (await load_uploads(session.database, [spoke.portrait])).get(spoke.portrait or "")
    if not (spoke and portrait):
        return message
    embed = discord.Embed().set_author(name=spoke.name).set_thumbnail(url=f"attachment://{_PORTRAIT}")
    return replace(message, pictures=[Picture(_PORTRAIT, portrait, spoke.name)], embed=embed)


def _fixed_line(session: Session, owed: Owed, called: list[int]) -> Outgoing:
    """It holds nothing that anybody typed, not even a name."""
    record = session.record
    waiting = list(record.waiting) if owed.prompt else []
    unnamed = [seat for seat in waiting if not any(person.id in called for person in record.people(seat))]
    text = wording().say("fixed_report", called, unnamed, bool(waiting))
    return Outgoing(text, view=buttons([[Control(record.id, "mine", "My turn")]] if owed.prompt else []))


async def _replace(route: _Route, message: Outgoing) -> bool:
    """Edits the game's own message, if it was a button there that was tapped."""
    tapped = route.interaction
    if tapped is None or tapped.message is None or tapped.message.flags.ephemeral:
        return False
    try:
        await edit_in_place(tapped, message)
    except discord.HTTPException as error:
        log.info("A game's message could not be edited, so a new one is posted: %s", error)
        return False
    return True
