"""Turning `fetch T2` and `follow Wizard` into the next action."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import Route
from rules.core.geometry.space import touching
from rules.core.model.base import PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import MOVE
from rules.core.orders.queue import Activation, Aim, Goal, Order, Turn

_WORTH_MOVING = 0.1


def goal_is_over(view: World[Any], actor: PieceId, goal: Goal) -> bool:
    return not {actor, goal.target} <= {piece.id for piece in view.on_board()}


def goals_of(turn: Turn) -> dict[PieceId, Goal]:
    own = [each for each in turn.activations if not each.suggested]
    return {each.actor: order.goal for each in own for order in each.orders if each.actor and order.goal}


def open_goals(view: World[Any], goals: Mapping[PieceId, Goal]) -> dict[PieceId, Goal]:
    return {actor: goal for actor, goal in goals.items() if not goal_is_over(view, actor, goal)}


def order_for(view: World[Any], goal: Goal) -> Order:
    return Order(text=goal.text, goal=goal, aims=(Aim.at(view.piece(goal.target), ""),))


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
    piece, target = view.piece(actor), view.piece(goal.target)
    if goal.kind == "fetch" and game.fetch_verb:
        with suppress(Refusal):
            take = Intent(verb=game.fetch_verb, actor=piece.handle, words=target.handle)
            return bind(game, view, seat, take).intent, True
    if touching(piece.body, target.body):
        return None, goal.kind == "fetch" and not game.fetch_verb
    with suppress(Refusal):
        move = bind(game, view, seat, Intent(verb=MOVE, actor=piece.handle, words=f"to {target.handle}"))
        if (route := move.arguments.first(Route)) and route.path.length > _WORTH_MOVING:
            return move.intent, False
    return None, False


def why_stuck(game: Game[Any], view: World[Any], seat: SeatId, actor: PieceId, goal: Goal) -> Refusal | None:
    """Why a figure may not set off toward its goal, such as being in a fight."""
    piece, target = view.piece(actor), view.piece(goal.target)
    try:
        if not touching(piece.body, target.body):
            bind(game, view, seat, Intent(verb=MOVE, actor=piece.handle, words=f"to {target.handle}"))
    except Refusal as refusal:
        return refusal
    return None
