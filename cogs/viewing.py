"""`/board`, `/card` and `/measure`. They change nothing, and are private unless asked."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.reports import inspecting
from bot.service.reports.posts import viewpoint_for
from bot.service.reports.telling import events_between
from cogs.autocomplete import any_piece
from cogs.controls import on_tap
from cogs.game_sessions import looking
from cogs.replies import Interaction, reply, think
from renderers.pictures.framing import Framing
from rules.core.model.base import PUBLIC

if TYPE_CHECKING:
    from bot.client import Veilpost

_PUBLIC = "Show it to the channel, leaving out anything secret"


@app_commands.command(description="See the board")
@app_commands.describe(zoom="Close in on a figure or a place", public=_PUBLIC)
@app_commands.autocomplete(zoom=any_piece)
async def board(interaction: Interaction, zoom: str = "", public: bool = False) -> None:
    await think(interaction, private=not public)
    async with looking(interaction) as session:
        viewpoint = await viewpoint_for(session, PUBLIC if public else session.viewer)
        picture = await session.render_queue.draw(
            lambda: inspecting.board(session, viewpoint, zoom), interaction.user.id
        )
    await reply(interaction, "", private=not public, pictures=[picture])


@on_tap("whole")
async def whole_table(interaction: Interaction, control: Control) -> None:
    await think(interaction, private=True)
    first, last = map(int, control.payload.split())
    async with looking(interaction, control) as session:
        viewpoint = await viewpoint_for(
            session, session.viewer, await events_between(session, session.viewer, first, last)
        )
        picture = await session.render_queue.draw(
            lambda: session.presenter.picture(viewpoint, framing=Framing.WHOLE), interaction.user.id
        )
    await reply(interaction, "", pictures=[picture] if picture else [])


@app_commands.command(description="See a figure's card, or all of yours")
@app_commands.describe(figure="Whose card", public=_PUBLIC)
@app_commands.autocomplete(figure=any_piece)
async def card(interaction: Interaction, figure: str = "", public: bool = False) -> None:
    await think(interaction, private=not public)
    async with looking(interaction) as session:
        viewpoint = await viewpoint_for(session, PUBLIC if public else session.viewer)
        picture = await session.render_queue.draw(
            lambda: inspecting.card(session, viewpoint, figure), interaction.user.id
        )
    await reply(interaction, "", private=not public, pictures=[picture])


@app_commands.command(description="Distance, sight and cover between two places, and who could get at you there")
@app_commands.describe(to="A figure or a place", origin="A figure or a place. Leave it out for your acting figure")
@app_commands.rename(origin="from")
@app_commands.autocomplete(to=any_piece, origin=any_piece)
async def measure(interaction: Interaction, to: str, origin: str = "") -> None:
    await think(interaction, private=True)
    async with looking(interaction) as session:
        await reply(interaction, await session.render_queue.draw(lambda: inspecting.measurement(session, origin, to)))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(board)
    bot.tree.add_command(card)
    bot.tree.add_command(measure)
