"""Making what is left of a queue into orders that answer the game's present wait."""

from collections.abc import Callable
from random import Random
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.orders.notices import BadOrder, NoOrders
from rules.core.orders.preview import preview
from rules.core.orders.queue import Queue, Turn
from rules.core.orders.reading import read_orders
from rules.core.orders.suggesting import suggested_orders
from rules.core.state.pieces import Piece


def completed_orders(
    game: Game[Any], view: World[Any], seat: SeatId, queue: Queue, rng: Random, spent: Callable[[Piece], bool]
) -> Syntax:
    """Suggestions for the figures that have no usable order this round, and then the orders that are kept.

    Without them, a player who sent the form back unchanged would be asked the same thing for ever.
    """
    if view.state.round < queue.not_before:
        return f"{suggested_orders(game, view, seat, queue.goals, rng, spent)}\nnext turn\n{queue.written()}"
    now, later = queue.turns[0], Queue(turns=queue.turns[1:]).written()
    lines, kept = _still_possible(game, view, seat, Queue(turns=[now]).written().splitlines())
    if kept.rest is None:
        ordered = {activation.actor for activation in kept.activations}
        lines[:0] = suggested_orders(game, view, seat, queue.goals, rng, spent, ordered).splitlines()
    return "\n".join([*lines, "next turn", later] if later else lines)


def _still_possible(game: Game[Any], view: World[Any], seat: SeatId, lines: list[str]) -> tuple[list[str], Turn]:
    """The lines of one turn that would not now be refused, and how they read."""
    try:
        turns = read_orders(game, view, seat, "\n".join(lines))
        preview(game, view, seat, turns)
    except BadOrder as bad:
        return _still_possible(game, view, seat, lines[: bad.line - 1] + lines[bad.line :])
    except NoOrders:
        return [], Turn()
    return lines, turns[0]
