"""Deployment zones."""

from rules.core.geometry.board import Board
from rules.core.geometry.plane import Outline
from rules.core.geometry.space import Body, Point, within
from rules.ghost_front.state import Edge

ZONE_DEPTH = 4
EDGES: tuple[Edge, ...] = ("south", "north", "west", "east")
_ABREAST = 2.0
_FRONT_RANK = ZONE_DEPTH - 0.5


def zone(board: Board, edge: Edge) -> Outline:
    west, north, east, south = {
        "south": (0, board.depth - ZONE_DEPTH, board.width, board.depth),
        "north": (0, 0, board.width, ZONE_DEPTH),
        "west": (0, 0, ZONE_DEPTH, board.depth),
        "east": (board.width - ZONE_DEPTH, 0, board.width, board.depth),
    }[edge]
    return (west, north), (east, north), (east, south), (west, south)


def in_zone(board: Board, edge: Edge, body: Body) -> bool:
    """Whether the whole base is in an edge's deployment zone."""
    x, y = body.position.point
    inward = {"south": board.depth - y, "north": y, "west": x, "east": board.width - x}[edge]
    return within(inward + body.radius, ZONE_DEPTH)


def front_rank(board: Board, edge: Edge, count: int) -> list[Point]:
    """Places abreast in the middle of a zone's inner edge."""
    across = [(index - (count - 1) / 2) * _ABREAST for index in range(count)]
    if edge in ("south", "north"):
        y = _FRONT_RANK if edge == "north" else board.depth - _FRONT_RANK
        return [(board.width / 2 + shift, y) for shift in across]
    x = _FRONT_RANK if edge == "west" else board.width - _FRONT_RANK
    return [(x, board.depth / 2 + shift) for shift in across]
