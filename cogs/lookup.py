"""`/rule`: look up anything in any game."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.channel_games import ChannelGames
from cogs.replies import MAX_CHOICES, MAX_MESSAGE, Interaction, choices, reply, think
from data.catalogue import Found, index_of, look_up, search
from renderers.lookup import entry_label, entry_page
from renderers.markdown import plain
from renderers.pictures.picture import Picture

if TYPE_CHECKING:
    from bot.client import Veilpost

_ALSO_SHOWN = 4


async def _find(interaction: Interaction, finder: Callable[..., list[Found]], text: str) -> list[Found]:
    """The channel's game comes first, with the content that it pinned."""
    pinned = await interaction.client.service(ChannelGames).game(interaction.channel_id)
    return await asyncio.to_thread(lambda: finder(text, pinned[0], [index_of(*pinned)]) if pinned else finder(text))


async def complete_rule(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    found = await _find(interaction, search, text)
    return choices([(entry_label(one), one.key) for one in found[:MAX_CHOICES]])


@app_commands.command(description="Look up an ability, trait, spell, item, creature, procedure or ruling")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(name="Its name. Near spelling will do", public="Everyone sees it")
@app_commands.autocomplete(name=complete_rule)
async def rule(interaction: Interaction, name: app_commands.Range[str, 1, 100], public: bool = False) -> None:
    if not public:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    best, *others = await _find(interaction, look_up, name)
    page = entry_page(best, others[:_ALSO_SHOWN])
    in_full = [Picture("rule.txt", plain(page).encode(), best.entry.name)] if len(page) > MAX_MESSAGE else []
    await reply(interaction, page, private=not public, pictures=in_full)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(rule)
