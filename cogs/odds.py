"""`/odds`: the chances of a roll, with a chart, or of an action in the channel's game."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.odds import OddsQueue
from cogs.autocomplete import any_action
from cogs.game_sessions import person_of
from cogs.macros import complete_dice, macro_service
from cogs.replies import Interaction, reply, think
from rules.core.model.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Veilpost


class OddsOfWhat(Refusal):
    pass


class OddsNeedSeat(Refusal):
    pass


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
    """Shows an action's chances. They are always private, since a forecast can rest on the player's secrets."""
    await think(interaction, private=True)
    found = await interaction.client.service(ChannelGames).forecast(
        interaction.channel_id, person_of(interaction.user), action
    )
    if found is None:
        raise OddsNeedSeat
    await reply(interaction, found.text, pictures=found.pictures)


async def _dice_odds(interaction: Interaction, dice: str, public: bool) -> None:
    request, queue = await macro_service(interaction).read_dice(dice), interaction.client.service(OddsQueue)
    with queue.place_for(interaction.user.id):
        await think(interaction, private=not public)
        text, chart = await queue.work_out(request)
    await reply(interaction, text, private=not public, pictures=[chart])


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(odds)
