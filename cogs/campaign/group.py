"""The `/campaign` group, and whose campaigns an interaction is about."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common.controls import Control
from cogs.autocomplete import Choices, quietly
from cogs.controls import buttons
from cogs.listings import named
from cogs.owners import owner_here
from cogs.replies import Interaction, reply
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

WHICH = "Which campaign, if there is any doubt"

campaign_group = app_commands.Group(
    name="campaign",
    description="What lasts between games: players, standings, pairings, journal and content packs",
    allowed_contexts=app_commands.AppCommandContext(guild=True),
)


def campaign_service(interaction: Interaction) -> CampaignService:
    who = owner_here(interaction)
    return CampaignService(
        interaction.client, who, interaction.channel_id, manages=interaction.permissions.manage_guild
    )


@quietly
async def any_campaign(interaction: Interaction, typed: str) -> Choices:
    game_id = interaction.namespace.game
    return named(
        typed, [each.name for each in await campaign_service(interaction).all() if game_id in (None, each.game)]
    )


async def announce(
    interaction: Interaction, macro: str, *args: object, controls: Sequence[Control] = (), ping: Sequence[int] = ()
) -> None:
    """Says something in public, as whatever changes a campaign is.

    `ping` is for the people mentioned who need to act or know.
    """
    await reply(interaction, wording().say(macro, *args), private=False, view=buttons([controls]), ping=ping)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(campaign_group)
