"""Places chosen for what they offer: beside, in or on a terrain piece, in cover, at an edge of the board."""

import math
from collections.abc import Iterator
from functools import partial

import shapely

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.mover import Mover
from rules.core.geometry.plane import Outline, nearest_on_rim, rim_points
from rules.core.geometry.prism import Prism
from rules.core.geometry.search_space import Goal
from rules.core.geometry.shapes import centre_of
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, offset
from rules.core.geometry.terrain_index import terrain_index

_MOST_SPOTS = 48


def spots_on(mover: Mover, piece: Terrain) -> list[Goal]:
    """On top of a walkable piece, well inside an open one, or else touching it."""
    prism = Prism(piece)
    if prism.solid and not prism.walkable:
        return spots_near(mover, piece)
    inner = shapely.Polygon(prism.outline).buffer(-mover.body.radius, quad_segs=2)
    points = [centre_of(prism.outline), *_round(mover, inner)]
    if inner.is_empty:  # Too narrow for the base: anywhere along it will do.
        points += _round(mover, shapely.Polygon(prism.outline).buffer(-TOLERANCE * 3, quad_segs=2))
    heights = [prism.top] if prism.walkable else [z for z in mover.free_space.levels if prism.reaches(z)][:1]
    return mover.free_space.goals(points, heights)


def spots_near(mover: Mover, piece: Terrain, distance: float = 0) -> list[Goal]:
    """With the edge of the base `distance` from the piece, seen from above."""
    around = shapely.Polygon(piece.outline).buffer(mover.body.radius + distance, quad_segs=8)
    return mover.free_space.goals(_round(mover, around))


def point_beyond(piece: Terrain, degrees: float, radius: float) -> Point:
    """Where a base touches the piece from outside, on the side that lies that way from its middle."""
    centre, around = centre_of(piece.outline), shapely.Polygon(piece.outline).buffer(radius, quad_segs=8)
    inside = shapely.LineString([centre, offset(centre, degrees, around.length)]).intersection(around)
    return max(((x, y) for x, y in shapely.get_coordinates(inside)), key=partial(math.dist, centre), default=centre)


def edge_spots(mover: Mover, degrees: float | None) -> list[Goal]:
    """Touching the edge that lies that way, or any edge."""
    points = []
    board, radius = mover.board, mover.body.radius
    along = [board.inch * step * abs(step) / 4 for step in range(-12, 13)]
    for way in (0, 90, 180, 270) if degrees is None else (degrees,):
        x, y = board.clamp(offset(mover.body.position.point, way, board.width + board.depth), radius)
        dx, dy = offset((0, 0), way + 90, 1)
        points += [board.clamp((x + dx * distance, y + dy * distance), radius) for distance in along]
    return mover.free_space.goals(points)


def shelter(mover: Mover, threat: Body, *, hiding: bool = False) -> Position | None:
    """The best spot in reach from which to face `threat`.

    Cover that the figure touches is best, heavy before light, then any cover, then being out of sight, since a figure
    in cover can still shoot. With `hiding`, only being out of sight will do. The nearest wins a tie.
    """
    start, touch = mover.body.position, mover.body.radius + TOLERANCE
    cover = [prism for prism in terrain_index(mover.board).prisms if Tag.COVER in prism.tags]

    def safety(spot: Position) -> int:
        view = mover.sight(mover.board, threat, mover.body.moved_to(spot))
        if hiding or not view.clear:
            return int(not view.clear)
        return _worth([piece for piece in view.cover if piece.id in view.by_target]) if view.cover else 0

    def at_best(spot: Position) -> int:
        """Far quicker to tell than a line of sight."""
        return 1 if hiding else _worth([prism.terrain for prism in cover if prism.near(spot.x, spot.y, touch)])

    goals = mover.free_space.goals(_by_terrain(mover, threat.position.point))
    spots = [start, *mover.in_reach(goals), *mover.reachable()]
    best, safest = None, 0
    for spot in sorted(spots, key=lambda spot: math.dist(spot.point, start.point)):
        if at_best(spot) > safest and (found := safety(spot)) > safest:
            best, safest = spot, found
    return best


def shelter_is_ruled_out(mover: Mover, threat: Body) -> bool:
    """When `shelter` finds nothing: whether it looked everywhere in reach, rather than gave up."""
    return mover.knows_reach(mover.free_space.goals(_by_terrain(mover, threat.position.point)))


def _worth(touched: list[Terrain]) -> int:
    """How safe a figure in cover is, given the cover that it touches."""
    return 4 if any(Tag.HEAVY in piece.tags for piece in touched) else 3 if touched else 2


def _by_terrain(mover: Mover, threat: Point) -> Iterator[Point]:
    board, start, radius = mover.board, mover.body.position.point, mover.body.radius
    for prism in terrain_index(board).prisms:
        if prism.near(*start, mover.allowance + radius):
            for (x, y), (east, south) in rim_points(prism.outline, board.inch * 0.75):
                out = radius if prism.solid else -radius
                lee = not prism.solid or east * (x - threat[0]) + south * (y - threat[1]) > 0
                if lee and math.dist(point := (x + east * out, y + south * out), start) <= mover.allowance:
                    yield point


def _round(mover: Mover, area: shapely.Geometry) -> Iterator[Point]:
    """Points round the rim of an area, with the one nearest to the mover."""
    for part in shapely.get_parts(area):
        if not part.is_empty:
            rim: Outline = tuple(part.exterior.coords[:-1])
            yield nearest_on_rim(rim, *mover.body.position.point)
            count = min(_MOST_SPOTS, math.ceil(2 * part.length / mover.board.inch))
            for index in range(count):
                yield part.exterior.interpolate(index / count, normalized=True).coords[0]
