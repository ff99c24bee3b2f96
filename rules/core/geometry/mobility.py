"""How a figure may move, and what each kind of ground costs it."""

import math
from dataclasses import dataclass

from rules.core.geometry.board import Tag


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
