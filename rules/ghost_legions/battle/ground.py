"""The board as one unit's figures find it: where each may stop, and what a straight walk costs."""

import math
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.plane import Outline, between, encloses, share_nearest, spans
from rules.core.geometry.space import TOLERANCE, Point
from rules.core.state.pieces import Piece
from rules.ghost_legions.figures import point_of
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.state import FIGURE, Battlefield

LINK = 1.0
"""The widest gap between neighbours in a unit."""
CLEARANCE = 1.0
"""The narrowest gap between two units."""


class Box(NamedTuple):
    west: float
    north: float
    east: float
    south: float

    def holds(self, point: Point, radius: float = 0) -> bool:
        (x, y), inset = point, radius - TOLERANCE
        return self.west + inset <= x <= self.east - inset and self.north + inset <= y <= self.south - inset

    def meets(self, start: Point, end: Point) -> bool:
        (ax, ay), (bx, by) = start, end
        if ax < self.west > bx or ax > self.east < bx or ay < self.north > by or ay > self.south < by:
            return False
        # A slanting line may still pass by a corner.
        x, y = (self.west + self.east) / 2, (self.north + self.south) / 2
        return abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) <= abs(by - ay) * (self.east - x) + abs(bx - ax) * (
            self.south - y
        )


class _Discs:
    """Circles, each a centre and a radius, sorted from west to east so that most need not be looked at."""

    def __init__(self, discs: Iterable[tuple[Point, float]]) -> None:
        self._discs = sorted(discs, key=lambda disc: disc[0][0])
        self._xs = [x for (x, _), _ in self._discs]
        self._widest = max([radius for _, radius in self._discs], default=0)

    def cover(self, point: Point) -> bool:
        return any(math.dist(point, centre) < radius for centre, radius in self.near(point, point))

    def near(self, start: Point, end: Point) -> list[tuple[Point, float]]:
        """At least those that a straight line meets."""
        west, east = sorted((start[0], end[0]))
        return self._discs[bisect(self._xs, west - self._widest) : bisect(self._xs, east + self._widest)]


class Ground:
    """The board as one unit's figures find it.

    `target` is the one unit that may be touched. `bounds` is the board, unless a deployment zone narrows it.
    """

    def __init__(self, world: Battlefield, unit: Piece, target: Piece | None = None, bounds: Box | None = None) -> None:
        board = world.board
        self.radius = unit.radius
        self.bounds = bounds or Box(0, 0, board.width, board.depth)
        discs = [(point_of(other), other.radius + self.radius, other) for other in other_units_figures(world, unit)]
        self._keep_off = _Discs(
            [(point, touch + (0 if belongs(other, target) else CLEARANCE) - TOLERANCE) for point, touch, other in discs]
        )
        self._enemies = _Discs(
            [(point, touch - 2 * TOLERANCE) for point, touch, other in discs if unit.is_enemy_of(other)]
        )
        self._solids = [
            _grown(piece.outline, self.radius - 2 * TOLERANCE) for piece in board.terrain if is_impassable(piece)
        ]
        rough = world.state.options.rough_ground
        self._rough = [piece.outline for piece in board.terrain if rough and Tag.DIFFICULT in piece.tags]

    def allows(self, point: Point) -> bool:
        return (
            self.bounds.holds(point, self.radius)
            and not self._keep_off.cover(point)
            and not any(box.holds(point) and _within(rings, point) for box, rings in self._solids)
        )

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether a straight walk meets no solid terrain and no enemy."""
        length, middle = math.dist(start, end), between(start, end, 0.5)
        for centre, reach in self._enemies.near(start, end):
            near = math.dist(middle, centre) < length / 2 + reach
            if near and math.dist(between(start, end, share_nearest(start, end, centre)), centre) < reach:
                return False
        return not any(box.meets(start, end) and _crosses(rings, start, end) for box, rings in self._solids)

    def cost(self, start: Point, end: Point) -> float:
        """The cost of a straight walk.

        Infinite if the way is not clear. Where rough pieces overlap, the ground is no rougher.
        """
        if not self.is_clear(start, end):
            return math.inf
        slowed = reached = 0.0
        for enter, leave in sorted(span for outline in self._rough for span in spans(outline, start, end)):
            slowed += max(0.0, leave - max(enter, reached))
            reached = max(reached, leave)
        return math.dist(start, end) * (1 + slowed)

    def suits(self, points: Sequence[Point]) -> bool:
        """Whether these are a legal formation."""
        return all(map(self.allows, points)) and linked(points, self.radius)


def is_impassable(piece: Terrain) -> bool:
    """Whether terrain blocks movement. Nobody climbs in this game, so what could be stood on is in the way too."""
    return Tag.SOLID in piece.tags or Tag.WALKABLE in piece.tags


def linked(points: Sequence[Point], radius: float) -> bool:
    """Whether bases at these points form one chain."""
    reach = 2 * radius + LINK + TOLERANCE
    joined, loose = list(points[:1]), list(points[1:])
    for point in joined:
        joined += [other for other in loose if math.dist(point, other) <= reach]
        loose = [other for other in loose if math.dist(point, other) > reach]
    return not loose


def other_units_figures(world: Battlefield, unit: Piece) -> list[Piece]:
    """The figures of every other unit."""
    return [piece for piece in world.on_board(UNIT, FIGURE) if not belongs(piece, unit)]


def belongs(figure: Piece, unit: Piece | None) -> bool:
    return unit is not None and (figure.group or figure.id) == unit.id


@lru_cache(maxsize=512)
def _grown(outline: Outline, margin: float) -> tuple[Box, list[Outline]]:
    """An outline grown by a margin: its bounds, and its rim and holes.

    A room has a hole if its door is too narrow for the base.
    """
    shape = shapely.Polygon(outline).buffer(margin, quad_segs=4)
    return Box(*shape.bounds), [
        tuple((x, y) for x, y in ring.coords[:-1]) for ring in (shape.exterior, *shape.interiors)
    ]


def _within(rings: Sequence[Outline], point: Point) -> bool:
    return encloses(rings[0], *point) and not any(encloses(hole, *point) for hole in rings[1:])


def _crosses(rings: Sequence[Outline], start: Point, end: Point) -> bool:
    return bool(spans(rings[0], start, end)) and not any(spans(hole, start, end) == [(0, 1)] for hole in rings[1:])
