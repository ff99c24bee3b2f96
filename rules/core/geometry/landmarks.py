"""What the subject of a place stands for: a figure or token, a terrain piece, a square or a point."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol, TypeAlias

from rules.core.geometry.board import Board, Terrain
from rules.core.geometry.place_grammar import Storey, is_square, off_board, read_point, read_square, read_storey
from rules.core.geometry.place_refusals import NoSuchLevel, PlaceNeedsFigure, UnreadablePlace
from rules.core.geometry.plane import distance_to
from rules.core.geometry.shapes import centre_of
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, at
from rules.core.geometry.terrain_index import terrain_index
from rules.core.model import names
from rules.core.model.name_spans import NameIndex, masked
from rules.core.model.refusals import AmbiguousName, UnknownName

_MIDDLE = ("middle", "centre", "center")
_NEAREST = re.compile(r"(?:nearest|closest) (.+)")


class Landmarks(Protocol):
    """The figures and tokens that whoever is typing may know of."""

    def names(self) -> Iterable[str]: ...

    def exact(self, text: str) -> Body | None:
        """The one with exactly this label or name."""

    def refuse_absent(self, text: str) -> None:
        """Says why, if this is exactly the label or name of one that has fallen, left or been picked up."""

    def find(self, text: str) -> Body:
        """By near spelling, or as `nearest enemy` and the like. Raises `UnknownName` or `AmbiguousName`."""

    def forward(self) -> float:
        """The bearing straight out from the typist's own edge."""

    def front_of(self, point: Point) -> float:
        """The bearing of the front of whatever is at a point."""


class TypedPoint(NamedTuple):
    """A typed point, or the centre of a typed square."""

    text: str
    point: Point
    storey: Storey
    is_square: bool

    def surfaces(self, board: Board, point: Point) -> list[Position]:
        """The surfaces at `point` that fit the storey asked for, lowest first."""
        near = [prism.terrain for prism in terrain_index(board).walkable_grid.in_cell(*point)]
        found, (level, height) = board.surfaces(point, near), self.storey
        if level is not None:
            return found[level - 1 : level]
        return [surface for surface in found if height is None or abs(surface.z - height) <= TOLERANCE]

    def points(self, board: Board) -> list[Point]:
        """Where a base might go: for a square, a lattice over it from the centre outward."""
        if not self.is_square:
            return [self.point]
        x, y = self.point
        steps = [board.square * share for share in (0, -0.25, 0.25, -0.45, 0.45)]
        lattice = sorted(((x + dx, y + dy) for dx in steps for dy in steps), key=lambda p: math.dist(p, self.point))
        return [point for point in lattice if board.square_name(point) == board.square_name(self.point)]

    def positions(self, board: Board) -> list[Position]:
        """Everywhere that it might mean, best first."""
        points = self.points(board)
        found = [surface for point in points for surface in self.surfaces(board, point)]
        if not found:
            raise NoSuchLevel(self.text, max(len(board.surfaces(point)) for point in points))
        return found


Subject: TypeAlias = Body | Terrain | TypedPoint


class PlaceLookup(NamedTuple):
    """Finds what a typed name, square or point means, for a figure at `origin`."""

    board: Board
    landmarks: Landmarks
    origin: Body | None

    def is_name(self, text: str) -> bool:
        return self.landmarks.exact(text) is not None or bool(self._terrain_named(text))

    def mask(self, text: str) -> str:
        known = NameIndex([*self.landmarks.names(), *(piece.name for piece in self.board.terrain)])
        return masked(text, known.spans(text))

    def look_up(self, text: str) -> Subject:
        if (bare := names.unquoted(text)) != text and not self.is_name(text):
            text = bare
        place, storey = read_storey(text)
        if point := read_point(place):
            if not self.board.contains(point):
                raise off_board(place, self.board)
            return TypedPoint(text, point, storey, is_square=False)
        if (body := self.landmarks.exact(text)) is not None:
            return body
        if named := self._terrain_named(text):
            return self._one_of(text, named)
        # A figure sent to a token that has since gone must not set off for the square that its label spells.
        if self.origin or not is_square(place, self.board):
            self.landmarks.refuse_absent(text)
        if centre := read_square(place, self.board):
            return TypedPoint(text, centre, storey, is_square=True)
        if names.fold(text) in _MIDDLE:
            return TypedPoint(text, (self.board.width / 2, self.board.depth / 2), storey, is_square=True)
        if not any(character.isalpha() for character in text):
            raise UnreadablePlace(text)
        return self._terrain_of_kind(text) or self._by_near_spelling(text)

    def body(self, text: str) -> Body:
        """The subject as something to measure from."""
        subject = self.look_up(text)
        if isinstance(subject, TypedPoint):
            return Body(subject.positions(self.board)[0])
        return Body(at(*centre_of(subject.outline))) if isinstance(subject, Terrain) else subject

    def _terrain_named(self, text: str) -> list[Terrain]:
        return terrain_index(self.board).by_name.get(names.fold(text), [])

    def _terrain_of_kind(self, text: str) -> Terrain | None:
        """`nearest ruin`, or plain `ruin` where there is only one."""
        nearest = _NEAREST.fullmatch(names.fold(text))
        kind = (nearest[1] if nearest else names.fold(text)).removesuffix("s")
        by_name = [piece for piece in self.board.terrain if _stem(piece.name) == kind]
        pieces = by_name or [piece for piece in self.board.terrain if _stem(piece.look) == kind]
        if not pieces:
            return None
        return self._nearest(text, pieces) if nearest else self._one_of(text, pieces)

    def _one_of(self, text: str, pieces: list[Terrain]) -> Terrain:
        if len({piece.name for piece in pieces}) > 1:
            raise AmbiguousName(text, tuple(piece.name for piece in pieces[:12]))
        return self._nearest(text, pieces) if self.origin else pieces[0]

    def _nearest(self, text: str, pieces: list[Terrain]) -> Terrain:
        if self.origin is None:
            raise PlaceNeedsFigure(text)
        x, y = self.origin.position.point
        return min(pieces, key=lambda piece: distance_to(piece.outline, x, y))

    def _by_near_spelling(self, text: str) -> Subject:
        try:
            return self.landmarks.find(text)
        except UnknownName:
            if pieces := names.matches(text, self.board.terrain, lambda piece: (piece.name,)):
                return self._one_of(text, pieces)
            raise


def _stem(name: str) -> str:
    return names.fold(name).rstrip("0123456789 ").removesuffix("s")
