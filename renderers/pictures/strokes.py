"""Smooth lines that are cheap enough to draw afresh on every picture."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely
from PIL import Image, ImageDraw

from renderers.pictures.colours import Colour, rgb
from renderers.pictures.outlines import Pose, corners, heading
from rules.core.geometry.space import Point

_FINE = 3
_PIECE = 80


def stroke(image: Image.Image, points: Sequence[Point], colour: Colour, width: float) -> None:
    """Draws a line a short piece at a time, since smoothing the whole box round a long diagonal would be slow."""
    for start, end in pairwise(points):
        leg, length = Pose(*start, heading(start, end)), math.dist(start, end)
        slant = abs(math.sin(2 * leg.angle))
        pieces = math.ceil(length * (math.sqrt(slant) + 0.01) / _PIECE)
        for piece in range(pieces):
            patch(image, leg.moved((piece + 0.5) * length / pieces).box(length / pieces + 2, width), colour)


def patch(image: Image.Image, outline: Sequence[Point], colour: Colour) -> None:
    """Fills a small polygon."""
    xs, ys = zip(*outline, strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    mask = Image.new("L", ((int(max(xs)) - left + 1) * _FINE, (int(max(ys)) - top + 1) * _FINE))
    ImageDraw.Draw(mask).polygon([((x - left) * _FINE, (y - top) * _FINE) for x, y in outline], 255)
    image.paste(rgb(colour), (left, top), mask.reduce(_FINE))


def visible_runs(image: Image.Image, points: Sequence[Point]) -> Iterator[list[Point]]:
    """The parts of a line that cross the image, so that no work is spent outside it."""
    if len(points) > 1:
        clipped = shapely.clip_by_rect(shapely.LineString(points), -20, -20, image.width + 20, image.height + 20)
        yield from (corners(part) for part in shapely.get_parts(clipped) if not part.is_empty)
