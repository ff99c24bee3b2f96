"""Whether an order's condition is met, as its seat sees things."""

from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.space import gap, touching, within
from rules.core.model.base import PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.naming import carrier_of
from rules.core.orders.goals import next_toward
from rules.core.orders.queue import Condition, Order, Test
from rules.core.state.pieces import Piece


def weigh(
    game: Game[Any], view: World[Any], seat: SeatId, actor: PieceId | None, order: Order, *, met: bool
) -> tuple[bool, bool]:
    """Whether to carry an order out, and whether the last condition is now `met`."""
    when = order.when
    if when is None or when.test is Test.SO:
        return when is None or met == when.holds, met
    is_met = _is_possible(game, view, seat, actor, order) if when.test is Test.POSSIBLE else _holds(game, view, when)
    return is_met, is_met


def _is_possible(game: Game[Any], view: World[Any], seat: SeatId, actor: PieceId | None, order: Order) -> bool:
    for intent in order.intents:
        with suppress(Refusal):
            bind(game, view, seat, intent)
            return True
    return order.auto or bool(order.goal and actor and next_toward(game, view, seat, actor, order.goal)[0])


def _holds(game: Game[Any], view: World[Any], when: Condition) -> bool:
    present = {piece.id: piece for piece in view.on_board()}
    if (who := present.get(when.who or "")) is None:
        return not when.holds
    others = [piece for piece in present.values() if piece.id == when.other] if when.other else view.enemies_of(who)
    return _is_so(game, view, when, who, others) == when.holds


def _is_so(game: Game[Any], view: World[Any], when: Condition, who: Piece, others: list[Piece]) -> bool:
    left, full = game.phrasebook.health(view, who)
    match when.test:
        case Test.SEES:
            return any(game.sight(view.board, who.body, other.body).clear for other in others)
        case Test.REACHES:
            return any(_reaches(game, view, who, other) for other in others)
        case Test.WITHIN:
            return any(within(gap(who.body, other.body), when.amount) for other in others)
        case Test.FIGHTING:
            return bool(game.melee(view, who)) or any(touching(who.body, other.body) for other in others)
        case Test.BELOW | Test.HURT:
            return left < (when.amount if when.test is Test.BELOW else full)
        case Test.CARRYING:
            return any(carrier_of(view, token) is who for token in view.in_play())
    return True


def _reaches(game: Game[Any], view: World[Any], who: Piece, other: Piece) -> bool:
    distance = game.reach(view, who).charge or 0
    if not within(gap(who.body, other.body), distance):
        return False
    return touching(who.body.moved_to(game.charge(view, who, other, distance).end), other.body)
