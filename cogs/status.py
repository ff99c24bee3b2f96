"""`/game status` and `/game log`: catching up."""

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.people.catching_up import own_orders, private_prompt
from bot.service.reports.log_pages import log_page
from cogs.controls import on_tap
from cogs.game_sessions import acknowledge, looking, show
from cogs.groups import game_group
from cogs.replies import Interaction


@game_group.command(description="Whose turn it is, what you can do, and what happened since you last acted")
async def status(interaction: Interaction) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.render_queue.count(interaction.user.id)
        await show(interaction, await private_prompt(session, draw=True))


@on_tap("mine")
async def mine(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        post = await (own_orders if control.payload == "orders" else private_prompt)(session)
    await show(interaction, post)


@game_group.command(name="log", description="Everything that has happened, with step numbers and dice")
@app_commands.describe(step="Start from this step. Leave it out for the latest")
async def log_command(interaction: Interaction, step: app_commands.Range[int, 1, 10_000_000] | None = None) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        await show(
            interaction, await log_page(session, step or session.record.referee_state.version, backwards=not step)
        )


@on_tap("log")
async def turn_page(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    direction, step = control.payload.split()
    async with looking(interaction, control) as session:
        await show(interaction, await log_page(session, int(step), backwards=direction == "to"))
