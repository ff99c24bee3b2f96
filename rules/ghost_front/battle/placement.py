"""Finding room on the ground for a token or figure that is put down rather than moved."""

from functools import lru_cache

import shapely

from rules.core.geometry.board import Board
from rules.core.geometry.footing import Footing, ring
from rules.core.geometry.paths import Mobility, Mover
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, at
from rules.core.geometry.survey import survey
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
    footing = _footing(mission, Body(inside, radius, 1), moving)
    shut = _shut_off(mission)
    spots = footing.outward(inside.point, [0])
    return next((spot for spot in spots if not any(shapely.intersects_xy(yard, *spot.point) for yard in shut)), inside)


def ground_touching(mission: Mission, piece: Piece, facing: Point, radius: float = CONTACT_RADIUS) -> Position:
    """Open ground in contact with a piece, on the side of `facing` or as near to that as there is room."""
    points = ring(piece.body.position.point, piece.radius + radius, facing, _WAYS_ROUND)
    footing = _footing(mission, Body(at(*facing), radius, 1))
    goals = footing.goals(points, [0])
    return footing.position(goals[0]) if goals else open_ground(mission, points[0], radius)


def _footing(mission: Mission, body: Body, moving: Piece | None = None) -> Footing:
    others = [piece.body for piece in mission.on_board(HUNTER, ENTITY, CONTACT) if piece is not moving]
    return Mover(mission.board, body, 0, _ON_FOOT, occupied=others).footing


def _shut_off(mission: Mission) -> list[shapely.Geometry]:
    """The yards that walls keep every hunter out of."""
    yards, points = _yards(mission.board), [hunter.body.position.point for hunter in hunters(mission)]
    empty = [yard for yard in yards if not any(shapely.intersects_xy(yard, *point) for point in points)]
    return empty if len(empty) < len(yards) else []


@lru_cache(maxsize=16)
def _yards(board: Board) -> tuple[shapely.Geometry, ...]:
    """The areas into which walls that cannot be climbed divide the board, for the centre of a hunter's base."""
    margin = CONTACT_RADIUS - 2 * TOLERANCE
    walls = [
        shapely.Polygon(prism.outline).buffer(margin)
        for prism in survey(board).prisms
        if prism.bars(0, 1) and not (prism.walkable and prism.top <= CLIMBABLE)
    ]
    table = shapely.box(margin, margin, board.width - margin, board.depth - margin)
    return tuple(shapely.get_parts(table.difference(shapely.union_all(walls))))
