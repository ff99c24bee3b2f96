"""Whose tables an interaction can see, and which come first."""

from discord import app_commands

from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.tables import RollTableService, exact_name
from cogs.labels import MAX_CHOICES, choices
from cogs.owners import library_owner
from cogs.replies import Interaction
from renderers.markdown import plain
from renderers.text import wording


def roll_table_service(interaction: Interaction) -> RollTableService:
    return RollTableService(
        interaction.client,
        library_owner(interaction),
        interaction.channel_id,
        manages=interaction.permissions.manage_guild,
    )


async def game_of(interaction: Interaction) -> str | None:
    """The game in this channel, whose tables come first."""
    pinned = await interaction.client.service(ChannelGames).game(interaction.channel_id)
    return pinned[0] if pinned else None


async def complete_table(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    found = await roll_table_service(interaction).suggest(text, await game_of(interaction))
    say = wording().say
    return choices([(plain(say("table_label", x)), exact_name(x.name, x.game)) for x in found[:MAX_CHOICES]])


async def complete_own_table(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return choices([(name, name) for name in await roll_table_service(interaction).suggest_own(text)])
