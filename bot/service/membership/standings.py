"""A campaign's standings. Every point in them is a line of the ledger."""

from dataclasses import dataclass

from bot.model.campaigns import Campaign
from bot.model.ledger import POINTS, Origin, Posting
from bot.model.results import Result, Verdict
from bot.store import ledger, results
from bot.store.database import Queries
from rules.core.game.endings import ABANDONED


@dataclass
class Standing:
    user_id: int
    playing: bool
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: int = 0
    """The sum of the games' own scores, which breaks ties."""
    place: int = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.points, self.wins, self.score


def points_for(campaign: Campaign, result: Result) -> list[Posting]:
    terms = campaign.terms
    worth = {Verdict.WIN: terms.win, Verdict.DRAW: terms.draw, Verdict.LOSS: terms.loss}
    if result.ending == ABANDONED:
        # Points for taking part are not for a game that was hardly played.
        worth[Verdict.DRAW], worth[Verdict.LOSS] = min(0, terms.draw), min(0, terms.loss)
    return [
        Posting(
            campaign.guild_id,
            placing.user_id,
            Origin.VERDICT,
            POINTS,
            worth[placing.verdict],
            placing.verdict,
            result.at,
            campaign_id=campaign.id,
            result_id=result.id,
        )
        for placing in result.placings
        if worth.get(placing.verdict)
    ]


async def standings(database: Queries, campaign: Campaign) -> list[Standing]:
    """A campaign's standings, best first. Players who are level share a place."""
    by_player = {user_id: Standing(user_id, playing=True) for user_id in campaign.players}
    for posting in await ledger.of_campaign(database, campaign.id):
        if posting.currency == POINTS:
            by_player.setdefault(posting.user_id, Standing(posting.user_id, playing=False)).points += posting.amount
    for result in await results.results_in(database, campaign.id):
        for placing in result.placings:
            standing = by_player.setdefault(placing.user_id, Standing(placing.user_id, playing=False))
            standing.wins += placing.verdict is Verdict.WIN
            standing.draws += placing.verdict is Verdict.DRAW
            standing.losses += placing.verdict is Verdict.LOSS
            standing.score += placing.score or 0
    ranked = sorted(by_player.values(), key=lambda standing: standing.merit, reverse=True)
    for standing in ranked:
        standing.place = 1 + sum(other.merit > standing.merit for other in ranked)
    return ranked
