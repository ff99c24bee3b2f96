"""Climbs that take more than one move, up a wall or out of a pit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pydantic

from rules.core.geometry.free_space import ring
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.search import SearchResult
from rules.core.geometry.search_space import Goal
from rules.core.geometry.shapes import gap_to, is_clinging, is_wet
from rules.core.geometry.space import TOLERANCE, Body, Position, at, touching, within
from rules.core.model.base import AS_MODEL
from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT
from rules.frostgrave.events import Climbing
from rules.frostgrave.state import Play

PIT, DEPTH = "pit-trap", "depth"
"""The effect on a figure in a pit, and its memory of how far there is still to climb."""
CLIMBING = 2
"""The usual cost of each inch."""

_STROKE = 0.1
_SIDESTEP = 1
"""Paths go up a wall only at points this far apart, though a figure may climb wherever it touches one."""


@pydantic.dataclasses.dataclass(frozen=True, slots=True, kw_only=True, config=AS_MODEL)
class PitClimb(Leg):
    """A climb up the side of a pit, which takes a figure nowhere on the board."""

    height: float

    @property
    def length(self) -> float:
        return self.height


@dataclass(frozen=True)
class ClimbingMover(Mover):
    """A mover that may stop part of the way up or down a wall, and carry on from there."""

    pit: float = 0
    """How far it has still to climb, if it has fallen into one."""
    clings: bool = True
    """If not, it ends a move only on its feet."""
    keeps_to_water: bool = False

    def afford(self, path: Path) -> Path:
        paid = super().afford(path)
        if self.keeps_to_water:
            return self._to_the_shore(paid)
        following = path.legs[len(paid.legs) : len(paid.legs) + 1]
        if not self.clings or not following or following[0].kind != "climb" or following[0].start != paid.end:
            return paid
        part = self._part_of(following[0], self.allowance - paid.cost)
        return Path(start=paid.start, legs=(*paid.legs, part)) if part else paid

    def approach(self, target: Body, stop_at: float = 0.0) -> Path:
        """The path into contact with a target. A climber is reached by climbing or flying up alongside."""
        able = self.mobility.climb or self.mobility.flies
        if stop_at or not able or not is_clinging(self.board, target) or touching(self.body, target):
            return super().approach(target, stop_at)
        place, foot = target.position, self.board.beneath(target.position)
        around = self.free_space.goals(ring(place.point, target.radius + self.body.radius, foot.point), [foot.z])
        beside = [goal for goal in around if is_clinging(self.board, self.body.moved_to(at(*goal[:2], place.z)))]
        beside = [goal for goal in beside if self.free_space.is_vacant(*goal[:2], place.z)]
        if self.mobility.flies:
            flights = [self._flown(at(*goal[:2], place.z)) for goal in beside]
            flight = min(flights, key=lambda path: path.cost, default=None)
            return flight if flight and within(flight.cost, self.allowance) else super().approach(target)
        path, gave_up = self.cheapest_path(beside)
        if path is None or gave_up:
            return super().approach(target)
        up = self._climb(path.end, at(*path.end.point, place.z))
        return self.afford(self._with_headway(Path(start=path.start, legs=(*path.legs, up))))

    def charge(self, target: Body, leeway: float = 0.0) -> Path:
        """The path of a charge. A jump or a drop can save a whole move, and the way down and up again besides."""
        if is_clinging(self.board, target):
            return self.approach(target)
        return super().charge(target, leeway + self.allowance + 2 * CLIMBING * self.body.position.z)

    def straight(self, degrees: float, distance: float) -> Path:
        """The path of a figure that is pushed in a straight line. A climber loses its hold."""
        if not self._on_a_wall:
            return super().straight(degrees, distance)
        fall = self._way_down(falling=True)
        return fall.then(self.after(fall).straight(degrees, distance))

    @lazy
    def _on_a_wall(self) -> bool:
        return not self.mobility.flies and is_clinging(self.board, self.body)

    def way_out(self) -> Path | None:
        return self._way_down(falling=not self.mobility.climb) if self._on_a_wall else super().way_out()

    def _way_down(self, *, falling: bool) -> Path:
        start = self.body.position
        foot = self.board.beneath(start)
        if falling and not self.can_stand(foot):
            foot = next(self.free_space.outward(foot.point, [foot.z]), foot)
        return Path(start=start, legs=self._descent(start, foot, math.inf if falling else self.mobility.max_fall))

    def _descent(self, top: Position, foot: Position, safe: float) -> tuple[Leg, ...]:
        """The legs of a descent, which climbs down only as far as it must and drops the rest."""
        if within(top.z - foot.z, safe):
            return (Leg(kind="fall", start=top, end=foot, cost=0),)
        hold = at(*foot.point, foot.z + safe)
        return self._climb(top, hold), Leg(kind="fall", start=hold, end=foot, cost=0)

    def _letting_go(self, path: Path) -> Path:
        legs: list[Leg] = []
        for leg in path.legs:
            whole_descent = leg.kind == "climb" and leg.end.z < leg.start.z and leg.start.surface
            legs += self._descent(leg.start, leg.end, self.mobility.max_fall) if whole_descent else (leg,)
        return Path(start=path.start, legs=tuple(legs))

    def _to_the_shore(self, path: Path) -> Path:
        reached = Path.stay(path.start)
        for step in range(1, math.ceil(path.cost / _STROKE) + 1):
            further = self.free_space.shorten(path, step * _STROKE)
            if not is_wet(self.board, further.end):
                break
            reached = further
        return reached

    def _flown(self, end: Position) -> Path:
        start = self.body.position
        return Path(
            start=start, legs=(Leg(kind="fly", start=start, end=end, cost=self.flight_cost(Goal(*end.point, end.z))),)
        )

    def _climb(self, start: Position, end: Position) -> Leg:
        return Leg(kind="climb", start=start, end=end, cost=self._climbing(abs(end.z - start.z)))

    def _climbing(self, height: float) -> float:
        """The movement that a climb of this height costs.

        One that cannot climb still has to get out of a pit, at the usual price.
        """
        level = self.free_space.levels[0]
        return round(level.climbing(height) if self.mobility.climb else CLIMBING * math.ceil(height), 3)

    def _haul(self, spot: Position, height: float) -> PitClimb:
        return PitClimb(kind="climb", start=spot, end=spot, cost=self._climbing(height), height=height)

    def _part_of(self, climb: Leg, movement: float) -> Leg | None:
        """As much of a climb as some movement pays for, if that leaves it anywhere that it can hang."""
        rate, start, end = self.mobility.climb or CLIMBING, climb.start, climb.end
        height = math.floor(movement / rate + TOLERANCE / 2) if rate > 1 else round(movement, 2)
        if height <= TOLERANCE:
            return None
        if isinstance(climb, PitClimb):
            return self._haul(start, min(height, climb.height))
        z = min(start.z + height, end.z) if end.z > start.z else max(start.z - height, end.z)
        hold = at(*(start if end.z > start.z else end).point, z)
        hangs = is_clinging(self.board, self.body.moved_to(hold)) and self.board.beneath(hold).z < hold.z
        if hangs and not self.free_space.is_vacant(*hold.point, hold.z):
            return self._part_of(climb, (height - 1) * rate)
        return self._climb(start, hold) if hangs else None

    def cheapest_path(self, goals: Sequence[Goal], limit: float = math.inf) -> SearchResult:
        path, gave_up = super().cheapest_path(goals, limit)
        if not path or not path.legs or self.mobility.flies:
            return SearchResult(path, gave_up)
        if self.pit:
            return SearchResult(Path(start=path.start, legs=(self._haul(path.start, self.pit), *path.legs)), gave_up)
        return SearchResult(self._letting_go(self._with_headway(path)), gave_up)

    def _with_headway(self, path: Path) -> Path:
        """The path, with a climb that starts where the figure is going straight up from there."""
        legs = path.legs[len(self.escape.legs) if self._on_a_wall and self.escape else 0 :]
        index = next((index for index, leg in enumerate(legs) if leg.kind != "walk"), None)
        if index is None or (climb := legs[index]).kind != "climb" or climb.end.z <= path.start.z:
            return path
        lead_in = sum(leg.length for leg in legs[:index])
        if not within(lead_in, _SIDESTEP) or not (self._on_a_wall or self._touches_face(climb)):
            return path
        return Path(start=path.start, legs=(self._climb(path.start, climb.end), *legs[index + 1 :]))

    def _touches_face(self, climb: Leg) -> bool:
        top = climb.end.surface
        return top is not None and gap_to(self.board.piece(top).outline, self.body) <= CONTACT


def pit_depth(piece: Piece) -> float:
    effect = piece.effect(PIT)
    depth = effect.memory.get(DEPTH) if effect else None
    return depth if isinstance(depth, int | float) else 0


def on_the_board(path: Path) -> Path:
    """The path without the climb out of a pit."""
    return path.model_copy(update={"legs": tuple(leg for leg in path.legs if not isinstance(leg, PitClimb))})


def note_headway(play: Play, piece: Piece, path: Path) -> None:
    """Record how far a figure has got, after a move, with a climb that it could not finish."""
    if not path.legs or piece.position != path.end:
        return
    if isinstance(pit_climb := path.legs[-1], PitClimb) and (effect := piece.effect(PIT)):
        effect.memory[DEPTH] = left = round(max(0.0, pit_depth(piece) - pit_climb.height), 2)
        if left:
            play.emit(Climbing(piece=piece.ref, height=left, in_pit=True))
        else:
            play.end_effect(play.hold(effect, piece))
    elif is_clinging(play.board, piece.body):
        play.emit(Climbing(piece=piece.ref, height=round(path.end.z - play.board.beneath(path.end).z, 2)))
