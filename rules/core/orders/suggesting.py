"""Writing sensible orders for a player to change, so that nobody starts from a blank form."""

from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from typing import Any

from rules.core.context import Context
from rules.core.engine.actions import Act
from rules.core.engine.scratch import scratch, scratch_cup
from rules.core.game import Game
from rules.core.model import PieceId, SeatId
from rules.core.offers.binding import bind
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import DONE
from rules.core.orders.goals import goal_is_over
from rules.core.orders.queue import Goal
from rules.core.pieces import Piece
from rules.core.refusals import Refusal
from rules.core.world import World

_MOST_ACTIONS = 4
_AUTO = "auto"


def suggested_orders(
    game: Game[Any],
    view: World[Any],
    seat: SeatId,
    goals: Mapping[PieceId, Goal],
    rng: Random,
    spent: Callable[[Piece], bool] = lambda _: False,
) -> str:
    """A line for each figure that is yet to act this round, those ready now first. If all are `spent`, for all."""
    actors = game.actors(view, seat)
    own = [piece for piece in view.on_board() if piece.controller == seat and piece.group is None]
    if None in actors and len(actors) == 1 and not (own and game.yields(view, seat)):
        return bind(game, view, seat, game.choose(view, seat, actors, rng)).order
    ready = {actor.id: actor for actor in actors if actor}
    to_act = [*ready.values(), *(piece for piece in own if piece.id not in ready and not spent(piece))]
    board = scratch(game, view.content, view.state, scratch_cup(rng))
    lines = []
    for piece in to_act or own:
        goal = goals.get(piece.id)
        words = [goal.text] if goal and not goal_is_over(view, piece.id, goal) else _plan(game, board, seat, piece, rng)
        lines.append(f"{typed_name(piece)}: {', '.join(words) or 'hold'}")
    return "\n".join(lines)


def _plan(game: Game[Any], board: Context[Any], seat: SeatId, piece: Piece, rng: Random) -> list[str]:
    """The automatic player's actions up to the first die. What follows depends on it, so is left to that player."""
    cup = scratch_cup(rng)
    context = scratch(game, board.content, board.state, cup)
    if all(actor is None or actor.id != piece.id for actor in game.actors(context, seat)):
        game.rehearse(context, seat, context.piece(piece.id))
    if context.state.active != piece.id:
        cup.supplied = deque(game.preview_faces)
    words: list[str] = []
    with suppress(Refusal):
        while able := [actor for actor in game.actors(context, seat) if actor and actor.id == piece.id]:
            if words and (cup.seeded.drawn or len(words) == _MOST_ACTIONS):
                words.append(_AUTO)
                break
            bound = bind(game, context, seat, game.choose(context, seat, able, rng))
            if bound.offer.verb == DONE:
                break
            words.append(bound.words)
            Act(seat=seat, intent=bound.intent).run(game, context)
    # Later figures plan round where this one will stand.
    board.piece(piece.id).position = context.state.pieces.get(piece.id, piece).position or piece.position
    return words
