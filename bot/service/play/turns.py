"""A player's own moves: one action, an answer, or the end of an activation."""

from typing import Any

from bot.service.common.arranging import shortened
from bot.service.common.confirming import Undecided, at_position, confirm
from bot.service.common.controls import Control, pack_intent
from bot.service.games.session import Session
from bot.service.play import drafts
from bot.service.play.orders import own_draft, queue_of, run_draft, save_draft
from renderers.actions import action_label
from rules.core.engine.flow import finish_turn
from rules.core.model.base import PieceId
from rules.core.model.refusals import AmbiguousName, NearName, Refusal
from rules.core.offers.binding import Bound, bind, find_verb, own_piece
from rules.core.offers.intent import Intent
from rules.core.offers.offer import DONE, MOVE
from rules.core.offers.refusals import CannotActNow, GameOver, MissingArgument, NotYourTurn, WhichFigure
from rules.core.orders.notices import OneActionOnly
from rules.core.orders.plain_words import briefly
from rules.core.orders.problems import Problem
from rules.core.orders.reading import understand


class SheetIsFull(Refusal):
    name: str


def act(session: Session, intent: Intent, tapped: Control | None = None) -> None:
    """Takes an action now or, in a game by post, writes it into this seat's draft orders."""
    session.require_started()
    if _is_for_the_draft(session, intent):
        bound = _in_advance(session, intent)
        answers = [f"{topic} {policy}" for topic, policy in intent.answers.items()]
        drafts.add_order(session, bound.offer.actor.handle, " ".join([briefly(session.game, bound).words, *answers]))
        session.drafted = True
    else:
        _ask_if_it_endangers(session, intent, tapped)
        session.referee.act(session.seat, intent)


def _ask_if_it_endangers(session: Session, intent: Intent, tapped: Control | None) -> None:
    if session.seat in session.referee.questions or intent.verb in (MOVE, DONE) or not session.record.channel_id:
        return
    bound = bind(session.game, session.view(), session.seat, intent)
    if friends := bound.forecast().endangers:
        exact = bound.intent.model_copy(update={"answers": intent.answers})
        question = session.say("own_side_question", action_label(session.words, bound), friends)
        confirm(
            tapped,
            question,
            Control(session.record.id, "act", "Do it anyway", pack_intent(exact)),
            session.record.position,
        )


def _is_for_the_draft(session: Session, intent: Intent) -> bool:
    verb = find_verb(session.game, session.referee.view(session.seat), intent.verb, for_actor=intent.actor is not None)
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
        return
    session.require_started()
    reading = understand(session.game, session.view(), seat, text, now=True)
    try:
        if action := reading.only_action():
            act(session, action)
            return
    except (AmbiguousName, NearName, MissingArgument) as refusal:
        reading.problems.append(Problem(1, text, refusal, (0, len(text))))
    for problem in reading.problems:
        if choices := problem.choices(text):
            buttons = [Control(session.record.id, "said", shortened(each.label), each.post) for each in choices]
            raise Undecided(
                session.words.refusal(problem.refusal),
                tuple(at_position(each, session.record.position) for each in buttons),
            )
    if reading.problems and not (reading.turns and session.view().commanded_by(seat)):
        raise OneActionOnly if reading.turns else reading.problems[0].refusal
    _give_as_orders(session, text)


def _give_as_orders(session: Session, text: str) -> None:
    """What takes several actions, such as a charge, runs as orders. It never replaces others unseen."""
    new, queue = understand(session.game, session.view(), session.seat, text), queue_of(session)
    if drafts.waits_for_orders(session) or own_draft(session) or queue.turns:
        drafts.replace_orders(session, new)
        session.drafted = True
    else:
        save_draft(session, text)
        run_draft(session, previewed=False)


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
    run_draft(session, previewed=False)
    return True


def pass_turn(session: Session) -> None:
    if _sends_draft(session):
        return
    waiting = session.referee.waiting_on()
    if session.seat not in waiting:
        raise NotYourTurn(waiting) if waiting else GameOver
    finish_turn(session.referee, session.seat, sensibly=False)
