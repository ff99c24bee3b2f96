"""The moves that a unit might make, each in words that a player would use."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.context.world import nearest_first
from rules.core.game.squares_around import DETOUR, squares_around
from rules.core.geometry.plane import between
from rules.core.geometry.space import Point
from rules.core.model.base import Syntax
from rules.core.orders.plain_words import typed_square
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.ground import Ground
from rules.ghost_legions.battle.movement import WORTH_MOVING
from rules.ghost_legions.battle.scoring import HOLDING_RANGE
from rules.ghost_legions.figures import figures, longest_range, point_of
from rules.ghost_legions.state import OBJECTIVE, Battlefield

_MOST_OBJECTIVES = 3


class March(NamedTuple):
    """A move as it would be in a straight line."""

    place: Syntax
    named: bool
    """It heads for an objective, and not a square."""
    shift: complex
    cost: float
    running: bool
    """It gives up a volley to go further."""


def marches(world: Battlefield, unit: Piece, budget: Budget) -> Iterator[March]:
    """Moves toward each objective and to squares all round, at full stretch and keeping an AP for a volley."""
    start, ground = point_of(unit), Ground(world, unit)
    armed = budget.to_shoot and longest_range(world, figures(world, unit))
    usual = budget.to_move_and_shoot if armed else budget.to_move
    for name, point, named in _goals(world, unit, budget.to_move):
        far = math.dist(start, point) > usual
        for allowance in dict.fromkeys((usual, budget.to_move) if far else (usual,)):
            end, cost = _as_far_as(ground, start, point, allowance)
            if cost > WORTH_MOVING and ground.allows(end):
                yield March(f"toward {name}", named, complex(*end) - complex(*start), cost, allowance > usual)


def _goals(world: Battlefield, unit: Piece, reach: float) -> Iterator[tuple[Syntax, Point, bool]]:
    """The nearest objectives, squares all round the unit, and more in reach round each objective."""
    board, start = world.board, point_of(unit)
    squares = squares_around(board, unit.body, reach)
    for objective in nearest_first(unit, world.on_board(OBJECTIVE))[:_MOST_OBJECTIVES]:
        yield objective.handle, point_of(objective), True
        around = squares_around(board, objective.body, HOLDING_RANGE)
        squares += [(name, centre) for name, centre in around if math.dist(start, centre) <= reach]
    yield from ((typed_square(world, name), centre, False) for name, centre in dict.fromkeys(squares))


def _as_far_as(ground: Ground, start: Point, goal: Point, allowance: float) -> tuple[Point, float]:
    """Roughly where a walk toward the goal would end, and what it would cost."""
    end = between(start, goal, min(1, allowance / max(math.dist(start, goal), WORTH_MOVING)))
    if (cost := ground.cost(start, end)) == math.inf:
        cost = DETOUR * math.dist(start, end)
    return (between(start, end, allowance / cost), allowance) if cost > allowance else (end, cost)
