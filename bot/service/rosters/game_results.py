"""Applying a game's outcome to rosters, the ledger and the standings, and taking it back after an undo.

It runs inside the transaction that ends or reopens the game, so each happens exactly once.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.model.ledger import Origin, Posting
from bot.model.owner import Owner
from bot.model.results import Placing, Result, RosterChange, Verdict
from bot.model.rosters import StoredRoster
from bot.registry import family
from bot.service.games.leaving_rosters import TAKEN_BACK, is_changed, is_kept
from bot.service.games.post_finalizer import PostFinalizer
from bot.service.games.session import Session
from bot.service.games.team_rosters import is_shared
from bot.service.membership.standings import points_for
from bot.service.rosters import campaign_counters, storing
from bot.service.rosters.notices import RosterMovedOn, RosterTakenBack, TeamRosterInPlay
from bot.store import campaigns, ledger, results, rosters
from bot.store.database import Transaction
from data.words import worded
from rules.core.engine.notices import NothingToUndo
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED, is_decided
from rules.core.model.base import SeatId
from rules.core.state.game_state import Outcome


async def apply_outcome(transaction: Transaction, session: Session, finalizer: PostFinalizer) -> None:
    outcome = session.referee.state.outcome
    if finalizer.reopened:
        await _reverse(transaction, session)
        await campaign_counters.take_back(transaction, session)
    elif finalizer.ended and outcome:
        await (_after_game if session.record.channel_id else _after_sitting)(transaction, session, outcome)
        await campaign_counters.write_back(transaction, session, outcome)


async def _after_sitting(transaction: Transaction, session: Session, outcome: Outcome) -> None:
    record = session.record
    ((seat, held),) = record.seats.items()
    stored = next(iter(await rosters.rosters_held(transaction, record.id)), None)
    build = await rosters.end_build(transaction, record.id)
    if build and held.person and seat in outcome.rosters:
        document = outcome.rosters[seat] | ({"name": build.name} if build.name else {})
        campaign = await campaigns.load_campaign(transaction, record.campaign_id, record.guild_id)
        stored = StoredRoster(Owner(held.person.id, record.guild_id), build.game, document)
        stored.campaign_id = campaign.id if campaign else None
    elif stored:
        stored.document = outcome.rosters.get(seat, stored.document)
    else:
        return
    stored.held_by, stored.sitting_due = None, stored.sitting_due and outcome.ending == CALLED
    await storing.store(transaction, stored)
    await storing.remember(transaction, stored)
    lines = _lines(stored, seat, outcome, Origin.SITTING, session.now)
    opening = await storing.balancing_postings(transaction, stored, Origin.OPENING, session.now, lines) if build else []
    await ledger.post(transaction, [*opening, *lines])


async def _after_game(transaction: Transaction, session: Session, outcome: Outcome) -> None:
    record = session.record
    campaign = await campaigns.load_campaign(transaction, record.campaign_id, record.guild_id)
    held = {stored.id: stored for stored in await rosters.rosters_held(transaction, record.id)}
    if not (campaign or held):
        return
    campaign_id, round_number = (campaign.id, campaign.terms.round) if campaign else (None, 0)
    result = Result(
        record.guild_id, campaign_id, record.id, record.channel_id, round_number, outcome.ending, session.now
    )
    postings: list[Posting] = []
    placings: dict[SeatId, Placing] = {}
    for seat, place in record.seats.items():
        person, stored = record.answerable(seat), held.get(place.roster_id or 0)
        if person and place.roster_id is None and is_kept(record, seat) and seat in outcome.rosters:
            stored = StoredRoster(
                Owner(person.id, record.guild_id), family(record.game), outcome.rosters[seat], 0, campaign_id
            )
        verdict, score = _verdict(outcome, seat), outcome.scores.get(seat)
        if stored:
            change = await _store_after_game(transaction, session, stored, seat, outcome, postings)
            # Whoever brought a team's roster may have deleted their data since.
            players = filter(None, (person, *map(record.answerable, record.seats)))
            user_id = next((each.id for each in players), stored.owner.user_id)
            placings[seat] = Placing(user_id, verdict, score, stored.name, stored.id, change)
        elif person:
            placings[seat] = Placing(person.id, verdict, score, str(place.roster["name"]) if place.roster else "")
    if campaign and is_shared(session):
        result.team_roster_id = _share(session, outcome, placings)
    result.placings = _one_each(placings.values())
    if team := await rosters.load_roster(transaction, result.team_roster_id):
        for placing in result.placings:
            await storing.remember(transaction, replace(team, owner=Owner(placing.user_id, record.guild_id)))
    await results.save_result(transaction, result)
    postings += points_for(campaign, result) if campaign else []
    await ledger.post(transaction, [replace(posting, result_id=result.id) for posting in postings])


def _share(session: Session, outcome: Outcome, placings: dict[SeatId, Placing]) -> int | None:
    """Credit the whole team with the roster that it played, and return its id. An untouched one is no team's yet."""
    team = next((placing for seat, placing in placings.items() if is_changed(session, outcome, seat)), None)
    if team is None or team.roster_id is None:
        return None
    for seat, placing in placings.items():
        if placing is not team:
            placings[seat] = replace(placing, roster_name=team.roster_name, roster_id=team.roster_id, change=None)
    return team.roster_id


