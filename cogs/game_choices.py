"""The choice of a game and its options, for any command that sets one up."""

from discord import app_commands

from bot.registry import TITLES, find_game_id, game_for
from bot.service.campaigns.campaign_service import CampaignService
from cogs.autocomplete import quietly
from cogs.labels import choices
from cogs.owners import owner_here
from cogs.replies import Interaction
from rules.core.game.options import option_suggestions

GAME_CHOICES = [app_commands.Choice(name=title, value=game_id) for game_id, title in TITLES.items()]


@quietly
async def new_options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    game = game_for(find_game_id(interaction.namespace.game or ""))
    service = CampaignService(interaction.client, owner_here(interaction), interaction.channel_id)
    named = interaction.namespace.campaign
    content = await service.content(game.id, (await service.find(named, game.id)).id if named else None)
    return choices([(text, text) for text in option_suggestions(game, typed, content)])
