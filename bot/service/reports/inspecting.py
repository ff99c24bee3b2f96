"""Boards, cards, measurements and chances that somebody asked to see."""

from dataclasses import replace
from typing import Any

from bot.service.common.messages import Post
from bot.service.games.session import Session
from data.words import worded
from renderers.actions import action_label
from renderers.outcomes_chart import draw_outcomes
from renderers.pictures.board import draw_board
from renderers.pictures.card import draw_card, draw_sheet
from renderers.pictures.framing import Framing
from renderers.pictures.picture import Picture
from renderers.presenter import Viewpoint
from rules.core.context.world import NoBoard, World
from rules.core.game.measuring import measure
from rules.core.geometry.places import spot
from rules.core.geometry.space import gap
from rules.core.offers.binding import bind
from rules.core.offers.naming import PieceLandmarks, described, find_piece, own_first
from rules.core.offers.refusals import CannotActNow, NothingToChoose, NotOffered, NotYourTurn, WhichFigure
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Turn
from rules.core.orders.reading import read_action
from rules.core.state.pieces import Piece

_MOST_ON_A_SHEET = 12


def board(session: Session, viewpoint: Viewpoint[Any], zoom: str) -> Picture:
    presenter, world = session.presenter, viewpoint.world
    if zoom and world.state.board:
        centre = spot(zoom, world.board, None, PieceLandmarks(world, None), standing=False)
        scene = replace(presenter.scene(viewpoint), focus=(centre.point,))
        return draw_board(scene, presenter.theme, framing=Framing.CLOSE)
    if picture := presenter.picture(viewpoint, framing=Framing.WHOLE):
        return picture
    raise NoBoard


def card(session: Session, viewpoint: Viewpoint[Any], name: str) -> Picture:
    """One piece's card or, with no name, a sheet of this person's own."""
    presenter, pieces = session.presenter, list(viewpoint.world.state.pieces.values())
    leaders = [piece for piece in pieces if piece.group is None]
    if name:
        meant = own_first(name, viewpoint.world, session.own_seats)
        present = [piece for piece in leaders if piece.out is None]
        gone = [piece for piece in leaders if piece.out and all(piece.name != other.name for other in present)]
        shown = [_nearest(session, viewpoint.world, name) or find_piece(meant, [*present, *gone])]
    else:
        shown = [piece for piece in leaders if piece.owner in session.own_seats] or [p for p in leaders if p.team]
    if not shown:
        raise NothingToChoose("card")
    cards = [presenter.card(viewpoint, piece) for piece in shown[:_MOST_ON_A_SHEET]]
    if len(cards) == 1:
        return draw_card(cards[0], presenter.theme)
    return draw_sheet(worded(session.game.title), presenter.subtitle(viewpoint.world), cards, presenter.theme)


def measurement(session: Session, origin: str, target: str) -> str:
    """The distance, sight and cover between two places.

    With no origin and no figure in mid-activation, it measures from each of this person's figures.
    """
    view = session.view()
    own = _own_figures(session, view)
    origin, target = (own_first(text, view, session.own_seats) for text in (origin, target))
    if not origin and not own:
        raise NothingToChoose("figure to measure from")
    starts = [(origin, own[0] if own else None)] if origin else [(piece.handle, piece) for piece in own]
    found = [measure(session.game, view, text, target, piece) for text, piece in starts]
    return session.say("measurements", sorted(found, key=lambda each: each.distance), view.board)


def action_odds(session: Session, text: str) -> Post:
    """An action's chances, as a message.

    A figure that cannot act yet is judged as if its turn had come, with the board as it is.
    """
    game, view, seat = session.game, session.view(), session.seat
    intent = read_action(game, view, seat, text)
    try:
        bound = bind(game, view, seat, intent)
    except (NotYourTurn, CannotActNow, NotOffered):
        own = [find_piece(intent.actor, view.in_play())] if intent.actor else _own_figures(session, view)
        if not own:
            raise
        if len(own) > 1:
            raise WhichFigure(intent.verb, tuple(piece.name for piece in own)) from None
        bound = bind(game, after_orders(game, view, seat, Turn(), own[0].id), seat, intent)
    label, forecast = action_label(session.words, bound), bound.forecast()
    outcomes = tuple((worded(name), chance) for name, chance in forecast.outcomes)
    if not outcomes and forecast.chance is not None:
        outcomes = (("success", forecast.chance), ("failure", 1 - forecast.chance))
    chart = [draw_outcomes(label, outcomes)] if outcomes else []
    return Post(session.say("action_odds", label, forecast, outcomes), chart)


def _nearest(session: Session, view: World[Any], text: str) -> Piece | None:
    """What `nearest enemy` and the like mean, from whichever of this person's figures is closest to one."""
    leaders = [piece for piece in view.on_board() if piece.group is None]
    pairs = [(own, found[0]) for own in _own_figures(session, view) if (found := described(text, own, leaders))]
    return min(pairs, key=lambda pair: gap(pair[0].body, pair[1].body))[1] if pairs else None


def _own_figures(session: Session, view: World[Any]) -> list[Piece]:
    own = [piece for piece in view.on_board() if piece.controller in session.own_seats and piece.group is None]
    return [piece for piece in own if piece.id == view.state.active] or own[:_MOST_ON_A_SHEET]
