"""Going back, and stopping early: what goes ahead at once, what is asked about first, and who else must agree."""

import asyncio
from collections.abc import Sequence
from typing import Any, Literal

from bot.service import authority
from bot.service.calling import conclusion, forecast
from bot.service.confirming import confirm
from bot.service.controls import Control
from bot.service.gm.notices import DisputeSettled
from bot.service.lobby import check_room
from bot.service.notices import Abandoned, NoSuchStep, NotAskedToAgree, Proposed, RedoNeedsRivals, StaleButton
from bot.service.returned_orders import OrdersReturned, return_orders, tell_owner
from bot.service.session import Session
from bot.store import log
from bot.store.past_orders import orders_since
from bot.store.table import Proposal, Status
from renderers.markdown import Markdown
from rules.core.engine.actions import Act, Edit
from rules.core.engine.match import Match
from rules.core.engine.notices import NothingToUndo, PastTheBarrier, Rewound
from rules.core.engine.undo import Trace, check_own_undo, furthest_own_undo, last_post, rewind
from rules.core.model import GM, PUBLIC, SeatId
from rules.core.offers.refusals import GameOver
from rules.core.views import concealed


async def undo(session: Session, step: int | None, tapped: Control | None = None) -> None:
    """From `step` on, or else this person's last post."""
    table, history = session.table, await _undoable(session)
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
        needed = _everybody_else(session, gm_too=gm_too) if barrier or others else []
    if others or barrier or needed:
        alone = needed == [GM] and "Undo anyway, if the GM agrees"
        label = alone or ("Ask everyone" if needed else "Undo anyway")
        question = session.say("undo_question", first, barrier, [*others], needed, table.status is Status.ENDED)
        confirm(tapped, question, Control(table.id, "undo", label, str(first)), table.position)
    await _propose(session, "undo", first, needed)


async def redo(
    session: Session, number: int, corrections: Sequence[Edit], button: Control, tapped: Control | None
) -> None:
    """Resolve a step again with its own dice and answers, after the GM's corrections. Later steps become void."""
    session.require_gm()
    history, referee = await _undoable(session), session.referee
    if all(trace.number != number for trace in history):
        raise NoSuchStep(number)
    steps = [step for step in await log.read_steps(session.database, session.table.id, number) if not step.void]
    origin = steps[0].record.origin or number
    last = [step for step in steps if step.record.origin == origin][-1]
    (first,) = await log.read_steps(session.database, session.table.id, origin, origin)
    later, round_before = [trace for trace in history if trace.number > last.number], referee.state.round
    exposed, others = await _rivals_exposed(session, later), await _others_in(session, later, origin)
    dice = len(last.record.journal.dice) if last.record.journal else 0
    ended = session.table.status is Status.ENDED
    await _go_back(session, origin, GM, redone=dice, later=len(later))
    # Orders that resolve unattended run again before anybody could use what they showed.
    if exposed and (ended or not session.game.unattended(referee.world)):
        raise RedoNeedsRivals(tuple(exposed), origin)
    if others:
        confirm(tapped, session.say("redo_question", number, [*others]), button, session.table.position)
    for correction in corrections:
        await asyncio.to_thread(session.edit, correction)
    if last.record.action:
        await asyncio.to_thread(referee.run, last.record.action, by=first.seat, journal=last.record.journal)
    await _return_orders(session, later, round_before)


async def void_question(session: Session) -> None:
    """It takes back the action that raised the question, so written orders come back as after an undo."""
    referee, asked = session.referee, session.referee.match.suspension
    undone = [trace for trace in await _undoable(session) if asked and trace.number >= asked.origin]
    exposed, round_before = await _rivals_exposed(session, undone), referee.state.round
    referee.void_question()
    if exposed and undone:
        raise RedoNeedsRivals(tuple(exposed), undone[0].number)
    await _return_orders(session, undone, round_before)


