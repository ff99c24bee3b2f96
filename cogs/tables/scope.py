"""Whose tables an interaction can see, and which come first."""

from discord import app_commands

from bot.model.owner import Owner
from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.tables import suggestions
from bot.store.tables import listings
from cogs.labels import MAX_CHOICES, choices
from cogs.replies import Interaction
from renderers.markdown import plain
from renderers.text import wording
from rules.core.model.names import fold


def owner_of(interaction: Interaction) -> Owner:
    """In a DM, or a server that has not added the bot, tables are the user's own."""
    only_user_installed = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Owner(interaction.user.id, None if only_user_installed else interaction.guild_id)


async def game_of(interaction: Interaction) -> str | None:
    """The game in this channel, whose tables come first."""
    pinned = await interaction.client.service(ChannelGames).game(interaction.channel_id)
    return pinned[0] if pinned else None


def exact_name(name: str, game: str | None) -> str:
    """Text that finds this table whatever others share its name."""
    return f"{game}/{name}" if game else name


async def complete_table(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    found = await suggestions(interaction.client.database, owner_of(interaction), text, await game_of(interaction))
    say = wording().say
    return choices([(plain(say("table_label", x)), exact_name(x.name, x.game)) for x in found[:MAX_CHOICES]])


async def complete_own_table(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    own = await listings(interaction.client.database, owner_of(interaction))
    return choices([(listing.name, listing.name) for listing in own if fold(text) in fold(listing.name)])
