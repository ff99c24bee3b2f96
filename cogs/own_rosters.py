"""Whose rosters an interaction is about, for any command that takes one."""

import discord

from bot.model.owner import Owner
from bot.service.rosters.members import roles_of
from bot.service.rosters.reading import OpenedRoster
from bot.service.rosters.roster_service import RosterService
from cogs.autocomplete import Choices, quietly
from cogs.labels import choices
from cogs.listings import named
from cogs.owners import owner_here
from cogs.replies import Interaction
from renderers.actions import with_details
from rules.core.model.names import MAX_NAME, fold


def roster_service(interaction: Interaction) -> RosterService:
    return RosterService(interaction.client, owner_here(interaction))


def visible_rosters(interaction: Interaction, player: discord.abc.Snowflake | None) -> RosterService:
    """A player's rosters, as this person may see them.

    Other people see only the rosters that somebody has entered in a campaign.
    """
    if player is None or player.id == interaction.user.id:
        return roster_service(interaction)
    return RosterService(interaction.client, Owner(player.id, interaction.guild_id), entered_only=True)


@quietly
async def own_roster(interaction: Interaction, typed: str) -> Choices:
    return named(typed, [stored.name for stored in await roster_service(interaction).all()])


def member_choices(opened: OpenedRoster, typed: str) -> Choices:
    """Autocomplete from a roster's members, each with its role."""
    labels = {name: with_details(name, role) for name, role in roles_of(opened).items()}
    return choices([(label, name) for name, label in labels.items() if fold(typed[:MAX_NAME]) in fold(label)])
