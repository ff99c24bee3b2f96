"""The one button class behind every game's controls. Other cogs say what each kind of tap does."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord

from bot.service.common.controls import ID_PATTERN, Control
from bot.service.common.long_payloads import with_whole_payload
from bot.service.common.notices import StaleButton
from cogs.errors import explained
from cogs.outgoing import PlainButton, layout
from cogs.replies import Interaction

if TYPE_CHECKING:
    from bot.client import Veilpost

Handler: TypeAlias = Callable[[Interaction, Control], Awaitable[None]]
H = TypeVar("H", bound=Handler)

_MAX_ROWS = 5
_handlers: dict[str, Handler] = {}


def on_tap(kind: str) -> Callable[[H], H]:
    def register(handler: H) -> H:
        _handlers[kind] = handler
        return handler

    return register


def control_from(match: re.Match[str]) -> Control:
    return Control(int(match["record"]), match["kind"], "", match["payload"], match["seat"], int(match["prompt"]))


class ControlButton(discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=ID_PATTERN):
    def __init__(self, control: Control, row: int | None = None) -> None:
        super().__init__(PlainButton(control), row=row)
        self.control = control

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> "ControlButton":
        return cls(control_from(match))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            if self.control.kind not in _handlers:
                raise StaleButton
            await _handlers[self.control.kind](interaction, await with_whole_payload(interaction.client, self.control))


def buttons(rows: Sequence[Sequence[Control]]) -> discord.ui.View:
    """Rows of controls as a view.

    If there are too many rows the last is kept, since it holds the way to everything else.
    """
    shown = rows if len(rows) <= _MAX_ROWS else [*rows[: _MAX_ROWS - 1], rows[-1]]
    distinct = {control.id: ControlButton(control, row) for row, controls in enumerate(shown) for control in controls}
    return layout(*distinct.values())


async def setup(bot: "Veilpost") -> None:
    bot.add_dynamic_items(ControlButton)
