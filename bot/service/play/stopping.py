"""What becomes of a game that people stop: whether it earns anything, and who has lost."""

from typing import Any

from bot.model.game_record import Status
from bot.service.common.notices import Abandoned
from bot.service.games.leaving_rosters import is_kept
from bot.service.games.session import Session
from rules.core.context.world import World
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED, is_decided
from rules.core.model.base import GM, SeatId
from rules.core.state.events import Event

ROUNDS_TO_EARN = 3
"""How many whole rounds the players must have played for a game that they call to earn anything."""


class CallForecast(Event, tag="service.call_forecast"):
    """What calling the game now would come to. `winners` is None if that leaves the game's own result, or none."""

    ending: str
    winners: tuple[SeatId, ...] | None
    drawn: tuple[SeatId, ...]
    rosters: bool
    secrets: bool = False
    """Players' secrets were left out of it, and may change the result."""


def forecast(session: Session, by: SeatId) -> CallForecast:
    """What ending the game now would come to.

    It is shown while the game can still go on, so it must not depend on a player's secret.
    """
    record, referee = session.record, session.referee
    secrets = any(GM not in secret.seen_by for secret in referee.state.secrets.values())
    known = session.game.world(session.game.view(referee.state, GM), referee.content) if secrets else None
    call = conclusion(session, by, known)
    rosters = session.game.workshop is not None and any(is_kept(record, seat) for seat in record.seats)
    return CallForecast(ending=call.ending, winners=call.winners, drawn=call.drawn, rosters=rosters, secrets=secrets)


def conclusion(session: Session, by: SeatId, known: World[Any] | None = None) -> Conclude:
    """The action that ends this game now. `by` is the seat that asked to, or the GM."""
    if session.record.channel_id is None:
        return Conclude(ending=CALLED)
    state = session.referee.state
    standing = session.game.outcome(known or session.referee.world, CALLED)
    begun = state.round > 1
    if by == GM and _is_umpire(session):
        return Conclude(ending=CALLED if begun or is_decided(standing) else ABANDONED)
    ending = CALLED if state.round > ROUNDS_TO_EARN else ABANDONED
    people = {seat for seat in session.record.seats if session.record.answerable(seat)}
    if leaders := {*standing.winners, *standing.drawn}:
        # Whoever is behind has conceded. The automatic player concedes nothing, so an early lead over it is no win.
        if people - leaders:
            return Conclude(ending=ending, winners=standing.winners, drawn=standing.drawn)
    elif begun and session.cooperative:
        return Conclude(ending=ending, winners=())
    elif begun and len(people) == 1 < len(state.seats):
        return Conclude(ending=ending, winners=tuple(seat for seat in state.seats if seat not in people))
    return Conclude(ending=ending)


def _is_umpire(session: Session) -> bool:
    """Whether this person is a GM with no stake in the result, in a game that its players have not all left."""
    record = session.record
    return bool(record.players) and not (session.person and record.seats_ever_held(session.person.id))


def end_game(session: Session, by: SeatId = GM) -> None:
    if session.record.status is Status.LOBBY:
        session.record.status = Status.ENDED
        session.referee.note(Abandoned())
    else:
        session.referee.edit(conclusion(session, by))
