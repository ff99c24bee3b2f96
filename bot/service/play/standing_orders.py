"""Standing orders: a seat's answers to questions, given in advance."""

from dataclasses import dataclass

from bot.service.games.session import Session
from rules.core.model.names import find
from rules.core.model.refusals import Refusal
from rules.core.offers.naming import find_candidate
from rules.core.orders.queue import Fallback
from rules.core.state.pieces import Piece
from rules.core.state.questions import ASK, SENSIBLE, Topic, standing_key

DEFAULT = "default"
"""Typed as an answer, it takes a standing order away."""

_BUDGETS_OFFERED = (0, 1, 2, 3, 5)


class NoTopics(Refusal):
    pass


class NotAskedOfAFigure(Refusal):
    topic: str


@dataclass(frozen=True)
class Standing:
    """A seat's standing order on one topic, and those for single figures.

    `policy` is None while the game's default applies.
    """

    topic: Topic
    policy: str | None
    figures: dict[str, str]


def standing_orders(session: Session) -> list[Standing]:
    orders, figures = session.record.referee_state.standing.get(session.seat, {}), own_figures(session)
    return [
        Standing(
            topic,
            orders.get(topic.name),
            {piece.name: orders[key] for piece in figures if (key := standing_key(topic.name, piece.id)) in orders},
        )
        for topic in session.game.topics
    ]


def stale_policy(session: Session) -> Fallback:
    return session.record.referee_state.queue(session.seat).on_stale


def set_stale_policy(session: Session, policy: Fallback) -> None:
    session.record.referee_state.queue(session.seat).on_stale = policy


def give_standing_order(session: Session, topic_text: str, answer: str, figure_text: str) -> None:
    topic = find_topic(session, topic_text)
    if figure_text:
        session.require_started()
        if not topic.of_a_figure:
            raise NotAskedOfAFigure(topic.name)
    figure = find_candidate(figure_text, own_figures(session), session.view()) if figure_text else None
    key = standing_key(topic.name, figure.id if figure else None)
    orders = session.record.referee_state.standing.setdefault(session.seat, {})
    if answer.strip().casefold() == DEFAULT:
        orders.pop(key, None)
    else:
        orders[key] = topic.read_policy(answer)


def find_topic(session: Session, text: str) -> Topic:
    if not session.game.topics:
        raise NoTopics
    return find(text, session.game.topics, lambda topic: (topic.name,))


def policies(topic: Topic) -> list[str]:
    budgets = [f"up to {amount}" for amount in _BUDGETS_OFFERED] if topic.budgeted else []
    return [ASK, SENSIBLE, *topic.policies, *budgets, DEFAULT]


def own_figures(session: Session) -> list[Piece]:
    seat = session.seat
    in_play = session.view(seat).in_play() if session.referee.state.seats else []
    return [piece for piece in in_play if seat in (piece.owner, piece.controller) and piece.group is None]