async def end(session: Session, tapped: Control | None = None) -> None:
    """It shows the game's secrets and its seed, so whoever could do it alone is asked first."""
    table = session.table
    in_lobby = table.status is Status.LOBBY
    if table.status is Status.ENDED:
        raise GameOver
    if table.proposal and table.proposal.kind == "end" and not session.is_gm:
        await agree(session, "end", 0)
        return
    needed = []
    if not (session.is_gm or (in_lobby and authority.is_host(table, session.person, in_campaign=session.in_campaign))):
        hidden = authority.secrets_kept(session.referee.state, GM, PUBLIC)
        needed = _everybody_else(session, gm_too=in_lobby or bool(hidden))
    if not needed and (not in_lobby or set(table.seats) - set(session.own_seats)):
        by = session.own_seats[0] if session.own_seats else GM
        call = None if in_lobby else await asyncio.to_thread(forecast, session, by)
        question = session.say("end_question", in_lobby, session.in_campaign, call)
        label = "Close the table" if in_lobby else "End the game"
        confirm(tapped, question, Control(table.id, "end", label), table.position)
    await _propose(session, "end", 0, needed)


def end_game(session: Session, by: SeatId = GM) -> None:
    if session.table.status is Status.LOBBY:
        session.table.status = Status.ENDED
        session.referee.note(Abandoned())
    else:
        session.referee.edit(conclusion(session, by))


async def agree(session: Session, kind: str, step: int) -> None:
    """Add this person's voice to the open proposal. It is carried out once the last has agreed."""
    proposal, voices = session.table.proposal, {GM, *session.own_seats} if session.is_gm else {session.seat}
    if proposal is None or (proposal.kind, proposal.step) != (kind, step):
        raise StaleButton
    if voices.isdisjoint(proposal.needed):
        raise NotAskedToAgree(tuple(proposal.needed), session.in_campaign)
    proposal.needed = [seat for seat in proposal.needed if seat not in voices]
    await _follow_up(session, proposal)


async def _propose(session: Session, kind: Literal["undo", "end"], step: int, needed: list[SeatId]) -> None:
    by = session.own_seats[0] if session.own_seats else GM
    await _follow_up(session, Proposal(kind=kind, step=step, by=by, needed=needed))
    session.summoned += needed


async def _follow_up(session: Session, proposal: Proposal) -> None:
    if proposal.needed:
        session.table.proposal = proposal
        proposed = Proposed(by=proposal.by, what=proposal.kind, step=proposal.step, needed=tuple(proposal.needed))
        session.referee.note(proposed, by=proposal.by)
        if proposal.kind == "end" and session.table.status is Status.LIVE:
            session.referee.note(await asyncio.to_thread(forecast, session, proposal.by), by=proposal.by)
    elif proposal.kind == "end":
        await asyncio.to_thread(end_game, session, proposal.by)
    else:
        undone = [trace for trace in await _undoable(session) if trace.number >= proposal.step]
        round_before = session.referee.state.round
        await _go_back(session, proposal.step, proposal.by)
        if (disputed := session.table.desk.disputed) is not None and disputed >= proposal.step:
            session.table.desk.disputed = None
            session.referee.note(DisputeSettled(step=disputed, how="redone"))
        await _return_orders(session, undone, round_before)


def _last_post(session: Session, history: list[Trace]) -> int:
    """Its first step. For a GM with no seat, or no post of their own, the last post is anybody's."""
    table, user_id = session.table, session.person.id if session.person else None
    by_people = [trace for trace in history if trace.by == GM or (trace.by and table.holder_at(trace.by, trace.number))]
    if not session.is_gm:
        return furthest_own_undo(history, session.seat, last_post(by_people, table.desk.posts, session.seat))
    own = [
        trace for trace in by_people if session.own_seats and (trace.author == user_id or trace.by in session.own_seats)
    ]
    return last_post(own or by_people, table.desk.posts)[0]


def _barrier(session: Session, history: list[Trace], first: int) -> PastTheBarrier | None:
    try:
        check_own_undo(history, session.seat, first)
    except PastTheBarrier as barrier:
        return barrier
    return PastTheBarrier(history[-1].number, "ending") if session.table.status is Status.ENDED else None


