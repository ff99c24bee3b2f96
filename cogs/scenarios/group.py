"""The `/scenario` group. Building commands change the scenario that was last opened, and show it privately."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.scenarios.workbench import Draft, Workbench
from cogs.replies import Interaction, reply, think
from cogs.tables.scope import owner_of
from rules.core.scenarios.scenario import Scenario

if TYPE_CHECKING:
    from bot.client import Veilpost

scenario_group = app_commands.Group(name="scenario", description="Prepare a game in private, and reuse it")


async def opened(interaction: Interaction, name: str | int = "") -> Draft:
    return await interaction.client.service(Workbench).open(owner_of(interaction), name)


async def preview(interaction: Interaction, draft: Draft) -> None:
    post = await interaction.client.service(Workbench).preview(draft, owner_of(interaction))
    await reply(interaction, post.text, pictures=post.pictures)


@asynccontextmanager
async def building(interaction: Interaction, which: str | int | Scenario = "") -> AsyncIterator[Draft]:
    if not interaction.response.is_done():
        await think(interaction, private=True)
    async with interaction.client.service(Workbench).editing(owner_of(interaction), which) as draft:
        yield draft
    await preview(interaction, draft)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(scenario_group)
