"""Where a unit ends when a melee moves it: straight back if it can, and else sliding round what is in the way."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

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

    def fugitives(shifts: Sequence[Point]) -> list[_RetreatingFigure]:
        return [_RetreatingFigure(world, ground, figure, enemies, shifts) for figure in figures(world, unit)]

    straight_back = [moved(shift, (0, 0))]
    if move := _keeping_shape(ground, fugitives(straight_back), straight_back):
        return move
    for shifts in _shifts(shift):
        members = fugitives(shifts)
        if move := _keeping_shape(ground, members, shifts) or _forming_afresh(ground, members, shifts):
            return move
    return None


def _shifts(wanted: Point) -> Iterator[list[Point]]:
    """The ways in which a unit might be moved, best first: those near the one wanted, and then the rest."""
    possible = (each for each in spiral(wanted, math.hypot(*wanted) + LONGEST_WAY) if math.hypot(*each) <= LONGEST_WAY)
    for _, shifts in groupby(possible, key=lambda each: within(math.dist(each, wanted), _KEEPS_SHAPE)):
        yield list(shifts)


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


def _keeping_shape(ground: Ground, fugitives: Sequence[_RetreatingFigure], shifts: Sequence[Point]) -> UnitMove | None:
    for shift in shifts:
        points = [moved(fugitive.start, shift) for fugitive in fugitives]
        if all(map(ground.allows, points)) and all(map(_RetreatingFigure.reaches, fugitives, points)):
            return UnitMove(fugitives[0].path_to(points[0]), points, 0)
    return None


def _forming_afresh(ground: Ground, fugitives: Sequence[_RetreatingFigure], shifts: Sequence[Point]) -> UnitMove | None:
    leader = fugitives[0]
    for seed in (moved(leader.start, shift) for shift in shifts):
        if ground.allows(seed) and leader.reaches(seed) and (formed := ranks(ground, len(fugitives), seed)):
            return UnitMove(leader.path_to(seed), formed, 0)
    return None
