"""One-field forms. Like buttons they are known by their ids, so one left open through a restart still works."""

import re
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord

from bot.service.controls import ID_PATTERN, Control
from cogs.controls import control_from
from cogs.errors import explained
from cogs.replies import Interaction
from renderers.markdown import clip

if TYPE_CHECKING:
    from bot.client import Veilpost

Handler: TypeAlias = Callable[[Interaction, Control, str], Awaitable[None]]
H = TypeVar("H", bound=Handler)

_MAX_TITLE = 45
_MAX_HINT = 100
_MAX_TEXT = 4000
_handlers: dict[str, Handler] = {}


def on_submit(kind: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        _handlers[kind] = handler
        return handler

    return register


async def ask_for_text(
    interaction: Interaction, control: Control, field: str, *, text: str = "", hint: str = "", long: bool = False
) -> None:
    """The control's label is the form's title."""
    form = discord.ui.Modal(title=clip(control.label, _MAX_TITLE), custom_id=control.id, timeout=None)
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=field.lower(),
        default=text[:_MAX_TEXT] or None,
        placeholder=clip(hint, _MAX_HINT) or None,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
        max_length=_MAX_TEXT,
    )
    form.add_item(discord.ui.Label(text=clip(field, _MAX_TITLE), component=box))
    form.stop()
    await interaction.response.send_modal(form)


async def _submitted(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    match = re.fullmatch(ID_PATTERN, data.get("custom_id", ""))
    if interaction.type is discord.InteractionType.modal_submit and match and match["kind"] in _handlers:
        (row,) = data["components"]
        box = row.get("component") or row["components"][0]
        async with explained(interaction):
            await _handlers[match["kind"]](interaction, control_from(match), box["value"])


async def setup(bot: "Veilpost") -> None:
    bot.add_listener(_submitted, "on_interaction")
