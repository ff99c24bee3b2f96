"""A rough map of one board, which answers for many places at once: how far is the walk, and what is in sight?

It only ranks ideas. Whatever is chosen is then checked by the rules' own geometry.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Points, Proximity, where_true
from rules.core.geometry.board import Board, Tag
from rules.core.geometry.space import TOLERANCE, Position, at
from rules.core.geometry.terrain_index import SEAM, TerrainIndex, terrain_index
from rules.core.geometry.walking_costs import WALL, Edges
from rules.core.model.lazy import lazy
from rules.frostgrave.battle.contact import FURTHEST_SIGHT

RADIUS, HEIGHT = 0.5, 1.25
"""Of the usual figure."""

_CELL = 0.5
_SQUEEZE = 0.4
"""Walls are grown by a little less than a base's radius, so that every doorway keeps a cell."""
_UNCLIMBABLE = 20.0
_MARGIN = 2
"""Cells beyond each edge, so that no step leaves the array."""
_STEPS = [(east, south) for east, south in product(range(-2, 3), repeat=2) if math.gcd(east, south) == 1]
_IN_A_SQUARE = np.array(sorted((complex(*pair) for pair in product((0, -0.25, 0.25), repeat=2)), key=abs))
"""Where a figure that is sent to a square tries to stand, in order, as shares of its side."""
_FLANK = 0.45


class Spots(NamedTuple):
    """Some places, each with its cell of the map."""

    points: Points
    heights: Numbers
    cells: Indexes

    @property
    def size(self) -> int:
        return self.points.size

    def only(self, chosen: Flags | Indexes | list[int]) -> "Spots":
        return Spots(self.points[chosen], self.heights[chosen], self.cells[chosen])

    def position(self, index: int) -> Position:
        return at(float(self.points[index].real), float(self.points[index].imag), float(self.heights[index]))

    def apart(self, others: "Spots") -> Numbers:
        """The distances between centres, with a row for each of these."""
        across = np.abs(self.points[:, None] - others.points)
        distances: Numbers = np.hypot(across, self.heights[:, None] - others.heights)
        return distances


