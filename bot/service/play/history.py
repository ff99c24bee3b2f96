"""Undo, redo and voiding: what goes ahead at once, what is asked about first, and who else must agree."""

import asyncio
from collections.abc import Sequence

from bot.model.game_record import Status
from bot.service.common import authority
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.common.notices import NoSuchStep, RedoNeedsRivals
from bot.service.games.session import Session
from bot.service.play.proposals import everybody_else, propose
from bot.service.play.rewinding import dropped_actions, give_orders_back, go_back, position_before, undoable
from bot.store import log
from bot.store.past_orders import orders_since
from renderers.markdown import Markdown
from rules.core.engine.notices import PastTheBarrier
from rules.core.engine.undo import Trace, check_own_undo, furthest_own_undo, last_post
from rules.core.game.actions import Edit
from rules.core.model.base import GM, PUBLIC, SeatId
from rules.core.state.views import concealed


async def undo(session: Session, step: int | None, tapped: Control | None = None) -> None:
    """Undoes everything from `step` on, or else this person's last post."""
    record, history = session.record, await undoable(session)
    if step is None and session.referee.withdraw_behind(session.own_seats):
        return
    first = _last_post(session, history) if step is None else _first_from(history, step)
    undone = [trace for trace in history if trace.number >= first]
    others, barrier = await _others_in(session, undone, first), None
    if session.is_gm:
        needed = await _rivals_exposed(session, undone)
    else:
        barrier = _barrier(session, history, first)
        gm_too = GM in others.values() or session.in_campaign
        needed = everybody_else(session, gm_too=gm_too) if barrier or others else []
    if others or barrier or needed:
        alone = needed == [GM] and "Undo anyway, if the GM agrees"
        label = alone or ("Ask everyone" if needed else "Undo anyway")
        question = session.say("undo_question", first, barrier, [*others], needed, record.status is Status.ENDED)
        confirm(tapped, question, Control(record.id, "undo", label, str(first)), record.position)
    await propose(session, "undo", first, needed)


async def redo(
    session: Session, number: int, corrections: Sequence[Edit], button: Control, tapped: Control | None
) -> None:
    """Resolve a step again with its own dice and answers, after the GM's corrections. Later steps become void."""
    session.require_gm()
    history, referee = await undoable(session), session.referee
    if all(trace.number != number for trace in history):
        raise NoSuchStep(number)
    steps = [step for step in await log.read_steps(session.database, session.record.id, number) if not step.void]
    origin = steps[0].record.origin or number
    last = [step for step in steps if step.record.origin == origin][-1]
    (first,) = await log.read_steps(session.database, session.record.id, origin, origin)
    later, round_before = [trace for trace in history if trace.number > last.number], referee.state.round
    exposed, others = await _rivals_exposed(session, later), await _others_in(session, later, origin)
    dice = len(last.record.journal.dice) if last.record.journal else 0
    ended = session.record.status is Status.ENDED
    await go_back(session, history, origin, GM, redone=dice, later=len(later))
    # Orders that resolve unattended run again before anybody could use what they showed.
    if exposed and (ended or not session.game.unattended(referee.world)):
        raise RedoNeedsRivals(tuple(exposed), origin)
    if others:
        confirm(tapped, session.say("redo_question", number, [*others]), button, session.record.position)
    for correction in corrections:
        await asyncio.to_thread(session.edit, correction)
    if last.record.action:
        await asyncio.to_thread(referee.run, last.record.action, by=first.seat, journal=last.record.journal)
    await give_orders_back(session, later, round_before)


async def void_question(session: Session) -> None:
    """Voids the open question.

    That takes back the action that raised it, so written orders come back as after an undo.
    """
    referee, asked = session.referee, session.referee.snapshot.suspension
    undone = [trace for trace in await undoable(session) if asked and trace.number >= asked.origin]
    exposed, round_before = await _rivals_exposed(session, undone), referee.state.round
    referee.void_question()
    if exposed and undone:
        raise RedoNeedsRivals(tuple(exposed), undone[0].number)
    await give_orders_back(session, undone, round_before)


def _last_post(session: Session, history: list[Trace]) -> int:
    """The first step of this person's last post.

    For a GM with no seat, or no post of their own, the last post is anybody's.
    """
    record, user_id = session.record, session.person.id if session.person else None
    by_people = [
        trace for trace in history if trace.by == GM or (trace.by and record.holder_at(trace.by, trace.number))
    ]
    if not session.is_gm:
        return furthest_own_undo(history, session.seat, last_post(by_people, record.referee_state.posts, session.seat))
    own = [
        trace for trace in by_people if session.own_seats and (trace.author == user_id or trace.by in session.own_seats)
    ]
    return last_post(own or by_people, record.referee_state.posts)[0]


def _barrier(session: Session, history: list[Trace], first: int) -> PastTheBarrier | None:
    try:
        check_own_undo(history, session.seat, first)
    except PastTheBarrier as barrier:
        return barrier
    return PastTheBarrier(history[-1].number, "ending") if session.record.status is Status.ENDED else None


async def _others_in(session: Session, undone: Sequence[Trace], first: int) -> dict[Markdown, SeatId]:
    """Whose posts and orders would be taken back, besides this person's: each one's name, and their seat."""
    record, user_id = session.record, session.person.id if session.person else None
    whose = authority.whose_play(record, user_id, undone, await _ran_orders(session, undone))
    whose += [
        (act.seat, record.referee_state.version)
        for act in dropped_actions(session, first)
        if act.seat not in session.own_seats
    ]
    names = {}
    for seat, step in whose:
        player = record.holder_at(seat, step) if seat != GM else None
        names[session.say("whose_play", player and player.id)] = seat
    return names


async def _ran_orders(session: Session, undone: Sequence[Trace]) -> set[SeatId]:
    past = await orders_since(session.database, session.record, undone[0].number) if undone else {}
    return {seat for seat in past for trace in undone if trace.by == seat and trace.number in past[seat]}


async def _rivals_exposed(session: Session, undone: Sequence[Trace]) -> list[SeatId]:
    """The rivals of a GM who plays whose written orders or secrets have come to light since these steps began."""
    record, now = session.record, session.referee.state
    rivals = [seat for seat in record.seats if seat in session.rivals and record.people(seat)]
    if not rivals:
        return []
    then = (await position_before(session, undone[0].number)).state if undone else now
    still_hidden = set() if record.status is Status.ENDED else concealed(now, PUBLIC)
    ordered = await _ran_orders(session, undone)
    return [seat for seat in rivals if seat in ordered or authority.secrets_kept(then, seat, PUBLIC) - still_hidden]


def _first_from(history: list[Trace], step: int) -> int:
    first = next((trace.number for trace in history if trace.number >= step), None)
    if first is None:
        raise NoSuchStep(step)
    return first