def _everybody_else(session: Session, *, gm_too: bool) -> list[SeatId]:
    table, own = session.table, session.seat
    seats = [seat for seat in table.seats if seat != own and table.people(seat)]
    # A GM who plays agrees for both.
    among_them = any(table.is_gm(person.id) for seat in seats for person in table.people(seat))
    return [*seats, GM] if gm_too and table.gms and not among_them else seats


async def _others_in(session: Session, undone: Sequence[Trace], first: int) -> dict[Markdown, SeatId]:
    """Whose posts and orders would be taken back, besides this person's: each one's name, and their seat."""
    table, user_id = session.table, session.person.id if session.person else None
    whose = authority.whose_play(table, user_id, undone, await _ran_orders(session, undone))
    whose += [(act.seat, table.desk.version) for act in _dropped(session, first) if act.seat not in session.own_seats]
    names = {}
    for seat, step in whose:
        player = table.holder_at(seat, step) if seat != GM else None
        names[session.say("whose_play", player and player.id)] = seat
    return names


def _dropped(session: Session, first: int) -> tuple[Act, ...]:
    """Actions that are waiting behind a question outlive its undoing, but were not meant for any earlier moment."""
    match = session.referee.match
    return () if match.suspension and first >= match.suspension.origin else match.behind


async def _ran_orders(session: Session, undone: Sequence[Trace]) -> set[SeatId]:
    past = await orders_since(session.database, session.table, undone[0].number) if undone else {}
    return {seat for seat in past for trace in undone if trace.by == seat and trace.number in past[seat]}


async def _rivals_exposed(session: Session, undone: Sequence[Trace]) -> list[SeatId]:
    """The rivals of a GM who plays whose written orders or secrets have come to light since these steps began."""
    table, now = session.table, session.referee.state
    rivals = [seat for seat in table.seats if seat in session.rivals and table.people(seat)]
    if not rivals:
        return []
    then = (await _position_before(session, undone[0].number)).state if undone else now
    still_hidden = set() if table.status is Status.ENDED else concealed(now, PUBLIC)
    ordered = await _ran_orders(session, undone)
    return [seat for seat in rivals if seat in ordered or authority.secrets_kept(then, seat, PUBLIC) - still_hidden]


async def _undoable(session: Session) -> list[Trace]:
    """Every standing step but the set-up."""
    session.require_started()
    return (await log.standing_history(session.database, session.table.id))[1:]


def _first_from(history: list[Trace], step: int) -> int:
    first = next((trace.number for trace in history if trace.number >= step), None)
    if first is None:
        raise NoSuchStep(step)
    return first


async def _position_before(session: Session, step: int) -> Match[Any]:
    earlier = await log.snapshot_at(session.database, session.table.id, session.game, step - 1)
    if earlier is None:
        raise NothingToUndo
    return earlier


async def _go_back(session: Session, first: int, by: SeatId, redone: int | None = None, later: int = 0) -> None:
    """`redone` counts the dice that are about to be used again, and so are not void."""
    table, earlier = session.table, await _position_before(session, first)
    if table.status is Status.ENDED and session.person:
        await check_room(session, session.person)
    void = sum(trace.dice for trace in await _undoable(session) if trace.number >= first) - (redone or 0)
    last = table.desk.version
    session.writes.append(lambda transaction: log.void_steps(transaction, table.id, first, last))
    notice = Rewound(by=by, first=first, void_dice=max(void, 0), redone=redone is not None, later=later)
    dropped, behind = _dropped(session, first), session.referee.match.behind
    rewind(session.referee, earlier, notice, () if dropped else behind)
    for act in dropped:
        tell_owner(session, OrdersReturned(seat=act.seat, now="dropped"))


async def _return_orders(session: Session, undone: Sequence[Trace], round_before: int) -> None:
    if undone:
        past = await orders_since(session.database, session.table, undone[0].number)
        return_orders(session, undone, past, earlier_round=session.referee.state.round != round_before)
