"""Going back, and stopping early: what one player may do, what the GM may, and what takes everybody."""

from collections.abc import Sequence
from typing import Literal

from bot.service.lobby import check_room
from bot.service.notices import Abandoned, NoSuchStep, Proposed, StaleButton
from bot.service.session import Session
from bot.store import log
from bot.store.table import Proposal, Status
from rules.core.engine.actions import Action, Conclude
from rules.core.engine.notices import NothingToUndo, Rewound
from rules.core.engine.undo import Trace, check_own_undo, furthest_own_undo, last_post, rewind
from rules.core.game import CALLED
from rules.core.model import GM, SeatId


async def undo_point(session: Session, step: int | None) -> int:
    """The first step to undo: the one named, else the start of this person's last post, or for the GM anybody's."""
    history = await _undoable(session)
    if step is not None:
        return _first_from(history, step)
    by_people = [trace for trace in history if trace.by not in session.table.desk.automatic]
    steps = last_post(by_people, session.table.desk.posts, None if session.is_gm else session.seat)
    return steps[0] if session.is_gm else furthest_own_undo(history, session.seat, steps)


async def undo(session: Session, first: int) -> None:
    """The GM may go back any distance. It is announced, so a GM who also plays cannot do it quietly."""
    if not session.is_gm:
        check_own_undo(await _undoable(session), session.seat, first)
    await _go_back(session, first, GM if session.is_gm else session.seat)


async def redo(session: Session, number: int, corrections: Sequence[Action] = ()) -> None:
    """Resolve a step again with its own dice and answers, after the GM's corrections. Later steps become void."""
    session.require_gm()
    standing = {trace.number for trace in await _undoable(session)}
    if number not in standing:
        raise NoSuchStep(number)
    steps = [step for step in await log.read_steps(session.database, session.table.id, number) if not step.void]
    origin = steps[0].record.origin or number
    last = [step for step in steps if step.record.origin == origin][-1]
    (first,) = await log.read_steps(session.database, session.table.id, origin, origin)
    later = sum(step > last.number for step in standing)
    await _go_back(session, origin, GM, redone=len(last.record.journal.dice) if last.record.journal else 0, later=later)
    for correction in corrections:
        session.referee.edit(correction)
    if last.record.action:
        session.referee.run(last.record.action, by=first.seat, journal=last.record.journal)


def end_game(session: Session, winners: tuple[SeatId, ...] | None = None) -> None:
    if session.table.status is Status.LOBBY:
        session.table.status = Status.ENDED
        session.referee.note(Abandoned())
    else:
        session.referee.edit(Conclude(ending=CALLED, winners=winners))


async def agree(session: Session, kind: Literal["undo", "end"], step: int, *, opening: bool) -> None:
    """Add this player's voice to a proposal, or make it. It is carried out once every player has agreed."""
    table, seat = session.table, session.seat
    if not (table.proposal and (table.proposal.kind, table.proposal.step) == (kind, step)):
        if not opening:
            raise StaleButton
        table.proposal = Proposal(kind=kind, step=step, agreed=[])
    table.proposal.agreed += [person.id for person in table.people(seat)]
    needed = tuple(
        seat for seat, held in table.seats.items() if held.person and held.person.id not in table.proposal.agreed
    )
    if needed:
        session.referee.note(Proposed(by=seat, what=kind, step=step, needed=needed), by=seat)
    elif kind == "undo":
        await _go_back(session, _first_from(await _undoable(session), step), seat)
    else:
        end_game(session)


async def _undoable(session: Session) -> list[Trace]:
    """Every standing step but the set-up."""
    session.require_started()
    return (await log.standing_history(session.database, session.table.id))[1:]


def _first_from(history: list[Trace], step: int) -> int:
    first = next((trace.number for trace in history if trace.number >= step), None)
    if first is None:
        raise NoSuchStep(step)
    return first


async def _go_back(session: Session, first: int, by: SeatId, redone: int | None = None, later: int = 0) -> None:
    """`redone` counts the dice that are about to be used again, and so are not void."""
    table = session.table
    earlier = await log.snapshot_at(session.database, table.id, session.game, first - 1)
    if earlier is None:
        raise NothingToUndo
    if table.status is Status.ENDED and session.person:
        await check_room(session, session.person)
    void = sum(trace.dice for trace in await _undoable(session) if trace.number >= first) - (redone or 0)
    last = table.desk.version
    session.writes.append(lambda transaction: log.void_steps(transaction, table.id, first, last))
    notice = Rewound(by=by, first=first, void_dice=max(void, 0), redone=redone is not None, later=later)
    rewind(session.referee, earlier, notice)
