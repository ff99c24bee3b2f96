"""Answering an interaction, whatever has been sent on it so far."""

from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeAlias

import discord
from discord import app_commands
from discord.utils import MISSING

from bot.service.controls import Control
from renderers.markdown import clip
from renderers.pictures.picture import Picture

if TYPE_CHECKING:
    from bot.client import Veilpost

Interaction: TypeAlias = "discord.Interaction[Veilpost]"

MAX_MESSAGE = 2000
MAX_CHOICES = 25
MAX_CHOICE = 100

_MAX_LABEL = 80
_THINKING = "thinking"


async def think(interaction: Interaction, *, private: bool) -> None:
    """Acknowledge before slow work. This fixes whether the next `reply` is private."""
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
    """Send one message. `pictures` may be any named file with a description. Only the users in `ping` are notified."""
    users = [discord.Object(user_id) for user_id in dict.fromkeys(ping)]
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=users) if users else MISSING
    text, files = clip(text, MAX_MESSAGE), attachments(pictures)
    thinking = interaction.extras.pop(_THINKING, None)
    if not interaction.response.is_done():
        await interaction.response.send_message(
            text, ephemeral=private, files=files, view=view, allowed_mentions=mentions
        )
    elif thinking == private:
        await interaction.edit_original_response(content=text, attachments=files, view=view)
    elif thinking is None:
        await interaction.followup.send(text, ephemeral=private, files=files, view=view, allowed_mentions=mentions)
    else:
        # Until the placeholder is filled, a follow-up would take it over, and with it the wrong audience.
        await interaction.edit_original_response(content="…")
        await interaction.followup.send(text, ephemeral=private, files=files, view=view, allowed_mentions=mentions)
        await interaction.delete_original_response()


async def dismiss(interaction: Interaction) -> None:
    """Clear away the "thinking" placeholder, or the private menu that was tapped, when there is nothing to say."""
    tapped_private = interaction.message is not None and interaction.message.flags.ephemeral
    if interaction.extras.pop(_THINKING, None) is not None or tapped_private:
        await interaction.delete_original_response()


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer referring to itself, which would keep its picture until a collection."""
        super().close()
        self.fp.close()


def attachments(pictures: Sequence[Picture]) -> list[discord.File]:
    names = [picture.name for picture in pictures]
    return [
        _Upload(BytesIO(data), name if names.count(name) == 1 else f"{number}-{name}", description=alt)
        for number, (name, data, alt) in enumerate(((each.name, each.data, each.alt) for each in pictures), 1)
    ]


def button_for(control: Control) -> discord.ui.Button[discord.ui.View]:
    style = discord.ButtonStyle[control.emphasis]
    return discord.ui.Button(label=clip(control.label, _MAX_LABEL), custom_id=control.id, style=style)


def layout(*items: discord.ui.Item[Any]) -> discord.ui.View:
    """A view of dynamic items, which are found by their ids: register their classes with `add_dynamic_items`."""
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # A stopped view is still sent, but discord.py does not keep it in memory.
    view.stop()
    return view


def choices(pairs: Sequence[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """Autocomplete choices from (label, value), within Discord's limits."""
    fitting = [(label, value) for label, value in pairs if label and len(value) <= MAX_CHOICE]
    return [app_commands.Choice(name=clip(label, MAX_CHOICE), value=value) for label, value in fitting[:MAX_CHOICES]]
