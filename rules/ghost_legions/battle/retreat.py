"""Where a unit ends when a melee moves it: straight back if it can, and else sliding round what is in the way."""

import math
from collections.abc import Sequence

from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.space import Body, Point, at, within
from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.formation import moved, ranks, spiral
from rules.ghost_legions.battle.ground import Ground, other_units_figures
from rules.ghost_legions.battle.movement import UnitMove, straight_path
from rules.ghost_legions.figures import figures, point_of
from rules.ghost_legions.state import Battlefield

LONGEST_WAY = 16.0
"""A place that takes more walking than this, round terrain and enemies, is no place to fall back to."""
_KEEPS_SHAPE = 6.0
"""A unit slides this far aside before it would rather form up afresh."""
_ANY_GROUND = Mobility(difficult=1, water=1, climb=None)


def retreat(world: Battlefield, unit: Piece, shift: Point) -> UnitMove | None:
    """The unit's move to the legal place nearest to `shift` away, if it has one."""
    ground = Ground(world, unit)
    enemies = [other.body for other in other_units_figures(world, unit) if unit.is_enemy_of(other)]
    shifts = [each for each in spiral(shift, math.hypot(*shift) + LONGEST_WAY) if math.hypot(*each) <= LONGEST_WAY]
    fugitives = [_RetreatingFigure(world, ground, figure, enemies, shifts) for figure in figures(world, unit)]
    leader = fugitives[0]
    near = sum(within(math.dist(each, shift), _KEEPS_SHAPE) for each in shifts)
    for tried in (shifts[:near], shifts[near:]):
        for each in tried:
            points = [moved(fugitive.start, each) for fugitive in fugitives]
            if all(map(ground.allows, points)) and all(map(_RetreatingFigure.reaches, fugitives, points)):
                return UnitMove(leader.path_to(points[0]), points, 0)
        for seed in (moved(leader.start, each) for each in tried):
            if ground.allows(seed) and leader.reaches(seed) and (formed := ranks(ground, len(fugitives), seed)):
                return UnitMove(leader.path_to(seed), formed, 0)
    return None


class _RetreatingFigure:
    """One retreating figure, and which of its possible places it has a way to."""

    def __init__(
        self, world: Battlefield, ground: Ground, figure: Piece, enemies: Sequence[Body], shifts: Sequence[Point]
    ) -> None:
        self.start = point_of(figure)
        self._figure, self._ground, self._shifts = figure, ground, shifts
        self._mover = Mover(world.board, figure.body, LONGEST_WAY, _ANY_GROUND, obstacles=enemies)

    def reaches(self, point: Point) -> bool:
        return self._ground.is_clear(self.start, point) or point in self._by_going_round

    def path_to(self, point: Point) -> Path:
        way_round = None if self._ground.is_clear(self.start, point) else self._mover.look_for([at(*point)]).path
        return way_round or straight_path(self._figure, point)

    @lazy
    def _by_going_round(self) -> set[Point]:
        goals = self._mover.free_space.goals((moved(self.start, shift) for shift in self._shifts), [0])
        return {spot.point for spot in self._mover.in_reach(goals)}
