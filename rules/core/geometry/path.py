"""The record of a move: a path, made of straight legs."""

import math
from typing import Literal, TypeAlias

from pydantic.dataclasses import dataclass

from rules.core.geometry.plane import between
from rules.core.geometry.space import TOLERANCE, Point, Position, at
from rules.core.model.base import AS_MODEL, Frozen

LegKind: TypeAlias = Literal["walk", "climb", "jump", "fall", "fly", "step"]


@dataclass(frozen=True, slots=True, kw_only=True, config=AS_MODEL)
class Leg:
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
