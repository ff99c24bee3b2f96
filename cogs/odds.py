"""`/odds`: the chances of a roll, with a chart, or of an action in the channel's game."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.rolls.channel_games import ChannelGames
from cogs.macros import complete_dice, read_dice
from cogs.replies import Interaction, reply, think
from cogs.seating import person_of
from cogs.suggesting import any_action
from renderers.dice_odds import describe_odds
from renderers.odds_chart import draw_odds
from renderers.pictures.picture import Picture
from rules.core.dice.forecast import forecast
from rules.core.dice.request import Request
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Veilpost

MAX_WAITING = 8


class OddsAreBusy(Refusal):
    pass


class OddsOfWhat(Refusal):
    pass


class OddsNeedSeat(Refusal):
    pass


class OddsQueue:
    """One forecast at a time: each extra thread would take a further share of the interpreter from the event loop."""

    def __init__(self, bot: "Veilpost") -> None:
        self._entropy = bot.entropy
        self._working = asyncio.Lock()
        self._waiting: set[int] = set()

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[None]:
        """A person holds one place, so nobody can fill the queue alone."""
        if user_id in self._waiting or len(self._waiting) >= MAX_WAITING:
            raise OddsAreBusy
        self._waiting.add(user_id)
        try:
            yield
        finally:
            self._waiting.discard(user_id)

    async def work_out(self, request: Request) -> tuple[str, Picture]:
        async with self._working:
            return await asyncio.to_thread(_work_out, request, self._entropy.getrandbits(64))


def _work_out(request: Request, seed: int) -> tuple[str, Picture]:
    found = forecast(request, RandomDice(random.Random(seed)))
    return describe_odds(found), draw_odds(found)


@app_commands.command(description="The chances of a roll, such as 7d6 4+, or of an action before you take it")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(
    dice="Anything that /roll takes",
    action="In a game: an action, as in /orders",
    public="Show the odds of dice to the channel",
)
@app_commands.autocomplete(dice=complete_dice, action=any_action)
async def odds(interaction: Interaction, dice: str = "", action: str = "", public: bool = False) -> None:
    if bool(dice) == bool(action):
        raise OddsOfWhat
    await (_dice_odds(interaction, dice, public) if dice else _action_odds(interaction, action))


async def _action_odds(interaction: Interaction, action: str) -> None:
    """Always private: a forecast can rest on the player's secrets."""
    await think(interaction, private=True)
    found = await interaction.client.service(ChannelGames).forecast(
        interaction.channel_id, person_of(interaction.user), action
    )
    if found is None:
        raise OddsNeedSeat
    await reply(interaction, found.text, pictures=found.pictures)


async def _dice_odds(interaction: Interaction, dice: str, public: bool) -> None:
    request, queue = await read_dice(interaction, dice), interaction.client.service(OddsQueue)
    with queue.place_for(interaction.user.id):
        await think(interaction, private=not public)
        text, chart = await queue.work_out(request)
    await reply(interaction, text, private=not public, pictures=[chart])


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(odds)