def _one_each(placings: Iterable[Placing]) -> list[Placing]:
    """One placing for each person. Somebody who left one seat and took over another has one result: the worse."""
    merit = (Verdict.LOSS, Verdict.UNDECIDED, Verdict.DRAW, Verdict.WIN)
    by_person: dict[int, list[Placing]] = {}
    for placing in placings:
        by_person.setdefault(placing.user_id, []).append(placing)
    chosen = []
    for own in by_person.values():
        worst = min(own, key=lambda placing: merit.index(placing.verdict))
        with_roster = next((placing for placing in own if placing.change), worst)
        chosen.append(replace(with_roster, verdict=worst.verdict, score=worst.score))
    return chosen


async def _store_after_game(
    transaction: Transaction,
    session: Session,
    stored: StoredRoster,
    seat: SeatId,
    outcome: Outcome,
    postings: list[Posting],
) -> RosterChange:
    """Store the roster as it leaves the game, and add the lines that explain it to `postings`."""
    before, was_due = stored.document if stored.id else None, stored.sitting_due
    _leave_game(session, stored, seat, outcome)
    await storing.store(transaction, stored)
    lines = _lines(stored, seat, outcome, Origin.GAME, session.now)
    if before is None:
        postings += await storing.balancing_postings(transaction, stored, Origin.OPENING, session.now, lines)
    postings += lines
    return RosterChange(before=before, after=stored.document, sitting_was_due=was_due)


def _leave_game(session: Session, stored: StoredRoster, seat: SeatId, outcome: Outcome) -> None:
    stored.held_by = None
    if is_changed(session, outcome, seat):
        stored.document = storing.with_looks_of(stored, campaign_counters.with_counters(session, seat, outcome))
        stored.sitting_due = stored.sitting_due or session.game.workshop is not None


def withdraw(session: Session, stored: StoredRoster) -> None:
    """Take a roster out of a live game, with the losses that it has suffered so far. The game keeps a copy."""
    record, world = session.record, session.referee.world
    seats = [seat for seat, held in record.seats.items() if held.roster_id == stored.id]
    played = session.game.awarded(world, ABANDONED, ()) if world.state.round > 1 else None
    outcome = played or session.game.outcome(world, ABANDONED)
    if record.campaign_id and is_shared(session) and any(seat in outcome.rosters for seat in seats):
        raise TeamRosterInPlay(stored.name)

    async def release_roster(transaction: Transaction) -> None:
        fresh = await storing.reload(transaction, stored.id)
        if fresh.held_by == record.id:
            fresh.held_by = None
            for seat in seats:
                _leave_game(session, fresh, seat, outcome)
            await rosters.save_roster(transaction, fresh)

    for seat in seats:
        record.seats[seat].roster_id = TAKEN_BACK
        session.referee.note(RosterTakenBack(seat=seat, name=stored.name))
    session.writes.append(release_roster)


def _lines(stored: StoredRoster, seat: SeatId, outcome: Outcome, origin: Origin, now: float) -> list[Posting]:
    own = [line for line in outcome.ledger if line.seat == seat]
    return [Posting.to_roster(stored, origin, line.currency, line.amount, worded(line.reason), now) for line in own]


def _verdict(outcome: Outcome, seat: SeatId) -> Verdict:
    if not is_decided(outcome):
        return Verdict.UNDECIDED
    return Verdict.WIN if seat in outcome.winners else Verdict.DRAW if seat in outcome.drawn else Verdict.LOSS


async def _reverse(transaction: Transaction, session: Session) -> None:
    if session.record.channel_id is None:
        raise NothingToUndo
    result = await results.result_of(transaction, session.record.id)
    if result is None:
        return
    await ledger.post(
        transaction, [line.reversed(session.now) for line in await ledger.of_result(transaction, result.id)]
    )
    for placing in result.placings:
        stored = await rosters.load_roster(transaction, placing.roster_id)
        if stored and placing.change:
            await _restore(transaction, stored, placing.change, session.record.id)
    await results.void_result(transaction, result)


async def _restore(transaction: Transaction, stored: StoredRoster, change: RosterChange, record_id: int) -> None:
    if stored.held_by is not None or storing.without_looks(stored.document) != storing.without_looks(change.after):
        # One that the game left untouched need not stand in the way.
        if change.before == change.after:
            return
        raise RosterMovedOn(stored.name)
    if change.before is None:
        await rosters.delete_roster(transaction, stored.id)
        return
    stored.document = storing.with_looks_of(stored, change.before)
    stored.held_by, stored.sitting_due = record_id, change.sitting_was_due
    await rosters.save_roster(transaction, stored)
