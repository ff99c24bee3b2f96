"""What stands on a plot: a house with upper floors, a roofless ruin or a tower.

Every height is a whole number of inches, since a part of one costs as much to climb.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random

import shapely
from shapely import Polygon, box

from rules.core.geometry.board import Look, Tag
from rules.core.geometry.layout import Part
from rules.core.geometry.plane import Outline
from rules.core.geometry.space import Point, bearing
from rules.core.model.text_keys import Text, text_key
from rules.frostgrave.setup.plots import Plot

STOREY = 2
"""Most figures can climb one in a single move."""
MASONRY = (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE, Tag.COVER, Tag.HEAVY)
THICKNESS = 0.45
ELBOW_ROOM = 1.1
"""How far everything keeps from the middle of a treasure token."""

_PLANK = 0.2
_PARAPET = 1
"""A wall rises this far above its top floor: cover for a figure there, who can still see over it."""
_DOORWAY = 1.5
_LEAST_WALL = 2
_SET_IN = 0.1
"""A floor starts this far inside the outer face of its wall."""
_LEAST_FLOOR, _LEAST_ATTIC = 2.5, 2.1
_ATTIC_CHANCE = 0.7
_LEAST_HOUSE = 8.5
"""The width and depth, together, of the smallest plot that has upper floors."""
_LEDGE = 1.3
"""The strip of a floor that the one above leaves bare, to climb from."""
_SIDES = {"north": 0, "east": 90, "south": 180, "west": 270}


def boards(name: Text, look: Look, outline: Outline, top: float) -> Part:
    """A wooden floor, with room to walk under it."""
    return Part(name, look, outline, (Tag.WALKABLE, Tag.OPAQUE), _PLANK, top - _PLANK)


def tower(plot: Plot) -> list[Part]:
    """The parts of a tower. A broad one has a terrace to climb by."""
    whole = plot.outline(box(0, 0, plot.width, plot.depth))
    if plot.width < _LEAST_ATTIC + _LEDGE:
        return [Part(text_key("frostgrave.tower"), Look.BUILDING, whole, MASONRY, 2 * STOREY)]
    top = plot.outline(box(0, 0, plot.width - _LEDGE, _LEAST_FLOOR))
    return [
        Part(text_key("frostgrave.tower"), Look.BUILDING, whole, MASONRY, STOREY),
        Part(text_key("frostgrave.tower-top"), Look.BUILDING, top, MASONRY, 2 * STOREY),
    ]


def house(plot: Plot, tokens: Sequence[Point], rng: Random) -> list[Part]:
    """The parts of a house.

    The plot's first corner stands highest and holds the floors. The far one has fallen, so anyone can walk in.
    """
    cleared = shapely.MultiPoint([plot.on_plot(token) for token in tokens]).buffer(ELBOW_ROOM, cap_style="square")
    floors = _floors(plot, rng)
    floors = [] if any(floor.intersects(cleared) for floor in floors) else floors
    land = box(0, 0, plot.width, plot.depth)
    parts = [
        Part(text_key("frostgrave.house") if floors else text_key("frostgrave.ruin"), Look.FLOOR, plot.outline(land))
    ]
    for storey, (name, floor) in enumerate(
        zip((text_key("frostgrave.house-floor"), text_key("frostgrave.house-attic")), floors, strict=False), 1
    ):
        parts.append(boards(name, Look.FLOOR, plot.outline(floor), storey * STOREY))
    standing = land.difference(land.buffer(-THICKNESS)).difference(shapely.union_all([cleared, *_gaps(plot, rng)]))
    sides = dict(_SIDES)
    for wall in _sound(standing)[: len(sides)]:
        facing = bearing(plot.on_board(plot.width / 2, plot.depth / 2), plot.on_board(*wall.centroid.coords[0]))
        side = min(sides, key=lambda name: abs(math.remainder(sides[name] - facing, 360)))
        del sides[side]
        bears_floors = floors and wall.intersects(shapely.Point(_SET_IN, _SET_IN))
        height = len(floors) * STOREY + _PARAPET if bears_floors else STOREY
        parts.append(Part(text_key("frostgrave.house-wall", side=side), Look.WALL, plot.outline(wall), MASONRY, height))
    return parts


def _floors(plot: Plot, rng: Random) -> list[Polygon]:
    if plot.width + plot.depth < _LEAST_HOUSE:
        return []
    width = max(_LEAST_FLOOR, plot.width * rng.uniform(0.55, 0.75))
    depth = max(_LEAST_FLOOR, plot.depth * rng.uniform(0.45, 0.65))
    floors = [box(_SET_IN, _SET_IN, width, depth)]
    if width >= _LEAST_ATTIC + _LEDGE and rng.random() < _ATTIC_CHANCE:
        floors.append(box(_SET_IN, _SET_IN, width - _LEDGE, _LEAST_FLOOR))
    return floors


def _gaps(plot: Plot, rng: Random) -> Iterator[Polygon]:
    """The fallen corner, and a doorway in one of the two sides that meet at the standing one."""
    width, depth = plot.width, plot.depth
    west, north = [side - max(_DOORWAY + THICKNESS, side * rng.uniform(0.2, 0.6)) for side in (width, depth)]
    yield box(west, north, width + 1, depth + 1)
    length = max(width, depth)
    if length >= _LEAST_FLOOR + _DOORWAY + THICKNESS:
        start = rng.uniform(max(_LEAST_FLOOR, length * 0.45), length - _DOORWAY - THICKNESS)
        yield box(start, -1, start + _DOORWAY, 1) if width > depth else box(-1, start, 1, start + _DOORWAY)


def _sound(masonry: shapely.Geometry) -> list[Polygon]:
    """The stretches of wall that are neither slivers nor stumps, longest first."""
    thin = THICKNESS / 2 - 0.02
    whole = shapely.buffer(shapely.buffer(masonry, -thin, join_style="mitre"), thin, join_style="mitre")
    walls = [wall for wall in shapely.get_parts(whole) if wall.area >= _LEAST_WALL * THICKNESS]
    return sorted(walls, key=lambda wall: -wall.area)
