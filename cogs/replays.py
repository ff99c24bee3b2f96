"""`/game replay` and the Replay button. Both answer in private."""

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.reports.replays import replay_steps, replay_turn
from cogs.controls import on_tap
from cogs.game_sessions import looking
from cogs.groups import game_group
from cogs.replies import Interaction, reply, think


@game_group.command(description="Watch a turn again, as an animated picture")
@app_commands.describe(turn="Which turn. Leave it out for the last one played")
async def replay(interaction: Interaction, turn: app_commands.Range[int, 1, 9999] | None = None) -> None:
    await think(interaction, private=True)
    async with looking(interaction) as session:
        picture = await replay_turn(session, turn, interaction.user.id)
    await reply(interaction, "", pictures=[picture])


@on_tap("replay")
async def replay_a_report(interaction: Interaction, control: Control) -> None:
    await think(interaction, private=True)
    first, last = map(int, control.payload.split())
    async with looking(interaction, control) as session:
        picture = await replay_steps(session, first, last, interaction.user.id)
    await reply(interaction, "", pictures=[picture])
