"""`/game status` and `/game log`: catching up."""

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.people.catching_up import own_view, private_prompt
from bot.service.reports.log_pages import every_roll, log_page
from cogs.controls import on_tap
from cogs.game_sessions import acknowledge, looking, show, show_all
from cogs.groups import game_group
from cogs.replies import Interaction


@game_group.command(description="Whose turn it is, what you can do, and what happened since you last acted")
async def status(interaction: Interaction) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.render_queue.count(interaction.user.id)
        await show_all(interaction, await private_prompt(session, draw=True))


@on_tap("mine")
async def mine(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        posts = await (own_view if control.payload == "orders" else private_prompt)(session)
    await show_all(interaction, posts)


@on_tap("rolls")
async def show_every_roll(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        await show(interaction, await every_roll(session, *map(int, control.payload.split())))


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
