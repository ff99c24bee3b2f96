"""The street plan: plots of land packed outward from the middle of the board, with a way between every two."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Board
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import rounded
from rules.core.geometry.space import Point

ALLEY = 1.5
"""The narrowest way between two buildings, for bases 1" wide."""

_STREETS = (ALLEY, ALLEY, 2, 2.5)
_SMALLEST = 3
_LONGEST = (6, 8.5)
FULL_SIDE = 36
_STEP = 0.5
_SKEW = 9
"""The most degrees by which a plot is out of square with the board."""


@dataclass(frozen=True)
class Plot:
    """A rectangle with axes of its own, which run from `corner` along its sides. Points are complex numbers here."""

    corner: complex
    across: complex
    """The direction of its width."""
    width: float
    depth: float

    @property
    def shape(self) -> Polygon:
        corners = (0, 0), (self.width, 0), (self.width, self.depth), (0, self.depth)
        return Polygon([self.on_board(x, y) for x, y in corners])

    def on_board(self, x: float, y: float) -> Point:
        point = self.corner + complex(x, y) * self.across
        return point.real, point.imag

    def on_plot(self, point: Point) -> Point:
        step = (complex(*point) - self.corner) / self.across
        return step.real, step.imag

    def outline(self, shape: Polygon) -> Outline:
        """Where a shape that is drawn on the plot's own axes lies on the board."""
        return rounded(self.on_board(x, y) for x, y in shapely.get_coordinates(shape.simplify(0.01)).tolist())

    def turned(self) -> "Plot":
        """The same land, measured from its next corner."""
        return Plot(self.corner + self.width * self.across, self.across * 1j, self.depth, self.width)


def lay_plots(board: Board, taken: BaseGeometry, rng: Random) -> Iterator[Plot]:
    """Lay out the plots.

    Each starts small, as near the middle as there is room, and grows until it meets a street or its own limit.
    """
    free = shapely.box(0, 0, board.width, board.depth).difference(taken)
    middle = complex(board.width, board.depth) / 2
    xs, ys = np.meshgrid(np.arange(_STEP, board.width, _STEP), np.arange(_STEP, board.depth, _STEP))
    seeds = (xs + 1j * ys).ravel()
    seeds = seeds[np.argsort(np.abs(seeds - middle - complex(rng.uniform(-2, 2), rng.uniform(-2, 2))), kind="stable")]
    scale = max(1, board.width / FULL_SIDE)  # Or a large board would have too many pieces.
    while True:
        roomy = free.buffer(-_SMALLEST / 2 - 0.05, join_style="mitre")
        seeds = seeds[shapely.contains_xy(roomy, seeds.real, seeds.imag)]
        shapely.prepare(free)
        skews = (math.radians(rng.uniform(-_SKEW, _SKEW)), 0)
        starts = (_start(seed, skew) for seed in seeds.tolist() for skew in skews)
        if (start := next((plot for plot in starts if free.contains(plot.shape)), None)) is None:
            return
        plot = _grown(start, free, [rng.uniform(*_LONGEST) * scale, rng.uniform(*_LONGEST) * scale])
        free = free.difference(plot.shape.buffer(rng.choice(_STREETS), join_style="mitre"))
        yield plot


def _start(centre: complex, skew: float) -> Plot:
    across = complex(math.cos(skew), math.sin(skew))
    return Plot(centre - across * (1 + 1j) * _SMALLEST / 2, across, _SMALLEST, _SMALLEST)


def _grown(plot: Plot, free: BaseGeometry, limits: list[float]) -> Plot:
    """The plot, grown by moving each side out a step in turn. `limits` are the greatest width and depth."""
    stuck = 0
    while stuck < 4:
        wider = replace(plot, width=plot.width + _STEP)
        plot, stuck = (wider, 0) if wider.width <= limits[0] and free.contains(wider.shape) else (plot, stuck + 1)
        plot = plot.turned()
        limits.reverse()
    return plot
