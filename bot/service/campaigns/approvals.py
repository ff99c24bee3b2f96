"""What a member enters for themselves waits for one of the campaign's GMs: asking, and deciding.

Until then nothing changes, so a refusal has nothing to take back. Whatever a GM enters needs no approval.
"""

import asyncio
import hashlib
import json
from dataclasses import dataclass
from functools import partial

from bot.model.approvals import Request, RequestDetails, RequestKind
from bot.model.campaigns import Campaign
from bot.model.game_record import Person
from bot.model.rosters import StoredRoster
from bot.registry import TITLES, family, wording_for
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common import authority
from bot.service.common.messages import Post
from bot.service.common.notices import AlreadyApplied
from bot.service.games.game_service import GameService
from bot.service.games.post_finalizer import PostFinalizer
from bot.service.games.session import Session
from bot.service.rosters import storing
from bot.service.rosters.reading import OpenedRoster, roster_of
from bot.service.rosters.roster_service import RosterService, check_campaign, enter_campaign
from bot.service.rosters.showing import roster_post
from bot.store import approvals, campaigns, rosters
from bot.store.database import Transaction
from renderers.actions import action_label
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound
from rules.core.state.game_state import GameState


class AlreadyWaiting(Refusal):
    campaign: str


class RequestGone(Refusal):
    pass


class EntryChanged(Refusal):
    name: str
    user_id: int


@dataclass(frozen=True)
class PendingRequest:
    """A request that waits for a GM, with its campaign."""

    campaign: Campaign
    request: Request


async def enter(service: CampaignService, stored: StoredRoster, campaign: Campaign) -> PendingRequest | None:
    """Enters one's own roster in a campaign or, if it has more than a new one could, asks to."""
    authority.require_roster_owner(stored, service.who)
    content = await RosterService(service.services, service.who).content(stored.game, campaign.id)
    async with service.database.transaction() as transaction:
        stored = await storing.reload(transaction, stored.id)
        await storing.require_free(transaction, stored)
        await check_campaign(transaction, stored, campaign.id)
        gains = [] if stored.campaign_id or service.runs(campaign) else OpenedRoster(stored, content).gains()
        if not gains:
            await _admit(transaction, stored, campaign.id)
            return None
        lines = tuple(wording_for(stored.game).say("roster_gain", gain) for gain in gains)
        details = RequestDetails(asked=RequestKind.ENTRY, name=stored.name, lines=lines, digest=_digest(stored))
        waiting = PendingRequest(
            campaign, Request(campaign.id, service.who.user_id, stored.id, None, details, service.now)
        )
        await _ask(waiting, transaction)
    return waiting


async def hold_claim(service: CampaignService, session: Session, action: Bound[GameState]) -> PendingRequest | None:
    """Asks the GMs to approve an action in one's own sitting, if it needs that. None means that it may be taken now."""
    claim, record, user_id = action.offer.claim(action.arguments), session.record, service.who.user_id
    campaign = claim and await campaigns.load_campaign(service.database, record.campaign_id, record.guild_id)
    if not (claim and campaign):
        return None
    free = claim.first_is_free and await approvals.has_free_claim(service.database, campaign.id, user_id)
    if free:
        session.writes.append(partial(_use_free_claim, campaign.id, user_id))
    if free or service.runs(campaign):
        session.writes.append(partial(_owe_sitting, record.id, service.now))
        return None
    shown = session.words.say(f"claim_{claim.what}", session.view(), action_label(session.words, action))
    names = [
        each.name for each in await rosters.builds_of(service.database, service.who) if each.record_id == record.id
    ]
    names += [stored.name for stored in await rosters.rosters_held(service.database, record.id)]
    name = "".join(names) or TITLES[family(record.game)]
    details = RequestDetails(asked=RequestKind.CLAIM, name=name, lines=tuple(shown.splitlines()), intent=action.intent)
    waiting = PendingRequest(campaign, Request(campaign.id, user_id, None, record.id, details, service.now))
    session.writes.append(partial(_ask, waiting))
    return waiting


async def drop_outdated(transaction: Transaction, session: Session, finalizer: PostFinalizer) -> None:
    """Withdraws a sitting's requests once it has moved on.

    A claim is good only while its sitting stands as the GMs were shown it.
    """
    record = session.record
    if record.campaign_id and record.channel_id is None and session.posted_steps:
        await approvals.drop_requests_at(transaction, record.id)


