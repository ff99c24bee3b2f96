"""Discord, as the outbox and the pinned boards use it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.channels import ChannelKind, kind_of_channel
from bot.discord_codes import Failure
from bot.discord_errors import NETWORK_FAULTS, code_of, failure_of
from bot.model.game_record import GameRecord
from bot.service.common.messages import Post
from bot.service.delivery.messenger import NotSent, Pinning, Receipt, Report
from cogs.controls import buttons
from cogs.names import DisplayNames
from cogs.outgoing import Outgoing, attachments, pinging, send_what_is_taken
from cogs.replies import Interaction, edit_in_place, follow_up

if TYPE_CHECKING:
    from bot.client import Veilpost

log = logging.getLogger(__name__)


class DiscordMessenger:
    """The `Messenger` that speaks to Discord.

    `interaction` is one in the game's channel, whose follow-up gets through where the bot may not post.
    """

    def __init__(self, bot: "Veilpost", interaction: "Interaction | None" = None) -> None:
        self._bot = bot
        self._interaction = interaction
        self._closed_by: Failure | None = None

    @property
    def is_answering(self) -> bool:
        return self._interaction is not None

    @property
    def has_tapped(self) -> bool:
        message = self._interaction and self._interaction.message
        return bool(message and not message.flags.ephemeral)

    async def send_report(self, record: GameRecord, report: Report) -> Receipt:
        with self._translating_errors():
            sent = await send_what_is_taken(
                await self._outgoing_report(record, report),
                lambda taken: self._send(record, report, taken),
                lambda: Outgoing(report.fallback.text, view=buttons(report.fallback.rows)),
            )
        return Receipt(sent.result.id if sent.result else None, sent.left_out, self._closed_by)

    async def replace_tapped(self, record: GameRecord, report: Report) -> bool:
        tapped = self._interaction
        if tapped is None or not self.has_tapped:
            return False
        with self._translating_errors():
            try:
                await edit_in_place(tapped, await self._outgoing_report(record, report))
            except discord.HTTPException as error:
                log.info("A game's message could not be edited, so a new one is posted: %s", error)
                return False
        return True

    async def send_direct(self, user_id: int, text: str, *, silent: bool) -> None:
        with self._translating_errors():
            await (await self._bot.create_dm(discord.Object(user_id))).send(text, silent=silent)

    def link_to(self, record: GameRecord, message_id: int) -> str:
        return self._message(record, message_id).jump_url

    def pinning(self, record: GameRecord) -> Pinning:
        channel = self._bot.get_channel(record.channel_id or 0)
        if kind_of_channel(channel) is ChannelKind.VOICE:
            return Pinning.IMPOSSIBLE
        with suppress(discord.ClientException):
            if isinstance(channel, discord.TextChannel | discord.Thread) and channel.guild.me:
                return Pinning.POSSIBLE if channel.permissions_for(channel.guild.me).pin_messages else Pinning.FORBIDDEN
        return Pinning.POSSIBLE

    async def send_quietly(self, record: GameRecord, post: Post) -> int:
        message = await self._outgoing(record, post)
        with self._translating_errors():
            files = attachments(message.pictures)
            return (await self._channel(record).send(message.text, files=files, view=message.view, silent=True)).id

    async def edit(self, record: GameRecord, message_id: int, post: Post) -> None:
        message = await self._outgoing(record, post)
        with self._translating_errors():
            files = attachments(message.pictures)
            await self._message(record, message_id).edit(content=message.text, attachments=files, view=message.view)

    async def delete(self, record: GameRecord, message_id: int) -> None:
        with self._translating_errors():
            await self._message(record, message_id).delete()

    async def pin(self, record: GameRecord, message_id: int) -> None:
        with self._translating_errors():
            await self._message(record, message_id).pin()

    async def unpin(self, record: GameRecord, message_id: int) -> None:
        with self._translating_errors():
            await self._message(record, message_id).unpin()

    async def _outgoing(self, record: GameRecord, post: Post, called: Sequence[int] = ()) -> Outgoing:
        names = self._bot.service(DisplayNames)
        names.suggest(record)
        return Outgoing(await names.named(record.guild_id, post.text, called), post.pictures, buttons(post.rows))

    async def _outgoing_report(self, record: GameRecord, report: Report) -> Outgoing:
        """A report as a message to send.

        A speaker's words stay in the message itself, since Discord may drop an embed and some readers hide them.
        """
        message = await self._outgoing(record, report.post, report.called)
        if not report.speaker:
            return message
        portrait = f"attachment://{message.pictures[0].name}"
        return replace(message, embed=discord.Embed().set_author(name=report.speaker).set_thumbnail(url=portrait))

    async def _send(self, record: GameRecord, report: Report, message: Outgoing) -> discord.Message:
        """Sends a new message, since only those notify."""
        interaction = self._interaction
        if not (self._closed_by and interaction):
            try:
                return await self._channel(record).send(
                    message.text,
                    files=attachments(message.pictures),
                    view=message.view,
                    embed=message.embed,
                    allowed_mentions=pinging(report.called),
                    silent=report.silent,
                    nonce=report.nonce,
                )
            except discord.HTTPException as error:
                if not (interaction and failure_of(error).is_closed_channel):
                    raise
                granted = interaction.app_permissions
                if (message.pictures and not granted.attach_files) or (message.embed and not granted.embed_links):
                    raise
                self._closed_by = failure_of(error)
        return await follow_up(interaction, message, private=False, ping=report.called, silent=report.silent)

    def _channel(self, record: GameRecord) -> discord.PartialMessageable:
        """A game's channel. This needs no cache, which an archived thread drops out of."""
        return self._bot.get_partial_messageable(record.channel_id or 0, guild_id=record.guild_id)

    def _message(self, record: GameRecord, message_id: int) -> discord.PartialMessage:
        return self._channel(record).get_partial_message(message_id)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        """Turns Discord's errors into `NotSent`.

        If the channel is closed, that is the failure to report, whatever became of the reply tried in its place.
        """
        try:
            yield
        except NETWORK_FAULTS as error:
            failure, missing = self._closed_by or failure_of(error), isinstance(error, discord.NotFound)
            raise NotSent(failure, code_of(error), missing, str(error)) from error
