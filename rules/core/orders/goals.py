"""Turning `fetch T2`, `follow Wizard` and `head to F7` into the next action."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import Route, route
from rules.core.geometry.space import touching
from rules.core.model.base import PieceId, SeatId, Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.offer import MOVE
from rules.core.orders.queue import Activation, Aim, Goal, Order, Turn
from rules.core.state.pieces import Piece

_WORTH_MOVING = 0.1


def goal_is_over(view: World[Any], actor: PieceId, goal: Goal) -> bool:
    if not {actor, goal.target or actor} <= {piece.id for piece in view.on_board()}:
        return True
    return goal.kind == "head" and _has_arrived(view, view.piece(actor), goal)


def _has_arrived(view: World[Any], piece: Piece, goal: Goal) -> bool:
    with suppress(Refusal):
        standing_still = route(_place(view, goal), Mover(view.board, piece.body, 0), PieceLandmarks(view, piece))
        return standing_still.arrived and not standing_still.leaves
    return False


def _place(view: World[Any], goal: Goal) -> Syntax:
    """A square that is too far off is refused unless the move is only `toward` it."""
    if goal.target:
        return f"to {view.piece(goal.target).handle}"
    return toward(goal.place) if goal.place.startswith("to ") else goal.place


def toward(place: Syntax) -> Syntax:
    return f"toward {place.removeprefix('to ')}"


def goals_of(turn: Turn) -> dict[PieceId, Goal]:
    own = [each for each in turn.activations if not each.suggested]
    return {
        each.actor: order.goal for each in own for order in each.orders if each.actor and order.goal and not order.when
    }


def open_goals(view: World[Any], goals: Mapping[PieceId, Goal]) -> dict[PieceId, Goal]:
    return {actor: goal for actor, goal in goals.items() if not goal_is_over(view, actor, goal)}


def order_for(view: World[Any], goal: Goal) -> Order:
    return Order(text=goal.text, goal=goal, aims=goal_aims(view, goal))


def goal_aims(view: World[Any], goal: Goal) -> tuple[Aim, ...]:
    return (Aim.at(view.piece(goal.target), ""),) if goal.target else ()


def carry_goals(view: World[Any], standing: Mapping[PieceId, Goal], turns: list[Turn]) -> None:
    """Write the figures that a turn's orders leave out into it, carrying on toward their goals."""
    goals = open_goals(view, standing)
    for turn in turns:
        named = {activation.actor for activation in turn.activations}
        turn.activations += [
            Activation(actor=actor, name=typed_name(view.piece(actor)), orders=[order_for(view, goal)])
            for actor, goal in goals.items()
            if actor not in named
        ]
        goals = goals_of(turn)


def next_toward(
    game: Game[Any], view: World[Any], seat: SeatId, actor: PieceId, goal: Goal
) -> tuple[Intent | None, bool]:
    """The action to take now, if any, and whether the goal is then met."""
    if goal_is_over(view, actor, goal):
        return None, True
    piece, target = view.piece(actor), view.state.pieces.get(goal.target or "")
    if goal.kind == "fetch" and game.fetch_verb and target:
        with suppress(Refusal):
            take = Intent(verb=game.fetch_verb, actor=piece.handle, words=target.handle)
            return bind(game, view, seat, take).intent.model_copy(update={"answers": goal.answers}), True
    if target and touching(piece.body, target.body):
        return None, goal.kind == "fetch" and not game.fetch_verb
    with suppress(Refusal):
        move = bind(game, view, seat, Intent(verb=MOVE, actor=piece.handle, words=_place(view, goal)))
        if (way := move.arguments.first(Route)) and (way.path.length > _WORTH_MOVING or way.leaves):
            # Where a die says how far it gets, only the next look can tell whether it has arrived.
            return move.intent, goal.kind == "head" and way.arrived and move.forecast().chance is None
        return None, goal.kind == "head"
    return None, False


def why_stuck(game: Game[Any], view: World[Any], seat: SeatId, actor: PieceId, goal: Goal) -> Refusal | None:
    """Why a figure may not set off toward its goal, such as being in a fight."""
    piece, target = view.piece(actor), view.state.pieces.get(goal.target or "")
    try:
        if not (target and touching(piece.body, target.body)):
            bind(game, view, seat, Intent(verb=MOVE, actor=piece.handle, words=_place(view, goal)))
    except Refusal as refusal:
        return refusal
    return None