async def waiting_in(service: CampaignService, campaign: Campaign) -> list[Request]:
    """A campaign's waiting requests: all of them for a GM, and for anybody else their own."""
    requests = await approvals.requests_in(service.database, campaign.id)
    return [each for each in requests if service.runs(campaign) or each.user_id == service.who.user_id]


async def find(service: CampaignService, request_id: int) -> PendingRequest:
    """A request by its id, for its author or a GM of its campaign."""
    request = await approvals.load_request(service.database, request_id)
    if request is None:
        raise RequestGone
    campaign = await service.get(request.campaign_id)
    service.require_self_or_gm(campaign, request.user_id)
    return PendingRequest(campaign, request)


async def entry_post(service: CampaignService, request: Request) -> Post:
    """The roster that a request would enter, as it would stand in the campaign, whose packs it may need."""
    stored = await storing.reload(service.database, request.roster_id)
    stored.campaign_id = request.campaign_id
    return await roster_post(RosterService(service.services, service.who), stored, buttons=False)


async def refuse(service: CampaignService, waiting: PendingRequest) -> None:
    """Refuses a request or, for its author, withdraws it."""
    async with service.database.transaction() as transaction:
        await _take(waiting.request, transaction)


async def approve(service: CampaignService, gm: Person, waiting: PendingRequest) -> None:
    """Approves a request, and does what was asked."""
    service.require_gm(waiting.campaign)
    request = waiting.request
    if request.details.asked is RequestKind.ENTRY:
        await _approve_entry(service, waiting)
        return
    async with service.services.service(GameService).changing(request.record_id or 0, gm) as session:
        # Read again under the sitting's lock, since any move by its player withdraws it.
        if request.details.intent is None or not await approvals.load_request(service.database, request.id):
            raise RequestGone
        (seat,) = session.record.seats
        await asyncio.to_thread(session.referee.act, seat, request.details.intent)
        session.writes += [partial(_take, request), partial(_owe_sitting, session.record.id, service.now)]


async def _approve_entry(service: CampaignService, waiting: PendingRequest) -> None:
    request = waiting.request
    async with service.as_gm(waiting.campaign) as (transaction, campaign):
        await _take(request, transaction)
        stored = await storing.reload(transaction, request.roster_id)
        await storing.require_free(transaction, stored)
        if unchanged := _digest(stored) == request.details.digest:
            await _admit(transaction, stored, campaign.id)
    if not unchanged:
        raise EntryChanged(stored.name, request.user_id)


async def _admit(transaction: Transaction, stored: StoredRoster, campaign_id: int) -> None:
    await enter_campaign(transaction, stored, campaign_id)
    await storing.store(transaction, stored)
    await storing.remember(transaction, stored)


async def _ask(waiting: PendingRequest, transaction: Transaction) -> None:
    """Stores a request. The same thing asked twice is refused, since it would only call the GMs twice."""
    new = waiting.request
    for old in await approvals.requests_in(transaction, new.campaign_id):
        if (old.roster_id, old.record_id, old.details) == (new.roster_id, new.record_id, new.details):
            raise AlreadyWaiting(waiting.campaign.name)
    if new.record_id:
        await approvals.drop_requests_at(transaction, new.record_id)
    await approvals.save_request(transaction, new)


async def _take(request: Request, transaction: Transaction) -> None:
    if not await approvals.take_request(transaction, request.id):
        raise RequestGone


async def _use_free_claim(campaign_id: int, user_id: int, transaction: Transaction) -> None:
    if not await approvals.use_free_claim(transaction, campaign_id, user_id):
        raise AlreadyApplied


async def _owe_sitting(record_id: int, now: float, transaction: Transaction) -> None:
    """Marks a sitting as owed, since what was claimed has yet to be played out.

    The deadline of an earlier game does not apply to it.
    """
    for stored in await rosters.rosters_held(transaction, record_id):
        stored.sitting_due = True
        await rosters.save_roster(transaction, stored)
        await rosters.spend_deadline(transaction, stored.id, now)


def _digest(stored: StoredRoster) -> str:
    document = storing.without_looks(roster_of(stored).model_dump(mode="json"))
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()
