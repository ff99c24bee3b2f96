"""A player's own moves: one action, an answer, or the end of an activation."""

from bot.service.games.session import Session
from rules.core.engine.flow import finish_turn
from rules.core.offers.intent import Intent
from rules.core.offers.offer import DONE
from rules.core.offers.refusals import GameOver, NotYourTurn, WhichFigure
from rules.core.orders.reading import read_action


def act(session: Session, intent: Intent) -> None:
    session.require_started()
    session.referee.act(session.seat, intent)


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
    try:
        act(session, Intent(verb=DONE, actor=figure or None))
    except WhichFigure:
        pass_turn(session)


def pass_turn(session: Session) -> None:
    session.require_started()
    waiting = session.referee.waiting_on()
    if session.seat not in waiting:
        raise NotYourTurn(waiting) if waiting else GameOver
    finish_turn(session.referee, session.seat, sensibly=False)
