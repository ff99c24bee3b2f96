"""Changing the board under the pieces, for a scenario or for the GM's own map."""

import math
from typing import Any

import shapely
from shapely import Polygon

from rules.core.context.context import Context
from rules.core.edits.gm_view import announce
from rules.core.edits.placing import room_for
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.geometry.areas import open_areas
from rules.core.geometry.board import BASE, MAX_SQUARES, MAX_TERRAIN, Board, Look, Tag
from rules.core.geometry.shapes import centre_of
from rules.core.geometry.space import Point, at
from rules.core.maps.notices import GmMap, Omissions
from rules.core.maps.plan import Plan
from rules.core.maps.scale import board_size
from rules.core.maps.tracing import MAX_MAP_PIECES, trace

_LEAST_SHARE = 0.1
_ENCLOSED_WEIGHT = 1.5


def gridded(board: Board, plan: Plan, width: float, depth: float) -> Board:
    """A bare board whose lettered squares are the map's, or whole blocks of them if there would be too many."""
    square = width / plan.columns
    square *= math.ceil(max(width, depth) / square / (MAX_SQUARES - 1))
    return Board(width=width, depth=depth, unit=board.unit, square=square, flank_sight=board.flank_sight)


def change_board(context: Context[Any], board: Board) -> None:
    """Replace the board. Each piece keeps its place in proportion, whatever is there now."""
    old, context.state.board = context.board, board
    for piece in context.on_board():
        was = piece.body.position
        moved = at(was.x * board.width / old.width, was.y * board.depth / old.depth, was.z, was.surface)
        piece.position, piece.last_move = board.settle(moved), None


def add_walls(context: Context[Any], plan: Plan, spare: int = 0) -> None:
    """Add a map's walls as terrain. `spare` is how many terrain pieces are still to come."""
    board = context.board
    room = min(MAX_MAP_PIECES, MAX_TERRAIN - len(board.terrain) - spare)
    walls, report = trace(plan, board.width, board.depth, board.unit, room)
    taken = {piece.id for piece in walls}
    kept = [
        piece.model_copy(
            update={"id": f"old-{piece.id}", "name": context.content.word("core.old-terrain", name=piece.name.lower())}
        )
        if piece.id in taken
        else piece
        for piece in board.terrain
        if piece.look is not Look.LINE
    ]
    change_board(context, board.with_terrain([*kept, *walls]))
    context.emit(report)


def make_room(context: Context[Any], beside: Point | None = None) -> None:
    """Moves each piece clear of the terrain and the others, and to where it could walk to `beside`."""
    for piece in context.on_board():
        piece.position = room_for(context, piece, piece.body.position, beside)


def floor_point(board: Board) -> Point | None:
    """A point on a map's main floor, rather than in the rock round a dungeon or in a sealed room.

    A file does not say which side of a wall is floor. It is the side with most doors, or else most wall round it.
    """
    base = BASE[board.unit]
    areas = open_areas(board, base / 2)
    doors = [centre_of(each.outline) for each in board.terrain if each.look is Look.LINE and Tag.SCREEN in each.tags]
    edge = shapely.box(0, 0, board.width, board.depth).boundary.buffer(base / 2)
    least = _LEAST_SHARE * max((area.area for area in areas), default=0)

    def likelihood(area: Polygon) -> tuple[int, bool, float]:
        walled = (area.boundary - edge).length * (1 if area.intersects(edge) else _ENCLOSED_WEIGHT)
        return sum(bool(shapely.contains_xy(area, *door)) for door in doors), area.area >= least, walled

    floor = max(areas, key=likelihood, default=None)
    return None if floor is None else ((point := floor.representative_point()).x, point.y)


class SetMap(Edit, tag="core.set_map"):
    """Lays a map. Its walls replace all the terrain. With no `digest`, the picture stays as it was."""

    plan: Plan
    digest: str | None
    scale: float | None = None
    omissions: Omissions

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        old = context.board
        announce(context, GmMap(omissions=self.omissions))
        change_board(context, gridded(old, self.plan, *board_size(self.plan, old.unit, self.scale)))
        context.state.backdrop = self.digest or context.state.backdrop
        add_walls(context, self.plan)
        make_room(context, floor_point(context.board))
