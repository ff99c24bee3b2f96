"""Who is behind an interaction, as the owner of rosters, roll tables and scenarios."""

from bot.model.owner import Owner
from bot.service.rosters.content_here import content_here
from cogs.replies import Interaction
from rules.core.content.entries import Content


def owner_here(interaction: Interaction) -> Owner:
    """The person, in the server where they are."""
    return Owner(interaction.user.id, interaction.guild_id)


def library_owner(interaction: Interaction) -> Owner:
    """Whose roll tables, scenarios and rulings to use: in a server that has not added the bot, the person's own."""
    only_user_installed = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Owner(interaction.user.id, None if only_user_installed else interaction.guild_id)


async def contents_of(interaction: Interaction) -> dict[str, Content]:
    """The content of each game whose packs may count for this person in this channel."""
    return await content_here(interaction.client, library_owner(interaction), interaction.channel_id)
