"""Many points and outlines as numpy arrays. A point is a complex number, x + yj."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.core.geometry.plane import Outline
from rules.core.geometry.space import Body

Points: TypeAlias = NDArray[np.complex128]
Numbers: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Indexes: TypeAlias = NDArray[np.intp]

_BLOCK = 256
"""Points are measured this many at a time, against only the outlines near those."""


def repeated(counts: Indexes) -> tuple[Indexes, Indexes]:
    """Each index as often as its count, and beside it 0, 1, 2 and so on: [2, 1] gives [0, 0, 1] and [0, 1, 0]."""
    owners = np.arange(counts.size).repeat(counts)
    return owners, np.arange(owners.size) - (counts.cumsum() - counts)[owners]


def where_true(matrix: Flags) -> tuple[Indexes, Indexes]:
    """Rows and columns, as from `nonzero`, which is several times slower on a matrix than on a row."""
    cells = matrix.ravel().nonzero()[0]
    rows = cells // matrix.shape[1]
    return rows, cells - rows * matrix.shape[1]


def least_first(matrix: Numbers) -> Iterator[tuple[int, int]]:
    """The row and column of each cell, by its value. Equals come row by row."""
    return (divmod(cell, matrix.shape[1]) for cell in matrix.argsort(axis=None, kind="stable").tolist())


def gaps(bodies: Sequence[Body], others: Sequence[Body]) -> Numbers:
    """`space.gap` for each pair, with a row for each of `bodies`."""
    ones, twos = (
        np.array([number for spot, radius, _ in each for number in (spot.x, spot.y, spot.z, radius)]).reshape(-1, 4)
        for each in (bodies, others)
    )
    east, south, rise, _ = (ones[:, None] - twos).transpose(2, 0, 1)
    across = np.hypot(east, south) - ones[:, 3:] - twos[:, 3]
    found: Numbers = np.hypot(np.maximum(across, 0), rise)
    return found


def rounded(points: Points) -> Points:
    """To 0.01, exactly as `round` does it. numpy alone may go the other way at a half."""
    numbers = points.ravel().view(np.float64)
    result = np.rint(numbers * 100) / 100
    halves = (np.abs(result - numbers) > 0.005 - 1e-9).nonzero()[0]
    if halves.size:
        result[halves] = [round(number, 2) for number in numbers[halves].tolist()]
    return result.view(np.complex128).reshape(points.shape)


class Outlines:
    """The corners of some outlines, end to end, and a circle round each outline."""

    def __init__(self, pairs: Numbers, counts: Indexes) -> None:
        """`pairs` has a row of x and y for each corner, and `counts` says how many of them each outline has."""
        self.counts = counts
        self.firsts: Indexes = counts.cumsum() - counts
        self.corners: Points = pairs.ravel().view(np.complex128)
        self.owners, self._places = repeated(counts)
        """The outline that each corner belongs to."""
        self.following = self.corner(self.owners, self._places + 1)
        middles = (np.minimum.reduceat(pairs, self.firsts) + np.maximum.reduceat(pairs, self.firsts)) / 2
        self.centres: Points = middles.ravel().view(np.complex128)
        self.radii: Numbers = np.maximum.reduceat(np.abs(self.corners - self.centres[self.owners]), self.firsts)

    @classmethod
    def of(cls, outlines: Iterable[Outline]) -> "Outlines":
        distinct = [dict.fromkeys(outline) for outline in outlines]
        numbers = np.fromiter(chain.from_iterable(chain.from_iterable(distinct)), dtype=np.float64)
        return cls(numbers.reshape(-1, 2), np.array([len(corners) for corners in distinct], dtype=np.intp))

    @classmethod
    def rims_of(cls, area: shapely.Geometry) -> "Outlines":
        """An area's outlines: clockwise round each part, and anticlockwise round each hole."""
        rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapely.simplify(area, 0))))
        closed = shapely.get_num_coordinates(rings).astype(np.intp)
        return cls(np.delete(shapely.get_coordinates(rings), closed.cumsum() - 1, axis=0), closed - 1)

    def only(self, chosen: Flags) -> "Outlines":
        return Outlines(self.pairs[chosen[self.owners]], self.counts[chosen])

    @property
    def pairs(self) -> Numbers:
        return self.corners.view(np.float64).reshape(-1, 2)

    @property
    def preceding(self) -> Points:
        return self.corner(self.owners, self._places - 1)

    def corner(self, outlines: Indexes, places: Indexes) -> Points:
        """The corners at these places, counting on round each outline from its first."""
        return self.corners[self.firsts[outlines] + places % self.counts[outlines]]


class Proximity:
    """How near each of many points is to each of the `wanted` outlines, as far as `margin`."""

    def __init__(self, points: Points, outlines: Outlines, wanted: Flags, margin: float) -> None:
        self.points = points
        blocks = [_distances(points, first, outlines, wanted, margin) for first in range(0, points.size or 1, _BLOCK)]
        self._points, self._outlines, self._distances = map(np.concatenate, zip(*blocks, strict=True))

    def within(self, distance: float, chosen: Flags) -> Flags:
        """Which points are inside one of the chosen outlines, or this near to one."""
        found = np.zeros(self.points.size, dtype=np.bool_)
        found[self._points[chosen[self._outlines] & (self._distances <= distance)]] = True
        return found


def _distances(
    points: Points, first: int, outlines: Outlines, wanted: Flags, margin: float
) -> tuple[Indexes, Indexes, Numbers]:
    """For one block of points: a point, an outline whose circle it is near, and `plane.distance_to` for the two."""
    block, reaches = points[first : first + _BLOCK], outlines.radii + margin
    middle = block.sum() / max(block.size, 1)
    spread = np.abs(block - middle).max(initial=0)
    near = (wanted & (np.abs(outlines.centres - middle) <= reaches + spread)).nonzero()[0]
    columns, rows = where_true(np.abs(outlines.centres[near, None] - block) <= reaches[near, None])
    near = near[columns]
    pairs, places = repeated(outlines.counts[near])
    edges, origins = outlines.firsts[near][pairs] + places, block[rows][pairs]
    starts, ends = outlines.corners[edges] - origins, outlines.following[edges] - origins
    steps = ends - starts
    # The real part is the share of the edge at which it comes nearest, and the imaginary part tells the side.
    local = -starts / steps
    gaps = np.abs(starts + np.minimum(np.maximum(local.real, 0), 1) * steps)
    crossed = ((starts.imag > 0) != (ends.imag > 0)) & ((local.imag > 0) == (steps.imag > 0))
    firsts = (places == 0).nonzero()[0]
    inside = np.logical_xor.reduceat(crossed, firsts)
    return rows + first, near, np.where(inside, 0.0, np.minimum.reduceat(gaps, firsts))
