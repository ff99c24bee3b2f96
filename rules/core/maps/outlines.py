"""Thin outlines round lines, as few as will hold them. A terrain piece has no hole, and only so many corners."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import MAX_CORNERS
from rules.core.maps.lines import Lines, runs

_GRID = 0.01


def outlines_round(lines: Lines, thickness: float, base: float) -> list[Polygon]:
    """Outlines round some lines. Any enclosure that is too small for a base, such as a pillar, is filled."""
    parts = [part for run in runs(lines, MAX_CORNERS // 2 - 2) for part in _round(run, thickness, base)]
    tree, left, outlines = shapely.STRtree(parts), set(range(len(parts))), []
    for first in range(len(parts)):
        shape, queue = None, [first]
        for index in queue:
            if index in left and (grown := as_piece(shape | parts[index], base) if shape else parts[index]):
                shape = grown
                left.remove(index)
                queue += sorted(left.intersection(tree.query(parts[index], "intersects").tolist()))
        outlines += [shape] if shape else []
    return outlines


def as_piece(shape: BaseGeometry, base: float) -> Polygon | None:
    """The shape with its corners rounded as terrain's are, if it can be one piece."""
    if not isinstance(shape, Polygon) or _fits_base(list(map(Polygon, shape.interiors)), base):
        return None
    piece = shapely.set_precision(Polygon(shape.exterior).simplify(_GRID), _GRID)
    if not isinstance(piece, Polygon) or piece.is_empty or len(piece.exterior.coords) > MAX_CORNERS + 1:
        return None
    return shapely.set_precision(Polygon(piece.exterior), 0)


def _fits_base(holes: Sequence[Polygon], base: float) -> bool:
    return any(not hole.buffer(-base / 2).is_empty for hole in holes)


def _round(line: LineString, thickness: float, base: float) -> Iterator[Polygon]:
    points = list(line.coords)
    if piece := as_piece(line.buffer(thickness / 2, cap_style="square", join_style="mitre", mitre_limit=2), base):
        yield piece
    elif len(points) > 2:
        middle = len(points) // 2
        for half in (points[: middle + 1], points[middle:]):
            yield from _round(LineString(half), thickness, base)
