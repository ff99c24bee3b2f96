"""What people enter in a campaign by hand: corrections, results of games played in person, and the journal."""

from collections.abc import Sequence

from bot.model.campaigns import Campaign, JournalEntry
from bot.model.ledger import POINTS, Origin, Posting
from bot.model.owner import Owner
from bot.model.results import Placing, Result, Verdict
from bot.model.rosters import StoredRoster
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.campaigns.notices import (
    EmptyCorrection,
    NoJournalEntry,
    NoSuchResult,
    PurseOverdrawn,
    RepeatedPlayer,
)
from bot.service.common.authority import NotInCampaign
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.games.roster_rules import roster_rules
from bot.service.membership import members
from bot.service.membership.standings import points_for, standings
from bot.service.play.speech import require_postable
from bot.service.rosters import storing
from bot.service.rosters.notices import NoRosterInCampaign
from bot.service.rosters.reading import roster_of
from bot.store import campaigns, ledger, results, rosters
from bot.store.database import Queries, Transaction
from renderers.text import wording
from rules.core.model.names import find, find_saved
from rules.core.model.refusals import OverLimit

MAX_JOURNAL = 2000
MAX_JOURNAL_TEXT = 1500
MAX_TYPED_RESULTS = 2000
PLAYED_IN_PERSON = "real-table"


async def roster_names(service: CampaignService, campaign: Campaign, user_id: int) -> list[str]:
    """The names of the rosters that a player has entered."""
    return [stored.name for stored in await _entered_by(service.database, campaign, user_id)]


async def currencies_of(service: CampaignService, campaign: Campaign, user_id: int, roster: str) -> list[str]:
    """The currencies in which a player and one of their rosters can be corrected."""
    return _currencies(await _roster_of_player(service.database, campaign, user_id, roster))


async def own_roster_in(service: CampaignService, campaign: Campaign) -> StoredRoster:
    """The roster in a campaign that this person last used."""
    if stored := await _roster_of_player(service.database, campaign, service.who.user_id, ""):
        return stored
    raise NoRosterInCampaign(campaign.name)


async def _entered_by(database: Queries, campaign: Campaign, user_id: int) -> list[StoredRoster]:
    return [stored for stored in await rosters.rosters_in(database, campaign.id) if stored.owner.user_id == user_id]


async def _roster_of_player(database: Queries, campaign: Campaign, user_id: int, text: str) -> StoredRoster | None:
    own = await _entered_by(database, campaign, user_id)
    if text.strip():
        return find_saved(text, own, lambda stored: stored.name)
    return await storing.last_used(database, Owner(user_id, campaign.guild_id), own)


def _currencies(stored: StoredRoster | None) -> list[str]:
    return [POINTS, *(roster_rules(stored.game).balances(roster_of(stored)) if stored else ())]


async def correct(
    service: CampaignService, campaign: Campaign, user_id: int, *, currency: str, amount: int, reason: str, roster: str
) -> Posting:
    """Adds a GM's correction to the ledger. If it is in one of a roster's currencies, the roster changes with it."""
    reason = " ".join(reason.split())
    async with service.as_gm(campaign) as (transaction, campaign):
        if not (amount and reason):
            raise EmptyCorrection
        if all(standing.user_id != user_id for standing in await standings(transaction, campaign)):
            raise NotInCampaign(campaign.name, user_id)
        stored = await _roster_of_player(transaction, campaign, user_id, roster)
        currency = find(currency or POINTS, _currencies(stored), lambda name: (name,))
        if stored and currency != POINTS:
            await _adjust(transaction, stored, currency, amount)
            posting = Posting.to_roster(stored, Origin.CORRECTION, currency, amount, reason, service.now)
        else:
            posting = Posting(
                campaign.guild_id, user_id, Origin.CORRECTION, POINTS, amount, reason, service.now, campaign.id
            )
        await ledger.post(transaction, [posting])
    return posting


async def _adjust(transaction: Transaction, stored: StoredRoster, currency: str, amount: int) -> None:
    await storing.require_free(transaction, stored)
    rules, roster = roster_rules(stored.game), roster_of(stored)
    balance = rules.balances(roster)[currency]
    if amount < 0 and balance + amount < 0:
        raise PurseOverdrawn(stored.name, currency, balance)
    rules.adjust(roster, currency, amount)
    stored.document = roster.model_dump(mode="json")
    await rosters.save_roster(transaction, stored)


async def record(service: CampaignService, campaign: Campaign, players: Sequence[int], *, drawn: bool) -> Result:
    """Records a game that was played away from the bot. The first player won it, unless it was drawn."""
    async with service.as_gm(campaign) as (transaction, campaign):
        if len(set(players)) < len(players):
            raise RepeatedPlayer
        if len(await results.results_in(transaction, campaign.id)) >= MAX_TYPED_RESULTS:
            raise OverLimit("results in a campaign", MAX_TYPED_RESULTS)
        result = Result(campaign.guild_id, campaign.id, None, None, campaign.terms.round, PLAYED_IN_PERSON, service.now)
        for user_id in players:
            await members.enrol(transaction, campaign.id, Owner(user_id, campaign.guild_id))
            verdict = Verdict.DRAW if drawn else Verdict.WIN if user_id == players[0] else Verdict.LOSS
            result.placings.append(Placing(user_id, verdict))
        await results.save_result(transaction, result)
        await ledger.post(transaction, points_for(campaign, result))
    return result


async def strike(service: CampaignService, campaign: Campaign, number: int, tapped: Control | None) -> Result:
    """Take a result, by its place in the history, out of the standings. Rosters keep what it did to them."""
    async with service.as_gm(campaign) as (transaction, campaign):
        history = await results.results_in(transaction, campaign.id)
        if not 0 < number <= len(history):
            raise NoSuchResult(len(history))
        result = history[number - 1]
        button = Control(0, "strike", "Strike it", f"{campaign.id} {number}")
        # Another strike changes which result has this number.
        confirm(tapped, wording().say("strike_question", campaign, result), button, result.id)
        scored = [posting for posting in await ledger.of_result(transaction, result.id) if posting.currency == POINTS]
        await ledger.post(transaction, [posting.reversed(service.now) for posting in scored])
        await results.disown_result(transaction, result)
    return result


async def write_journal(service: CampaignService, campaign: Campaign, text: str) -> None:
    if len(text) > MAX_JOURNAL_TEXT:
        raise OverLimit("characters in a journal entry", MAX_JOURNAL_TEXT)
    require_postable(text)
    async with service.database.transaction() as transaction:
        service.require_member(await members.reload(transaction, campaign.id, campaign.guild_id))
        if len(await campaigns.read_journal(transaction, campaign.id)) >= MAX_JOURNAL:
            raise OverLimit("entries in a journal", MAX_JOURNAL)
        await campaigns.write_journal(transaction, campaign.id, service.who.user_id, text, service.now)


async def erase_journal(service: CampaignService, campaign: Campaign, number: int) -> JournalEntry:
    """Erases a journal entry by its number, counted from the oldest. Only its author or a GM may."""
    async with service.database.transaction() as transaction:
        entries = (await campaigns.read_journal(transaction, campaign.id))[::-1]
        if not 0 < number <= len(entries):
            raise NoJournalEntry
        entry = entries[number - 1]
        service.require_self_or_gm(campaign, entry.user_id)
        await campaigns.erase_journal_entry(transaction, entry)
    return entry
