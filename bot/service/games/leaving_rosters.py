"""Which rosters leave a game as it ends, and what its channel is told about them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.model.game_record import GameRecord
from bot.registry import family
from bot.service.common.notices import SittingDue, SittingOver
from bot.service.games.roster_rules import roster_rules
from bot.service.games.session import Session
from bot.service.games.team_rosters import is_shared
from rules.core.engine.steps import Step
from rules.core.game.endings import ABANDONED, is_decided
from rules.core.model.base import SeatId
from rules.core.scenarios.notices import RewardsEarned, RewardsNoted, RewardsPaid
from rules.core.state.events import Event, Told
from rules.core.state.game_state import LedgerLine, Outcome

TAKEN_BACK = 0
"""A seat's `roster_id` once its owner has taken the roster away, leaving the game a copy."""


class RosterKept(SittingDue, tag="service.roster_kept"):
    """Lent rosters that their players keep, with nothing to settle."""


class LeaversRosterReturned(SittingDue, tag="service.leavers_roster_returned"):
    """A roster has gone back to somebody who no longer holds its seat, and so cannot be named by it."""

    user_id: int
    due: bool


class ResultGoesTo(Event, tag="service.result_goes_to"):
    """A campaign credits a seat to the person who began in it, who is not the one that the result line names."""

    seat: SeatId
    user_id: int


def is_kept(record: GameRecord, seat: SeatId) -> bool:
    """Whether the seat's roster outlives the game. One lent in a campaign does: its player keeps it."""
    held = record.seats[seat]
    if held.roster_id is not None:
        return held.roster_id != TAKEN_BACK
    return record.answerable(seat) is not None and (record.campaign_id is not None or record.channel_id is None)


def is_changed(session: Session, outcome: Outcome, seat: SeatId) -> bool:
    """Whether the game has left its mark on a seat's roster."""
    if seat not in outcome.rosters:
        return False
    rules, brought = roster_rules(family(session.record.game)), session.record.seats[seat].roster
    leaving = rules.roster_type.model_validate(outcome.rosters[seat])
    if brought is None:
        return outcome.ending != ABANDONED or rules.has_history(leaving)
    return bool(leaving != rules.roster_type.model_validate(brought))


def parting_notices(session: Session) -> list[Event]:
    outcome = session.referee.state.outcome
    rewards = _reward_notices(session.record, RewardsPaid, outcome.rewards if outcome else ())
    return [*_result_notices(session), *rewards, *_roster_notices(session)]


def without_false_promises(record: GameRecord, step: Step[Any]) -> Step[Any]:
    """A step without its rewards for rosters that have been taken back.

    The rules do not know of that, and go on promising them.
    """
    if not any(isinstance(each.event, RewardsEarned) for each in step.told):
        return step
    told: list[Told] = []
    for each in step.told:
        event = each.event
        events = _reward_notices(record, RewardsEarned, event.lines) if isinstance(event, RewardsEarned) else [event]
        told += [each.model_copy(update={"event": event}) for event in events]
    return replace(step, told=tuple(told))


def _reward_notices(
    record: GameRecord, gained: type[RewardsEarned | RewardsPaid], lines: Sequence[LedgerLine]
) -> list[Event]:
    """The events that announce a game's rewards. A roster that was taken back in mid-game gains nothing."""
    paid = tuple(line for line in lines if is_kept(record, line.seat))
    noted = tuple(line for line in lines if line not in paid)
    return [notice(lines=some) for notice, some in ((gained, paid), (RewardsNoted, noted)) if some]


def _result_notices(session: Session) -> list[Event]:
    record, outcome = session.record, session.referee.state.outcome
    if not (session.in_campaign and record.channel_id and outcome and is_decided(outcome)):
        return []
    firsts = {seat: person.id for seat in record.seats if (person := record.answerable(seat))}
    return [ResultGoesTo(seat=seat, user_id=user) for seat, user in firsts.items() if seat not in record.seats_of(user)]


def _roster_notices(session: Session) -> list[Event]:
    record, outcome = session.record, session.referee.state.outcome
    leaving = [seat for seat in outcome.rosters if is_kept(record, seat)] if outcome else []
    if record.channel_id is None:
        return [SittingOver(game=family(record.game))] if leaving else []
    if not (outcome and session.game.workshop):
        return []
    changed = tuple(seat for seat in leaving if is_changed(session, outcome, seat))
    lent = tuple(seat for seat in leaving if seat not in changed and record.seats[seat].roster_id is None)
    shared = bool(changed and record.campaign_id and is_shared(session)) and len(record.seats) > 1
    changed = tuple(record.seats) if shared else changed
    whose = {seat: record.answerable(seat) for seat in (*changed, *lent)}
    leavers = {seat: person.id for seat, person in whose.items() if person and seat not in record.seats_of(person.id)}
    due, kept = (tuple(seat for seat in seats if whose[seat] and seat not in leavers) for seats in (changed, lent))
    return [
        *([SittingDue(seats=due, shared=shared)] if due else []),
        *([RosterKept(seats=kept)] if kept else []),
        *(LeaversRosterReturned(seats=(), user_id=leavers[seat], due=seat in changed) for seat in leavers),
    ]
