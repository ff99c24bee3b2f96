"""What an undo does to written orders: those that had run come back, and whoever's are touched is told."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.service.games.session import Session
from rules.core.engine.undo import Trace
from rules.core.model.base import GM, SeatId
from rules.core.orders.queue import Queue
from rules.core.state.events import Event

Fate = Literal["queued", "paused", "draft", "dropped", "waited"]


class OrdersReturned(Event, tag="service.orders_returned"):
    seat: SeatId
    now: Fate
    later: Literal["draft", "again"] | None = None
    """Where orders that were written for a later moment have been put."""

    @property
    def button(self) -> tuple[str, str, str]:
        return "mine", "My view · my orders", "orders"


def return_orders(
    session: Session, undone: Sequence[Trace], past: Mapping[SeatId, Mapping[int, Queue]], *, earlier_round: bool
) -> None:
    """Gives back the orders that ran in undone steps.

    Call it once the game has gone back. `past` holds each seat's queue as it stood before a step.
    """
    referee = session.referee
    for seat, queue in referee.own_state.queues.items():
        then = {trace.number: past[seat][trace.number] for trace in undone if trace.number in past.get(seat, {})}
        had_run = any(trace.by == seat and trace.number in then for trace in undone)
        if queue.turns and not (queue.given_at or then):
            # An earlier release did not record when they were given, so they may have been for any later moment.
            queue.given_at = referee.own_state.version
        since = [trace for trace in undone if trace.number <= queue.given_at]
        too_early = bool(since) and (earlier_round or any(trace.by == seat for trace in since))
        drafting = bool(queue.draft)
        set_aside = _put_back(queue, list(then.values()), had_run=had_run, too_early=too_early)
        fate: Fate = "queued" if had_run else "draft"
        if had_run and not referee.game.unattended(referee.world) and {seat, GM} & {*referee.waiting_on()}:
            # Left to run, they would do again at once what has just been undone.
            queue.paused, fate = True, "paused"
        if set_aside:
            tell_owner(session, OrdersReturned(seat=seat, now=fate, later="again" if drafting else "draft"))
        elif had_run:
            tell_owner(session, OrdersReturned(seat=seat, now=fate))


def tell_owner(session: Session, notice: OrdersReturned) -> None:
    if notice.seat in session.own_seats:
        session.referee.note(notice, to=(notice.seat,))
    else:
        session.referee.note(notice)
        session.summoned.append(notice.seat)


def _put_back(queue: Queue, then: list[Queue], *, had_run: bool, too_early: bool) -> bool:
    """Puts a seat's orders back, and returns whether any wait as a draft.

    Those do that were written for a later moment than the game is now at.
    """
    same_post = [each for each in then if each.given_at == queue.given_at and not too_early]
    restored = next(iter(then if had_run else same_post), Queue() if too_early else queue)
    set_aside = bool(queue.turns) and restored.given_at != queue.given_at
    if set_aside:
        queue.draft = queue.draft or queue.last
    queue.turns, queue.not_before, queue.goals = restored.turns, restored.not_before, restored.goals
    queue.paused, queue.given_at = restored.paused, restored.given_at
    return set_aside
