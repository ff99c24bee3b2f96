"""The part of a map that stays the same from turn to turn: ground, grid and terrain."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from io import BytesIO
from random import Random
from threading import Lock

import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from renderers.pictures.brush import Brush
from renderers.pictures.cache import GROUNDS, LAYERS
from renderers.pictures.colours import RGB, WHITE, faded, mix, rgb, shade
from renderers.pictures.disk_cache import JPEG, TERRAIN
from renderers.pictures.outlines import polygons, swept
from renderers.pictures.terrain import buildings, clutter, hazards, land
from renderers.pictures.terrain.ground import draw_ground
from renderers.pictures.terrain.site import Site
from renderers.pictures.theme import Theme
from renderers.pictures.viewport import Viewport, whole
from rules.core.geometry.board import Board, Look, Terrain
from rules.core.geometry.space import at_least

PAINTERS: dict[Look, tuple[Callable[[Site], None], str | None]] = {
    Look.BUILDING: (buildings.building, "#a35a43"),
    Look.RUIN: (buildings.ruin, "#9a9488"),
    Look.WALL: (buildings.wall, "#9a968d"),
    Look.FLOOR: (buildings.floor, "#a07d55"),
    Look.BRIDGE: (buildings.bridge, "#9a7850"),
    Look.STATUE: (buildings.statue, "#b4b3ab"),
    Look.RUBBLE: (buildings.rubble, "#8f8a80"),
    Look.SANDBAGS: (clutter.sandbags, "#bfab7c"),
    Look.CRATES: (clutter.crates, "#a67c48"),
    Look.WRECK: (clutter.wreck, "#68705f"),
    Look.WIRE: (clutter.wire, "#d3d6d8"),
    Look.ROCK: (land.rock, "#85847f"),
    Look.HILL: (land.hill, None),
    Look.CRATER: (land.crater, None),
    Look.WOODS: (land.woods, "#46743a"),
    Look.HEDGE: (land.hedge, "#4a7539"),
    Look.MUD: (hazards.mud, "#57412c"),
    Look.WATER: (hazards.water, "#3b7898"),
    Look.ICE: (hazards.ice, "#9fd0e8"),
    Look.TOXIC: (hazards.toxic, "#7fb52a"),
    Look.FIRE: (hazards.fire, "#ff8a1e"),
    Look.FOG: (hazards.fog, "#cdd5da"),
    Look.ARCANE: (hazards.arcane, "#a566ff"),
    Look.LINE: (buildings.line, "#f2efe6"),
}
"""How each look is painted, and its usual colour. Those with none take the ground's."""

_UNSHADOWED = {Look.HILL, Look.CRATER, Look.WOODS, Look.WIRE, Look.RUBBLE, Look.FIRE, Look.FOG, Look.ARCANE, Look.LINE}
_UNDERFOOT = {Look.CRATER, Look.RUBBLE, Look.MUD, Look.WATER, Look.ICE, Look.TOXIC}
_GLOWING = {Look.FIRE, Look.TOXIC, Look.ARCANE}
_SHADOW_COLOUR = (8, 12, 28)
_LONGEST_SHADOW = 48
_FINEST_GRID = 12
_PAINTING = Lock()
"""Painting takes some 40 MB, and two at once would finish no sooner."""

_whole_ground = GROUNDS.keep(draw_ground)
"""A game's boards of one shape all have the same ground. A zoom's is seldom wanted twice."""


@LAYERS.keep
def draw_layer(board: Board, theme: Theme, view: Viewport, backdrop: bytes | None) -> Image.Image:
    paint = partial(_paint_alone, board, theme, view, backdrop)
    # An uploaded map is somebody's data, which must not outlive its place in the database.
    return paint() if backdrop else TERRAIN.fetch(f"{board.model_dump_json()} {theme} {view} {view.size}", paint, JPEG)


def cut_from_layer(layer: Image.Image, painted: Viewport, view: Viewport) -> Image.Image:
    """A copy of the part of a layer that is in `view`, at that view's size."""
    if view == painted:
        return layer.copy()
    (left, top), (right, bottom) = painted.pixel((view.west, view.north)), painted.pixel((view.east, view.south))
    box = left, top, min(right, layer.width), min(bottom, layer.height)
    return layer.resize(view.size, Image.Resampling.BILINEAR, box)


def sketch_terrain(image: Image.Image, pieces: Iterable[Terrain], theme: Theme, view: Viewport) -> None:
    """Draws terrain as flat shapes, for when it comes and goes too often to be painted."""
    pen = ImageDraw.Draw(image, "RGBA")
    for piece in sorted(pieces, key=_painting_order):
        colour = _colour(piece, theme)
        pen.polygon([view.pixel(point) for point in piece.outline], faded(colour, 0.85), shade(colour, -0.6))


