"""A warband as a world of its own, which the resolver reads as it does a battle.

Each member is a figure that is not on the board. The wizard's also bears the base and whatever works from the vault.
"""

from collections.abc import Sequence
from typing import TypeVar

from rules.core.content.clauses import Clause, Whose
from rules.core.context.world import World
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.state.pieces import Piece
from rules.frostgrave.names import BETWEEN_GAMES
from rules.frostgrave.rosters.borne import goes_on
from rules.frostgrave.state import BattleState

C = TypeVar("C", bound=Clause)

HOME = "home"
"""The `source` of an effect that is the whole warband's."""
_INCOME = "value income"


class HomeWorld(World[BattleState]):
    def clauses(self, concern: str, shape: type[C], about: Piece | None = None) -> Sequence[tuple[HeldEffect, C]]:
        found = super().clauses(concern, shape)
        return sorted(found, key=lambda pair: pair[0].effect.source != HOME) if len(found) > 1 else found

    def _reaches(self, held: HeldEffect, clause: Clause, moment: Moment) -> bool:
        if _INCOME in clause.concerns() and (held.effect.source == HOME) != (moment.piece is None):
            return False
        if held.effect.source != HOME:
            return super()._reaches(held, clause, moment)
        if BETWEEN_GAMES.isdisjoint(clause.concerns()):
            bears_it = moment.piece is not None and goes_on(held.entry, moment.piece.profile, self.content)
            return bears_it and clause.whose in (Whose.OWN, Whose.ANYONE)
        return True
