"""Writing back what a game's rules counted for its campaign and its rosters, and taking that back after an undo."""

from pydantic import JsonValue

from bot.model.game_record import CampaignChange
from bot.service.games.session import Session
from bot.store import campaigns, games
from bot.store.database import Transaction
from rules.core.game.endings import ABANDONED
from rules.core.model.base import SeatId
from rules.core.state.campaign import MOST_COUNTERS, CounterChange, counted
from rules.core.state.game_state import Outcome


def with_counters(session: Session, seat: SeatId, outcome: Outcome) -> dict[str, JsonValue]:
    """A seat's roster as it leaves a game, with its own counters."""
    own = session.referee.state.campaign.of(seat)
    counts = own.changes and outcome.ending != ABANDONED
    return outcome.rosters[seat] | ({"counters": {**own.now}} if counts else {})


async def write_back(transaction: Transaction, session: Session, outcome: Outcome) -> None:
    record, state = session.record, session.referee.state.campaign
    if outcome.ending == ABANDONED or not (state.shared.changes or state.next_scenario):
        return
    if campaign := await campaigns.load_campaign(transaction, record.campaign_id, record.guild_id):
        terms, before = campaign.terms, campaign.terms.counters
        terms.counters = dict(list(counted(before, state.shared.changes).items())[:MOST_COUNTERS])
        added = {name: terms.counters.get(name, 0) - before.get(name, 0) for name in state.shared.changes}
        was, terms.next_scenario = terms.next_scenario, state.next_scenario or terms.next_scenario
        record.counted = CampaignChange(added=added, scenario_before=was, scenario_after=terms.next_scenario)
        await campaigns.save_campaign(transaction, campaign)
        await games.save_record(transaction, record, session.now)


async def take_back(transaction: Transaction, session: Session) -> None:
    record = session.record
    if (change := record.counted) is None:
        return
    record.counted = None
    await games.save_record(transaction, record, session.now)
    if campaign := await campaigns.load_campaign(transaction, record.campaign_id, record.guild_id):
        terms = campaign.terms
        terms.counters = counted(terms.counters, {name: CounterChange(add=-by) for name, by in change.added.items()})
        if terms.next_scenario == change.scenario_after:
            terms.next_scenario = change.scenario_before
        await campaigns.save_campaign(transaction, campaign)
