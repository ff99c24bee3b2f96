"""Saving a roster from a file or a paste, and entering it in a campaign, whose GMs may have to approve it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.campaigns import Campaign
from bot.model.rosters import StoredRoster
from bot.service.campaigns import approvals
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common.wording import in_words_of
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters import files
from bot.service.rosters.gains import gains
from bot.service.rosters.roster_service import RosterService
from rules.core.rosters.roster import RosterNote


@dataclass(frozen=True)
class Imported:
    stored: StoredRoster
    notes: Sequence[RosterNote]
    campaign: Campaign | None
    waiting: approvals.PendingRequest | None


async def add(
    service: CampaignService, game_id: str, given: files.Given, campaign: Campaign | None, name: str, otherwise: str
) -> Imported:
    """Saves a roster and enters it in the campaign, if any.

    It is called `name`, or else what the file calls it, or else `otherwise`.
    """
    rosters = RosterService(service.services, service.who)
    content = await rosters.content(game_id, campaign.id if campaign else None)
    with in_words_of(game_id):
        reading, portraits = await asyncio.to_thread(files.read_roster, game_id, given, content, name, otherwise)
    # What a new roster could have enters in the one transaction, so that a refusal leaves nothing behind.
    is_new = campaign and not gains(roster_rules(game_id), reading.roster, content)
    stored = await rosters.add(game_id, reading.roster, campaign.id if campaign and is_new else None, portraits)
    waiting = await approvals.enter(service, stored, campaign) if campaign and not is_new else None
    return Imported(await rosters.get(stored.id), reading.notes, campaign, waiting)


async def add_file(
    service: CampaignService, data: bytes, filename: str, *, game: str, name: str, campaign: str
) -> Imported:
    """Saves the roster in an uploaded file. `game`, `name` and `campaign` are as they were typed, and may be empty."""
    given = await asyncio.to_thread(files.read_file, data)
    if isinstance(given, files.RosterFile) or not campaign:
        game = await asyncio.to_thread(files.game_of, given, game)
    entered = await service.find(campaign, game or None) if campaign else None
    return await add(service, entered.game if entered else game, given, entered, name, files.name_from(filename))
