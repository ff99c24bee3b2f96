"""Universal VTT files (`.dd2vtt`, `.uvtt`, `.df2vtt`): JSON with a map's grid, walls and doors, and its picture."""

import base64
import json
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import shapely

from data.parsing import check_values
from rules.core.geometry.space import Point
from rules.core.maps.lines import Lines, as_lines, merged, simplified
from rules.core.maps.notices import Omissions
from rules.core.maps.plan import MAX_MAP_SQUARES, MAX_WALL_POINTS, MAX_WALLS, Kind, Plan, Wall
from rules.core.model.refusals import OverLimit, Refusal

MAX_MEGABYTES = 80
MAX_VALUES = 400_000
"""A point is three."""

_TOLERANCES = (0.02, 0.05, 0.1)
_WIDEST_WINDOW = 0.9
"""The format does not tell a window from an open door, but programs draw a door a whole square wide."""
_STOCK_WINDOW = (0.752, 0.78)
"""The widths of Dungeondraft's windows, which are written as closed if they block light."""
_FURTHEST = 1e6


class BrokenMapFile(Refusal):
    problem: str


class MapLacksSize(Refusal):
    pass


class MapFile(NamedTuple):
    """A Universal VTT file, read.

    Its lines are in squares from the picture's top left corner, and may reach past its edges.
    """

    size: Point
    pixels_per_square: float | None
    lines: dict[Kind, list[list[Point]]]
    picture: bytes | None
    """As yet unchecked."""
    omissions: Omissions


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise OverLimit("MB in a map file", MAX_MEGABYTES)


def is_map_file(content: bytes) -> bool:
    """Whether a file is a map file. No picture, and no TOML, opens with a brace."""
    return content[:256].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_map_file(content: bytes) -> MapFile:
    check_size(len(content))
    check_values(content, MAX_VALUES)
    try:
        # Some programs break the picture's Base64 into lines.
        document = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise BrokenMapFile(str(error)[:200]) from error
    resolution = _field(document, "resolution")
    size = _point(_field(resolution, "map_size"))
    if size is None or min(size) < 1:
        raise MapLacksSize
    if max(size) > MAX_MAP_SQUARES:
        raise OverLimit("squares along a map's side", MAX_MAP_SQUARES)
    reader = _LineReader(_field(resolution, "map_origin"))
    lines: dict[Kind, list[list[Point]]] = {
        "wall": list(reader.lines(document.get("line_of_sight"))),
        "object": list(reader.lines(document.get("objects_line_of_sight"))),
    }
    walls = len(lines["wall"])
    for portal in reader.items(document.get("portals")):
        for line in reader.lines([_field(portal, "bounds")]):
            lines.setdefault(_portal_kind(portal, line), []).append(line)
    lights, picture = len(reader.items(document.get("lights"))), _picture(document.get("image"))
    omissions = Omissions(
        lights=lights, shut_windows=len(lines["wall"]) - walls, unreadable=reader.unreadable, no_picture=picture is None
    )
    return MapFile(size, _number(resolution.get("pixels_per_grid")), lines, picture, omissions)


def plan_of(file: MapFile, pixels: tuple[int, int] | None) -> tuple[Plan, Omissions]:
    """The walls that lie on the picture, whose size is `pixels`."""
    columns, rows = _extent(file, pixels)
    frame, outside = shapely.box(0, 0, columns, rows), 0
    inside: dict[Kind, Lines] = {}
    for kind, paths in file.lines.items():
        parts = [_clipped(path, frame) for path in paths]
        outside += sum(not each for each in parts)
        lines = as_lines(part for each in parts for part in each)
        inside[kind] = merged(lines) if kind == "wall" else lines
    stretched = pixels is not None and not math.isclose(pixels[0] / pixels[1], columns / rows, rel_tol=0.02)
    omissions = file.omissions.model_copy(update={"outside": outside, "stretched": stretched})
    return Plan(columns=columns, rows=rows, walls=_walls(inside)), omissions


def _extent(file: MapFile, pixels: tuple[int, int] | None) -> Point:
    """The map's size in squares.

    A picture that ends part of the way through a square may have its grid's size rounded.
    """
    sides = file.size
    if pixels and file.pixels_per_square:
        measured = pixels[0] / file.pixels_per_square, pixels[1] / file.pixels_per_square
        if all(abs(one - other) < 1 <= one <= MAX_MAP_SQUARES for one, other in zip(measured, sides, strict=True)):
            sides = measured
    return round(sides[0], 2), round(sides[1], 2)


def _clipped(path: list[Point], frame: shapely.Polygon) -> list[list[Point]]:
    """The parts of a wall that lie within the frame. One along the very edge is kept."""
    _, _, columns, rows = frame.bounds
    parts = [path]
    if not all(0 <= x <= columns and 0 <= y <= rows for x, y in path):
        clipped = shapely.clip_by_rect(shapely.LineString(path), -0.004, -0.004, columns + 0.004, rows + 0.004)
        parts = [list(part.coords) for part in shapely.get_parts(clipped)]
    return [[(abs(round(x, 2)), abs(round(y, 2))) for x, y in part] for part in parts]


def _walls(lines: dict[Kind, Lines]) -> tuple[Wall, ...]:
    if sum(map(len, lines.values())) <= MAX_WALLS:
        for tolerance in _TOLERANCES:
            simple = [(kind, line) for kind, each in lines.items() for line in simplified(each, tolerance)]
            if len(simple) > MAX_WALLS:
                break
            if np.sum(shapely.get_num_points([line for _, line in simple])) <= MAX_WALL_POINTS:
                return tuple(Wall.through(kind, list(line.coords)) for kind, line in simple)
        else:
            raise OverLimit("points in a map's walls, once they are simplified", MAX_WALL_POINTS)
    raise OverLimit("walls, doors and objects in a map", MAX_WALLS)


class _LineReader:
    """Reads a map's lines, and counts whatever it cannot read."""

    def __init__(self, origin: object) -> None:
        point = _point(origin)
        self.unreadable = int(origin is not None and point is None)
        self._origin = point or (0, 0)

    def items(self, value: object) -> list[Any]:
        self.unreadable += not isinstance(value, list | None)
        return value if isinstance(value, list) else []

    def lines(self, value: object) -> Iterator[list[Point]]:
        west, north = self._origin
        for line in self.items(value):
            points = [_point(each) for each in line] if isinstance(line, list) else [None]
            path = [(point[0] - west, point[1] - north) for point in points if point]
            self.unreadable += len(points) - len(path) or len(path) == 1
            if len(set(path)) > 1:
                yield path


def _portal_kind(portal: object, line: list[Point]) -> Kind:
    width = math.dist(line[0], line[-1])
    if _field(portal, "closed") not in (False, "false"):
        return "wall" if _STOCK_WINDOW[0] < width < _STOCK_WINDOW[1] else "door"
    return "window" if width < _WIDEST_WINDOW else "opening"


def _field(value: object, key: str) -> Any:  # noqa: ANN401
    return value.get(key) if isinstance(value, dict) else None


def _point(value: object) -> Point | None:
    match value:
        case {"x": x, "y": y} | [x, y]:
            x, y = _number(x), _number(y)
            return None if x is None or y is None else (x, y)
    return None


def _number(value: Any) -> float | None:  # noqa: ANN401
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if abs(number) < _FURTHEST else None


def _picture(image: object) -> bytes | None:
    """A map's picture, which is empty if it is not Base64. That may follow the head of a `data:` address."""
    if not image:
        return None
    try:
        return base64.b64decode(image.rpartition(",")[2] + "==") if isinstance(image, str) else b""
    except ValueError:
        return b""
