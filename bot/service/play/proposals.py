"""Endings and undos that others must agree to: who they are, and what happens when the last of them has."""

import asyncio
from typing import Literal

from bot.model.game_record import Proposal, Status
from bot.service.common import authority
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.common.notices import NotAskedToAgree, Proposed, StaleButton
from bot.service.games.session import Session
from bot.service.play.rewinding import give_orders_back, go_back, undoable
from bot.service.play.stopping import end_game, forecast
from rules.core.model.base import GM, PUBLIC, SeatId
from rules.core.offers.refusals import GameOver
from rules.core.state.events import Event


async def end(session: Session, tapped: Control | None = None) -> None:
    """Ends the game, or proposes to.

    That shows its secrets and its seed, so whoever could do it alone is asked first.
    """
    record = session.record
    in_lobby = record.status is Status.LOBBY
    if record.status is Status.ENDED:
        raise GameOver
    if record.proposal and record.proposal.kind == "end" and not session.is_gm:
        await agree(session, "end", 0)
        return
    needed = []
    if not (session.is_gm or (in_lobby and authority.is_host(record, session.person, in_campaign=session.in_campaign))):
        hidden = authority.secrets_kept(session.referee.state, GM, PUBLIC)
        needed = everybody_else(session, gm_too=in_lobby or bool(hidden))
    if not needed and (not in_lobby or set(record.seats) - set(session.own_seats)):
        call = None if in_lobby else await asyncio.to_thread(forecast, session, _proposer(session))
        question = session.say("end_question", in_lobby, session.in_campaign, call)
        label = "Close the table" if in_lobby else "End the game"
        confirm(tapped, question, Control(record.id, "end", label), record.position)
    await propose(session, "end", 0, needed)


async def agree(session: Session, kind: str, step: int) -> None:
    """Adds this person's agreement to the open proposal. It is carried out once the last has agreed."""
    proposal, voices = session.record.proposal, {GM, *session.own_seats} if session.is_gm else {session.seat}
    if proposal is None or (proposal.kind, proposal.step) != (kind, step):
        raise StaleButton
    if voices.isdisjoint(proposal.needed):
        raise NotAskedToAgree(tuple(proposal.needed), session.in_campaign)
    proposal.needed = [seat for seat in proposal.needed if seat not in voices]
    await _follow_up(session, proposal)


async def propose(session: Session, kind: Literal["undo", "end"], step: int, needed: list[SeatId]) -> None:
    await _follow_up(session, Proposal(kind=kind, step=step, by=_proposer(session), needed=needed))
    session.summoned += needed


def everybody_else(session: Session, *, gm_too: bool) -> list[SeatId]:
    record, own = session.record, session.seat
    seats = [seat for seat in record.seats if seat != own and record.people(seat)]
    # A GM who plays agrees for both.
    among_them = any(record.is_gm(person.id) for seat in seats for person in record.people(seat))
    return [*seats, GM] if gm_too and record.gms and not among_them else seats


def _proposer(session: Session) -> SeatId:
    return session.own_seats[0] if session.own_seats else GM


async def _follow_up(session: Session, proposal: Proposal) -> None:
    if proposal.needed:
        session.record.proposal = proposal
        proposed = Proposed(by=proposal.by, what=proposal.kind, step=proposal.step, needed=tuple(proposal.needed))
        session.referee.note(proposed, by=proposal.by)
        if proposal.kind == "end" and session.record.status is Status.LIVE:
            session.referee.note(await asyncio.to_thread(forecast, session, proposal.by), by=proposal.by)
    elif proposal.kind == "end":
        await asyncio.to_thread(end_game, session, proposal.by)
    else:
        undone = [trace for trace in await undoable(session) if trace.number >= proposal.step]
        round_before = session.referee.state.round
        await go_back(session, undone, proposal.step, proposal.by)
        if (disputed := session.record.referee_state.disputed) is not None and disputed >= proposal.step:
            session.record.referee_state.disputed = None
            session.referee.note(DisputeSettled(step=disputed, how="redone"))
        await give_orders_back(session, undone, round_before)


class DisputeSettled(Event, tag="service.dispute_settled"):
    step: int
    how: Literal["stands", "redone", "withdrawn"]
