"""The squares that an automatic player considers moving toward. A square, unlike a point, reads well in an order."""

from rules.core.geometry.board import Board
from rules.core.geometry.place_grammar import read_square
from rules.core.geometry.space import Body, Point, offset

DETOUR = 1.3
"""How much longer than the straight line a walk is taken to be, if something stands in its way."""
_WAYS = 16
_SHORT_OF_FULL = (1 / 3, 2 / 3)


def squares_around(board: Board, body: Body, reach: float) -> list[tuple[str, Point]]:
    """The names and centres of up to 48 squares on three rings, of which the last is just beyond `reach`."""
    distances = [*(reach * share for share in _SHORT_OF_FULL), reach + board.square / 2]
    points = (offset(body.position.point, 360 * way / _WAYS, each) for each in distances for way in range(_WAYS))
    names = dict.fromkeys(board.square_name(board.clamp(point, body.radius)) for point in points)
    return [(name, centre) for name in names if (centre := read_square(name, board))]
