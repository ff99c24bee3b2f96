"""Drafting, previewing and giving a turn's orders."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from bot import budget
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.notices import StaleButton
from bot.service.games.session import Session
from bot.service.play.queued_orders import still_queued
from renderers.markdown import clip, plain
from renderers.pictures.board import draw_board
from renderers.pictures.picture import Picture
from renderers.pictures.scene import Trail
from renderers.presenter import Viewpoint
from rules.core.engine.queued_orders import give_orders
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.offers.refusals import GameOver
from rules.core.orders.completing import completed_orders
from rules.core.orders.goals import carry_goals, open_goals
from rules.core.orders.notices import NoOrders
from rules.core.orders.preview import Planned, preview
from rules.core.orders.queue import MAX_ORDERS_TEXT, Queue, Turn
from rules.core.orders.reading import expand_again, read_orders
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
    queue.draft = expand_again(text, queue.last)


def form_text(session: Session) -> str:
    """The text for the orders form: the draft, else what is still queued, else sensible suggestions.

    On its turn, they fill a seat's gaps.
    """
    if draft := queue_of(session).draft:
        return draft
    queued = still_queued(session, session.seat)
    try:
        return budget.within(budget.FORM_SECONDS, partial(_with_suggestions, session, queued))
    except Refusal:
        # They took too long, or depend on the answer to an open question. Orders can still be written.
        return queued


def _with_suggestions(session: Session, queued: str) -> str:
    queue, view, seat = queue_of(session), session.view(), session.seat
    spent = partial(session.presenter.spent, view)
    if not queued:
        return suggested_orders(session.game, view, seat, queue.goals, Random(0), spent)
    if session.referee.questions or not session.game.actors(view, seat):
        return queued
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


def checked_draft(session: Session) -> tuple[list[Turn], list[Planned]]:
    view = session.view()
    turns = read_orders(session.game, view, session.seat, queue_of(session).draft)
    carry_goals(view, queue_of(session).goals, turns)
    return turns, preview(session.game, view, session.seat, turns)


def run_draft(session: Session) -> None:
    turns, _ = checked_draft(session)
    give_orders(session.referee, session.seat, turns, queue_of(session).draft)
    queue_of(session).given_at = session.record.referee_state.version


def resume(session: Session) -> None:
    queue = queue_of(session)
    if not queue.turns:
        raise NoOrders
    queue.paused = False


def cancel(session: Session) -> None:
    queue = queue_of(session)
    queue.turns, queue.goals, queue.draft, queue.paused = [], {}, "", False
    queue.given_at = session.record.referee_state.version


def preview_post(session: Session, viewpoint: Viewpoint[Any], news: Sequence[str] = ()) -> Post:
    """The draft with its chances and paths, or its mistake. Either way it can be changed from here."""
    record, seat = session.record, session.seat
    changes = [Control(record.id, "write", "Edit"), Control(record.id, "build", "Add by tapping")]
    changes.append(Control(record.id, "undraft", "Discard", stamp(session)))
    try:
        turns, planned = checked_draft(session)
    except Refusal as refusal:
        return Post(session.say("orders_refused", session.words.refusal(refusal)), rows=[changes])
    now = seat in record.waiting
    run = Control(record.id, "run", "Run orders" if now else "Queue orders", stamp(session), emphasis=Emphasis.SUCCESS)
    world = viewpoint.world
    acted = {piece.id for piece in world.in_play() if now and session.presenter.spent(world, piece)}
    text = "\n".join([*news, session.say("orders_preview", turns, planned, now, acted)])
    pictures = []
    if viewpoint.world.state.board:
        scene = session.presenter.scene(viewpoint)
        trails = tuple(_trail(session, viewpoint, each) for each in planned if each.path)
        pictures.append(draw_board(replace(scene, subtitle="Your plan", trails=trails), session.presenter.theme))
    if len(text) > MAX_TEXT:
        pictures.append(Picture("orders.txt", plain(text).encode(), "The whole preview"))
    return Post(clip(text, MAX_TEXT), pictures, [[run, *changes]])


def queue_post(session: Session) -> Post:
    """A seat's standing plans, with the ways to change them."""
    record, queue = session.record, queue_of(session)
    controls = [Control(record.id, "resume", "Resume orders", emphasis=Emphasis.SUCCESS)] if queue.paused else []
    controls += [
        Control(record.id, "write", "Edit draft" if queue.draft else "Write orders"),
        Control(record.id, "build", "Build by tapping"),
    ]
    if queue.last and not queue.draft:
        controls.append(Control(record.id, "again", "Same again", stamp(session)))
    if queue.turns or queue.goals:
        controls.append(Control(record.id, "cancel", "Cancel orders", stamp(session), emphasis=Emphasis.DANGER))
    view = session.view()
    goals = {view.piece(actor).name: goal.text for actor, goal in open_goals(view, queue.goals).items()}
    return Post(session.say("orders_queued", still_queued(session, session.seat), queue.paused, goals), rows=[controls])


def _trail(session: Session, viewpoint: Viewpoint[Any], planned: Planned) -> Trail:
    hue = session.presenter.hue(viewpoint.world, viewpoint.world.piece(planned.activation.actor or ""))
    return Trail(planned.path.points if planned.path else (), hue, planned=True)
