"""Showing, listing and searching tables, a page at a time."""

import asyncio
import re
from typing import Any, Literal, Self, cast

import discord

from bot.service.rolls.tables import exact_name
from cogs.errors import explained
from cogs.outgoing import MAX_MESSAGE, Outgoing, layout
from cogs.replies import Interaction, replace_tapped, reply, think
from cogs.tables.scope import game_of, roll_table_service
from renderers.markdown import Markdown, clip
from renderers.tables import search_pages, table_pages

Button = discord.ui.Button[discord.ui.View]
Listed = Literal["show", "list", "find"]

_LEAP = 10


class TurnPage(
    discord.ui.DynamicItem[Button], template=r"table:(?P<what>show|list|find):(?P<page>\d+):(?P<text>[\s\S]*)"
):
    def __init__(self, what: Listed, text: str, page: int, label: str = "") -> None:
        super().__init__(Button(label=label, custom_id=f"table:{what}:{page}:{text}"))
        self._what, self._text, self._page = what, text, page

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction[Any], __: object, match: re.Match[str], /) -> Self:
        return cls(cast("Listed", match["what"]), match["text"], int(match["page"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            await interaction.response.defer()
            content, view = await _page(interaction, self._what, self._text, self._page)
            await replace_tapped(interaction, Outgoing(content, view=view))


async def browse(interaction: Interaction, what: Listed, text: str, *, page: int = 1, private: bool = True) -> None:
    if private:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    content, view = await _page(interaction, what, text, page)
    await reply(interaction, content, private=private, view=view)


async def _page(interaction: Interaction, what: Listed, text: str, page: int) -> tuple[str, discord.ui.View]:
    text, pages = await _pages(interaction, what, text)
    page = min(max(page, 1), len(pages))
    turns = {f"Back {_LEAP}": page - _LEAP, "Previous": page - 1, "Next": page + 1, f"On {_LEAP}": page + _LEAP}
    buttons = [TurnPage(what, text, to, label) for label, to in turns.items() if 1 <= to <= len(pages)]
    return clip(pages[page - 1], MAX_MESSAGE), layout(*buttons)


async def _pages(interaction: Interaction, what: Listed, text: str) -> tuple[str, list[Markdown]]:
    """The pages, and the text that will find them again."""
    service, game = roll_table_service(interaction), await game_of(interaction)
    if what == "show":
        table, _ = await service.find(text, game)
        return exact_name(table.name, table.game), await asyncio.to_thread(table_pages, table)
    listings = await service.suggest(text, game)
    rows = await service.search_rows(text, game) if what == "find" else []
    return text, await asyncio.to_thread(search_pages, text, listings, rows)
