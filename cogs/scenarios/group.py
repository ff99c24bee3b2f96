"""The `/scenario` group. Building commands change the scenario that was last opened, and show it privately."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.scenarios.editor import Draft, ScenarioEditor
from cogs.owners import library_owner
from cogs.replies import Interaction, reply, think
from rules.core.scenarios.scenario import Scenario

if TYPE_CHECKING:
    from bot.client import Veilpost

scenario_group = app_commands.Group(name="scenario", description="Prepare a game in private, and reuse it")


async def opened(interaction: Interaction, name: str | int = "") -> Draft:
    return await interaction.client.service(ScenarioEditor).open(library_owner(interaction), name)


async def preview(interaction: Interaction, draft: Draft) -> None:
    post = await interaction.client.service(ScenarioEditor).preview(draft, library_owner(interaction))
    await reply(interaction, post.text, pictures=post.pictures)


@asynccontextmanager
async def building(interaction: Interaction, which: str | int | Scenario = "") -> AsyncIterator[Draft]:
    if not interaction.response.is_done():
        await think(interaction, private=True)
    async with interaction.client.service(ScenarioEditor).editing(library_owner(interaction), which) as draft:
        yield draft
    await preview(interaction, draft)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(scenario_group)
