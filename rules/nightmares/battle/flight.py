"""The Flight trait: over low terrain and figures, and round whatever is taller."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rules.core.geometry.board import Board
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.search import AffordableGoals, SearchResult
from rules.core.geometry.search_space import Goal
from rules.core.geometry.space import Position, at
from rules.core.model.lazy import lazy

_CEILING = 3


class Flier(Mover):
    """The mover of a flying figure.

    It finds its way as a walker would if only the tall terrain were there, and lands on the real board.
    """

    @lazy
    def _aloft(self) -> Mover:
        start = self.body.position
        body = self.body if start.z > _CEILING else self.body.moved_to(at(*start.point))
        return Mover(_only_the_tall(self.board), body, self.allowance, replace(self.mobility, flies=False))

    def affordable_goals(self, goals: Sequence[Goal]) -> AffordableGoals:
        found = self._aloft.affordable_goals([_levelled(goal) for goal in goals])
        return found._replace(goals=tuple(goal for goal in goals if _levelled(goal) in found.goals))

    def cheapest_path(self, goals: Sequence[Goal], limit: float = math.inf) -> SearchResult:
        path, gave_up = self._aloft.cheapest_path([_levelled(goal) for goal in goals], limit)
        if path is None:
            return SearchResult(None, gave_up)
        reached = [goal for goal in goals if _levelled(goal)[:3] == (*path.end.point, path.end.z)]
        landing = self.free_space.position(min(reached, key=lambda goal: goal.penalty)) if reached else path.end
        return SearchResult(_flown(path, self.body.position, landing), gave_up)


@lru_cache(maxsize=16)
def _only_the_tall(board: Board) -> Board:
    return board.with_terrain(piece for piece in board.terrain if piece.top > _CEILING)


def _levelled(goal: Goal) -> Goal:
    """The goal at ground level unless it is too high to fly over, since rising and diving are free."""
    return goal if goal.z > _CEILING else goal._replace(z=0)


def _flown(path: Path, start: Position, landing: Position) -> Path:
    stops = [start, *(leg.end for leg in path.legs[:-1]), landing]
    legs = (
        Leg(kind="fly" if leg.kind == "walk" else leg.kind, start=stops[index], end=stops[index + 1], cost=leg.cost)
        for index, leg in enumerate(path.legs)
    )
    return Path(start=start, legs=tuple(legs))
