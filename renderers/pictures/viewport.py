"""Which part of a board a picture shows, and at what scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.geometry.board import Board
from rules.core.geometry.space import Point
from rules.core.model.lazy import lazy

MAP_WIDTH = 1120
MAP_HEIGHT = 1400
_ZOOM_MARGIN = 0.05
_FLATTEST_ZOOM = 0.7


@dataclass(frozen=True)
class Viewport:
    """A rectangle of the board, in the board's unit, drawn as large as the map's place in the picture allows."""

    west: float
    north: float
    east: float
    south: float
    fineness: float = 1
    """The picture's size, as a share of the usual one."""

    @lazy
    def scale(self) -> float:
        """Pixels to one unit of the board."""
        return self.fineness * min(MAP_WIDTH / (self.east - self.west), MAP_HEIGHT / (self.south - self.north))

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.pixel((self.east, self.south))
        return max(1, round(width)), max(1, round(height))

    def pixel(self, point: Point) -> Point:
        scale = self.scale
        return (point[0] - self.west) * scale, (point[1] - self.north) * scale

    def point(self, pixel: Point) -> Point:
        return self.west + pixel[0] / self.scale, self.north + pixel[1] / self.scale

    def shows(self, point: Point, reach: float = 0) -> bool:
        x, y = point
        return self.west - reach <= x <= self.east + reach and self.north - reach <= y <= self.south + reach


def whole(board: Board) -> Viewport:
    return Viewport(0, 0, board.width, board.depth)


def around(board: Board, focus: Sequence[Point], greatest_zoom: float) -> Viewport:
    """Whole grid squares that hold `focus` with a margin, so that the edge letters stay right."""
    if not focus:
        return whole(board)
    xs, ys = zip(*focus, strict=True)
    margins = 2 * _ZOOM_MARGIN * max(board.width, board.depth)
    greatest_scale = whole(board).scale * greatest_zoom
    high = max(ys) - min(ys) + margins
    wide = max(max(xs) - min(xs) + margins, MAP_WIDTH / greatest_scale, high)
    # On a board too narrow to fill the picture, it is the height that sets the scale.
    high = max(high, MAP_HEIGHT / greatest_scale if board.width * greatest_scale < MAP_WIDTH else wide * _FLATTEST_ZOOM)
    west, east = _span(xs, wide, board.width, board.square)
    north, south = _span(ys, high, board.depth, board.square)
    return Viewport(west, north, east, south)


def _span(values: Sequence[float], length: float, side: float, square: float) -> tuple[float, float]:
    start = max(0, min((min(values) + max(values) - length) / 2, side - length))
    return math.floor(start / square) * square, min(side, math.ceil((start + length) / square) * square)
