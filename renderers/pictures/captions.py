"""Words on the map. Each goes only where it covers no token and no other word."""

from collections.abc import Iterable

from PIL import Image

from renderers.pictures import sprites
from renderers.pictures.caption_spots import is_inside, spots_for, visible
from renderers.pictures.colours import SOOT, WHITE, shade
from renderers.pictures.fonts import Face
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.scene import Link, Zone
from renderers.pictures.terrain.labels import label_text, terrain_labels
from renderers.pictures.theme import Theme
from renderers.pictures.viewport import Viewport
from rules.core.geometry.board import Board
from rules.core.geometry.space import Point

_ON_DARK_GROUND = (240, 237, 226), (32, 33, 38)
_ON_PALE_GROUND = (28, 38, 56), (238, 243, 249)


def caption_links(image: Image.Image, links: Iterable[Link], view: Viewport, room: FreeSpace) -> None:
    for link in links:
        if link.label:
            (x, y), (x2, y2) = view.pixel(link.start), view.pixel(link.end)
            pill = sprites.pill(fit(link.label, 320, 26, Face.BOLD), SOOT, WHITE)
            on_line = [(x + (x2 - x) * share, y + (y2 - y) * share) for share in (0.5, 0.35, 0.65, 0.2, 0.8)]
            spots = [(x, y + drop) for drop in (0, -48, 48) for x, y in on_line if is_inside(image.size, (x, y))]
            if centre := room.claim(pill.size, spots):
                sprites.stamp(image, pill, centre)


def caption_zones(image: Image.Image, zones: Iterable[Zone], view: Viewport, theme: Theme, room: FreeSpace) -> None:
    for zone in zones:
        if zone.label and len(zone.outline) > 2:
            line, paint = fit(zone.label, 360, 26, Face.BOLD), theme.paint(zone.hue)
            if centre := room.claim(_size(line), spots_for(visible(view, zone.outline), line)):
                write(image, centre, line, shade(paint, 0.7), "centre", halo=shade(paint, -0.65))


def caption_terrain(
    image: Image.Image, board: Board, view: Viewport, painted: Viewport, theme: Theme, room: FreeSpace
) -> None:
    """Names each place once, and gives the height of whatever can be stood on. The largest come first.

    The places for captions are those kept for the `painted` terrain, of which `view` is a part.
    """
    ink, halo = _ON_PALE_GROUND if theme.pale else _ON_DARK_GROUND
    named: set[str] = set()
    for label in terrain_labels(board, painted):
        piece = board.terrain[label.piece]
        xs, ys = zip(*piece.outline, strict=True)
        # A name beside something that is mostly out of view would be taken for its neighbour's.
        if view != painted and not view.shows(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)):
            continue
        with_name = bool(label.with_name) and piece.name not in named
        line = label_text(board, view, piece, with_name=with_name)
        spots = (view.pixel(painted.point(spot)) for spot in (label.with_name if with_name else label.without_name))
        in_view = (spot for spot in spots if view == painted or is_inside(image.size, spot))
        if centre := room.claim(_size(line), in_view):
            write(image, centre, line, ink, "centre", halo=halo)
            named.add(piece.name)


def _size(line: Line) -> Point:
    return line.width + 8, line.size + 2
