"""A player's own moves: one action, an answer, or the end of an activation."""

from typing import Any

from bot.service.games.session import Session
from bot.service.play import drafts
from bot.service.play.orders import own_draft, queue_of, run_draft
from rules.core.engine.flow import finish_turn
from rules.core.model.base import PieceId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind, find_verb, own_piece
from rules.core.offers.intent import Intent
from rules.core.offers.offer import DONE
from rules.core.offers.refusals import CannotActNow, GameOver, NotYourTurn, WhichFigure
from rules.core.orders.plain_words import briefly
from rules.core.orders.reading import read_action


class SheetIsFull(Refusal):
    name: str


def act(session: Session, intent: Intent) -> None:
    """Takes an action now or, in a game by post, writes it into this seat's draft orders."""
    session.require_started()
    if _is_for_the_draft(session, intent):
        bound = _in_advance(session, intent)
        answers = [f"{topic} {policy}" for topic, policy in intent.answers.items()]
        drafts.add_order(session, bound.offer.actor.handle, " ".join([briefly(session.game, bound).words, *answers]))
        session.drafted = True
    else:
        session.referee.act(session.seat, intent)


def _is_for_the_draft(session: Session, intent: Intent) -> bool:
    verb = find_verb(session.game, intent.verb, for_actor=intent.actor is not None)
    return verb.needs_actor and not verb.deploys and drafts.waits_for_orders(session)


def _in_advance(session: Session, intent: Intent) -> Bound[Any]:
    """The action as its figure could take it, after the orders that it already has."""
    drafts.prefill(session)
    view, seat, prefilled = session.view(), session.seat, queue_of(session).prefilled
    figures = [own_piece(view, seat, intent.actor)] if intent.actor else view.commanded_by(seat)
    able: dict[PieceId, Bound[Any]] = {}
    refusals: list[Refusal] = []
    for piece in figures:
        world = drafts.world_for(session, piece, drafts.own_orders(session, piece))
        try:
            able[piece.id] = bind(session.game, world, seat, intent.model_copy(update={"actor": piece.handle}))
        except (CannotActNow, NotYourTurn):
            refusals.append(SheetIsFull(piece.name))
        except Refusal as refusal:
            refusals.insert(0, refusal)
    if latest := next((able[key] for key in (prefilled.changed[-1:] if prefilled else ()) if key in able), None):
        return latest
    if len(able) > 1:
        raise WhichFigure(intent.verb, tuple(bound.offer.actor.name for bound in able.values()))
    if not able:
        raise refusals[0]
    return able.popitem()[1]


def use_verb(session: Session, intent: Intent) -> None:
    """Uses a named verb, which in some games is the GM's to use rather than a figure's."""
    if intent.verb in session.game.gm_verbs:
        session.require_gm()
        session.require_started()
        session.edit(session.game.gm_verbs[intent.verb](" ".join(intent.arguments.values())))
    else:
        act(session, intent)


def act_as_typed(session: Session, text: str) -> None:
    """Takes an action in the words of an order or, while this seat has a question open, answers that."""
    seat = session.seat
    if seat in session.referee.questions:
        session.referee.answer(seat, text)
    else:
        act(session, read_action(session.game, session.view(), seat, text))


def done(session: Session, figure: str) -> None:
    """Ends the named or active figure's activation. With several figures yet to start, it passes them all."""
    if not figure and _sends_draft(session):
        return
    try:
        act(session, Intent(verb=DONE, actor=figure or None))
    except WhichFigure:
        pass_turn(session)


def _sends_draft(session: Session) -> bool:
    """Sends the draft that single commands or taps have been changing, if there is one."""
    session.require_started()
    if not (drafts.waits_for_orders(session) and queue_of(session).prefilled and own_draft(session)):
        return False
    run_draft(session)
    return True


def pass_turn(session: Session) -> None:
    if _sends_draft(session):
        return
    waiting = session.referee.waiting_on()
    if session.seat not in waiting:
        raise NotYourTurn(waiting) if waiting else GameOver
    finish_turn(session.referee, session.seat, sensibly=False)
