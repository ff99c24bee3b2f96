"""The table and its terrain."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from rules.core.geometry.space import Point
from rules.core.model import Frozen
from rules.core.names import MAX_NAME

MAX_SIDE_INCHES = 72
MAX_TERRAIN = 200


class Tag(StrEnum):
    """What a terrain piece does. Geometry acts on the first five and `WATER`; games read the rest."""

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
    COVER = "cover"
    HEAVY = "heavy"
    """The better grade of cover, in games that have two."""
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


class Terrain(Frozen):
    """A prism: `outline` raised from `base` by `height`. An upper floor is a thin one with a high base."""

    id: str
    name: str = Field(max_length=MAX_NAME)
    look: Look
    outline: tuple[Point, ...] = Field(min_length=3, max_length=64)
    tags: tuple[Tag, ...] = ()
    height: float = Field(default=0, ge=0)
    base: float = Field(default=0, ge=0)

    @property
    def top(self) -> float:
        return self.base + self.height


class Board(Frozen):
    """`square` is the side of one lettered and numbered grid square, in the board's unit."""

    width: float = Field(gt=0)
    depth: float = Field(gt=0)
    unit: Literal["in", "cm"] = "in"
    square: float = Field(default=2, gt=0)
    terrain: tuple[Terrain, ...] = Field(default=(), max_length=MAX_TERRAIN)
