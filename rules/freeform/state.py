"""The freeform game's options and state."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from rules.core.geometry.board import MAX_SIDE_INCHES
from rules.core.model.base import Frozen, PieceId, SeatId
from rules.core.state.game_state import GameState, Options

FIGURE = "figure"


class Turns(StrEnum):
    IN_ORDER = "in-order"
    SHUFFLED = "shuffled"
    TOGETHER = "together"


class FreeformOptions(Options):
    round_limit: int | None = Field(default=100, ge=1, le=1000)
    width: int = Field(default=36, ge=6, le=MAX_SIDE_INCHES)
    depth: int = Field(default=36, ge=6, le=MAX_SIDE_INCHES)
    square: int = Field(default=2, ge=1, le=6)
    turns: Turns = Turns.IN_ORDER
    terrain: Literal["none", "light", "dense"] = "none"


class Size(Frozen):
    radius: float
    height: float


class FreeformState(GameState):
    options: FreeformOptions
    to_play: list[SeatId] = Field(default_factory=list)
    """The seats that have yet to end their turn this round, in order."""
    rested: list[PieceId] = Field(default_factory=list)
    """Tokens marked as having acted this round. It is a reminder, and stops nothing."""

    @property
    def playing(self) -> list[SeatId]:
        return self.to_play if self.options.turns is Turns.TOGETHER else self.to_play[:1]
