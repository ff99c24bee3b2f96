"""How a figure may move, and the record of how it did."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.core.geometry.board import Tag
from rules.core.geometry.plane import between
from rules.core.geometry.space import TOLERANCE, Point, Position, at
from rules.core.model.base import Frozen

LegKind: TypeAlias = Literal["walk", "climb", "jump", "fall", "fly", "step"]


@dataclass(frozen=True)
class Mobility:
    """Costs are movement spent for each unit travelled, and are never less than 1."""

    difficult: float = 2
    water: float | None = 2
    """None if it cannot enter water."""
    climb: float | None = 2
    """For each unit of height, up or down; None if it cannot climb."""
    whole_inches: bool = False
    """Over each unbroken stretch of slow ground or climbing, part of an inch costs as much as a whole one."""
    max_climb: float = math.inf
    """The tallest single climb. A move never ends part-way up, so keep this to what one move can pay for."""
    jump: float = 0
    """The widest gap that it will jump."""
    max_fall: float = 0
    """The furthest that it will drop rather than climb down."""
    flies: bool = False
    """It goes in a straight line over terrain and figures, and lands where it can stand."""
    phases: bool = False
    """It passes through solid terrain, but cannot stop inside."""
    avoids: tuple[Tag, ...] = ()
    """It goes round terrain with these tags, unless that is a long way or would stop it arriving."""

    def __post_init__(self) -> None:
        # A mobility is a cache key, so any collection of tags is stored as a tuple.
        object.__setattr__(self, "avoids", tuple(sorted(self.avoids)))


class Leg(Frozen):
    """A straight stretch. A `step` is from one tread of a ramp to the next."""

    kind: LegKind
    start: Position
    end: Position
    cost: float
    upfront: bool = False
    """Any part of it costs as much as the whole. Otherwise the cost is spread evenly along it."""

    @property
    def length(self) -> float:
        return math.dist((*self.start.point, self.start.z), (*self.end.point, self.end.z))

    @property
    def divisible(self) -> bool:
        """Whether a move may end part of the way along it."""
        return self.kind in ("walk", "fly")

    def part(self, share: float) -> "Leg":
        z = self.start.z + (self.end.z - self.start.z) * share
        surface = self.start.surface if self.start.z == self.end.z else None
        return self.ending(at(*between(self.start.point, self.end.point, share), z, surface), share)

    def ending(self, end: Position, share: float = 1) -> "Leg":
        cost = self.cost if self.upfront and share else round(self.cost * share, 3)
        return Leg(kind=self.kind, start=self.start, end=end, cost=cost, upfront=self.upfront)

    def share_for(self, movement: float) -> float:
        """How much of it this much movement pays for."""
        if self.cost <= movement + TOLERANCE / 2:
            return 1.0
        return 0.0 if self.upfront or movement <= 0 else movement / self.cost


class Path(Frozen):
    start: Position
    legs: tuple[Leg, ...] = ()
    hit_edge: bool = False
    """A straight move was stopped by the edge of the board."""
    blocked: bool = False
    """A straight move was stopped by terrain or a figure."""

    @classmethod
    def stay(cls, position: Position) -> "Path":
        return cls(start=position)

    @property
    def end(self) -> Position:
        return self.legs[-1].end if self.legs else self.start

    @property
    def length(self) -> float:
        return round(math.fsum(leg.length for leg in self.legs), 2)

    @property
    def cost(self) -> float:
        return round(math.fsum(leg.cost for leg in self.legs), 2)

    @property
    def covered(self) -> float:
        """Its length without the height that it fell."""
        parts = (math.dist(leg.start.point, leg.end.point) if leg.kind == "fall" else leg.length for leg in self.legs)
        return round(math.fsum(parts), 2)

    @property
    def points(self) -> tuple[Point, ...]:
        return self.start.point, *(leg.end.point for leg in self.legs)

    @property
    def climbed(self) -> float:
        """The height climbed, up and down together."""
        return self._height_of("climb")

    @property
    def fallen(self) -> float:
        return self._height_of("fall")

    def then(self, onward: "Path") -> "Path":
        return Path(start=self.start, legs=self.legs + onward.legs, hit_edge=onward.hit_edge, blocked=onward.blocked)

    def cut(self, index: int, last: Leg | None = None) -> "Path":
        """The legs before this index, and then `last` if it goes anywhere."""
        extra = (last,) if last and last.start != last.end else ()
        return Path(start=self.start, legs=self.legs[:index] + extra)

    def _height_of(self, kind: LegKind) -> float:
        return round(math.fsum(abs(leg.end.z - leg.start.z) for leg in self.legs if leg.kind == kind), 2)