def _paint_alone(board: Board, theme: Theme, view: Viewport, backdrop: bytes | None) -> Image.Image:
    with _PAINTING:
        return _paint(board, theme, view, backdrop)


def _paint(board: Board, theme: Theme, view: Viewport, backdrop: bytes | None) -> Image.Image:
    scale = whole(board).scale
    extent, origin = (board.width * scale, board.depth * scale), (view.west * scale, view.north * scale)
    ground = _whole_ground if view == whole(board) else draw_ground
    image = ground(theme, extent, origin, view.scale / scale, view.size)
    if backdrop:
        image = _with_backdrop(image, backdrop, board, view)
    brush = Brush(image, origin, view.scale / scale)
    del image
    surround = shapely.box(0, 0, *extent).buffer(100, join_style="mitre")
    for piece in sorted(board.terrain, key=_painting_order):
        for shape in polygons(_footprint(piece, scale).intersection(surround)):
            if brush.sees(shape, _LONGEST_SHADOW + 20):
                _cast_shadow(brush, piece, shape, scale)
                random = Random(repr(piece.outline))
                PAINTERS[piece.look][0](Site(brush, piece, shape, _colour(piece, theme), theme, random))
    image = brush.finish()
    _rule_grid(image, board, view, theme)
    return image


def _painting_order(piece: Terrain) -> tuple[bool, float, bool, float]:
    """The order in which to paint terrain.

    It is from the ground up, except that a hill lies under whatever shares its level, and fog over everything.
    """
    level = piece.base if piece.look is Look.HILL or piece.look in _UNDERFOOT else piece.top
    return piece.look is Look.FOG, level, piece.look is not Look.HILL, -shapely.polygons(piece.outline).area


def _footprint(piece: Terrain, scale: float) -> BaseGeometry:
    """A piece's outline in pixels. The slight swelling gives area to one that crosses itself or is only a line."""
    outline = shapely.make_valid(shapely.polygons([(x * scale, y * scale) for x, y in piece.outline]))
    return outline.buffer(0.6, cap_style="square", join_style="mitre").simplify(0.1)


def _colour(piece: Terrain, theme: Theme) -> RGB:
    look = piece.look
    raised = [tint for each, height, tint in theme.high_tints if each is look and at_least(piece.top, height)]
    if tint := raised[-1] if raised else dict(theme.tints).get(look):
        return rgb(tint)
    if usual := PAINTERS[look][1]:
        return mix(usual, theme.ground[1], 0.35 if theme.night and look not in _GLOWING else 0)
    return mix(theme.ground[1], "#6b5a44", 0.6 if look is Look.CRATER else 0)


def _cast_shadow(brush: Brush, piece: Terrain, shape: BaseGeometry, scale: float) -> None:
    if not piece.top or piece.look in _UNSHADOWED or piece.look in _UNDERFOOT:
        return
    # A piece on a roof or a hill is only as tall as itself, but a floor hangs above the ground.
    rise = piece.top if piece.look in (Look.FLOOR, Look.BRIDGE) else piece.height
    length = min(_LONGEST_SHADOW, 2 + rise * scale * 0.2)
    brush.wash(swept(shape, length).buffer(1.5, quad_segs=1), _SHADOW_COLOUR, 0.4, blur=2 + length / 14)


def _with_backdrop(ground: Image.Image, backdrop: bytes, board: Board, view: Viewport) -> Image.Image:
    """Stretches the GM's map over the whole board, so that its corners are the board's."""
    with Image.open(BytesIO(backdrop)) as source:
        across, down = source.width / board.width, source.height / board.depth
        right, bottom = min(source.width, view.east * across), min(source.height, view.south * down)
        part = view.west * across, view.north * down, right, bottom
        picture = source.convert("RGBA").resize(view.size, Image.Resampling.BICUBIC, part)
    return Image.composite(picture, ground, picture)


def _rule_grid(image: Image.Image, board: Board, view: Viewport, theme: Theme) -> None:
    step = board.square * view.scale
    if step < _FINEST_GRID:
        return
    colour = faded(_SHADOW_COLOUR, 0.15) if theme.pale else faded(WHITE, 0.13)
    pen = ImageDraw.Draw(image, "RGBA")
    for column in range(1, math.ceil(image.width / step - 0.05)):
        pen.line([(round(column * step), 0), (round(column * step), image.height)], colour, 2)
    for row in range(1, math.ceil(image.height / step - 0.05)):
        pen.line([(0, round(row * step)), (image.width, round(row * step))], colour, 2)
