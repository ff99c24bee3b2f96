"""What terrain's captions say, and where they could go. Both stay the same from turn to turn."""

import re
from functools import lru_cache
from typing import NamedTuple

import shapely
from pydantic import TypeAdapter

from renderers.pictures.caption_spots import spots_for, spots_on, visible
from renderers.pictures.disk_cache import TERRAIN, FileType
from renderers.pictures.lettering import Line, fit
from renderers.pictures.viewport import Viewport, whole
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.space import Point

_MOST_NAMES = 40
_LEAST_NAMED_AREA = 250
_PART = re.compile(r"(.+?) (?:(?:north|east|south|west) wall|[^\W\d_]+)")
"""The name of a whole, and then of a part of it."""


class Label(NamedTuple):
    """Where a piece's caption could go, best first. It holds no words, so nobody's words are left on disk."""

    piece: int
    """Its index in the board's terrain."""
    with_name: list[Point]
    without_name: list[Point]


_LABELS = TypeAdapter(list[Label])
_JSON = FileType[list[Label]](
    ".json",
    lambda path: _LABELS.validate_json(path.read_bytes()),
    lambda path, labels: path.write_bytes(_LABELS.dump_json(labels)),
)


@lru_cache(maxsize=4)
def terrain_labels(board: Board, view: Viewport) -> list[Label]:
    """Those of the terrain in view: whole places, largest first, and then their parts."""
    return TERRAIN.fetch(f"{board.model_dump_json()} {view}", lambda: _TerrainInView(board, view).labels(), _JSON)


def label_text(board: Board, view: Viewport, piece: Terrain, *, with_name: bool) -> Line:
    """A piece's name if it is wanted, and its height if it can be stood on."""
    size = min(28, round(22 * (view.scale / whole(board).scale) ** 0.35))
    name = fit(piece.name, size * 10, size).text if with_name else ""
    standing = Tag.WALKABLE in piece.tags and piece.top >= 1.5 * board.inch
    return Line(f"{name} ↑{round(piece.top, 1):g}".strip() if standing else name, size)


class _TerrainInView:
    """The terrain in view, largest first."""

    def __init__(self, board: Board, view: Viewport) -> None:
        self._board, self._view = board, view
        # Names on a map's lines would hide its picture.
        shapes = {
            index: visible(view, piece.outline)
            for index, piece in enumerate(board.terrain)
            if piece.look is not Look.LINE
        }
        large = [index for index, shape in shapes.items() if shape.area > _LEAST_NAMED_AREA]
        self._indices = sorted(large, key=lambda index: -shapes[index].length)
        self._pieces = [board.terrain[index] for index in self._indices]
        self._shapes = shapely.STRtree([shapes[index] for index in self._indices])
        names = {piece.name for piece in board.terrain}
        self._places = [_place(piece, names) for piece in self._pieces]

    def labels(self) -> list[Label]:
        ranked = list(enumerate(self._pieces))
        wholes = [(rank, piece) for rank, piece in ranked if self._places[rank] == piece.name]
        parts = [(rank, piece) for rank, piece in ranked if self._places[rank] != piece.name]
        labels, names = [], set[str]()
        for rank, piece in wholes[:_MOST_NAMES]:
            # A name is written once, so only a piece that shares it with a larger one may go without.
            without_name = self._spots(rank, with_name=False) if piece.name in names else []
            labels.append(Label(self._indices[rank], self._spots(rank, with_name=True), without_name))
            names.add(piece.name)
        # "House 2 floor" is plainly House 2's, so it needs only its height, and "House 2 wall" needs nothing.
        return labels + [
            Label(self._indices[rank], [], spots)
            for rank, piece in parts
            if piece.look is not Look.WALL and (spots := self._spots(rank, with_name=False))
        ]

    def _spots(self, rank: int, *, with_name: bool) -> list[Point]:
        shapes, piece = self._shapes.geometries, self._pieces[rank]
        line = label_text(self._board, self._view, piece, with_name=with_name)
        if not line.text:
            return []
        together = [other for other, place in enumerate(self._places) if place == self._places[rank]]
        if len(together) > 1:
            above = [shapes[other] for other in together if self._pieces[other].top > piece.top]
            bare = spots_on(shapes[rank].difference(shapely.union_all(above)), line)
            # A height anywhere but on its own floor would be taken for some other's.
            return bare + (spots_for(shapes[rank], line) if piece.name == self._places[rank] else [])
        spots = spots_for(shapes[rank], line)
        # A name that lies on some smaller piece would be taken for that piece's.
        hits = zip(*self._shapes.query(shapely.points(spots), "intersects").tolist(), strict=True)
        misleading = {
            spot for spot, other in hits if other > rank or (other < rank and not shapes[other].contains(shapes[rank]))
        }
        return [spot for number, spot in enumerate(spots) if number not in misleading] or spots


def _place(piece: Terrain, names: set[str]) -> str:
    """The name of what it is part of, or else its own."""
    found = _PART.fullmatch(piece.name)
    return found[1] if found and found[1] in names else piece.name
