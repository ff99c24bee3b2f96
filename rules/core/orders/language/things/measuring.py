"""Where things are and how far apart, whether they are pieces or terrain."""

from rules.core.geometry.board import Terrain
from rules.core.geometry.shapes import centre_of, gap_to
from rules.core.geometry.space import Body, Point, at, bearing, gap, offset
from rules.core.orders.language.things.description import Thing
from rules.core.state.pieces import Piece

BEARINGS = {
    "north": 0,
    "northeast": 45,
    "east": 90,
    "southeast": 135,
    "south": 180,
    "southwest": 225,
    "west": 270,
    "northwest": 315,
}


def point_of(thing: Thing) -> Point:
    if isinstance(thing, Terrain):
        return centre_of(thing.outline)
    return thing.position.point if thing.position else (0, 0)


def apart(thing: Thing, other: Thing | Body) -> float:
    if isinstance(other, Terrain):
        return gap_to(other.outline, _body(thing))
    return gap_to(thing.outline, _body(other)) if isinstance(thing, Terrain) else gap(_body(thing), _body(other))


def lies_toward(way: str, thing: Thing, viewer: Thing | Body) -> bool:
    """Whether a thing is anywhere on that side of the viewer."""
    turn = (bearing(_body(viewer).position.point, point_of(thing)) - BEARINGS[way] + 180) % 360 - 180
    return abs(turn) < 90


def how_far_toward(way: str, thing: Thing) -> float:
    (east, south), (x, y) = offset((0, 0), BEARINGS[way], 1), point_of(thing)
    return east * x + south * y


def _body(thing: Thing | Body) -> Body:
    if isinstance(thing, Body):
        return thing
    return thing.body if isinstance(thing, Piece) and thing.position else Body(at(*point_of(thing)))
