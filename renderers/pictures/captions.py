"""Words on the map. Each goes only where it covers no token and no other word."""

from collections.abc import Iterable, Iterator, Sequence

import shapely
from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.colours import SOOT, WHITE, shade
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.room import Room
from renderers.pictures.theme import Theme
from renderers.pictures.viewport import Viewport, whole
from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.space import Point
from rules.core.scene import Link, Zone

_MOST_NAMES = 40
_NAME_INK = (244, 241, 232)
_NAME_HALO = (38, 39, 44)


def caption_links(image: Image.Image, links: Iterable[Link], view: Viewport, room: Room) -> None:
    for link in links:
        if link.label:
            (x, y), (x2, y2) = view.pixel(link.start), view.pixel(link.end)
            pill = sprites.pill(fit(link.label, 320, 26, Face.BOLD), SOOT, WHITE)
            on_line = [(x + (x2 - x) * share, y + (y2 - y) * share) for share in (0.5, 0.35, 0.65, 0.2, 0.8)]
            spots = [(x, y + drop) for drop in (0, -48, 48) for x, y in on_line if _inside(image, (x, y))]
            if centre := room.claim(pill.size, spots):
                sprites.stamp(image, pill, centre)


def caption_zones(image: Image.Image, zones: Iterable[Zone], view: Viewport, theme: Theme, room: Room) -> None:
    for zone in zones:
        if zone.label and len(zone.outline) > 2:
            line, paint = fit(zone.label, 360, 26, Face.BOLD), theme.paint(zone.hue)
            if centre := room.claim(_size(line), _spots(image, [view.pixel(point) for point in zone.outline], line)):
                write(image, centre, line, shade(paint, 0.7), "centre", halo=shade(paint, -0.65))


def caption_terrain(image: Image.Image, board: Board, view: Viewport, room: Room) -> None:
    """Names each place once, and gives the height of whatever can be stood on. The largest come first."""
    size = 22 if view == whole(board) else 27
    named: set[str] = set()
    pieces = [piece for piece in board.terrain if any(view.shows(point) for point in piece.outline)]
    for piece in sorted(pieces, key=_prominence, reverse=True)[:_MOST_NAMES]:
        name = "" if piece.name in named else fit(piece.name, size * 10, size).text
        standing = Tag.WALKABLE in piece.tags and piece.top >= 1.5 * board.inch
        line = Line(f"{name} ↑{round(piece.top, 1):g}".strip() if standing else name, size)
        outline = [view.pixel(point) for point in piece.outline]
        if line.text and (centre := room.claim(_size(line), _spots(image, outline, line))):
            write(image, centre, line, _NAME_INK, "centre", halo=_NAME_HALO)
            named.add(piece.name)


def _prominence(piece: Terrain) -> float:
    xs, ys = zip(*piece.outline, strict=True)
    return float(max(xs) - min(xs) + max(ys) - min(ys))


def _size(line: Line) -> Point:
    return line.width + 8, line.size + 2


def _inside(image: Image.Image, point: Point) -> bool:
    return 0 <= point[0] <= image.width and 0 <= point[1] <= image.height


def _spots(image: Image.Image, outline: Sequence[Point], line: Line) -> Iterator[Point]:
    """On a piece that is big enough to bear its name, else just outside it."""
    shape = shapely.make_valid(shapely.Polygon(outline)).intersection(shapely.box(0, 0, *image.size))
    if shape.is_empty:
        return
    west, north, east, south = shape.bounds
    heart = shape.representative_point()
    x, y, middle = heart.x, heart.y, (west + east) / 2
    on = [(x, y + drop * line.size) for drop in (0, 1.2, -1.2, 2.2, -2.2) if north < y + drop * line.size < south]
    on += [(x + side * (east - west) / 3, y) for side in (-1, 1) if east - west > 2 * line.width]
    outside = [(middle, south + line.size * 0.7), (middle, north - line.size * 0.7)]
    outside += [(east + line.width / 2 + 6, y), (west - line.width / 2 - 6, y)]
    # The box round a bent or slanting piece is mostly empty, so a name outside it would seem to belong elsewhere.
    roomy = shape.area > 3 * line.width * line.size or min(east - west, south - north) > 4 * line.size
    yield from on + outside if roomy else outside + on
