"""Whose packs count for a look-up, a quick roll or a scenario, none of which needs a game."""

from contextlib import suppress

from bot.model.game_record import Status
from bot.model.owner import Owner
from bot.registry import family
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.rosters.content import CampaignContent
from bot.store import games
from bot.store.campaigns import load_campaign
from bot.store.packs import packed_campaigns
from rules.core.content.entries import Content
from rules.core.model.refusals import Refusal


async def content_here(services: Services, who: Owner, channel_id: int | None) -> dict[str, Content]:
    """The content of each game whose packs may count here.

    A game under way in the channel has its own. Otherwise it is that of the campaign last played in the channel, or
    else of the person's own campaign whose packs changed last.
    """
    database, contents = services.database, services.service(CampaignContent)
    campaigns: dict[str, int | None] = {}
    for game_id, campaign_id in await packed_campaigns(database, who):
        campaigns.setdefault(game_id, campaign_id)
    record_id = await games.open_game_in(database, channel_id or 0, ended_too=True)
    record = await games.load_record(database, record_id) if record_id else None
    found = {}
    if record and record.status not in (Status.LOBBY, Status.ENDED):
        with suppress(Refusal):  # A game that will not load must not stop a roll.
            found[family(record.game)] = (await services.service(GameService).load(record.id, None)).referee.content
    elif record and (campaign := await load_campaign(database, record.campaign_id, who.guild_id)):
        campaigns[campaign.game] = campaign.id
    for game_id in campaigns.keys() - found.keys():
        found[game_id] = await contents.of(game_id, campaigns[game_id])
    return found


async def contents_to_write_for(services: Services, who: Owner, game_id: str) -> list[Content]:
    """The content of each of a person's campaigns that has packs, the last changed first, and then the game's own."""
    own = [campaign_id for game, campaign_id in await packed_campaigns(services.database, who) if game == game_id]
    return [await services.service(CampaignContent).of(game_id, campaign_id) for campaign_id in (*own, None)]
