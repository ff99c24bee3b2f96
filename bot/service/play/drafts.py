"""Changing a draft one figure at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from bot.service.games.session import Session
from bot.service.play.orders import form_text, own_draft, queue_of
from rules.core.context.world import World
from rules.core.model.base import PieceId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import own_piece
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import DONE
from rules.core.orders.checking import rewritten
from rules.core.orders.notices import NoOrders
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Activation, Order, Prefilled, Turn
from rules.core.orders.reading import Reading, expand_again, understand
from rules.core.state.pieces import Piece


class OneFigureOnly(Refusal):
    name: str


def prefill(session: Session, *, afresh: bool = False) -> None:
    """Begins a draft from sensible orders, unless there is one for this round. `afresh` renews an unchanged one."""
    queue, now = queue_of(session), session.referee.state.round
    if not own_draft(session) and (afresh or not (queue.prefilled and queue.prefilled.round == now)):
        queue.draft, queue.prefilled = form_text(session), Prefilled(round=now, suggested=not queue.turns)


def set_orders(session: Session, figure: str, words: str) -> None:
    """Replaces one figure's orders in the draft."""
    piece = own_piece(session.view(), session.seat, figure)
    line = f"{typed_name(piece)}: {words}"
    new = understand(session.game, session.view(), session.seat, line)
    if new.turns[1:] or any(each.actor != piece.id for turn in new.turns for each in turn.activations):
        raise OneFigureOnly(piece.name)
    if not (new.turns or new.problems):
        raise NoOrders
    replace_orders(session, new, piece.id)


def replace_orders(session: Session, new: Reading, *figures: PieceId) -> None:
    """Puts some figures' new orders in the draft, where each keeps its place. Their problems come too."""
    given = {each.actor: each for turn in new.turns[:1] for each in turn.activations}
    with _editing(session) as reading:
        turn, changed = reading.turns[0], [*filter(None, (*figures, *given))]
        names = {typed_name(session.view().piece(figure)) for figure in changed}
        placed = [given.pop(each.actor, None) if each.actor in changed else each for each in turn.activations]
        turn.activations = [*filter(None, placed), *given.values()]
        turn.rest = next((each.rest for each in new.turns[:1]), None) or turn.rest
        reading.turns += new.turns[1:]
        reading.problems = [*(each for each in reading.problems if each.figure not in names), *new.problems]
        for figure in changed:
            _note_change(session, figure)


def add_order(session: Session, figure: str, words: str) -> None:
    """Adds to a figure's orders if they are the player's own, and replaces them if they were only suggested."""
    prefill(session)
    piece = own_piece(session.view(), session.seat, figure)
    set_orders(session, figure, ", ".join([*(order.text for order in own_orders(session, piece)), words]))


def add_line(session: Session, line: str, figure: str | None) -> None:
    """Adds a line of orders to the draft. If it is a figure's, it takes the place of what was only suggested."""
    queue = queue_of(session)
    if queue.prefilled and figure and figure.startswith("#"):
        add_order(session, figure, line.partition(": ")[2])
    else:
        queue.draft = expand_again(f"{queue.draft}\n{line}".strip(), queue.last)


def put_first(session: Session, figure: str) -> None:
    with _editing(session) as reading:
        piece = own_piece(session.view(), session.seat, figure)
        reading.turns[0].activations.sort(key=lambda activation: activation.actor != piece.id)
        _note_change(session, piece.id)


def drafted(session: Session) -> list[Turn]:
    return _understood(session).turns or [Turn()]


def own_orders(session: Session, piece: Piece) -> list[Order]:
    """A figure's drafted orders, unless they were only suggested or are to do nothing."""
    prefilled = queue_of(session).prefilled
    if prefilled and piece.id not in prefilled.changed:
        return []
    orders = [order for each in drafted(session)[0].activations if each.actor == piece.id for order in each.orders]
    return [order for order in orders if order.goal or any(intent.verb != DONE for intent in order.intents)]


def world_for(session: Session, piece: Piece, orders: Sequence[Order] = ()) -> World[Any]:
    """The world as a figure would find it after the drafted orders of those before it, and these of its own."""
    earlier = takewhile(lambda each: each.actor != piece.id, drafted(session)[0].activations)
    turn = Turn(activations=[*earlier, Activation(actor=piece.id, name=piece.name, orders=[*orders])])
    return after_orders(session.game, session.view(), session.seat, turn, piece.id)


def waits_for_orders(session: Session) -> bool:
    """Whether this seat's figures act only by written orders just now."""
    referee = session.referee
    if not referee.state.options.by_post or referee.state.outcome or session.seat in referee.questions:
        return False
    view = session.view()
    return bool(view.commanded_by(session.seat)) and not any(session.game.actors(view, session.seat))


def _understood(session: Session) -> Reading:
    return understand(session.game, session.view(), session.seat, queue_of(session).draft)


@contextmanager
def _editing(session: Session) -> Iterator[Reading]:
    prefill(session)
    reading = _understood(session)
    reading.turns = reading.turns or [Turn()]
    yield reading
    queue_of(session).draft = expand_again(rewritten(reading.turns, reading.problems), "")


def _note_change(session: Session, figure: PieceId) -> None:
    if (prefilled := queue_of(session).prefilled) and figure not in prefilled.changed:
        prefilled.changed.append(figure)
