"""What an undo does to written orders: those that had run come back, and whoever's are touched is told."""

from collections.abc import Mapping, Sequence
from typing import Literal

from bot.service.session import Session
from rules.core.engine.undo import Trace
from rules.core.events import Event
from rules.core.model import GM, SeatId
from rules.core.orders.queue import Queue

Fate = Literal["queued", "paused", "draft"]


class OrdersReturned(Event):
    seat: SeatId
    now: Fate

    @property
    def button(self) -> tuple[str, str, str]:
        return "mine", "My orders", "orders"


def return_orders(
    session: Session, undone: Sequence[Trace], past: Mapping[SeatId, Mapping[int, Queue]], *, earlier_round: bool
) -> None:
    """Call it once the game has gone back. `past` holds each seat's queue as it stood before a step."""
    referee = session.referee
    for seat, queue in referee.desk.queues.items():
        then = {trace.number: past[seat][trace.number] for trace in undone if trace.number in past.get(seat, {})}
        had_run = any(trace.by == seat and trace.number in then for trace in undone)
        too_early = earlier_round and bool(undone) and queue.given_at >= undone[0].number
        fate = _put_back(queue, list(then.values()), had_run=had_run, too_early=too_early)
        if had_run and not referee.game.unattended(referee.world) and {seat, GM} & {*referee.waiting_on()}:
            # Left to run, they would do again at once what has just been undone.
            queue.paused, fate = True, "paused"
        if fate and seat in session.own_seats:
            referee.note(OrdersReturned(seat=seat, now=fate), to=(seat,))
        elif fate:
            referee.note(OrdersReturned(seat=seat, now=fate))
            session.summoned.append(seat)


def _put_back(queue: Queue, then: list[Queue], *, had_run: bool, too_early: bool) -> Fate | None:
    """Orders that were written for a later moment than the game is now at wait as a draft."""
    same_post = [each for each in then if each.given_at == queue.given_at and not too_early]
    restored = next(iter(then if had_run else same_post), Queue() if too_early else queue)
    set_aside = bool(queue.turns) and restored.given_at != queue.given_at
    if set_aside:
        queue.draft = queue.draft or queue.last
    queue.turns, queue.not_before, queue.goals = restored.turns, restored.not_before, restored.goals
    queue.paused, queue.given_at = restored.paused, restored.given_at
    return "queued" if had_run else "draft" if set_aside else None
