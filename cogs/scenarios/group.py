"""The `/scenario` group. Building commands change the scenario that was last opened, and show it privately."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.scenarios.editor import Draft, ScenarioEditor
from bot.store.uploads import load_uploads
from cogs.replies import Interaction, reply, think
from cogs.tables.scope import owner_of
from data.scenario_files import MAX_PICTURE_BYTES, write_scenario
from renderers.pictures.picture import Picture
from renderers.pictures.uploads import fitted
from rules.core.model.names import slug
from rules.core.scenarios.scenario import Scenario

if TYPE_CHECKING:
    from bot.client import Veilpost

scenario_group = app_commands.Group(name="scenario", description="Prepare a game in private, and reuse it")


async def opened(interaction: Interaction, name: str | int = "") -> Draft:
    return await interaction.client.service(ScenarioEditor).open(owner_of(interaction), name)


async def preview(interaction: Interaction, draft: Draft) -> None:
    post = await interaction.client.service(ScenarioEditor).preview(draft, owner_of(interaction))
    await reply(interaction, post.text, pictures=post.pictures)


@asynccontextmanager
async def building(interaction: Interaction, which: str | int | Scenario = "") -> AsyncIterator[Draft]:
    if not interaction.response.is_done():
        await think(interaction, private=True)
    async with interaction.client.service(ScenarioEditor).editing(owner_of(interaction), which) as draft:
        yield draft
    await preview(interaction, draft)


async def as_file(interaction: Interaction, draft: Draft) -> Picture:
    scenario = draft.scenario
    uploads = await load_uploads(interaction.client.database, [scenario.picture])
    text = await asyncio.to_thread(
        lambda: write_scenario(scenario, fitted(uploads, MAX_PICTURE_BYTES).get(scenario.picture or ""))
    )
    stem = "".join(letter for letter in slug(scenario.name) if letter.isalnum() or letter == "-") or "scenario"
    return Picture(f"{stem}.toml", text.encode(), f"The scenario {scenario.name}")


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(scenario_group)
