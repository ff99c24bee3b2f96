"""Telling a player, in the game's latest message, that their queued orders have stopped."""

from bot.service.games.session import Session
from bot.store import log
from bot.store.outbox import OwedMessage
from rules.core.model.base import PUBLIC, SeatId, kind_of
from rules.core.model.refusals import Reason
from rules.core.offers.refusals import NotOnBoard, PieceCarried
from rules.core.orders.notices import OrderFailed, OrdersInterrupted

_ABOUT_THE_BOARD = (kind_of(NotOnBoard), kind_of(PieceCarried))


def paused_seats(session: Session) -> list[SeatId]:
    """The seats that the game waits on whose queued orders have stopped."""
    record = session.record
    return [seat for seat, queue in record.referee_state.queues.items() if queue.paused and seat in record.waiting]


async def stopped_lines(session: Session, owed: OwedMessage) -> list[str]:
    """The lines that say whose queued orders have stopped.

    Everybody reads them, so they hold no order and no figure's name: only what anybody can see on the board.
    """
    record = session.record
    paused = paused_seats(session)
    if not paused:
        return []
    reasons: dict[SeatId, Reason | None] = dict.fromkeys(paused)
    for step in await log.read_steps(session.database, record.id, owed.first, owed.last):
        for seat in paused:
            for event in step.events(seat):
                if isinstance(event, OrderFailed | OrdersInterrupted):
                    reasons[seat] = _if_public(session, event.reason) if isinstance(event, OrderFailed) else None
    return [session.words.say("orders_stopped", seat, reason) for seat, reason in reasons.items()]


def _if_public(session: Session, reason: Reason) -> Reason | None:
    if reason.kind not in _ABOUT_THE_BOARD:
        return None
    seen = {piece.name for piece in session.view(PUBLIC).state.pieces.values()}
    named = [reason.fields[field] for field in ("name", "carrier") if field in reason.fields]
    return Reason(kind=reason.kind, fields=reason.fields | {"square": None}) if seen.issuperset(named) else None
