"""The game's icons. Each is a shape about two units across, centred on the origin."""

import math
from functools import cache, lru_cache

from shapely import affinity, union_all
from shapely.geometry import LineString, Polygon, box
from shapely.geometry import Point as Dot
from shapely.geometry.base import BaseGeometry

from renderers.ghost_star.canvas import Canvas
from renderers.pictures.colours import Colour
from rules.core.geometry.space import Point


def stamp(canvas: Canvas, name: str, at: Point, radius: float, colour: Colour, turn: float = 0) -> None:
    """Draws an icon. `turn` is in degrees clockwise."""
    canvas.fill(_placed(name, at, radius, turn), colour)


@lru_cache(maxsize=256)
def _placed(name: str, at: Point, radius: float, turn: float) -> BaseGeometry:
    shape = affinity.rotate(_glyphs()[name], turn, origin=(0, 0))
    return affinity.affine_transform(shape, [radius, 0, 0, radius, *at])


def star(points: int, inner: float) -> Polygon:
    reaches = [(math.pi * step / points, inner if step % 2 else 1) for step in range(2 * points)]
    return Polygon([(math.sin(angle) * reach, -math.cos(angle) * reach) for angle, reach in reaches])


def disc(x: float, y: float, radius: float) -> BaseGeometry:
    return Dot(x, y).buffer(radius, quad_segs=10)


def _stroke(width: float, *points: Point) -> BaseGeometry:
    return LineString(points).buffer(width / 2, quad_segs=4)


def _drop(x: float, y: float, radius: float, tip: Point) -> BaseGeometry:
    return disc(x, y, radius).union(Dot(tip)).convex_hull


@cache
def _glyphs() -> dict[str, BaseGeometry]:
    blade = union_all(
        [
            Polygon([(0, -1.25), (0.17, -0.9), (0.13, 0.5), (-0.13, 0.5), (-0.17, -0.9)]),
            _stroke(0.18, (-0.32, 0.58), (0.32, 0.58)),
            _stroke(0.2, (0, 0.5), (0, 1.1)),
        ]
    )
    fang = Polygon([(0.25, -0.6), (0.9, -0.6), (0.78, 0.2), (0.45, 1)])
    teeth = Polygon([(-0.22, -0.6), (0.22, -0.6), (0, 0.15)])
    lens = disc(0, 0.62, 1.25).intersection(disc(0, -0.62, 1.25))
    coil = [(step / 68 * math.cos(step / 4.6), step / 68 * math.sin(step / 4.6)) for step in range(62)]
    hem = Polygon([(-0.75, -0.2), (0.75, -0.2), (0.75, 1), (0.38, 0.65), (0, 1), (-0.38, 0.65), (-0.75, 1)])
    flame = _drop(0, 0.35, 0.62, (0.15, -1.05)).union(_drop(-0.12, 0.38, 0.52, (-0.62, -0.5)))
    return {
        "hate": affinity.rotate(blade, 42, origin=(0, 0)).union(affinity.rotate(blade, -42, origin=(0, 0))),
        "misery": _drop(0, 0.35, 0.65, (0, -1.05)).difference(_stroke(0.14, (-0.35, 0.3), (-0.28, 0.56), (-0.05, 0.7))),
        "cruelty": union_all(
            [_stroke(0.3, (-0.85, -0.72), (0.85, -0.72)), fang, teeth, affinity.scale(fang, -1, origin=(0, 0))]
        ),
        "paranoia": lens.difference(disc(0, 0, 0.46)).union(disc(0, 0, 0.26)),
        "chaos": _stroke(0.22, *coil),
        "torch": flame.difference(_drop(0, 0.55, 0.24, (0.04, -0.05))),
        "flare": star(4, 0.3).union(affinity.rotate(affinity.scale(star(4, 0.4), 0.6, 0.6), 45)),
        "colonel": union_all(
            [_stroke(0.28, (-0.7, y + 0.2), (0, y - 0.25), (0.7, y + 0.2)) for y in (-0.5, 0.05, 0.6)]
        ),
        "ghost": hem.union(disc(0, -0.25, 0.75)).difference(disc(-0.3, -0.25, 0.19).union(disc(0.3, -0.25, 0.19))),
        "arrow": _stroke(0.42, (-0.75, 0.35), (0, -0.4), (0.75, 0.35)),
        "cross": _stroke(0.36, (-0.7, -0.7), (0.7, 0.7)).union(_stroke(0.36, (-0.7, 0.7), (0.7, -0.7))),
        "lock": union_all([box(-0.75, -0.1, 0.75, 0.95), disc(0, -0.35, 0.58).difference(disc(0, -0.35, 0.34))]),
        "helmet": union_all([disc(0, -0.1, 0.85), _stroke(0.34, (-0.6, 0.8), (0.6, 0.8))]).difference(
            _stroke(0.72, (-0.25, -0.1), (0.25, -0.1)).difference(disc(0.3, -0.22, 0.1))
        ),
    }
