"""Drafting, previewing and giving a turn's orders."""

import hashlib
import json
from functools import partial
from random import Random

from bot import budget
from bot.service.common.notices import StaleButton
from bot.service.games.session import Session
from bot.service.play.queued_orders import still_queued
from rules.core.engine.queued_orders import give_orders
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.offers.refusals import GameOver
from rules.core.orders.checking import Checked, check_orders
from rules.core.orders.completing import completed_orders
from rules.core.orders.notices import NoOrders
from rules.core.orders.queue import MAX_ORDERS_TEXT, Queue, Turn
from rules.core.orders.reading import expand_again, understand
from rules.core.orders.suggesting import suggested_orders


def queue_of(session: Session) -> Queue:
    session.require_started()
    if session.referee.state.outcome:
        raise GameOver
    return session.record.referee_state.queue(session.seat)


def save_draft(session: Session, text: str) -> None:
    """Saves a seat's draft orders. They are not checked yet, so that a mistake costs no typing."""
    if len(text) > MAX_ORDERS_TEXT:
        raise OverLimit("characters in a post of orders", MAX_ORDERS_TEXT)
    queue = queue_of(session)
    queue.draft, queue.prefilled = expand_again(text, queue.last), None
    queue.typed_in = session.referee.state.round


def own_draft(session: Session) -> str:
    """The draft, unless the bot began it and the player has changed nothing in it this round."""
    queue = queue_of(session)
    begun = queue.prefilled
    return queue.draft if begun is None or (begun.changed and begun.round == session.referee.state.round) else ""


def form_text(session: Session) -> str:
    """The text for the orders form: the draft, else what is still queued, else sensible suggestions.

    On its turn, they fill a seat's gaps, and replace what has become impossible in a draft from an earlier round.
    """
    queue, draft = queue_of(session), own_draft(session)
    if draft and (queue.prefilled or queue.typed_in in (None, session.referee.state.round)):
        return draft
    queued = draft or still_queued(session, session.seat)
    try:
        return budget.within(budget.FORM_SECONDS, partial(_with_suggestions, session, queued, is_draft=bool(draft)))
    except Refusal:
        # They took too long, or depend on the answer to an open question. Orders can still be written.
        return queued


def _with_suggestions(session: Session, queued: str, *, is_draft: bool) -> str:
    queue, view, seat = queue_of(session), session.view(), session.seat
    spent = partial(session.presenter.spent, view)
    if not queued:
        return suggested_orders(session.game, view, seat, queue.goals, Random(0), spent)
    if session.referee.questions or not session.game.actors(view, seat):
        return queued
    if is_draft:
        queue = Queue(turns=understand(session.game, view, seat, queued).turns or [Turn()], goals=queue.goals)
    return completed_orders(session.game, view, seat, queue, Random(0), spent)


def stamp(session: Session) -> str:
    """Ties a button to the orders that it was shown with, and to the moment in the game.

    Orders are written to outlast other players' moves, so only a new phase, a move of one's own or a lost activation
    outdates it.
    """
    queue, state, world = queue_of(session), session.referee.state, session.referee.world
    own = (piece for piece in world.in_play() if piece.controller == session.seat)
    later = [piece.id for piece in own if (session.game.next_activation(world, piece) or 0) > max(1, state.round)]
    moment = state.round, state.phase, session.record.referee_state.prompts.get(session.seat, 0), queue.given_at, *later
    return hashlib.sha256(json.dumps([moment, queue.last, queue.draft]).encode()).hexdigest()[:12]


def require_stamp(session: Session, stamped: str) -> None:
    if stamped != stamp(session):
        raise StaleButton


def checked_draft(session: Session) -> Checked:
    queue = queue_of(session)
    checked = check_orders(session.game, session.view(), session.seat, queue.draft, queue.goals)
    if queue.prefilled and queue.prefilled.suggested:
        for activation in (each for turn in checked.turns[:1] for each in turn.activations):
            activation.suggested = activation.actor not in (None, *queue.prefilled.changed, *queue.goals)
    return checked


def run_draft(session: Session, *, previewed: bool) -> None:
    """Sends the draft. A doubt or a danger to a friend shows the sheet instead, unless it was just previewed."""
    checked, queue = checked_draft(session), queue_of(session)
    if not checked.can_be_sent or (not previewed and (checked.problems or checked.remarks or checked.endangered)):
        session.drafted = True
        return
    give_orders(session.referee, session.seat, checked.turns, queue.draft)
    queue.given_at = session.record.referee_state.version


def settle_question(session: Session, choice: int) -> None:
    """Rewords the draft to say what its player has just picked or, past the last choice, to leave that part out."""
    checked, queue = checked_draft(session), queue_of(session)
    if checked.question is None:
        raise StaleButton
    problem, choices = checked.question
    queue.draft = choices[choice].post if choice < len(choices) else checked.without(problem)


def resume(session: Session) -> None:
    queue = queue_of(session)
    if not queue.turns:
        raise NoOrders
    queue.paused = False


def cancel(session: Session) -> None:
    queue = queue_of(session)
    queue.turns, queue.goals, queue.paused = [], {}, False
    save_draft(session, "")
    queue.given_at = session.record.referee_state.version
