"""What is left of a seat's queued orders, as its player should see it."""

from bot.service.games.session import Session
from rules.core.model.base import SeatId
from rules.core.orders.queue import Queue


def still_queued(session: Session, seat: SeatId) -> str:
    """A seat's queued orders as text.

    A `rest:` stays in the queue until its round ends, but is not worth showing once every figure has acted.
    """
    turns, view = session.record.referee_state.queues.get(seat, Queue()).turns, session.view(seat)
    if turns and turns[0].begun is not None and not turns[0].activations:
        own = view.commanded_by(seat)
        if all(session.presenter.spent(view, piece) for piece in own) and not session.game.actors(view, seat):
            turns = turns[1:]
    return Queue(turns=turns).written()
