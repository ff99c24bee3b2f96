"""The `/gm` group, and how its commands reach their game. Who is GM is checked as each one runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.autocomplete import gm_suggestions
from bot.service.common.controls import Control
from bot.service.games.session import Session
from cogs.autocomplete import from_game
from cogs.game_sessions import playing
from cogs.replies import Interaction
from rules.core.game.actions import Edit
from rules.core.model.names import MAX_NAME

if TYPE_CHECKING:
    from bot.client import Veilpost

Name = app_commands.Range[str, 1, 100]
Title = app_commands.Range[str, 1, MAX_NAME]
PLACE = "A square such as M14, a figure, or 12.5,8"

gm_group = app_commands.Group(name="gm", description="The GM's hands: change anything, in public")
a_piece = from_game(gm_suggestions.pieces)
a_seat = from_game(gm_suggestions.seats)


@asynccontextmanager
async def refereeing(
    interaction: Interaction, control: Control | None = None, *, lobby_too: bool = False, ended_too: bool = False
) -> AsyncIterator[Session]:
    async with playing(interaction, control, ended_too=ended_too) as session:
        session.require_gm()
        if not lobby_too:
            session.require_started()
        yield session


async def apply(session: Session, edit: Edit) -> None:
    await asyncio.to_thread(session.edit, edit)


async def make(interaction: Interaction, edit: Edit) -> None:
    async with refereeing(interaction) as session:
        await apply(session, edit)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(gm_group)
