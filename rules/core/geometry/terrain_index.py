"""A board's terrain, measured once and shared by every equal board.

Each post reads its board afresh from storage, so the cache is keyed by content. Nothing in an index changes
once it is worked out, so threads may share it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.arrays import Flags, Outlines
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.prism import Prism
from rules.core.geometry.space import TOLERANCE, Point
from rules.core.geometry.terrain_grid import TerrainGrid
from rules.core.model.lazy import lazy
from rules.core.model.names import fold

SEAM = TOLERANCE / 2
"""A base is on a floor when its centre is this near, which closes the cracks that rounding leaves between floors."""


class TerrainIndex:
    """The pieces as prisms, and what is worked out from them that holds for every size of base."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.prisms = tuple(Prism(piece) for piece in board.terrain)
        self.tops: dict[float, list[Prism]] = {}
        """The walkable pieces, by the height of their tops."""
        for prism in self.prisms:
            if prism.walkable:
                self.tops.setdefault(prism.top, []).append(prism)
        self.heights = tuple(sorted({0.0, *self.tops}))
        """Every height at which a base might stand."""
        self.has_lines = any(piece.look is Look.LINE for piece in board.terrain)
        self._tagged: dict[tuple[Tag, ...], list[Prism]] = {}
        self._water: dict[float, BaseGeometry] = {}
        self._floors: dict[float, Outlines] = {}

    @lazy
    def outlines(self) -> Outlines:
        return Outlines.of(prism.outline for prism in self.prisms)

    @lazy
    def walkable_grid(self) -> TerrainGrid:
        return TerrainGrid([prism for prism in self.prisms if prism.walkable], SEAM)

    @lazy
    def by_name(self) -> dict[str, list[Terrain]]:
        """The pieces under each folded name."""
        named: dict[str, list[Terrain]] = {}
        for piece in self.board.terrain:
            named.setdefault(fold(piece.name), []).append(piece)
        return named

    def tagged(self, tags: tuple[Tag, ...]) -> Sequence[Prism]:
        """The pieces that have any of these tags."""
        if tags not in self._tagged:
            self._tagged[tags] = [prism for prism in self.prisms if not prism.tags.isdisjoint(tags)]
        return self._tagged[tags]

    def chosen(self, prisms: Iterable[Prism]) -> Flags:
        """A flag for each of `outlines`, set for these pieces."""
        wanted = set(prisms)
        return np.array([prism in wanted for prism in self.prisms], dtype=np.bool_)

    def union(self, prisms: Iterable[Prism], margin: float = 0) -> BaseGeometry:
        """The pieces as one shape, seen from above."""
        if not (chosen := self.outlines.only(self.chosen(prisms))).counts.size:
            return shapely.Polygon()
        shapes = np.asarray(shapely.polygons(shapely.linearrings(chosen.pairs, indices=chosen.owners)))
        if margin:  # A buffer merges whatever overlaps.
            return shapely.GeometryCollection(shapes.tolist()).buffer(margin, join_style="mitre")
        return shapely.union_all(shapes)

    def standable(self, z: float) -> BaseGeometry:
        """All that can be stood on at this height, water included."""
        board = shapely.box(-1, -1, self.board.width + 1, self.board.depth + 1)
        tops = self.union(self.tops[z], SEAM) if z else board
        return tops if board.covers(tops) else tops.intersection(board)

    def floor(self, z: float) -> Outlines:
        """The rims of `standable`."""
        if z not in self._floors:
            self._floors[z] = Outlines.rims_of(self.standable(z))
        return self._floors[z]

    def water(self, z: float) -> BaseGeometry:
        """The water at this height that nothing bridges."""
        if z not in self._water:
            here = [prism for prism in self.prisms if prism.reaches(z)]
            wet = [prism for prism in here if Tag.WATER in prism.tags]
            bridges = [prism for prism in here if wet and prism.walkable and prism.top == z and prism not in wet]
            self._water[z] = self.union(wet) - self.union(bridges, SEAM) if bridges else self.union(wet)
        return self._water[z]


def well_inside(area: BaseGeometry, point: Point) -> bool:
    """The very brink is outside, since a move that cannot pay to go in stops there."""
    return bool(shapely.contains_xy(area, *point) and area.boundary.distance(shapely.Point(point)) > SEAM)


class _ByIdentity:
    def __init__(self, board: Board) -> None:
        self.board = board

    def __hash__(self) -> int:
        return id(self.board)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.board is self.board


def terrain_index(board: Board) -> TerrainIndex:
    return _of_this_board(_ByIdentity(board))


@lru_cache(maxsize=16)
def _of_this_board(key: _ByIdentity) -> TerrainIndex:
    return _of_any_equal_board(key.board)


@lru_cache(maxsize=32)
def _of_any_equal_board(board: Board) -> TerrainIndex:
    return TerrainIndex(board)
