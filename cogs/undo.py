"""`/game undo` and `/game end`, and the agreeing that they may need."""

from discord import app_commands

from bot.service.common.confirming import require_current
from bot.service.common.controls import Control
from bot.service.play import history, proposals
from cogs.controls import on_tap
from cogs.game_sessions import playing
from cogs.groups import game_group
from cogs.replies import Interaction


@game_group.command(description="Take back your last post. Going further asks first")
@app_commands.describe(step="Undo everything from this step on; /game log shows the numbers")
async def undo(interaction: Interaction, step: app_commands.Range[int, 1, 10_000_000] | None = None) -> None:
    async with playing(interaction, ended_too=True) as session:
        await history.undo(session, step)


@on_tap("undo")
async def undo_anyway(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control) as session:
        await history.undo(session, int(control.payload), control)


@game_group.command(description="End the game where it stands. It takes the GM, or all the players")
async def end(interaction: Interaction) -> None:
    await _end(interaction, None)


@on_tap("end")
async def _end(interaction: Interaction, control: Control | None) -> None:
    async with playing(interaction, control) as session:
        await proposals.end(session, control)


@on_tap("agree")
async def agree(interaction: Interaction, control: Control) -> None:
    kind, step = control.payload.split()
    async with playing(interaction, control) as session:
        require_current(control, session.record.position)
        await proposals.agree(session, kind, int(step))
