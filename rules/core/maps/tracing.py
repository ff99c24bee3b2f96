"""A map's lines as terrain, simplified no more than it takes to fit the board and keep routes quick to find."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from rules.core.geometry.board import BASE, PER_INCH, Look, Tag, Terrain
from rules.core.geometry.shapes import rounded
from rules.core.maps.doorways import cut_doorways, welds
from rules.core.maps.lines import Lines, as_lines, check_overlaps, merged, segments_of, simplified
from rules.core.maps.notices import MapLaid
from rules.core.maps.outlines import as_piece, outlines_round
from rules.core.maps.plan import MAX_WALL_POINTS, Kind, Plan
from rules.core.maps.scale import narrowest_passage
from rules.core.model.names import slug
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key

MAX_MAP_PIECES = 170
"""The rest of the board's are for the GM and for spells."""

_TOLERANCES = (0.05, 0.1, 0.15, 0.25)
_EASY_SEGMENTS = 700
"""With more, the next tolerance is tried."""
_CRACK = 0.1
_LARGEST_SOLID_OBJECT = 25
"""This and the tolerances and crack are in squares. The thickness and doorway are in bases."""
_THICKNESS = 0.18
"""Enough that no game counts bases on either side of a wall as touching."""
_DOORWAY = 1.35
_BLOCKING = (Tag.SOLID, Tag.OPAQUE, Tag.COVER, Tag.HEAVY)
_TERRAIN: dict[Kind, tuple[tuple[Tag, ...], float]] = {
    "wall": (_BLOCKING, 6),
    "door": ((Tag.SCREEN,), 6),
    "object": (_BLOCKING, 6),
    "window": ((Tag.SOLID, Tag.COVER), 0.5),
}
"""Tags, and height in inches. When there are too many pieces, the kinds that come first are kept."""


class Traced(NamedTuple):
    terrain: tuple[Terrain, ...]
    report: MapLaid


@lru_cache(maxsize=4)
def trace(plan: Plan, width: float, depth: float, unit: str, room: int) -> Traced:
    """Turn a map's lines into terrain. `room` is the most pieces that it may make."""
    tracer = _Tracer(plan, width, depth, BASE[unit])
    tolerance, walled = tracer.tolerance(), 0
    shapes = tracer.shapes(tolerance, wall_windows=False)
    if sum(map(len, shapes.values())) > room and (walled := len(shapes["window"])):
        shapes = tracer.shapes(tolerance, wall_windows=True)
    terrain: list[Terrain] = []
    pieces, left_out = Counter[Kind](), Counter[Kind]()
    for kind, (tags, height) in _TERRAIN.items():
        kept = sorted(shapes[kind], key=lambda shape: -shape.length)[: max(0, room - len(terrain))]
        pieces[kind], left_out[kind] = len(kept), len(shapes[kind]) - len(kept)
        for number, shape in enumerate(sorted(kept, key=lambda shape: shape.bounds[1::-1]), 1):
            name, outline = f"{kind.capitalize()} {number}", rounded((x, y) for x, y in shape.exterior.coords)
            tall = round(height * PER_INCH[unit], 2)
            terrain.append(Terrain(id=slug(name), name=name, look=Look.LINE, outline=outline, tags=tags, height=tall))
    report = MapLaid(
        columns=plan.columns,
        rows=plan.rows,
        width=width,
        depth=depth,
        base=BASE[unit],
        passage=narrowest_passage(plan, min(width / plan.columns, depth / plan.rows), unit),
        pieces=+pieces,
        left_out=+left_out,
        windows_walled=walled,
        tolerance=tolerance,
    )
    return Traced(tuple(terrain), report)


class _Tracer:
    """Turns one map's lines into shapes, in the board's unit."""

    def __init__(self, plan: Plan, width: float, depth: float, base: float) -> None:
        across, down = width / plan.columns, depth / plan.rows
        paths = [(wall.kind, [(x * across, y * down) for x, y in wall.points]) for wall in plan.walls]
        if sum(len(path) for _, path in paths) > MAX_WALL_POINTS:
            raise OverLimit(text_key("core.points-in-a-maps-walls"), MAX_WALL_POINTS)
        self._square, self._base = min(across, down), base
        self._lines = {kind: as_lines(path for its, path in paths if its == kind) for kind in (*_TERRAIN, "opening")}
        check_overlaps(segments_of(np.concatenate(list(self._lines.values()))), _CRACK * self._square)

    def tolerance(self) -> float:
        """The finest tolerance that leaves few enough corners.

        Where corners are real, a coarser one would gain little.
        """
        lines = np.concatenate([merged(self._lines["wall"]), self._lines["object"]])
        counts = [len(segments_of(simplified(lines, each * self._square))) for each in _TOLERANCES]
        enough = max(_EASY_SEGMENTS, counts[-1] * 1.25)
        return next(each for each, count in zip(_TOLERANCES, counts, strict=True) if count <= enough)

    def shapes(self, tolerance: float, *, wall_windows: bool) -> dict[Kind, list[Polygon]]:
        lines, crack, slack = self._lines, _CRACK * self._square, tolerance * self._square
        solids, hollows = self._objects(slack)
        windows = lines["window"][: 0 if wall_windows else None]
        walls = simplified(merged(np.concatenate([lines["wall"], lines["window"][len(windows) :]])), slack)
        gaps = np.concatenate([lines["door"], lines["opening"]])
        # Simplifying moves a wall away from the ends of others that met it.
        walls = np.concatenate([walls, welds(walls, np.concatenate([gaps, windows]), crack + slack)])
        walls, _ = cut_doorways(walls, windows, 0, crack + slack)
        walls, doorways = cut_doorways(walls, gaps, _DOORWAY * self._base, crack + slack)
        doors = doorways[: len(lines["door"])]
        doors, windows = (np.concatenate([each, welds(each, walls, crack + slack)]) for each in (doors, windows))
        return {
            "wall": self._outlines(walls),
            "door": self._outlines(doors),
            "object": solids + self._outlines(hollows),
            "window": self._outlines(windows),
        }

    def _objects(self, slack: float) -> tuple[list[Polygon], Lines]:
        """The solid shapes of the objects that are small and closed, and the lines of the others."""
        solids, hollows = [], []
        for line in self._lines["object"]:
            shape = Polygon(line.coords if line.is_ring else None).simplify(slack)
            if shape.area <= _LARGEST_SOLID_OBJECT * self._square**2 and (solid := as_piece(shape, self._base)):
                solids.append(solid)
            else:
                hollows.append(line)
        return solids, simplified(np.array(hollows, dtype=object), slack)

    def _outlines(self, lines: Lines) -> list[Polygon]:
        straight = shapely.simplify(merged(lines), 0.001)
        return outlines_round(straight, _THICKNESS * self._base, self._base)
