"""The board and its terrain."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal, Self

import shapely
from pydantic import Field, field_validator, model_validator

from rules.core.geometry.plane import Outline, is_near
from rules.core.geometry.space import TOLERANCE, Point, Position, at, at_least, within
from rules.core.model.base import Frozen
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import OverLimit, UnknownName
from rules.core.model.text_keys import InvalidValue, TextKey, text_key

MAX_SIDE_INCHES = 72
MAX_TERRAIN = 200
MAX_CORNERS = 64
MAX_SQUARES = 200
"""Along one side."""
PER_INCH = {"in": 1.0, "cm": 2.54}
BASE = {"in": 1.0, "cm": 2.5}
"""The width of a usual base in each unit, which is what a square of a map is drawn to hold."""

_FURTHEST = 1000
"""No terrain reaches further than this from the origin, in any direction or unit."""


class Tag(StrEnum):
    """What a terrain piece does. Geometry acts on all up to `RAMP`; games read the rest."""

    SOLID = "solid"
    """No base may enter it."""
    WALKABLE = "walkable"
    """A base may climb it and stand on top."""
    OPAQUE = "opaque"
    """Blocks any line of sight that passes through it."""
    SCREEN = "screen"
    """Can be seen into and out of, but not through."""
    DIFFICULT = "difficult"
    WATER = "water"
    RAMP = "ramp"
    """A walkable tread, from which a base walks to the next instead of climbing. What it lies on slows nobody."""
    COVER = "cover"
    HEAVY = "heavy"
    """The better sort of cover, in games that have two."""
    DANGEROUS = "dangerous"


class Look(StrEnum):
    """How a terrain piece is drawn. It has no effect on the rules."""

    BUILDING = "building"
    RUIN = "ruin"
    WALL = "wall"
    FLOOR = "floor"
    BRIDGE = "bridge"
    SANDBAGS = "sandbags"
    CRATES = "crates"
    WRECK = "wreck"
    STATUE = "statue"
    ROCK = "rock"
    HILL = "hill"
    WOODS = "woods"
    HEDGE = "hedge"
    CRATER = "crater"
    RUBBLE = "rubble"
    MUD = "mud"
    WATER = "water"
    ICE = "ice"
    WIRE = "wire"
    TOXIC = "toxic"
    FIRE = "fire"
    FOG = "fog"
    ARCANE = "arcane"
    LINE = "line"
    """A plain line over something that the map's picture already shows."""


class Terrain(Frozen):
    """A prism: `outline` raised from `base` by `height`. An upper floor is a thin one with a high base."""

    id: str
    name: str = Field(max_length=MAX_NAME)
    look: Look
    outline: tuple[Point, ...] = Field(min_length=3, max_length=MAX_CORNERS)
    tags: tuple[Tag, ...] = ()
    height: float = Field(default=0, ge=0, le=_FURTHEST)
    base: float = Field(default=0, ge=0, le=_FURTHEST)

    @field_validator("outline")
    @classmethod
    def _encloses_one_area(cls, outline: Outline) -> Outline:
        if fault := _fault_in(outline):
            raise InvalidValue(fault)
        return outline

    @property
    def top(self) -> float:
        return self.base + self.height


@lru_cache(maxsize=1024)
def _fault_in(outline: Outline) -> TextKey | None:
    if any(abs(number) > _FURTHEST for point in outline for number in point):
        return text_key("core.outline-off-board")
    return None if shapely.Polygon(outline).is_valid else text_key("core.outline-crosses-itself")


