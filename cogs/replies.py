"""Answering an interaction, whatever has been sent on it so far."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

import discord
from discord.utils import MISSING

from bot.discord_errors import NETWORK_FAULTS
from bot.service.common.long_payloads import save_long_payloads
from cogs.names import DisplayNames
from cogs.outgoing import MAX_MESSAGE, Outgoing, attachments, pinging, send_what_is_taken
from renderers.markdown import clip
from renderers.pictures.picture import Picture
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

Interaction: TypeAlias = "discord.Interaction[Veilpost]"

_THINKING = "thinking"


async def think(interaction: Interaction, *, private: bool) -> None:
    """Acknowledge before slow work or any change, unless that has been done. A `reply` to the same audience is best."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=private, thinking=True)
        interaction.extras[_THINKING] = private


async def reply(
    interaction: Interaction,
    text: str,
    *,
    private: bool = True,
    pictures: Sequence[Picture] = (),
    view: discord.ui.View = MISSING,
    ping: Sequence[int] = (),
) -> None:
    """Sends one message. Only the users in `ping` are mentioned and notified."""

    async def send(message: Outgoing) -> None:
        if not interaction.response.is_done():
            files, mentions = attachments(message.pictures), pinging(ping)
            await interaction.response.send_message(
                message.text, ephemeral=private, files=files, view=message.view, allowed_mentions=mentions
            )
        elif interaction.extras.get(_THINKING) == private and not ping:
            await edit_in_place(interaction, message)
            del interaction.extras[_THINKING]
        else:
            await follow_up(interaction, message, private=private, ping=ping)

    await _answer(interaction, Outgoing(text, pictures, view), send, private=private, ping=ping)


async def replace_tapped(interaction: Interaction, message: Outgoing) -> None:
    """Puts a message in place of the one whose button was tapped."""
    if not interaction.response.is_done():
        await interaction.response.defer()
    await _answer(interaction, message, lambda taken: edit_in_place(interaction, taken), private=True)


async def _answer(
    interaction: Interaction,
    message: Outgoing,
    send: Callable[[Outgoing], Awaitable[None]],
    *,
    private: bool,
    ping: Sequence[int] = (),
) -> None:
    names = interaction.client.service(DisplayNames)
    names.note(interaction)
    if names.unknown_in(interaction.guild_id, message.text, ping) or any(each.is_long for each in message.controls):
        await think(interaction, private=private)
    text = await names.named(interaction.guild_id, clip(message.text, MAX_MESSAGE), ping)
    saved = interaction.client.changed_by_this_task
    await save_long_payloads(interaction.client, message.controls)
    # The last resort keeps the buttons, which may be the way past a page that cannot be shown.
    await send_what_is_taken(
        replace(message, text=text), send, lambda: Outgoing(wording().say("answer_refused", saved), view=message.view)
    )


async def edit_in_place(interaction: Interaction, message: Outgoing) -> None:
    await interaction.edit_original_response(
        content=message.text, attachments=attachments(message.pictures), view=message.view
    )


async def follow_up(
    interaction: Interaction, message: Outgoing, *, private: bool, ping: Sequence[int] = (), silent: bool = False
) -> discord.WebhookMessage:
    """Sends a new message, which needs no permission in the channel.

    It takes the place of any "thinking" placeholder.
    """
    if thinking := _THINKING in interaction.extras:
        # Until the placeholder is filled, a follow-up would take it over, and with it the wrong audience.
        await interaction.edit_original_response(content="…")
    sent = await interaction.followup.send(
        message.text,
        ephemeral=private,
        files=attachments(message.pictures),
        view=message.view,
        embed=message.embed,
        allowed_mentions=pinging(ping),
        silent=silent,
        wait=True,
    )
    if thinking:
        del interaction.extras[_THINKING]
        with suppress(*NETWORK_FAULTS):
            await interaction.delete_original_response()
    return sent


async def dismiss(interaction: Interaction) -> None:
    """Clear away the "thinking" placeholder, or the private menu that was tapped, when there is nothing to say."""
    tapped_private = interaction.message is not None and interaction.message.flags.ephemeral
    if _THINKING in interaction.extras or tapped_private:
        await interaction.delete_original_response()
        interaction.extras.pop(_THINKING, None)
