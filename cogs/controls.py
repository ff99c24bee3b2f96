"""The button and the select behind every game's controls. Other cogs say what each kind of tap does."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord

from bot.service.common.arranging import arranged
from bot.service.common.controls import ID_PATTERN, Control
from bot.service.common.long_payloads import with_whole_payload
from bot.service.common.notices import StaleButton
from cogs.errors import explained
from cogs.outgoing import SELECT_ID, PlainButton, PlainSelect, layout
from cogs.replies import Interaction

if TYPE_CHECKING:
    from bot.client import Veilpost

Handler: TypeAlias = Callable[[Interaction, Control], Awaitable[None]]
H = TypeVar("H", bound=Handler)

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
        await _dispatch(interaction, self.control)


class ControlSelect(discord.ui.DynamicItem[discord.ui.Select[discord.ui.View]], template=SELECT_ID):
    def __init__(self, controls: Sequence[Control], row: int | None = None) -> None:
        super().__init__(PlainSelect(controls), row=row)

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> "ControlSelect":
        return cls([])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        match = re.fullmatch(ID_PATTERN, "".join(self.item.values))
        await _dispatch(interaction, control_from(match) if match else None)


async def _dispatch(interaction: Interaction, control: Control | None) -> None:
    async with explained(interaction):
        if control is None or control.kind not in _handlers:
            raise StaleButton
        await _handlers[control.kind](interaction, await with_whole_payload(interaction.client, control))


def buttons(rows: Sequence[Sequence[Control]]) -> discord.ui.View:
    items: list[discord.ui.Item[Any]] = []
    for number, (controls, is_select) in enumerate(arranged(rows)):
        items += [ControlSelect(controls, number)] if is_select else [ControlButton(each, number) for each in controls]
    return layout(*items)


async def setup(bot: "Veilpost") -> None:
    bot.add_dynamic_items(ControlButton, ControlSelect)
