"""`/gm act`, `question`, `advance`, `monsters` and `dice`."""

import asyncio
from typing import Literal

from discord import app_commands

from bot.service.autocomplete import gm_suggestions
from bot.service.common.controls import Control
from bot.service.common.notices import StaleButton
from bot.service.gm import play
from bot.service.gm.seats import find_seat
from bot.service.play import history
from cogs.autocomplete import from_game
from cogs.controls import on_tap
from cogs.gm.group import Name, a_seat, gm_group, refereeing
from cogs.replies import Interaction
from rules.core.model.base import GM


@gm_group.command(description="Take an action, or answer a question, for a player")
@app_commands.describe(player="For whom", action="As they would type it in /act")
@app_commands.autocomplete(player=a_seat, action=from_game(gm_suggestions.actions))
async def act(interaction: Interaction, player: Name, action: app_commands.Range[str, 1, 300]) -> None:
    async with refereeing(interaction) as session:
        await asyncio.to_thread(play.act_as, session, find_seat(session, player), action)


@gm_group.command(description="Clear a question that nobody is answering")
@app_commands.describe(do="Give the sensible answer, or void the action that raised it")
async def question(interaction: Interaction, do: Literal["answer sensibly", "void"] = "answer sensibly") -> None:
    async with refereeing(interaction) as session:
        if do == "void":
            await history.void_question(session)
        else:
            await asyncio.to_thread(play.answer_sensibly, session)


@gm_group.command(description="Force the next phase, or end one player's turn")
@app_commands.describe(player="End only this player's turn", figures="What those yet to act do")
@app_commands.autocomplete(player=a_seat)
async def advance(
    interaction: Interaction, player: Name = "", figures: Literal["hold", "act automatically"] = "hold"
) -> None:
    async with refereeing(interaction) as session:
        seat = find_seat(session, player) if player else None
        await asyncio.to_thread(play.move_on, session, seat, sensibly=figures != "hold")


@gm_group.command(description="Run the monsters by hand, one at a time")
@app_commands.describe(do="Pause before each monster, deal with the next one, or hand them back to me")
async def monsters(interaction: Interaction, do: Literal["by hand", "let it act", "skip it", "automatic"]) -> None:
    async with refereeing(interaction, lobby_too=do in ("by hand", "automatic")) as session:
        if do in ("by hand", "automatic"):
            play.run_monsters_by_hand(session, on=do == "by hand")
        else:
            await asyncio.to_thread(play.next_monster, session, skip=do == "skip it")


@on_tap("monster")
async def next_monster(interaction: Interaction, control: Control) -> None:
    async with refereeing(interaction, control) as session:
        if control.prompt != session.record.referee_state.prompts.get(GM, 0):
            raise StaleButton
        if control.payload == "automatic":
            play.run_monsters_by_hand(session, on=False)
        else:
            await asyncio.to_thread(play.next_monster, session, skip=control.payload == "skip")


@gm_group.command(description="Give the faces of the next dice. Each such roll is marked")
@app_commands.describe(faces="Such as 6 2 5. Leave it out to go back to rolling")
async def dice(interaction: Interaction, faces: app_commands.Range[str, 1, 500] = "") -> None:
    async with refereeing(interaction, lobby_too=True) as session:
        play.supply_faces(session, faces)
