"""What a campaign's pages show: its standings, pairings, history, ledger and journal."""

from typing import NamedTuple

from bot.model.campaigns import Campaign, JournalEntry
from bot.model.results import Result
from bot.service.common.services import Services
from bot.service.membership.members import Pairing, meetings
from bot.service.membership.standings import Standing, standings
from bot.service.rosters.statements import Statement, with_open_sittings
from bot.store import campaigns, ledger, results, rosters
from bot.store.teams import team_rosters


class PlayerLine(NamedTuple):
    """A player's standing, with the names of the rosters that they own or have played in a team."""

    standing: Standing
    rosters: list[str]


class CampaignOverview:
    def __init__(self, services: Services, campaign: Campaign) -> None:
        self.campaign = campaign
        self._services = services
        self._database = services.database

    async def players(self) -> list[PlayerLine]:
        """Every player, best first."""
        entered = await rosters.rosters_in(self._database, self.campaign.id)
        teams = await team_rosters(self._database, self.campaign.id)
        played_by = [(stored.name, {stored.owner.user_id, *teams.get(stored.id, ())}) for stored in entered]
        return [
            PlayerLine(standing, [name for name, players in played_by if standing.user_id in players])
            for standing in await standings(self._database, self.campaign)
        ]

    async def channels(self) -> list[int]:
        """The channels in which its games are being set up or played."""
        return list(await campaigns.open_channels(self._database, self.campaign))

    async def pairings(self) -> list[Pairing]:
        return await meetings(self._database, self.campaign)

    async def history(self) -> list[Result]:
        """The campaign's results, oldest first."""
        return await results.results_in(self._database, self.campaign.id)

    async def statement(self, player: int | None) -> tuple[Statement, dict[int, str]]:
        """The ledger, or one player's part of it, and the names of the rosters in that by their ids."""
        entered = await rosters.rosters_in(self._database, self.campaign.id)
        posted = await ledger.of_campaign(self._database, self.campaign.id)
        if player:
            entered = [stored for stored in entered if stored.owner.user_id == player]
            posted = [posting for posting in posted if posting.user_id == player]
        return await with_open_sittings(self._services, posted, entered), {stored.id: stored.name for stored in entered}

    async def journal(self) -> list[JournalEntry]:
        """The journal's entries, newest first."""
        return await campaigns.read_journal(self._database, self.campaign.id)
