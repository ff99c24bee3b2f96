"""People coming to a campaign and going, and the rounds in which they meet."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.campaigns import Campaign
from bot.model.owner import Owner
from bot.model.results import Verdict
from bot.service.membership.standings import standings
from bot.store import campaigns, results
from bot.store.database import Queries, Transaction
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.rosters.pairings import mend, pair

MAX_PLAYERS = 64


class Pairing(NamedTuple):
    """The players who meet in one game of a round."""

    players: Sequence[int]
    played: bool


async def reload(database: Queries, campaign_id: int | None, guild_id: int | None) -> Campaign:
    campaign = await campaigns.load_campaign(database, campaign_id, guild_id)
    if campaign is None:
        raise CampaignGone
    return campaign


async def enrol(transaction: Transaction, campaign_id: int, who: Owner) -> None:
    campaign = await reload(transaction, campaign_id, who.guild_id)
    if who.user_id not in campaign.players:
        if len(campaign.players) >= MAX_PLAYERS:
            raise OverLimit("players in a campaign", MAX_PLAYERS)
        campaign.players.append(who.user_id)
        await _regroup(transaction, campaign)


async def drop(transaction: Transaction, campaign: Campaign, user_id: int) -> None:
    """Takes a player out of a campaign. Their results and rosters stay, so they can come back."""
    campaign.players.remove(user_id)
    await _regroup(transaction, campaign)


async def meetings(database: Queries, campaign: Campaign) -> list[Pairing]:
    """The current round's pairings. One has been played once two of its players have had a result together."""
    number = campaign.terms.round
    groups = (await campaigns.load_pairings(database, campaign.id)).get(number, [])
    finished = [
        {placing.user_id for placing in result.placings if placing.verdict is not Verdict.UNDECIDED}
        for result in await results.results_in(database, campaign.id)
        if result.round == number
    ]
    return [Pairing(group, any(len(people.intersection(group)) > 1 for people in finished)) for group in groups]


async def next_round(transaction: Transaction, campaign: Campaign, size: int | None, *, anyway: bool) -> None:
    if len(campaign.players) < 2:
        raise TooFewToPair
    unplayed = [each for each in await meetings(transaction, campaign) if len(each.players) > 1 and not each.played]
    if unplayed and not anyway:
        raise RoundUnfinished(campaign.terms.round, len(unplayed))
    ranked = [standing.user_id for standing in await standings(transaction, campaign) if standing.playing]
    past = await campaigns.load_pairings(transaction, campaign.id)
    campaign.terms.round += 1
    campaign.terms.table_size = size or campaign.terms.table_size
    await campaigns.save_campaign(transaction, campaign)
    await campaigns.save_pairings(transaction, campaign, pair(ranked, list(past.values()), campaign.terms.table_size))


async def _regroup(transaction: Transaction, campaign: Campaign) -> None:
    await campaigns.save_campaign(transaction, campaign)
    if campaign.terms.round:
        current = await meetings(transaction, campaign)
        played = {player for meeting in current if meeting.played for player in meeting.players}
        groups = mend([meeting.players for meeting in current], campaign.players, played, campaign.terms.table_size)
        await campaigns.save_pairings(transaction, campaign, groups)


class CampaignGone(Refusal):
    pass


class TooFewToPair(Refusal):
    pass


class RoundUnfinished(Refusal):
    round: int
    unplayed: int
