"""Moving one figure: the cheapest way to a place, as far as its allowance goes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from rules.core.geometry.board import Board
from rules.core.geometry.free_space import FreeSpace, free_space
from rules.core.geometry.levels import MoverType
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.path_crossings import crosses_terrain
from rules.core.geometry.place_refusals import SearchGaveUp
from rules.core.geometry.plane import between, nearest_on_rim
from rules.core.geometry.pushes import push
from rules.core.geometry.search import AffordableGoals, SearchResult, affordable, cheapest
from rules.core.geometry.search_space import Cylinder, Goal, SearchStart, cylinders
from rules.core.geometry.sight import SightRule, sight
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, bearing, gap, offset, touching, within
from rules.core.geometry.terrain_index import terrain_index
from rules.core.geometry.whole_inches import in_whole_inches
from rules.core.model.lazy import lazy

_NEARNESS = 8
"""When a place cannot be reached, ending one unit nearer to it is worth this much walking."""
_NEAR_RINGS = 12
_GOLDEN_ANGLE = 137.508
_ONTO_TOP = 0.2
"""A roof is offered at this share of the way from its nearest rim to its middle."""


@dataclass(frozen=True)
class Mover:
    """A figure about to move. Only `to` and `to_any` may return a path that costs more than the allowance.

    A game with its own ways of moving overrides `cheapest_path`, `affordable_goals`, `way_out` or `afford`. Every other
    question is answered through those.
    """

    board: Board
    body: Body
    allowance: float
    mobility: Mobility = field(default_factory=Mobility)
    obstacles: Sequence[Body] = ()
    """Figures that it cannot pass."""
    occupied: Sequence[Body] = ()
    """Figures that it can pass, but not stop on."""
    behind: tuple[Leg, ...] = ()
    """What it has already covered in this move."""
    sight: SightRule = sight
    """The same as its game's `Game.sight`, by which it chooses cover."""

    def can_stand(self, position: Position) -> bool:
        return self.free_space.allows(position.x, position.y, position.z)

    def nearest_spot(self, point: Point) -> Position | None:
        """The nearest legal standing place, whether or not there is a way to it. The lowest wins a tie."""
        return self.free_space.nearest(point, facing=self.body.position.point)

    def to(self, position: Position) -> Path | None:
        """The whole of the cheapest path, or None if there is no way there or no room to stand."""
        return self.to_any([position])

    def to_any(self, positions: Iterable[Position]) -> Path | None:
        """The whole path to whichever of these places is cheapest to reach. It may raise `SearchGaveUp`."""
        found = self.look_for(positions)
        if found.gave_up:
            raise SearchGaveUp
        return found.path

    def look_for(self, positions: Iterable[Position]) -> SearchResult:
        """As `to_any`, for callers that can use a path which only gets nearer."""
        return self.cheapest_path([Goal(spot.x, spot.y, spot.z) for spot in positions if self.can_stand(spot)])

    def afford(self, path: Path) -> Path:
        """As much of the path as the allowance pays for, ending on a legal spot."""
        return self.free_space.shorten(path, self.allowance)

    def after(self, path: Path) -> "Mover":
        """The same figure at the end of the path, with what is left of its allowance."""
        left = max(0.0, self.allowance - path.cost)
        return replace(self, body=self.body.moved_to(path.end), allowance=left, behind=self.behind + path.legs)

    def approach(self, target: Body, stop_at: float = 0.0) -> Path:
        """Into contact with the target, or to within `stop_at` of it, or else as near as it can get."""
        if within(gap(self.body, target), stop_at):
            return Path.stay(self.body.position)
        path = self.cheapest_path(self._spots_round(target, stop_at)).path
        return self.afford(path or self._near(target.position, target.radius + self.body.radius + stop_at))

    def has_room_beside(self, target: Body) -> bool:
        """Whether it could stand in contact with the target, if there were a way there."""
        if self._spots_round(target, 0):
            return True
        snug = self.free_space.nearest(
            self.board.clamp(target.position.point), target.position.z, self.body.position.point
        )
        return snug is not None and touching(self.body.moved_to(snug), target)

    def charge(self, target: Body, leeway: float = 0.0) -> Path:
        """As `approach`, except that it may stay put if it could not get into contact, which is quicker to find.

        `leeway` is the most by which a game's `cheapest_path` can undercut the search.
        """
        goals = [] if touching(self.body, target) else self._spots_round(target, 0)
        path = self.cheapest_path(goals, self.allowance + leeway + 2 * TOLERANCE).path if goals else None
        return self.afford(path) if path else Path.stay(self.body.position)

    def toward(self, position: Position) -> Path:
        """To the position, or else as near as it can get."""
        return self.afford(self.look_for([position]).path or self._near(position, 0))

    def away_from(self, point: Point) -> Path:
        """As far from the point as it can get: straight away if that is open, else round what is in the way."""
        start = self.body.position
        straight = self.free_space.goals([offset(start.point, bearing(point, start.point), self._range)], [start.z])
        if path := self.cheapest_path(straight, self.allowance + TOLERANCE / 2).path:
            return self.afford(path)
        furthest = max([start, *self.reachable(48)], key=lambda spot: math.dist(spot.point, point))
        return self.toward(furthest)

    def straight(self, degrees: float, distance: float) -> Path:
        """A push or drift, whatever the allowance. See `Path.hit_edge`, `blocked` and `fallen` for how it ended."""
        return push(self.board, self.free_space, self.body, self.obstacles, degrees, distance)

    def march(self, degrees: float) -> Path:
        """Straight on, paying for the ground as it goes, until something stops it or the allowance is spent."""
        legs: list[Leg] = []
        for leg in self.straight(degrees, self.allowance).legs:
            level = self.free_space.levels.get(leg.start.z) if leg.kind == "walk" else None
            legs += level.walk(leg.start, leg.end) if level else [leg]
        return self.afford(self.priced(Path(start=self.body.position, legs=tuple(legs))))

    def reachable(self, count: int = 24) -> list[Position]:
        """Up to `count` legal spots that `to` reaches within the allowance, spread out, and the same every time."""
        start, reach = self.body.position, self._range - TOLERANCE / 2
        if reach <= 0 or count <= 0:
            return []
        outer = (count + 1) // 2
        points = [offset(start.point, 360 * index / outer, reach) for index in range(outer)]
        points += [
            offset(start.point, _GOLDEN_ANGLE * index, 0.9 * reach * math.sqrt((index + 0.5) / (count - outer)))
            for index in range(count - outer)
        ]
        tops = [
            between(nearest_on_rim(prism.outline, *start.point), (prism.x, prism.y), _ONTO_TOP)
            for prism in terrain_index(self.board).prisms
            if prism.walkable and prism.near(*start.point, reach)
        ]
        found = self.in_reach(
            self.free_space.goals(self.board.clamp(point, self.body.radius) for point in points + tops)
        )
        return found if len(found) <= count else [found[index * len(found) // count] for index in range(count)]

    def in_reach(self, goals: Sequence[Goal]) -> list[Position]:
        """Those of some legal spots, from `free_space.goals`, that the allowance pays for."""
        return [self.free_space.position(goal) for goal in self.affordable_goals(goals).goals]

    def knows_reach(self, goals: Sequence[Goal]) -> bool:
        """False if `in_reach` gave up, and so may have left some out."""
        return not self.affordable_goals(goals).gave_up

    @lazy
    def free_space(self) -> FreeSpace:
        return free_space(terrain_index(self.board), self._mover_type, self._obstacles + cylinders(self.occupied))

    @lazy
    def _obstacles(self) -> tuple[Cylinder, ...]:
        return cylinders(self.obstacles)

    @lazy
    def _mover_type(self) -> MoverType:
        return MoverType(self.body.radius, self.body.height, self.mobility)

    @property
    def _range(self) -> float:
        return min(self.allowance, math.hypot(self.board.width, self.board.depth))

    @lazy
    def escape(self) -> Path | None:
        """`way_out`, which every path starts with."""
        return self.way_out()

    def way_out(self) -> Path | None:
        """The step that frees a figure left inside a wall or in mid-air, as when terrain is put on top of it."""
        start = self.body.position
        level = self.free_space.levels.get(start.z)
        if level and level.holds(*start.point) and (self.mobility.phases or level.is_clear(*start.point)):
            return Path.stay(start)
        end = self.free_space.nearest(start.point, start.z)
        if end is None:
            return None
        cost = round(min(math.dist(start.point, end.point), self.allowance), 3)
        return Path(start=start, legs=(Leg(kind="jump", start=start, end=end, cost=cost),))

    def _search_start(self, start: Position, *, avoiding: bool = False) -> SearchStart:
        return SearchStart(
            terrain_index(self.board),
            self._mover_type._replace(avoiding=True) if avoiding else self._mover_type,
            start,
            self._obstacles,
        )

    def affordable_goals(self, goals: Sequence[Goal]) -> AffordableGoals:
        """The goals that the allowance pays for."""
        if self.mobility.flies:
            return AffordableGoals(tuple(goal for goal in goals if self.flight_cost(goal) <= self.allowance))
        if self.escape is None:
            return AffordableGoals(())
        return affordable(self._search_start(self.escape.end), tuple(goals), self.allowance - self.escape.cost)

    def cheapest_path(self, goals: Sequence[Goal], limit: float = math.inf) -> SearchResult:
        """The whole path to whichever costs least, if any costs no more than `limit`."""
        if self.mobility.flies:
            return SearchResult(self._fly(goals, limit))
        if (escape := self.escape) is None:
            return SearchResult(None)
        path, gave_up = cheapest(self._search_start(escape.end), tuple(goals), limit)
        avoids = self.mobility.avoids
        if avoids and path and not gave_up and crosses_terrain(self.board, path, self.body.radius, avoids):
            detour, unfinished = cheapest(self._search_start(escape.end, avoiding=True), tuple(goals))
            budget = self.allowance - escape.cost
            if detour and not unfinished and (within(detour.cost, budget) or not within(path.cost, budget)):
                path = detour
        return SearchResult(path and self.priced(escape.then(path) if escape.legs else path), gave_up)

    def priced(self, path: Path) -> Path:
        """With slow ground paid for in whole inches, if that is the figure's rule."""
        if not self.mobility.whole_inches:
            return path
        return Path(start=path.start, legs=tuple(in_whole_inches(path.legs, self.free_space.levels, self.behind)))

    def _spots_round(self, target: Body, distance: float) -> list[Goal]:
        """The legal spots whose gap from the target is `distance`."""
        centre, contact, goals = target.position.point, target.radius + self.body.radius, list[Goal]()
        for z in self.free_space.levels:
            if within(rise := abs(z - target.position.z), distance):
                radius = contact + math.sqrt(max(0.0, distance**2 - rise**2))
                goals += self.free_space.on_ring(centre, radius, self.body.position.point, z)
        return goals

    def _fly(self, goals: Sequence[Goal], limit: float) -> Path | None:
        goal = min(goals, key=lambda goal: self.flight_cost(goal) + goal.penalty, default=None)
        if goal is None or self.flight_cost(goal) > limit:
            return None
        start = self.body.position
        leg = Leg(kind="fly", start=start, end=self.free_space.position(goal), cost=round(self.flight_cost(goal), 3))
        return Path.stay(start).cut(0, leg)

    def flight_cost(self, goal: Goal) -> float:
        start = self.body.position
        return math.dist((start.x, start.y, start.z), goal[:3])

    def _near(self, place: Position, radius: float) -> Path:
        """The way to the best spot near a place that cannot itself be reached. It may be to stay put."""
        start, centre = self.body.position, self.board.clamp(place.point)

        def shortfall(x: float, y: float, z: float) -> float:
            return _NEARNESS * math.hypot(max(0.0, math.dist((x, y), centre) - radius), z - place.z)

        staying = shortfall(start.x, start.y, start.z)
        rings = [points for _, points in islice(self.free_space.rings(centre, start.point, radius), _NEAR_RINGS * 2)]
        fronts = [next(points) for points in rings]
        spots = self.free_space.goals(fronts)
        if snug := self.free_space.nearest(centre, place.z, start.point):
            spots.append(Goal(snug.x, snug.y, snug.z))
        for front, points in zip(fronts[:_NEAR_RINGS:2], rings[:_NEAR_RINGS:2], strict=True):
            spots += self.free_space.goals((front, *points))
        goals = [Goal(x, y, z, penalty) for x, y, z, _ in spots if (penalty := shortfall(x, y, z)) < staying]
        return self.cheapest_path(goals, staying).path or Path.stay(start)
