"""The long lines of sight that are still open while a city is being built, and what would close most of them."""

from collections.abc import Sequence
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Board

LONG_SIGHT = 18

_SAMPLES = 5000


class Sightlines:
    """A random sample of the board's long lines of sight, at ground level."""

    def __init__(self, board: Board, rng: Random) -> None:
        ends = np.array([rng.random() for _ in range(4 * _SAMPLES)]).reshape(-1, 2, 2) * (board.width, board.depth)
        lines = np.asarray(shapely.linestrings(ends))
        self._open = lines[shapely.length(lines) > LONG_SIGHT]
        self._all = max(1, self._open.size)

    def shares_closed_by(self, obstacles: Sequence[BaseGeometry]) -> list[float]:
        """The share of all long lines that each obstacle alone would close."""
        met = shapely.STRtree(self._open).query(obstacles, "intersects")[0]
        return [count / self._all for count in np.bincount(met, minlength=len(obstacles)).tolist()]

    def close(self, obstacle: BaseGeometry) -> None:
        shapely.prepare(obstacle)
        self._open = self._open[~shapely.intersects(obstacle, self._open)]
