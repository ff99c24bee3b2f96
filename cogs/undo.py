"""`/game undo` and `/game end`, and the agreeing that they may need."""

from discord import app_commands

from bot.service import history
from bot.service.controls import Control
from bot.service.posts import Post
from cogs.controls import on_tap
from cogs.groups import game_group
from cogs.replies import Interaction
from cogs.seating import playing, show, tell_author
from rules.core.engine.notices import PastTheBarrier


@game_group.command(description="Take back your last post. The GM, or all the players together, can go further")
@app_commands.describe(step="Undo everything from this step on; /game log shows the numbers")
async def undo(interaction: Interaction, step: app_commands.Range[int, 1, 10_000_000] | None = None) -> None:
    refused = None
    async with playing(interaction, ended_too=True, answer=False) as session:
        first = await history.undo_point(session, step)
        try:
            await history.undo(session, first)
        except PastTheBarrier as barrier:
            alone = len(session.table.players) == 1
            ask = Control(session.table.id, "propose", "Undo anyway" if alone else "Ask everyone", f"undo {first}")
            refused = Post(session.named(session.words.refusal(barrier)), rows=[[ask]])
    await (show(interaction, refused) if refused else tell_author(interaction, session))


@game_group.command(description="End the game where it stands. It takes the GM, or all the players")
async def end(interaction: Interaction) -> None:
    async with playing(interaction) as session:
        if session.is_gm:
            history.end_game(session)
        else:
            await history.agree(session, "end", 0, opening=True)


@on_tap("propose")
@on_tap("agree")
async def agree(interaction: Interaction, control: Control) -> None:
    kind, step = control.payload.split()
    async with playing(interaction, control) as session:
        await history.agree(session, "undo" if kind == "undo" else "end", int(step), opening=control.kind == "propose")
