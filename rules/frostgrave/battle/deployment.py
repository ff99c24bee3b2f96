"""Where each warband may stand at the start, and where it does unless its player says otherwise."""

from rules.core.geometry.mover import Mover
from rules.core.geometry.plane import Outline, distance_to
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Point, Position, at, offset, within
from rules.core.language.places import EDGES
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.encounters import edge_middle
from rules.frostgrave.battle.scenario import scenario
from rules.frostgrave.figures import figures, is_caster
from rules.frostgrave.refusals import BadSpot
from rules.frostgrave.state import View

_RING = ((0, 0), (-1.3, 0), (1.3, 0), (-2.6, 0), (2.6, 0), (-1.3, 1), (1.3, 1))
"""A spellcaster's place and those of its soldiers: how far along the edge, and whether in the back row."""


def zone(view: View, seat: SeatId) -> Outline:
    depth, edge = _depth(view, seat), view.state.edges[seat]
    return rectangle(edge_middle(view, edge, depth / 2).point, _frontage(view), depth, edge)


def nearest_in_zone(view: View, seat: SeatId, point: Point, radius: float) -> Point:
    """The nearest place to a point at which a base is wholly in a seat's zone."""
    edge, half = view.state.edges[seat], _frontage(view) / 2 - radius
    middle, (east, south) = edge_middle(view, edge, 0), offset((0, 0), edge, 1)
    x, y = middle.x - point[0], middle.y - point[1]
    inward = max(radius, min(x * east + y * south, _depth(view, seat) - radius))
    along = max(-half, min(x * south - y * east, half))
    return middle.x - inward * east - along * south, middle.y - inward * south + along * east


def check_deployment(view: View, seat: SeatId, piece: Piece, spot: Position) -> None:
    depth, edge = _depth(view, seat), view.state.edges[seat]
    middle, (east, south) = edge_middle(view, edge, 0), offset((0, 0), edge, 1)
    inward = (middle.x - spot.x) * east + (middle.y - spot.y) * south
    along = abs((middle.x - spot.x) * south - (middle.y - spot.y) * east)
    if not within(inward + piece.radius, depth) or not within(along + piece.radius, _frontage(view) / 2):
        raise BadSpot("outside-zone", depth)


def front_line(view: View, seat: SeatId) -> list[Point]:
    """Places spread along the inner side of a seat's zone."""
    edge = view.state.edges[seat]
    middle = edge_middle(view, edge, _depth(view, seat) - 1).point
    return [offset(middle, edge - 90, share * _frontage(view)) for share in (0, -0.2, 0.2, -0.4, 0.4)]


def line_up(view: View, seat: SeatId, band: list[Piece]) -> list[Position]:
    """The starting positions of a warband.

    Each spellcaster stands with a share of the soldiers, near enough for them to act in its phase.
    """
    sharing = [each for each in view.state.seats if view.state.edges[each] == view.state.edges[seat]]
    width = _frontage(view) / len(sharing)
    centre = width * (sharing.index(seat) + 0.5) - _frontage(view) / 2
    groups = max(1, sum(map(is_caster, band)))
    spread = min(width / 4, 4) * (groups - 1)
    edge, front = view.state.edges[seat], _depth(view, seat) - 0.5
    spots = []
    for index in range(len(band)):
        along, back = _RING[index // groups % len(_RING)]
        row = edge_middle(view, edge, max(0.5, front - 1.2 * (back or index < groups)))
        spots.append(at(*offset(row.point, edge - 90, centre + spread * (1 if index % groups else -1) + along)))
    return spots


def deployment_areas(view: View) -> list[Outline]:
    """The ground that `line_up` may use, on every edge that a warband could start from."""
    state = view.state
    if not (state.starts or scenario(view).solo):
        return [_line_up_area(view, edge, state.options.deployment, 0, 1) for edge in EDGES]
    areas = []
    for seat, edge in state.edges.items():
        sharing = [each for each in state.edges if state.edges[each] == edge]
        areas.append(_line_up_area(view, edge, _depth(view, seat), sharing.index(seat), len(sharing)))
    return areas


def _line_up_area(view: View, edge: int, depth: int, index: int, sharers: int) -> Outline:
    width = _frontage(view) / sharers
    length = 2 * (min(width / 4, 4) + max(along for along, _ in _RING)) + 1
    centre = offset(edge_middle(view, edge, depth - 1.1).point, edge - 90, width * (index + 0.5 - sharers / 2))
    return rectangle(centre, length, 2.2, edge)


def on_the_ground(view: View, seat: SeatId, piece: Piece) -> Position:
    """Where a figure stands; or if terrain is there, the nearest free ground in its zone."""
    here, outline = piece.body.position, zone(view, seat)
    others = [other.body for other in figures(view) if other.id != piece.id]
    free_space = Mover(view.board, piece.body, 0, occupied=others).free_space
    if free_space.allows(here.x, here.y, 0):
        return at(*here.point)
    free = free_space.outward(here.point, [0], edge_middle(view, view.state.edges[seat]).point)
    return next((spot for spot in free if not distance_to(outline, *spot.point)), here)


def _frontage(view: View) -> float:
    """The length of an edge that a warband may use.

    With neighbouring edges in use, everyone keeps clear of the corners.
    """
    crowded = len({edge % 180 for edge in view.state.edges.values()}) > 1
    deepest = max(_depth(view, seat) for seat in view.state.seats)
    return view.board.width - 2 * min(deepest + 1, view.board.width / 3) * crowded


def _depth(view: View, seat: SeatId) -> int:
    start = view.state.starts.get(seat)
    return (start and start.depth) or view.state.options.deployment
