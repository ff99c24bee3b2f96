"""`/gm board`, `place`, `move`, `remove`, `hide`, `reveal` and `set`."""

import re

from discord import app_commands

from bot.service.autocomplete import gm_suggestions
from bot.service.gm import play
from bot.service.gm.seats import find_seat
from bot.service.reports import inspecting
from bot.service.reports.posts import viewpoint_for
from cogs.autocomplete import from_game
from cogs.game_sessions import looking
from cogs.gm.group import PLACE, Name, a_piece, a_seat, apply, gm_group, make, refereeing
from cogs.replies import Interaction, reply, think
from rules.core.edits.pieces import (
    MAX_AT_ONCE,
    Arrival,
    HidePiece,
    MovePiece,
    PlacePieces,
    RemovePiece,
)
from rules.core.edits.values import OWNER, GivePiece, SetGameNumber, SetValue
from rules.core.game.actions import Edit
from rules.core.model.base import GM, Number
from rules.core.model.names import fold
from rules.core.state.pieces import REACH

_NOBODY = ("none", "nobody", "gm", "me")
_TRAILING_VALUE = re.compile(r"\s*(?::\s*[-\d./]+|·.*)$")
"""Any new name makes a counter, and nobody means one called `health: 6`."""


@gm_group.command(description="See the board with everything that you have hidden, or a figure's card")
@app_commands.describe(zoom="Close in on a figure or a place", card="Show this figure's card instead")
@app_commands.autocomplete(zoom=a_piece, card=a_piece)
async def board(interaction: Interaction, zoom: Name = "", card: Name = "") -> None:
    await think(interaction, private=True)
    async with looking(interaction) as session:
        session.require_gm()
        viewpoint, sight = await viewpoint_for(session, GM), inspecting.card if card else inspecting.board
        picture = await session.render_queue.draw(lambda: sight(session, viewpoint, card or zoom), interaction.user.id)
    await reply(interaction, "", pictures=[picture])


@gm_group.command(description="Put creatures, tokens or a marker on the board")
@app_commands.describe(
    what="A creature, a token such as Treasure, or a marker",
    at=PLACE,
    name="A name of its own",
    count="How many",
    hidden="Only you see it",
    player="Who controls it",
    reach="Draw a ring this far round a marker",
)
@app_commands.autocomplete(what=from_game(gm_suggestions.placeable), player=a_seat)
async def place(
    interaction: Interaction,
    what: Name,
    at: Name,
    name: Name = "",
    count: app_commands.Range[int, 1, MAX_AT_ONCE] = 1,
    hidden: bool = False,
    player: Name = "",
    reach: app_commands.Range[float, 0.0, 72.0] = 0,
) -> None:
    async with refereeing(interaction) as session:
        owner = find_seat(session, player) if player else None
        stats: dict[str, Number] = {REACH: reach} if reach else {}
        arrival = Arrival(what=what, at=at, name=name, count=count, hidden=hidden, owner=owner, stats=stats)
        await apply(session, PlacePieces(arrival=arrival))


@gm_group.command(description="Put any figure anywhere, even one that has left play")
@app_commands.describe(figure="Which", to="A square such as M14, a figure, or NE 4")
@app_commands.autocomplete(figure=a_piece)
async def move(interaction: Interaction, figure: Name, to: Name) -> None:
    await make(interaction, MovePiece(piece=figure, to=to))


@gm_group.command(description="Take a figure or token out of the game")
@app_commands.describe(figure="Which")
@app_commands.autocomplete(figure=a_piece)
async def remove(interaction: Interaction, figure: Name) -> None:
    await make(interaction, RemovePiece(piece=figure))


@gm_group.command(description="Hide a figure or token from all but you and its owner")
@app_commands.describe(figure="Which")
@app_commands.autocomplete(figure=a_piece)
async def hide(interaction: Interaction, figure: Name) -> None:
    await make(interaction, HidePiece(piece=figure))


@gm_group.command(description="Show everybody something that you hid")
@app_commands.describe(figure="Which")
@app_commands.autocomplete(figure=from_game(gm_suggestions.hidden_pieces))
async def reveal(interaction: Interaction, figure: Name) -> None:
    async with refereeing(interaction) as session:
        await play.reveal(session, figure)


@gm_group.command(name="set", description="Set a stat, counter, status, name or owner")
@app_commands.describe(
    figure="Whose, or “game” for the round and other totals",
    what="What to set. A new name makes a new counter or status",
    to="5, +2, -1, 7/10, on, off, or a name",
)
@app_commands.autocomplete(figure=from_game(gm_suggestions.pieces_or_game), what=from_game(gm_suggestions.settings))
async def set_value(interaction: Interaction, figure: Name, what: Name, to: Name) -> None:
    what = _TRAILING_VALUE.sub("", what)
    async with refereeing(interaction) as session:
        edit: Edit = SetValue(piece=figure, name=what, to=to)
        if fold(figure) == gm_suggestions.GAME:
            edit = SetGameNumber(name=what, to=to)
        elif fold(what) == OWNER:
            edit = GivePiece(piece=figure, owner=None if fold(to) in _NOBODY else find_seat(session, to))
        await apply(session, edit)
