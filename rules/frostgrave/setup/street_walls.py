"""Lengths of wall that stand in the streets, each where it closes the most long lines of sight."""

from collections.abc import Iterator
from itertools import cycle, islice, pairwise
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from rules.core.geometry import arrays
from rules.core.geometry.board import Board, Look, Tag
from rules.core.geometry.layout import Part
from rules.core.geometry.shapes import rounded
from rules.core.model.text_keys import text_key
from rules.frostgrave.setup.buildings import MASONRY, STOREY, THICKNESS
from rules.frostgrave.setup.sightlines import Sightlines

_PASSAGE = 1.25
_SPOTS = 2000
"""How many places are tried."""
_LENGTHS = (2, 3, 4.5)
_TURNS = (0, 90, 0, 90)
_SKEW = 20
_WORTH_A_WALL = 0.0007
"""The least share of all long lines that a wall must close."""


def street_walls(board: Board, clear: BaseGeometry, sightlines: Sightlines, rng: Random) -> Iterator[Part]:
    """The walls to stand in the streets.

    A wall may join one building, wall or board edge. It leaves a passage by all others, so it shuts no way.
    """
    whole_board = shapely.box(0, 0, board.width, board.depth)
    shapes = [(piece, Polygon(piece.outline)) for piece in board.terrain]
    solid = shapely.union_all([shape for piece, shape in shapes if Tag.SOLID in piece.tags])
    obstacles = shapely.union_all([shape for piece, shape in shapes if piece.look is not Look.BRIDGE])
    entrances = obstacles.boundary.difference(solid.buffer(0.1)).buffer(_PASSAGE, quad_segs=2)
    free = whole_board.difference(shapely.union_all([clear, entrances, *(shape for _, shape in shapes)]))
    edges = [shapely.LineString(edge) for edge in pairwise(whole_board.exterior.coords)]
    walls = _places(board, free, rng)
    near = shapely.STRtree([*shapely.get_parts(obstacles), *edges]).query(walls, "dwithin", _PASSAGE)[0]
    neighbours = np.bincount(near, minlength=walls.size)
    while (fit := neighbours <= 1).any():
        walls, neighbours = walls[fit], neighbours[fit]
        shares = sightlines.shares_closed_by(walls.tolist())
        if max(shares) < _WORTH_A_WALL:
            return
        wall = walls[shares.index(max(shares))]
        yield Part(text_key("frostgrave.wall"), Look.WALL, rounded(wall.exterior.coords), MASONRY, STOREY)
        sightlines.close(wall)
        distances = shapely.distance(walls, wall)
        neighbours = neighbours + (distances < _PASSAGE) + (distances == 0)  # No two walls cross.


def _places(board: Board, free: BaseGeometry, rng: Random) -> NDArray[np.object_]:
    shapely.prepare(free)
    points = np.array([complex(rng.uniform(0, board.width), rng.uniform(0, board.depth)) for _ in range(_SPOTS)])
    centres = points[shapely.contains_xy(free, points.real, points.imag)].repeat(len(_TURNS))
    drawn = [(rng.choice(_LENGTHS), turn + rng.uniform(-_SKEW, _SKEW)) for turn in islice(cycle(_TURNS), centres.size)]
    lengths, degrees = np.array(drawn).reshape(-1, 2).T
    unturned = np.outer(lengths / 2, (-1, 1, 1, -1)) + np.array((-1j, -1j, 1j, 1j)) * THICKNESS / 2
    corners = arrays.rounded(centres[:, None] + unturned * np.exp(1j * np.radians(degrees))[:, None])
    walls = np.asarray(shapely.polygons(corners.view(np.float64).reshape(-1, 4, 2)))
    return np.compress(shapely.contains(free, walls), walls)
