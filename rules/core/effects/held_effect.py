"""An effect together with its definition and its bearer."""

from dataclasses import dataclass

from rules.core.content.entries import Entry
from rules.core.model.base import GM
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece

HIDDEN_EFFECT = "hidden"


class NoBearer(LookupError):
    """An effect that needs a figure lies on the battlefield, as a GM could once put it. It does nothing there."""


@dataclass(slots=True, eq=False)
class HeldEffect:
    """An effect with its definition and whoever bears it."""

    effect: Effect
    entry: Entry
    bearer: Piece | None

    @property
    def piece(self) -> Piece:
        """The bearer, for effects that always have one."""
        if self.bearer is None:
            raise NoBearer(self.entry.id)
        return self.bearer

    @property
    def name(self) -> str:
        """Its name as everybody may hear it."""
        return self.entry.name if self._is_public else HIDDEN_EFFECT

    @property
    def id(self) -> str:
        """Its entry's id, as everybody may hear it."""
        return self.entry.id if self._is_public else HIDDEN_EFFECT

    @property
    def _is_public(self) -> bool:
        return self.effect.seen_by is None and (self.bearer is None or self.bearer.seen_by is None)

    def may_know(self, other: "HeldEffect") -> bool:
        """Whether this effect's rules may go by another: one that is public, the GM's, or as secret as itself."""
        audience = other.effect.seen_by
        return not audience or GM in audience or audience == self.effect.seen_by

    @property
    def exhausted(self) -> bool:
        return self.entry.uses is not None and self.effect.spent >= self.entry.uses
