"""Finding room on the ground for a token or figure that is put down rather than moved."""

import shapely

from rules.core.geometry.areas import open_areas
from rules.core.geometry.free_space import FreeSpace, ring
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.space import Body, Point, Position, at
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.movement import CLIMBABLE
from rules.ghost_front.figures import CONTACT, ENTITY, HUNTER, hunters
from rules.ghost_front.state import Mission

CONTACT_RADIUS = 0.5
_WAYS_ROUND = 72
_ON_FOOT = Mobility(difficult=1, water=1, climb=None)


def open_ground(
    mission: Mission, point: Point, radius: float = CONTACT_RADIUS, moving: Piece | None = None
) -> Position:
    """The nearest spot at ground level that is clear of walls and other pieces, and that a hunter could get to."""
    inside = at(*mission.board.clamp(point, radius))
    free_space = _free_space(mission, Body(inside, radius, 1), moving)
    shut = _shut_off(mission)
    spots = free_space.outward(inside.point, [0])
    return next((spot for spot in spots if not any(shapely.intersects_xy(yard, *spot.point) for yard in shut)), inside)


def ground_touching(mission: Mission, piece: Piece, facing: Point, radius: float = CONTACT_RADIUS) -> Position:
    """Open ground in contact with a piece, on the side of `facing` or as near to that as there is room."""
    points = ring(piece.body.position.point, piece.radius + radius, facing, _WAYS_ROUND)
    free_space = _free_space(mission, Body(at(*facing), radius, 1))
    goals = free_space.goals(points, [0])
    return free_space.position(goals[0]) if goals else open_ground(mission, points[0], radius)


def _free_space(mission: Mission, body: Body, moving: Piece | None = None) -> FreeSpace:
    others = [piece.body for piece in mission.on_board(HUNTER, ENTITY, CONTACT) if piece is not moving]
    return Mover(mission.board, body, 0, _ON_FOOT, occupied=others).free_space


def _shut_off(mission: Mission) -> list[shapely.Polygon]:
    """The yards that walls keep every hunter out of."""
    yards = open_areas(mission.board, CONTACT_RADIUS, height=1, max_climb=CLIMBABLE)
    if len(yards) == 1:
        return []
    points = [hunter.body.position.point for hunter in hunters(mission)]
    empty = [yard for yard in yards if not any(shapely.intersects_xy(yard, *point) for point in points)]
    return empty if len(empty) < len(yards) else []
