"""An effect in play. It is stored on the piece that bears it, or on the state if it covers ground."""

from copy import deepcopy

from pydantic import Field, JsonValue
from pydantic.dataclasses import dataclass

from rules.core.content.entries import Entry
from rules.core.geometry.space import Point
from rules.core.model.base import AS_MODEL, Audience, Frozen, Model, PieceId, SeatId


class Until(Model):
    """How long an effect lasts.

    It ends once `moment` has happened `count` times; with `piece`, only that piece's moments count.
    """

    moment: str
    piece: PieceId | None = None
    count: int = 1


class Control(Frozen):
    """Whose the bearer is while the effect lasts. With no seat, the bot runs it."""

    seat: SeatId | None
    side: str


@dataclass(slots=True, kw_only=True, config=AS_MODEL)
class Effect:
    definition: str
    inline: Entry | None = None
    """A definition of its own, for effects made up in play, such as a GM's modifier."""
    source: PieceId | None = None
    slot: str | None = None
    """The piece of equipment that it belongs to. It applies only when that is the one in use."""
    area: tuple[Point, ...] | None = None
    until: Until | None = None
    spent: int = 0
    seen_by: Audience = None
    control: Control | None = None
    pieces: list[PieceId] = Field(default_factory=list)
    """Pieces that leave with it."""
    terrain: list[str] = Field(default_factory=list)
    """Terrain that leaves with it."""
    memory: dict[str, JsonValue] = Field(default_factory=dict)

    def copy(self) -> "Effect":
        """A deep copy, written out since every step makes one of every effect."""
        new = object.__new__(Effect)
        new.definition = self.definition
        new.inline = self.inline
        new.source = self.source
        new.slot = self.slot
        new.area = self.area
        new.until = self.until and self.until.model_copy()
        new.spent = self.spent
        new.seen_by = self.seen_by
        new.control = self.control
        new.pieces = [*self.pieces]
        new.terrain = [*self.terrain]
        new.memory = deepcopy(self.memory) if self.memory else {}
        return new


def concerns_made_up(effects: list[Effect]) -> set[str]:
    """What the clauses of those with their own definitions are about."""
    return {concern for effect in effects if effect.inline for concern in effect.inline.clauses}