class Board(Frozen):
    """`square` is the side of one lettered and numbered grid square, in the board's unit."""

    width: float = Field(gt=0)
    depth: float = Field(gt=0)
    unit: Literal["in", "cm"] = "in"
    square: float = Field(default=2, gt=0)
    terrain: tuple[Terrain, ...] = Field(default=(), max_length=MAX_TERRAIN)
    flank_sight: bool = Field(default=True, exclude=True)
    """Whether sight may pass along the flanks of two bases. It is not stored: a game's state sets it as it is read."""

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        side, longest = max(self.width, self.depth), MAX_SIDE_INCHES * self.inch
        if not within(side, longest):
            raise InvalidValue(text_key("core.side-too-long", longest=longest, unit=self.unit))
        if side > self.square * MAX_SQUARES:
            raise InvalidValue(text_key("core.too-many-squares", most=MAX_SQUARES))
        if len({piece.id for piece in self.terrain}) < len(self.terrain):
            raise InvalidValue(text_key("core.terrain-id-shared"))
        return self

    @property
    def inch(self) -> float:
        """One inch, in the board's unit."""
        return PER_INCH[self.unit]

    @property
    def columns(self) -> int:
        return self._squares_along(self.width)

    @property
    def rows(self) -> int:
        return self._squares_along(self.depth)

    def with_terrain(self, terrain: Iterable[Terrain]) -> "Board":
        """The same board with this terrain in place of its own."""
        pieces = tuple(terrain)
        if len(pieces) > MAX_TERRAIN:
            raise OverLimit(text_key("core.terrain-pieces"), MAX_TERRAIN)
        return Board(**{**dict(self), "terrain": pieces})

    def piece(self, terrain_id: str) -> Terrain:
        for piece in self.terrain:
            if piece.id == terrain_id:
                return piece
        raise UnknownName(terrain_id[:MAX_NAME], ())

    def contains(self, point: Point, radius: float = 0) -> bool:
        """Whether a base of this radius is wholly on the board."""
        x, y = point
        return at_least(x, radius) and at_least(y, radius) and at_least(min(self.width - x, self.depth - y), radius)

    def clamp(self, point: Point, radius: float = 0) -> Point:
        """The nearest point at which a base of this radius is wholly on the board."""
        return min(max(point[0], radius), self.width - radius), min(max(point[1], radius), self.depth - radius)

    @staticmethod
    def column_name(index: int) -> str:
        """Column 0 is A, 25 is Z and 26 is AA."""
        earlier, letter = divmod(index, len(ascii_uppercase))
        return (Board.column_name(earlier - 1) if earlier > 0 else "") + ascii_uppercase[letter]

    def square_name(self, point: Point) -> str:
        """Letters run west to east and numbers north to south, from A1."""
        column = min(max(int(point[0] // self.square), 0), self.columns - 1)
        row = min(max(int(point[1] // self.square), 0), self.rows - 1)
        return f"{self.column_name(column)}{row + 1}"

    def surfaces(self, point: Point, among: Iterable[Terrain] | None = None) -> list[Position]:
        """The ground at this point, then each walkable top above it, lowest first. A caller may know what is near."""
        found = {0.0: at(*point)}
        for piece in self.terrain if among is None else among:
            if Tag.WALKABLE in piece.tags and is_near(piece.outline, *point, TOLERANCE / 2):
                found.setdefault(round(piece.top, 2), at(*point, piece.top, piece.id))
        return [found[height] for height in sorted(found)]

    def beneath(self, position: Position) -> Position:
        """The surface that something here stands on, or would drop to."""
        return [surface for surface in self.surfaces(position.point) if within(surface.z, max(position.z, 0))][-1]

    def settle(self, position: Position) -> Position:
        """After the terrain has changed: the same surface at its new height, or else whatever is below."""
        same = [surface for surface in self.surfaces(position.point) if surface.surface == position.surface]
        return same[-1] if same else self.beneath(position)

    def level(self, position: Position) -> int:
        """1 is the ground, 2 the first walkable top above it at that point, and so on."""
        return sum(within(surface.z, position.z) for surface in self.surfaces(position.point)) or 1

    def _squares_along(self, side: float) -> int:
        return max(1, math.ceil((side - TOLERANCE) / self.square))
