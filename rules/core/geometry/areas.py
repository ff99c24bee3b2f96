"""The parts of a board that walls shut off from each other."""

import math
from functools import lru_cache

import shapely
from shapely import Polygon

from rules.core.geometry.board import Board
from rules.core.geometry.space import TOLERANCE, Point
from rules.core.geometry.terrain_index import TerrainIndex, terrain_index


def open_areas(board: Board, radius: float, height: float = 0, max_climb: float = math.inf) -> tuple[Polygon, ...]:
    """Where the centre of a base can be. Only what cannot be climbed divides one area from another."""
    return _open_areas(terrain_index(board), radius, height, max_climb)


def area_at(board: Board, radius: float, point: Point) -> Polygon | None:
    """The one that holds the point, or else the nearest. Only a map's lines are worth the look, so others have none."""
    if not terrain_index(board).has_lines:
        return None
    return min(open_areas(board, radius), key=shapely.Point(point).distance, default=None)


@lru_cache(maxsize=32)
def _open_areas(terrain: TerrainIndex, radius: float, height: float, max_climb: float) -> tuple[Polygon, ...]:
    # Slightly slim, so that every spot where the base may stand is inside one.
    board, reach = terrain.board, max(radius - 1.5 * TOLERANCE, TOLERANCE)
    walls = (prism for prism in terrain.prisms if prism.bars(0, height))
    barriers = [Polygon(wall.outline) for wall in walls if not (wall.walkable and wall.top <= max_climb)]
    ground = shapely.box(0, 0, board.width, board.depth).buffer(-reach)
    free = ground - shapely.union_all([barrier.buffer(reach, quad_segs=4) for barrier in barriers])
    return tuple(part for part in shapely.get_parts(free) if not part.is_empty)
