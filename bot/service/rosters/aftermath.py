"""Applying a game's outcome to rosters, the ledger and the standings, and taking it back after an undo.

It runs inside the transaction that ends or reopens the game, so each happens exactly once.
"""

from dataclasses import replace

from bot.registry import family
from bot.service.campaigns.standings import points_for
from bot.service.closing import Closing
from bot.service.rosters import keeping
from bot.service.rosters.notices import RosterMovedOn
from bot.service.rosters.parting import is_kept
from bot.service.session import Session
from bot.store import campaigns, ledger, results, rosters
from bot.store.database import Transaction
from bot.store.ledger import Origin, Posting
from bot.store.results import Change, Placing, Result, Verdict
from bot.store.rosters import Kept, Owner
from rules.core.engine.notices import NothingToUndo
from rules.core.game import CALLED
from rules.core.model import SeatId
from rules.core.state import GameState, Outcome


async def settle_up(transaction: Transaction, session: Session, closing: Closing) -> None:
    outcome = session.referee.state.outcome
    if closing.reopened:
        await _reverse(transaction, session)
    elif closing.ended and outcome:
        await (_after_game if session.table.channel_id else _after_sitting)(transaction, session, outcome)


async def _after_sitting(transaction: Transaction, session: Session, outcome: Outcome) -> None:
    table = session.table
    ((seat, held),) = table.seats.items()
    kept = next(iter(await rosters.rosters_held(transaction, table.id)), None)
    build = await rosters.end_build(transaction, table.id)
    if build and held.person and seat in outcome.rosters:
        document = outcome.rosters[seat] | ({"name": build.name} if build.name else {})
        campaign = await campaigns.load_campaign(transaction, table.campaign_id, table.guild_id)
        kept = Kept(Owner(held.person.id, table.guild_id), build.game, document)
        kept.campaign_id = campaign.id if campaign else None
    elif kept:
        kept.document = outcome.rosters.get(seat, kept.document)
    else:
        return
    kept.held_by, kept.sitting_due = None, kept.sitting_due and outcome.ending == CALLED
    await keeping.store(transaction, kept)
    await keeping.remember(transaction, kept)
    lines = _lines(kept, seat, outcome, Origin.SITTING, session.now)
    opening = await keeping.unexplained(transaction, kept, Origin.OPENING, session.now, lines) if build else []
    await ledger.post(transaction, [*opening, *lines])


async def _after_game(transaction: Transaction, session: Session, outcome: Outcome) -> None:
    table = session.table
    campaign = await campaigns.load_campaign(transaction, table.campaign_id, table.guild_id)
    held = {kept.id: kept for kept in await rosters.rosters_held(transaction, table.id)}
    if not (campaign or held):
        return
    campaign_id, round_number = (campaign.id, campaign.terms.round) if campaign else (None, 0)
    result = Result(table.guild_id, campaign_id, table.id, table.channel_id, round_number, outcome.ending, session.now)
    postings: list[Posting] = []
    for seat, place in table.seats.items():
        kept = held.get(place.roster_id or 0)
        if place.person and place.roster_id is None and is_kept(table, seat) and seat in outcome.rosters:
            owner = Owner(place.person.id, table.guild_id)
            kept = Kept(owner, family(table.game), outcome.rosters[seat], campaign_id=campaign_id)
        verdict, score = _verdict(session.referee.state, outcome, seat), outcome.scores.get(seat)
        if kept:
            change = await _bring_home(transaction, session, kept, seat, outcome, postings)
            result.placings.append(Placing(kept.owner.user_id, verdict, score, kept.name, kept.id, change))
        elif place.person:
            result.placings.append(Placing(place.person.id, verdict, score))
    await results.save_result(transaction, result)
    postings += points_for(campaign, result) if campaign else []
    await ledger.post(transaction, [replace(posting, result_id=result.id) for posting in postings])


async def _bring_home(
    transaction: Transaction, session: Session, kept: Kept, seat: SeatId, outcome: Outcome, postings: list[Posting]
) -> Change:
    """Store the roster as it leaves the game, and add the lines that explain it to `postings`."""
    before, was_due = kept.document if kept.id else None, kept.sitting_due
    kept.document = keeping.with_looks_of(kept, outcome.rosters.get(seat, kept.document))
    kept.held_by = None
    kept.sitting_due = was_due or (kept.document != before and session.game.workshop is not None)
    await keeping.store(transaction, kept)
    lines = _lines(kept, seat, outcome, Origin.GAME, session.now)
    if before is None:
        postings += await keeping.unexplained(transaction, kept, Origin.OPENING, session.now, lines)
    postings += lines
    return Change(before=before, after=kept.document, sitting_was_due=was_due)


def _lines(kept: Kept, seat: SeatId, outcome: Outcome, origin: Origin, now: float) -> list[Posting]:
    own = [line for line in outcome.ledger if line.seat == seat]
    return [Posting.to_roster(kept, origin, line.currency, line.amount, line.reason, now) for line in own]


def _verdict(state: GameState, outcome: Outcome, seat: SeatId) -> Verdict:
    """With no winner, rivals have drawn and allies have lost."""
    if outcome.winners:
        return Verdict.WIN if seat in outcome.winners else Verdict.LOSS
    if outcome.ending == CALLED:
        return Verdict.UNDECIDED
    sides = {piece.side for piece in state.pieces.values() if piece.owner in state.seats and piece.side}
    return Verdict.DRAW if len(sides or state.seats) > 1 else Verdict.LOSS


async def _reverse(transaction: Transaction, session: Session) -> None:
    if session.table.channel_id is None:
        raise NothingToUndo
    result = await results.result_of(transaction, session.table.id)
    if result is None:
        return
    await ledger.post(
        transaction, [line.reversed(session.now) for line in await ledger.of_result(transaction, result.id)]
    )
    for placing in result.placings:
        kept = await rosters.load_roster(transaction, placing.roster_id)
        if kept and placing.change:
            await _restore(transaction, kept, placing.change, session.table.id)
    await results.void_result(transaction, result)


async def _restore(transaction: Transaction, kept: Kept, change: Change, table_id: int) -> None:
    if kept.held_by is not None or keeping.substance(kept.document) != keeping.substance(change.after):
        # One that the game left untouched, as a co-op partner's is, need not stand in the way.
        if change.before == change.after:
            return
        raise RosterMovedOn(kept.name)
    if change.before is None:
        await rosters.delete_roster(transaction, kept.id)
        return
    kept.document = keeping.with_looks_of(kept, change.before)
    kept.held_by, kept.sitting_due = table_id, change.sitting_was_due
    await rosters.save_roster(transaction, kept)
