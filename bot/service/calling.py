"""What becomes of a game that people stop: whether it earns anything, and who has lost."""

from bot.service.rosters.parting import is_kept
from bot.service.session import Session
from rules.core.endings import ABANDONED, is_decided
from rules.core.engine.actions import Conclude
from rules.core.events import Event
from rules.core.game import CALLED
from rules.core.model import GM, SeatId

ROUNDS_TO_EARN = 3
"""How many whole rounds the players must have played for a game that they call to earn anything."""


class CallForecast(Event):
    """What calling the game now would come to. `winners` is None if that leaves the game's own result, or none."""

    ending: str
    winners: tuple[SeatId, ...] | None
    drawn: tuple[SeatId, ...]
    rosters: bool


def forecast(session: Session, by: SeatId) -> CallForecast:
    call, table = conclusion(session, by), session.table
    rosters = session.game.workshop is not None and any(is_kept(table, seat) for seat in table.seats)
    return CallForecast(ending=call.ending, winners=call.winners, drawn=call.drawn, rosters=rosters)


def conclusion(session: Session, by: SeatId) -> Conclude:
    """The action that ends this game now. `by` is the seat that asked to, or the GM."""
    if session.table.channel_id is None:
        return Conclude(ending=CALLED)
    state = session.referee.state
    standing = session.game.outcome(session.referee.world, CALLED)
    begun = state.round > 1
    if by == GM and _is_umpire(session):
        return Conclude(ending=CALLED if begun or is_decided(standing) else ABANDONED)
    ending = CALLED if state.round > ROUNDS_TO_EARN else ABANDONED
    people = {seat for seat in session.table.seats if session.table.answerable(seat)}
    if leaders := {*standing.winners, *standing.drawn}:
        # Whoever is behind has conceded. The automatic player concedes nothing, so an early lead over it is no win.
        if people - leaders:
            return Conclude(ending=ending, winners=standing.winners, drawn=standing.drawn)
    elif begun and session.game.cooperative(state.options):
        return Conclude(ending=ending, winners=())
    elif begun and len(people) == 1 < len(state.seats):
        return Conclude(ending=ending, winners=tuple(seat for seat in state.seats if seat not in people))
    return Conclude(ending=ending)


def _is_umpire(session: Session) -> bool:
    """A GM with no stake in the result, at a table that its players have not all left."""
    table = session.table
    return bool(table.players) and not (session.person and table.seats_ever_held(session.person.id))
