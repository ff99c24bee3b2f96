"""Putting a game back to an earlier step, once that has been decided on."""

from collections.abc import Sequence
from typing import Any

from bot.model.game_record import Status
from bot.service.games.session import Session
from bot.service.play.lobby import check_room
from bot.service.play.returned_orders import OrdersReturned, return_orders, tell_owner
from bot.store import log
from bot.store.past_orders import orders_since
from rules.core.engine.notices import NothingToUndo, Rewound
from rules.core.engine.snapshot import Snapshot
from rules.core.engine.undo import Trace, rewind
from rules.core.game.actions import Act
from rules.core.model.base import SeatId


async def undoable(session: Session) -> list[Trace]:
    """Every standing step but the set-up."""
    session.require_started()
    return (await log.standing_history(session.database, session.record.id))[1:]


async def position_before(session: Session, step: int) -> Snapshot[Any]:
    earlier = await log.snapshot_at(session.database, session.record.id, session.game, step - 1)
    if earlier is None:
        raise NothingToUndo
    return earlier


def dropped_actions(session: Session, first: int) -> tuple[Act, ...]:
    """The actions waiting behind a question that an undo would drop.

    They outlive the question's undoing, but were not meant for any earlier moment.
    """
    snapshot = session.referee.snapshot
    return () if snapshot.suspension and first >= snapshot.suspension.origin else snapshot.behind


async def go_back(
    session: Session, history: Sequence[Trace], first: int, by: SeatId, redone: int | None = None, later: int = 0
) -> None:
    """Puts the game back to just before step `first`.

    `redone` counts the dice that are about to be used again, and so are not void.
    """
    record, earlier = session.record, await position_before(session, first)
    if record.status is Status.ENDED and session.person:
        await check_room(session, session.person)
    void = sum(trace.dice for trace in history if trace.number >= first) - (redone or 0)
    last = record.referee_state.version
    session.writes.append(lambda transaction: log.void_steps(transaction, record.id, first, last))
    notice = Rewound(by=by, first=first, void_dice=max(void, 0), redone=redone is not None, later=later)
    dropped, behind = dropped_actions(session, first), session.referee.snapshot.behind
    rewind(session.referee, earlier, notice, () if dropped else behind)
    for act in dropped:
        tell_owner(session, OrdersReturned(seat=act.seat, now="dropped"))


async def give_orders_back(session: Session, undone: Sequence[Trace], round_before: int) -> None:
    if undone:
        past = await orders_since(session.database, session.record, undone[0].number)
        return_orders(session, undone, past, earlier_round=session.referee.state.round != round_before)
