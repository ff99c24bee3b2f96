"""Getting over things: climbs that take more than one move, the way out of a pit, and jumps across water."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.geometry.board import Tag
from rules.core.geometry.legs import Leg, Path
from rules.core.geometry.paths import Mover
from rules.core.geometry.search import Found, Goal
from rules.core.geometry.shapes import gap_to, terrain_at
from rules.core.geometry.space import TOLERANCE, Position, bearing, within
from rules.core.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT
from rules.frostgrave.events import Climbing
from rules.frostgrave.state import Foothold, Play, View

PIT, DEPTH = "pit-trap", "depth"
"""The effect on a figure in a pit, and its memory of how far there is still to climb."""
LONGEST_JUMP = 4

_STANDING_JUMP = 1
_SIDESTEP = 1
"""Paths go up a wall only at points this far apart, though a figure may climb wherever it touches one."""


class Haul(Leg):
    """Part of a climb. The figure keeps its place on the board until it has done the whole."""

    height: float

    @property
    def length(self) -> float:
        return self.height


@dataclass(frozen=True)
class Scrambler(Mover):
    """A mover whose move may end part of the way through a climb, and carry on from there."""

    foothold: Foothold | None = None
    pit: Foothold | None = None
    """Where it has fallen in, and how far it has still to climb."""

    def afford(self, path: Path) -> Path:
        paid = super().afford(path)
        following = path.legs[len(paid.legs) : len(paid.legs) + 1]
        if not following or following[0].kind != "climb" or following[0].start != paid.end:
            return paid
        spare = self.allowance - paid.cost
        if not TOLERANCE < spare < following[0].cost:
            return paid
        return Path(start=paid.start, legs=(*paid.legs, self._haul(paid.end, spare / self._rate)))

    @property
    def _rate(self) -> float:
        return self.mobility.climb or 1

    def _haul(self, spot: Position, height: float) -> Haul:
        return Haul(kind="climb", start=spot, end=spot, cost=round(height * self._rate, 3), height=height)

    def _cheapest(self, goals: Sequence[Goal], limit: float = math.inf) -> Found:
        path, gave_up = super()._cheapest(goals, limit)
        return Found(self._scrambled(path) if path and path.legs and not self.mobility.flies else path, gave_up)

    def _scrambled(self, path: Path) -> Path:
        if self.pit and self.pit.spot == path.start:
            return Path(start=path.start, legs=(self._haul(path.start, self.pit.height), *path.legs))
        return self._over_water(path) or self._with_headway(path)

    def _with_headway(self, path: Path) -> Path:
        """A climb that starts where the figure stands costs only what is left of it."""
        index = next((index for index, leg in enumerate(path.legs) if leg.kind != "walk"), None)
        if index is None or (climb := path.legs[index]).kind != "climb":
            return path
        lead_in = path.cut(index)
        done = self.foothold.height if self.foothold and self.foothold.spot == path.start else 0
        if not within(lead_in.length, _SIDESTEP) or not (done or self._touches_face(climb)):
            return path
        steps = [leg.ending(leg.end, 0) for leg in lead_in.legs]
        rest = climb.ending(climb.end, max(0.0, 1 - done * self._rate / climb.cost))
        return Path(start=path.start, legs=(*steps, rest, *path.legs[index + 1 :]))

    def _touches_face(self, climb: Leg) -> bool:
        top = climb.end.surface if climb.end.z > climb.start.z else None
        return top is not None and gap_to(self.board.piece(top).outline, self.body) <= CONTACT

    def _over_water(self, path: Path) -> Path | None:
        """The straight way to the same place, if jumping the water in it is cheaper and within this move."""
        start, end = path.start, path.end
        distance = math.dist(start.point, end.point)
        if start.z or end.z or within(path.cost, distance) or not within(distance, self.allowance):
            return None
        legs = list(self.footing.levels[0].walk(start, end))
        wet = [self._is_wet(leg) for leg in legs]
        if not any(wet) or wet[0] or wet[-1] or self.straight(bearing(start.point, end.point), distance).blocked:
            return None
        jumps = [Leg(kind="jump", start=leg.start, end=leg.end, cost=leg.length) for leg in legs]
        leap = Path(start=start, legs=tuple((jumps if over else legs)[index] for index, over in enumerate(wet)))
        return leap if has_run_up(leap) and leap.cost < path.cost and within(leap.cost, self.allowance) else None

    def _is_wet(self, leg: Leg) -> bool:
        return any(Tag.WATER in each.tags for each in terrain_at(self.board, self.body.moved_to(leg.part(0.5).end)))


def has_run_up(path: Path) -> bool:
    """Whether each jump is short enough, and comes after a straight walk at least as long."""
    before = [0.0, *(leg.length if leg.kind == "walk" else 0.0 for leg in path.legs)]
    jumps = [(leg, run) for leg, run in zip(path.legs, before, strict=False) if leg.kind == "jump"]
    return all(within(leg.length, min(LONGEST_JUMP, max(run, _STANDING_JUMP))) for leg, run in jumps)


def foothold(view: View, piece: Piece) -> Foothold | None:
    """How much of a climb it has done. Being moved in any way loses that."""
    found = view.state.footholds.get(piece.id)
    return found if found and found.spot == piece.position else None


def pit(piece: Piece) -> Foothold | None:
    effect = piece.effect(PIT)
    depth = effect.memory.get(DEPTH) if effect else None
    return Foothold(spot=piece.body.position, height=depth) if isinstance(depth, int | float) else None


def on_the_board(path: Path) -> Path:
    """Without the parts of climbs, which take a figure nowhere."""
    return path.model_copy(update={"legs": tuple(leg for leg in path.legs if not isinstance(leg, Haul))})


def keep_headway(play: Play, piece: Piece, path: Path, earlier: Foothold | None) -> None:
    """After a move, note how far it got through a climb that it could not finish."""
    if not path.legs or not isinstance(haul := path.legs[-1], Haul) or piece.position != haul.end:
        return
    if (effect := piece.effect(PIT)) and (hole := pit(piece)):
        effect.memory[DEPTH] = left = round(max(0.0, hole.height - haul.height), 2)
        if left:
            play.emit(Climbing(piece=piece.ref, height=left, in_pit=True))
        else:
            play.end_effect(play.hold(effect, piece))
        return
    carried_on = earlier and within(math.dist(earlier.spot.point, haul.end.point), _SIDESTEP)
    height = haul.height + (earlier.height if earlier and carried_on and earlier.spot.z == haul.end.z else 0)
    play.state.footholds[piece.id] = Foothold(spot=haul.end, height=height)
    play.emit(Climbing(piece=piece.ref, height=height))
