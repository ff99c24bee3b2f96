"""Words on the map. Each goes only where it covers no token and no other word."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from renderers.pictures import sprites
from renderers.pictures.colours import SOOT, WHITE, shade
from renderers.pictures.fonts import Face
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.outlines import corners, polygons
from renderers.pictures.scene import Link, Zone
from renderers.pictures.theme import Theme
from renderers.pictures.viewport import Viewport, whole
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.space import Point

_MOST_NAMES = 40
_LEAST_NAMED_AREA = 250
_PART = re.compile(r"(.+?) (?:(?:north|east|south|west) wall|[^\W\d_]+)")
"""The name of a whole, and then of a part of it."""
_ON_DARK_GROUND = (240, 237, 226), (32, 33, 38)
_ON_PALE_GROUND = (28, 38, 56), (238, 243, 249)


def caption_links(image: Image.Image, links: Iterable[Link], view: Viewport, room: FreeSpace) -> None:
    for link in links:
        if link.label:
            (x, y), (x2, y2) = view.pixel(link.start), view.pixel(link.end)
            pill = sprites.pill(fit(link.label, 320, 26, Face.BOLD), SOOT, WHITE)
            on_line = [(x + (x2 - x) * share, y + (y2 - y) * share) for share in (0.5, 0.35, 0.65, 0.2, 0.8)]
            spots = [(x, y + drop) for drop in (0, -48, 48) for x, y in on_line if _inside(image.size, (x, y))]
            if centre := room.claim(pill.size, spots):
                sprites.stamp(image, pill, centre)


def caption_zones(image: Image.Image, zones: Iterable[Zone], view: Viewport, theme: Theme, room: FreeSpace) -> None:
    for zone in zones:
        if zone.label and len(zone.outline) > 2:
            line, paint = fit(zone.label, 360, 26, Face.BOLD), theme.paint(zone.hue)
            if centre := room.claim(_size(line), _spots(_visible(view, zone.outline), line)):
                write(image, centre, line, shade(paint, 0.7), "centre", halo=shade(paint, -0.65))


def caption_terrain(image: Image.Image, board: Board, view: Viewport, theme: Theme, room: FreeSpace) -> None:
    """Names each place once, and gives the height of whatever can be stood on. The largest come first."""
    ink, halo = _ON_PALE_GROUND if theme.pale else _ON_DARK_GROUND
    terrain = _terrain_in_view(board, view)
    named: set[str] = set()
    for index, piece in terrain.captioned:
        line = terrain.caption(piece, already_named=piece.name in named)
        if line.text and (centre := room.claim(_size(line), terrain.spots(index, line))):
            write(image, centre, line, ink, "centre", halo=halo)
            named.add(piece.name)


class _TerrainInView:
    """The terrain in view, largest first, and where its captions could go if no token were in the way."""

    def __init__(self, board: Board, view: Viewport) -> None:
        self._size = 22 if view == whole(board) else 28
        self._lowest_top = 1.5 * board.inch
        self._names = {piece.name for piece in board.terrain}
        # Names on a map's lines would hide its picture.
        in_view = [(piece, _visible(view, piece.outline)) for piece in board.terrain if piece.look is not Look.LINE]
        in_view = [(piece, shape) for piece, shape in in_view if shape.area > _LEAST_NAMED_AREA]
        in_view.sort(key=lambda pair: -pair[1].length)
        self._pieces = [piece for piece, _ in in_view]
        self._places = [self._place(piece) for piece in self._pieces]
        wholes = [(index, piece) for index, piece in enumerate(self._pieces) if self._places[index] == piece.name]
        parts = [(index, piece) for index, piece in enumerate(self._pieces) if self._places[index] != piece.name]
        self.captioned = wholes[:_MOST_NAMES] + parts
        self._shapes = shapely.STRtree([shape for _, shape in in_view])
        self._spots: dict[tuple[int, Line], list[Point]] = {}

    def caption(self, piece: Terrain, *, already_named: bool) -> Line:
        # "House 2 floor" is plainly House 2's, so it needs only its height, and "House 2 wall" needs nothing.
        is_part = self._place(piece) != piece.name
        if is_part and piece.look is Look.WALL:
            return Line("", self._size)
        name = "" if is_part or already_named else fit(piece.name, self._size * 10, self._size).text
        standing = Tag.WALKABLE in piece.tags and piece.top >= self._lowest_top
        return Line(f"{name} ↑{round(piece.top, 1):g}".strip() if standing else name, self._size)

    def spots(self, index: int, line: Line) -> list[Point]:
        if (index, line) not in self._spots:
            self._spots[index, line] = self._find_spots(index, line)
        return self._spots[index, line]

    def _place(self, piece: Terrain) -> str:
        """The name of what it is part of, or else its own."""
        found = _PART.fullmatch(piece.name)
        return found[1] if found and found[1] in self._names else piece.name

    def _find_spots(self, index: int, line: Line) -> list[Point]:
        shapes, piece = self._shapes.geometries, self._pieces[index]
        together = [other for other, place in enumerate(self._places) if place == self._places[index]]
        if len(together) > 1:
            above = [shapes[other] for other in together if self._pieces[other].top > piece.top]
            bare = _spots_on(shapes[index].difference(shapely.union_all(above)), line)
            # A height anywhere but on its own floor would be taken for some other's.
            return bare + (_spots(shapes[index], line) if piece.name == self._places[index] else [])
        spots = _spots(shapes[index], line)
        # A name that lies on some smaller piece would be taken for that piece's.
        hits = zip(*self._shapes.query(shapely.points(spots), "intersects").tolist(), strict=True)
        misleading = {
            spot
            for spot, other in hits
            if other > index or (other < index and not shapes[other].contains(shapes[index]))
        }
        return [spot for number, spot in enumerate(spots) if number not in misleading] or spots


@lru_cache(maxsize=4)
def _terrain_in_view(board: Board, view: Viewport) -> _TerrainInView:
    return _TerrainInView(board, view)


def _size(line: Line) -> Point:
    return line.width + 8, line.size + 2


def _inside(size: tuple[int, int], point: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]


def _visible(view: Viewport, outline: Sequence[Point]) -> BaseGeometry:
    pixels, size = [view.pixel(point) for point in outline], view.size
    shape = shapely.make_valid(shapely.polygons(pixels))
    return shape if all(_inside(size, pixel) for pixel in pixels) else shape.intersection(shapely.box(0, 0, *size))


def _spots_on(shape: BaseGeometry, line: Line) -> list[Point]:
    """Where a caption could go on a shape, starting with the point deepest inside its largest part."""
    if not (parts := polygons(shape)):
        return []
    part = max(parts, key=lambda part: part.area)
    others = [spot for spot in _spots(part, line) if shapely.contains_xy(part, *spot)]
    return corners(shapely.maximum_inscribed_circle(part, 2))[:1] + others


def _spots(shape: BaseGeometry, line: Line) -> list[Point]:
    """Where a caption could go: on a shape that is big enough to bear its name, else just outside it."""
    if shape.is_empty:
        return []
    west, north, east, south = shape.bounds
    ((x, y),) = corners(shape.representative_point())
    on = [(x, y + drop * line.size) for drop in (0, 1.2, -1.2, 2.2, -2.2) if north < y + drop * line.size < south]
    on += [(x + side * (east - west) * 0.3, y) for side in (-1, 1) if east - west > 2 * line.width]
    # Measured straight across the middle, since the box round a bent or slanting shape is mostly empty.
    middle, gap = (west + east) / 2, line.size * 0.8
    _, top, _, bottom = shapely.clip_by_rect(
        shape, middle - line.width / 2, north - 1, middle + line.width / 2 + 1, south + 1
    ).bounds
    outside = [(middle, bottom + gap), (middle, top - gap)] if top <= bottom else []
    outside += [(east + line.width / 2 + 6, y), (west - line.width / 2 - 6, y)]
    return on + outside if shape.area > 24 * line.size**2 else outside + on
