"""Making what is left of a queue into orders that answer the game's present wait."""

from collections.abc import Callable
from random import Random
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.orders.checking import check_orders
from rules.core.orders.preview import Planned
from rules.core.orders.queue import Queue, Turn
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
    """The lines of one turn that could still be carried out, and how they read."""
    if not lines:
        return [], Turn()
    checked = check_orders(game, view, seat, "\n".join(lines), {})
    doubted = {each.order.line for each in checked.planned if each.order and _is_in_doubt(each)}
    # After dice a preview doubts but refuses nothing, so each such line is tried as if it came first.
    lost = {each.line for each in checked.problems} | {n for n in doubted if _fails(game, view, seat, lines[n - 1])}
    kept = [line for number, line in enumerate(lines, 1) if number not in lost]
    return (lines, next(iter(checked.turns), Turn())) if kept == lines else _still_possible(game, view, seat, kept)


def _is_in_doubt(planned: Planned) -> bool:
    return planned.doubt is not None and not (planned.fallen_back or planned.passed_over)


def _fails(game: Game[Any], view: World[Any], seat: SeatId, line: str) -> bool:
    alone = check_orders(game, view, seat, line, {})
    return bool(alone.problems) or any(map(_is_in_doubt, alone.planned[:1]))
