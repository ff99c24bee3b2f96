"""`/move`, `/act` and `/done`, and the buttons on a turn's prompt."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.autocomplete.suggestions import verb_intent
from bot.service.campaigns.sitting_actions import act_in_sitting
from bot.service.common.controls import Control, unpack_intent
from bot.service.games.session import Session
from bot.service.play import turns
from cogs.autocomplete import any_action, argument_of, figure_for
from cogs.campaign.approvals import call_gms
from cogs.campaign.group import campaign_service
from cogs.controls import on_tap
from cogs.game_sessions import playing
from cogs.replies import Interaction
from rules.core.offers.intent import Intent
from rules.core.offers.offer import DONE, MOVE

if TYPE_CHECKING:
    from bot.client import Veilpost


@app_commands.command(description="Move a figure")
@app_commands.describe(to="A figure, a square such as M14, toward B, cover from Wraith, NE 4…", figure="Who moves")
@app_commands.autocomplete(to=argument_of(MOVE, "to"), figure=figure_for(MOVE))
async def move(interaction: Interaction, to: str, figure: str = "") -> None:
    async with playing(interaction) as session:
        await asyncio.to_thread(turns.act, session, verb_intent(MOVE, {"to": to, "figure": figure}))


@app_commands.command(description="Take any legal action, or answer a question")
@app_commands.describe(action="Pick from the list, or say it: the scout harpoons the wraith")
@app_commands.autocomplete(action=any_action)
async def act(interaction: Interaction, action: str) -> None:
    async with playing(interaction) as session:
        await asyncio.to_thread(turns.act_as_typed, session, action)


@app_commands.command(description="End a figure's activation, or your turn")
@app_commands.describe(figure="Who is done", everyone="End your whole turn: figures yet to act hold")
@app_commands.autocomplete(figure=figure_for(DONE))
async def done(interaction: Interaction, figure: str = "", everyone: bool = False) -> None:
    async with playing(interaction) as session:
        await asyncio.to_thread(lambda: turns.pass_turn(session) if everyone else turns.done(session, figure))


@on_tap("act")
async def tapped_action(interaction: Interaction, control: Control) -> None:
    await act_by_button(interaction, control, lambda _: unpack_intent(control.payload))


async def act_by_button(interaction: Interaction, control: Control, intent_in: Callable[[Session], Intent]) -> None:
    """Takes the action that a button means.

    Every action in a sitting comes this way, since no command can reach one.
    """
    waiting = None
    async with playing(interaction, control) as session:
        intent = await asyncio.to_thread(intent_in, session)
        if session.record.channel_id:
            await asyncio.to_thread(turns.act, session, intent, control)
        else:
            waiting = await act_in_sitting(campaign_service(interaction), session, intent, control)
    if waiting:
        await call_gms(interaction, waiting)


@on_tap("said")
async def tapped_wording(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control) as session:
        await asyncio.to_thread(turns.act_as_typed, session, control.payload)


@on_tap("answer")
async def tapped_answer(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control) as session:
        await asyncio.to_thread(session.referee.answer, session.seat, control.payload)


@on_tap("carry")
async def carry_on(interaction: Interaction, control: Control) -> None:
    """Lets automatic players carry on.

    Any post runs the game on, so an empty one is all that automatic players need.
    """
    async with playing(interaction, control) as session:
        session.require_started()


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(move)
    bot.tree.add_command(act)
    bot.tree.add_command(done)
