"""A map's grid and walls, measured in its own squares, so that they fit its picture on a board of any size."""

from typing import Literal, TypeAlias

from pydantic import Field, field_validator

from rules.core.geometry.space import Point
from rules.core.model.base import Frozen
from rules.core.model.text_keys import InvalidValue, text_key

MAX_MAP_SQUARES = 1000
"""Along one side."""
MAX_WALLS = 4000
MAX_WALL_POINTS = 12_000
"""In all."""

Kind: TypeAlias = Literal["wall", "object", "door", "opening", "window"]


class Wall(Frozen):
    kind: Kind = "wall"
    line: str = Field(max_length=10_000)
    """Its corners, east and south from the top left of the map: `12,0 12,20`."""

    @field_validator("line")
    @classmethod
    def _is_a_line(cls, line: str) -> str:
        points = _points(line)
        if len(set(points)) < 2 or not all(0 <= number <= MAX_MAP_SQUARES for point in points for number in point):
            raise InvalidValue(text_key("core.wall-needs-points"))
        return line

    @classmethod
    def through(cls, kind: Kind, points: list[Point]) -> "Wall":
        return cls(kind=kind, line=" ".join(f"{x:g},{y:g}" for x, y in points))

    @property
    def points(self) -> list[Point]:
        return _points(self.line)


class Plan(Frozen):
    columns: float = Field(gt=0, le=MAX_MAP_SQUARES)
    rows: float = Field(gt=0, le=MAX_MAP_SQUARES)
    walls: tuple[Wall, ...] = Field(default=(), max_length=MAX_WALLS)


def _points(line: str) -> list[Point]:
    try:
        return [(float(x), float(y)) for x, y in (pair.split(",") for pair in line.split())]
    except ValueError:
        return []
