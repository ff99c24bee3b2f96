"""What a step, condition, selection or amount is worked out in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Generic, TypeVar

from pydantic import JsonValue

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.effects.rule_budget import RuleBudget
from rules.core.geometry.space import Body
from rules.core.model.base import PieceId
from rules.core.state.pieces import Piece

W = TypeVar("W", covariant=True)

_NO_RESULTS: Mapping[str, float] = MappingProxyType({})


@dataclass(slots=True)
class Firing:
    """One run of one `react` clause."""

    budget: RuleBudget
    reported: bool
    """Whether people have been told that the effect acts."""
    last_seen: dict[PieceId, Body]
    """Where its figures stood as it began, for any that have since left the board."""
    settled: dict[str, Piece] = field(default_factory=dict)
    """Figures that were found by chance, which every later step must find again."""
    waiting: bool = False
    """One of its steps is waiting for the action to be over."""


@dataclass(slots=True)
class Scope(Generic[W]):
    """`it` is the figure that a step is done to and a condition asks about, unless they name another.

    With no `firing` the rule is only being looked at, so nothing may roll, ask or change.
    """

    world: W
    held: HeldEffect
    moment: Moment
    it: Piece | None
    firing: Firing | None = None
    results: Mapping[str, float] = field(default_factory=lambda: _NO_RESULTS)
    """What the steps around this one came to, such as a test's `shortfall`."""

    def about(self, piece: Piece | None) -> "Scope[W]":
        return Scope(self.world, self.held, self.moment, piece, self.firing, self.results)

    def given(self, **results: float) -> "Scope[W]":
        return Scope(self.world, self.held, self.moment, self.it, self.firing, {**self.results, **results})

    @property
    def name(self) -> str:
        return self.held.entry.name

    @property
    def memory(self) -> dict[str, JsonValue]:
        return self.held.effect.memory

    @property
    def owner(self) -> Piece | None:
        """Whose point of view the rule takes: its bearer's, or on the battlefield that of `it`."""
        return self.held.bearer or self.it

    def body_of(self, piece: Piece | None) -> Body | None:
        """Where a piece stands, or stood before it left the board in the course of this rule."""
        if piece is None:
            return None
        if piece.position:
            return piece.body
        seen = self.firing.last_seen.get(piece.id) if self.firing else None
        return seen or (self.moment.last_seen() if piece is self.moment.piece else None)
