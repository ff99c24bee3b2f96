"""One person's dealings with a server's campaigns. Permission is checked as each change is made."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from bot.model.campaigns import Campaign, Terms
from bot.model.owner import Owner
from bot.registry import TITLES, game_for
from bot.service.campaigns.notices import (
    CampaignNameTaken,
    CampaignNeedsName,
    CampaignNeedsServer,
    CampaignOfAnotherGame,
    LastCampaignGm,
    NoCampaignYet,
    WhichCampaign,
)
from bot.service.common import authority
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.common.services import Services
from bot.service.common.wording import in_words_of
from bot.service.games.game_service import GameService
from bot.service.membership import members
from bot.service.rosters.content import CampaignContent
from bot.store import campaigns, games
from bot.store.database import Queries, Transaction
from renderers.text import wording
from rules.core.content.entries import Content
from rules.core.game.options import read_options_in
from rules.core.model.names import clean_name, find_saved, fold
from rules.core.model.refusals import OverLimit, Refusal

MAX_PER_SERVER = 50
MAX_RUN_BY_ONE_PERSON = 10
MAX_GMS = 10


class CampaignService:
    """What one person can do with a server's campaigns.

    Somebody who `manages` the server may do what a GM can, so that a campaign outlives its GM.
    """

    def __init__(self, services: Services, who: Owner, channel_id: int | None, *, manages: bool = False) -> None:
        self.services = services
        self.who = who
        self.database = services.database
        self._channel_id = channel_id
        self._manages = manages

    @property
    def now(self) -> float:
        return self.services.now()

    async def content(self, game_id: str, campaign_id: int | None) -> Content:
        return await self.services.service(CampaignContent).of(game_id, campaign_id)

    async def all(self) -> list[Campaign]:
        return await campaigns.campaigns_in(self.database, self.who.guild_id)

    async def get(self, campaign_id: int) -> Campaign:
        return await members.reload(self.database, campaign_id, self.who.guild_id)

    async def find(self, text: str = "", game_id: str | None = None) -> Campaign:
        """A campaign by its name.

        With no name: that of this channel's last game, else the person's only one, else the server's.
        """
        known = await self.all()
        if not known:
            raise NoCampaignYet if self.who.guild_id else CampaignNeedsServer
        campaign = find_saved(text, known, lambda each: each.name) if text.strip() else await self._likeliest(known)
        if game_id not in (None, campaign.game):
            raise CampaignOfAnotherGame(campaign.name, TITLES[campaign.game])
        return campaign

    def runs(self, campaign: Campaign) -> bool:
        return authority.runs_campaign(campaign, self.who.user_id, manages=self._manages)

    def require_gm(self, campaign: Campaign) -> None:
        authority.require_campaign_gm(campaign, self.who.user_id, manages=self._manages)

    def require_self_or_gm(self, campaign: Campaign, whose: int) -> None:
        authority.require_self_or_gm(campaign, whose, self.who.user_id, manages=self._manages)

    def require_member(self, campaign: Campaign) -> None:
        authority.require_member(campaign, self.who.user_id, manages=self._manages)

    @asynccontextmanager
    async def as_gm(self, campaign: Campaign) -> AsyncIterator[tuple[Transaction, Campaign]]:
        """A transaction for a change that takes a GM, and the campaign as it stands within it."""
        async with self.database.transaction() as transaction:
            fresh = await members.reload(transaction, campaign.id, self.who.guild_id)
            self.require_gm(fresh)
            yield transaction, fresh

    async def create(self, name: str, game_id: str, options: Mapping[str, object]) -> Campaign:
        if self.who.guild_id is None:
            raise CampaignNeedsServer
        campaign = Campaign(self.who.guild_id, "", game_id, gms=[self.who.user_id])
        _set_options(campaign, await self.content(game_id, None), options)
        async with self.database.transaction() as transaction:
            others = await campaigns.campaigns_in(transaction, self.who.guild_id)
            if len(others) >= MAX_PER_SERVER:
                raise OverLimit("campaigns in a server", MAX_PER_SERVER)
            if sum(self.who.user_id in other.gms for other in others) >= MAX_RUN_BY_ONE_PERSON:
                raise OverLimit("campaigns that one person runs in a server", MAX_RUN_BY_ONE_PERSON)
            await _set_name(transaction, campaign, name)
            await campaigns.save_campaign(transaction, campaign)
        return campaign

    async def amend(
        self, campaign: Campaign, name: str, options: Mapping[str, object], points: Mapping[str, int]
    ) -> Campaign:
        """Changes a campaign's name, options or terms.

        `points` gives any of the numbers in its terms. Games already opened or scored stay as they are.
        """
        content = await self.content(campaign.game, campaign.id)
        async with self.as_gm(campaign) as (transaction, campaign):
            if name:
                await _set_name(transaction, campaign, name)
            _set_options(campaign, content, options)
            campaign.terms = Terms.model_validate(campaign.terms.model_dump() | dict(points))
            await campaigns.save_campaign(transaction, campaign)
        return campaign

    async def appoint(self, campaign: Campaign, user_id: int, *, gm: bool) -> Campaign:
        async with self.as_gm(campaign) as (transaction, campaign):
            campaign.gms = [other for other in campaign.gms if other != user_id] + [user_id] * gm
            if not campaign.gms:
                raise LastCampaignGm
            if len(campaign.gms) > MAX_GMS:
                raise OverLimit("GMs in a campaign", MAX_GMS)
            await campaigns.save_campaign(transaction, campaign)
        # A game reads its GMs as it loads. Storing it makes its reminders and `/me turns` follow them too.
        for record_id in (await campaigns.open_channels(self.database, campaign)).values():
            with suppress(Refusal):
                async with self.services.service(GameService).changing(record_id, None):
                    pass
        return campaign

    async def join(self, campaign: Campaign) -> None:
        async with self.database.transaction() as transaction:
            await members.enrol(transaction, campaign.id, self.who)

    async def drop(self, campaign: Campaign, user_id: int) -> None:
        async with self.database.transaction() as transaction:
            campaign = await members.reload(transaction, campaign.id, self.who.guild_id)
            self.require_self_or_gm(campaign, user_id)
            if user_id not in campaign.players:
                raise authority.NotInCampaign(campaign.name, user_id)
            await members.drop(transaction, campaign, user_id)

    async def pair(self, campaign: Campaign, size: int | None, *, anyway: bool) -> None:
        async with self.as_gm(campaign) as (transaction, campaign):
            await members.next_round(transaction, campaign, size, anyway=anyway)

    async def delete(self, campaign: Campaign, tapped: Control | None) -> None:
        async with self.as_gm(campaign) as (transaction, campaign):
            button = Control(0, "dissolve", "Delete it for good", str(campaign.id))
            question = wording().say("campaign_delete_question", campaign)
            confirm(tapped, question, button, await campaigns.count_records(transaction, campaign.id))
            await campaigns.delete_campaign(transaction, campaign.id)

    async def _likeliest(self, known: list[Campaign]) -> Campaign:
        record_id = await games.open_game_in(self.database, self._channel_id or 0, ended_too=True)
        record = await games.load_record(self.database, record_id) if record_id else None
        here = [each for each in known if record and each.id == record.campaign_id]
        own = [each for each in known if self.who.user_id in (*each.gms, *each.players)]
        likely = here or own or known
        if len(likely) > 1:
            raise WhichCampaign(tuple(each.name for each in likely[:12]))
        return likely[0]


async def _set_name(database: Queries, campaign: Campaign, text: str) -> None:
    campaign.name = clean_name(text)
    if not fold(campaign.name):
        raise CampaignNeedsName
    for other in await campaigns.campaigns_in(database, campaign.guild_id):
        if other.id != campaign.id and fold(other.name) == fold(campaign.name):
            raise CampaignNameTaken(other.name)


def _set_options(campaign: Campaign, content: Content, changes: Mapping[str, object]) -> None:
    if not changes:
        return
    game = game_for(campaign.game)
    with in_words_of(campaign.game):
        options = read_options_in(game, content, changes, game.options_type.model_validate(campaign.terms.options))
    campaign.terms.options = options.model_dump(mode="json", exclude_unset=True)
