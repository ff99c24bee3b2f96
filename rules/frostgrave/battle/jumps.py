"""Jumping water and gaps, where that is the quicker way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.search import SearchResult
from rules.core.geometry.search_space import Goal
from rules.core.geometry.shapes import is_wet
from rules.core.geometry.space import bearing, within
from rules.frostgrave.battle.long_climbs import ClimbingMover

LONGEST_JUMP, STANDING_JUMP = 4, 1
_THINNEST = 0.1


@dataclass(frozen=True)
class Jumper(ClimbingMover):
    longest: float = LONGEST_JUMP
    standing: float = STANDING_JUMP
    """The longest jump with no run-up."""
    girth: float = math.inf
    """The narrowest gap between terrain that it fits through, if that is less than its base. It cannot stop in one."""

    def cheapest_path(self, goals: Sequence[Goal], limit: float = math.inf) -> SearchResult:
        if (spare := self.body.radius - max(self.girth, _THINNEST) / 2) > 0:
            figures = [each._replace(radius=each.radius + spare) for each in self.obstacles]
            thin = self.body._replace(radius=self.body.radius - spare)
            return replace(self, body=thin, obstacles=figures, girth=math.inf).cheapest_path(goals, limit)
        found = path, gave_up = super().cheapest_path(goals, limit)
        if gave_up or not path or not path.legs or self.pit or self.mobility.flies or self.mobility.jump:
            return found
        return SearchResult(self._over_water(path) or self._over_gaps(path, goals) or path)

    def _over_water(self, path: Path) -> Path | None:
        """The straight way to the same place, if jumping the water in it is cheaper and within this move."""
        start, end = path.start, path.end
        distance = math.dist(start.point, end.point)
        if start.z or end.z or within(path.cost, distance) or not within(distance, self.allowance):
            return None
        legs = list(self.free_space.levels[0].walk(start, end))
        wet = [is_wet(self.board, leg.part(0.5).end) for leg in legs]
        if not any(wet) or wet[0] or wet[-1] or self.straight(bearing(start.point, end.point), distance).blocked:
            return None
        jumps = [Leg(kind="jump", start=leg.start, end=leg.end, cost=leg.length) for leg in legs]
        leap = Path(start=start, legs=tuple((jumps if over else legs)[index] for index, over in enumerate(wet)))
        return self._if_better(self.priced(leap), path)

    def _over_gaps(self, path: Path, goals: Sequence[Goal]) -> Path | None:
        """A way that jumps from floor to floor. That search is dear, so it waits for a move that is off the ground."""
        aloft = path.start.z or (path.climbed and Mover.afford(self, path).climbed)
        if not (aloft and max(self.longest, self.standing)) or within(
            path.cost, math.dist(path.start.point, path.end.point)
        ):
            return None
        leaping = replace(self, mobility=replace(self.mobility, jump=max(self.longest, self.standing)))
        leap, gave_up = leaping.cheapest_path(goals, path.cost + max(goal.penalty for goal in goals))
        return self._if_better(leap, path) if leap and not gave_up else None

    def _if_better(self, leap: Path, path: Path) -> Path | None:
        """The path with jumps, if it is cheaper and each jump has its run-up in the same move."""
        last = max((index for index, leg in enumerate(leap.legs) if leg.kind == "jump"), default=None)
        in_time = last is not None and within(leap.cut(last + 1).cost, self.allowance)
        return leap if in_time and leap.cost < path.cost and _has_run_up(leap, self.longest, self.standing) else None


def _has_run_up(path: Path, longest: float, standing: float) -> bool:
    """Whether each jump is short enough, and comes after a straight walk at least as long."""
    before = [0.0, *(leg.length if leg.kind == "walk" else 0.0 for leg in path.legs)]
    jumps = [(leg, run) for leg, run in zip(path.legs, before, strict=False) if leg.kind == "jump"]
    return all(within(leg.length, max(min(longest, run), standing)) for leg, run in jumps)