class Ground:
    """The board as half-inch cells, each as high as whatever is built on it. Upper floors are left out."""

    def __init__(self, terrain: TerrainIndex) -> None:
        self.terrain, board = terrain, terrain.board
        self._inner = max(2, round(board.depth / _CELL) - 1), max(2, round(board.width / _CELL) - 1)
        rows, columns = np.indices([side + 2 * _MARGIN for side in self._inner]) - _MARGIN
        self._width = columns.shape[1]
        self.points: Points = ((columns + 1 + 1j * (rows + 1)) * _CELL).ravel()
        self._inset = np.minimum.reduce(
            [rows, columns, self._inner[0] - 1 - rows, self._inner[1] - 1 - columns]
        ).ravel()
        near = self._proximity(self.points)
        self._heights = self._built(near, _SQUEEZE)
        self.rough = near.within(_CELL / 2, terrain.chosen(terrain.tagged((Tag.DIFFICULT, Tag.WATER))))
        self._offsets = np.array([east + south * self._width for east, south in _STEPS])
        self._costs = np.stack([self._step_costs(east, south) for east, south in _STEPS], axis=1).astype(np.float32)
        self._walls: dict[float, Edges | None] = {}

    def spots(self, positions: Iterable[Position]) -> Spots:
        numbers = np.array([(each.x, each.y, each.z) for each in positions], dtype=np.float64).reshape(-1, 3)
        return self.spots_at(numbers[:, 0] + 1j * numbers[:, 1], numbers[:, 2])

    def spots_at(self, points: Points, heights: Numbers) -> Spots:
        """Each place takes, of the four cells round it, the nearest that is at its own height."""
        column = np.clip(points.real // _CELL - 1, 0, self._inner[1] - 2).astype(np.intp) + _MARGIN
        row = np.clip(points.imag // _CELL - 1, 0, self._inner[0] - 2).astype(np.intp) + _MARGIN
        around = (row * self._width + column)[:, None] + np.array([0, 1, self._width, self._width + 1])
        misfit = np.abs(self.points[around] - points[:, None]) + np.abs(self._heights[around] - heights[:, None])
        return Spots(points, heights, around[np.arange(points.size), misfit.argmin(axis=1)])

    def in_cells(self, cells: Indexes) -> Spots:
        return Spots(self.points[cells], self._heights[cells], cells)

    def is_footing(self, spots: Spots) -> Flags:
        return np.abs(self._heights[spots.cells] - spots.heights) <= TOLERANCE

    def walks_from(self, cell: int) -> Numbers:
        """The walk between one cell and every other. A climb is charged half on the way up and half on the way down."""
        return _walks(self, (cell,))

    @lazy
    def to_the_edge(self) -> Numbers:
        nearest: Numbers = np.minimum.reduce(list(self.to_each_edge.values()))
        return nearest

    @lazy
    def to_each_edge(self) -> dict[str, Numbers]:
        rim = (self._inset == 0).nonzero()[0]
        x, y = self.points[rim].real, self.points[rim].imag
        sides = {"north": y == y.min(), "east": x == x.max(), "south": y == y.max(), "west": x == x.min()}
        return {name: self.spread(rim[side].tolist()) for name, side in sides.items()}

    @lazy
    def squares(self) -> Spots:
        """Where a figure ends if it is sent to each lettered square that has room."""
        board = self.terrain.board
        rows, columns = np.indices((board.rows, board.columns)).reshape(2, -1)
        tries = ((columns + 0.5 + 1j * (rows + 0.5))[:, None] + _IN_A_SQUARE) * board.square
        near = self._proximity(points := tries.ravel())
        tops, beside = self._built(near, SEAM), self._built(near, RADIUS - TOLERANCE)
        inside = (points.real <= board.width - RADIUS) & (points.imag <= board.depth - RADIUS)
        fits = ((tops == beside) & (tops < _UNCLIMBABLE) & inside).reshape(tries.shape)
        chosen = (np.arange(rows.size) * tries.shape[1] + fits.argmax(axis=1))[fits.any(axis=1)]
        return self.spots_at(points[chosen], tops[chosen])

    def sees(self, lookers: Spots, targets: Spots, ranges: Numbers | float = FURTHEST_SIGHT) -> Flags:
        """Who has what in sight and in range, with a row for each looker."""
        seen: Flags = lookers.apart(targets) - 2 * RADIUS <= ranges
        rows, columns = where_true(seen)
        levels = np.ceil(np.maximum(lookers.heights[rows], targets.heights[columns]))
        for level in set(levels.tolist()):
            if walls := self._walls_above(level + HEIGHT):
                row, column = rows[levels == level], columns[levels == level]
                hidden = _hidden(walls, lookers.points[row], targets.points[column])
                seen[row[hidden], column[hidden]] = False
        return seen

    def spread(self, sources: Sequence[int]) -> Numbers:
        """The walk to each cell from the nearest source. Only cells that have just got nearer are stepped from."""
        walks = np.full(self.points.size, np.inf, dtype=np.float32)
        front = np.array(sources, dtype=np.intp)
        walks[front] = 0
        while front.size:
            before = walks - np.float32(0.05)
            reached = self._costs.take(front, axis=0)
            reached += walks.take(front)[:, None]
            np.minimum.at(walks, (front[:, None] + self._offsets).ravel(), reached.ravel())
            front = (walks < before).nonzero()[0]
        return walks.astype(np.float64)

    def _proximity(self, points: Points) -> Proximity:
        return Proximity(points, self.terrain.outlines, self.terrain.chosen(self.terrain.prisms), RADIUS)

    def _built(self, near: Proximity, margin: float) -> Numbers:
        """The height of what stands in the way on the ground, within a margin of each point."""
        solids = [prism for prism in self.terrain.prisms if prism.bars(0, HEIGHT)]
        tops = {prism: prism.top if prism.walkable else _UNCLIMBABLE for prism in solids}
        heights = np.zeros(near.points.size)
        for top in sorted(set(tops.values())):
            heights[near.within(margin, self.terrain.chosen(each for each in solids if tops[each] == top))] = top
        return heights

    def _step_costs(self, east: int, south: int) -> Numbers:
        def beyond(values: Numbers, share: float = 1) -> Numbers:
            return np.roll(values, -(int(east * share) + int(south * share) * self._width))

        heights, rates = self._heights, np.where(self._inset < 0, np.inf, 1.0 + self.rough)
        crest = np.maximum.reduce([heights, beyond(heights, 0.5), beyond(heights)])
        walk = math.hypot(east, south) * _CELL * (rates + beyond(rates)) / 2
        costs: Numbers = walk + 2 * crest - heights - beyond(heights)
        return costs

    def _walls_above(self, height: float) -> Edges | None:
        if height not in self._walls:
            terrain = self.terrain
            tall = [each for each in terrain.prisms if each.obscures and each.base < HEIGHT and each.top >= height]
            self._walls[height] = Edges.of(terrain.outlines.only(terrain.chosen(tall)), WALL) if tall else None
        return self._walls[height]


def _hidden(walls: Edges, starts: Points, ends: Points) -> Indexes:
    """The lines that are blocked between the centres and along both flanks."""
    ways = ends - starts
    aside = 1j * _FLANK * ways / np.maximum(np.abs(ways), TOLERANCE)
    hidden = np.arange(starts.size)
    for side in (0, 1, -1):
        shift = side * aside[hidden]
        hidden = hidden[walls.intersect(starts[hidden] + shift, ends[hidden] + shift).blocked]
    return hidden


def ground_of(board: Board) -> Ground:
    return _ground(terrain_index(board))


_ground = lru_cache(maxsize=8)(Ground)
_walks = lru_cache(maxsize=128)(Ground.spread)
"""Between two decisions most figures stay put."""
