"""Forms of text fields. Like buttons they are known by their ids, so one left open through a restart still works.

A phone shows the text that it first saw under an id, so each opening has ids of its own. The form's is its control's
with a random mark in place of the payload, and each field's is that mark, its number and the payload.
"""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord

from bot.service.common.controls import ID_PATTERN, Control
from bot.service.common.long_payloads import with_whole_payload
from bot.service.common.notices import StaleForm, TooBusy
from cogs.controls import control_from
from cogs.errors import explained
from cogs.replies import Interaction
from cogs.safety_copies import returning_typed_text
from renderers.markdown import clip

if TYPE_CHECKING:
    from bot.client import Veilpost

Handler: TypeAlias = Callable[..., Awaitable[None]]
"""It is given the interaction, the control and the text of each field."""
H = TypeVar("H", bound=Handler)

MAX_TEXT = 4000

_MAX_TITLE = 45
_MAX_HINT = 100
_MARK_BYTES = 6
_handlers: dict[str, Handler] = {}


@dataclass(frozen=True)
class Field:
    label: str
    text: str = ""
    hint: str = ""
    long: bool = False
    most: int = MAX_TEXT


def on_submit(kind: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        _handlers[kind] = handler
        return handler

    return register


async def open_form(interaction: Interaction, control: Control, *fields: Field) -> None:
    """Opens a form, with the control's label as its title."""
    mark = secrets.token_urlsafe(_MARK_BYTES)
    form = discord.ui.Modal(
        title=clip(control.label, _MAX_TITLE), custom_id=replace(control, payload=mark).id, timeout=None
    )
    for number, field in enumerate(fields):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"{mark}{number}:{control.carried}",
            default=field.text[: field.most] or None,
            placeholder=clip(field.hint, _MAX_HINT) or None,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            max_length=field.most,
        )
        form.add_item(discord.ui.Label(text=clip(field.label, _MAX_TITLE), component=box))
    form.stop()
    await interaction.response.send_modal(form)


async def _submitted(interaction: Interaction) -> None:
    if interaction.type is not discord.InteractionType.modal_submit:
        return
    data: dict[str, Any] = dict(interaction.data or {})
    match = re.fullmatch(ID_PATTERN, data["custom_id"])
    boxes = [row.get("component") or row["components"][0] for row in data["components"]]
    texts, (_, marked, payload) = [box["value"] for box in boxes], boxes[0]["custom_id"].partition(":")
    async with explained(interaction):
        if match and marked and match["kind"] in _handlers:
            control = await with_whole_payload(interaction.client, replace(control_from(match), payload=payload))
            async with returning_typed_text(interaction, "\n".join(texts), after=TooBusy):
                await _handlers[match["kind"]](interaction, control, *texts)
        else:
            async with returning_typed_text(interaction, "\n".join(texts)):
                raise StaleForm


async def setup(bot: "Veilpost") -> None:
    bot.add_listener(_submitted, "on_interaction")
