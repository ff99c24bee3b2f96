"""`StepSubject`, which each step of a mutation is handed, and the register of steps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.space import Body
from rules.core.state.pieces import Piece

F = TypeVar("F", bound=Callable[..., None])

STEPS: dict[str, Callable[..., None]] = {}


@dataclass(frozen=True)
class StepSubject:
    """One `piece` that a mutation has reached, with what a step needs to know about how."""

    held: HeldEffect
    moment: Moment
    piece: Piece
    origin: Body
    """Where the bearer stands or fell."""
    focus: Body
    """Where the mutation was aimed, or where the figure that set it off fell."""
    shortfall: int = 0
    """By how much the piece failed its roll."""

    @property
    def bearer(self) -> Piece:
        return self.held.piece

    @property
    def name(self) -> str:
        return self.held.entry.name


def step(function: F) -> F:
    """Registers `(play, subject, **args)` under its name, with hyphens."""
    STEPS[function.__name__.replace("_", "-")] = function
    return function
