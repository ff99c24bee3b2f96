"""What a unit's AP will still pay for."""

import math
from dataclasses import dataclass, replace

from rules.core.geometry.space import TOLERANCE
from rules.core.state.pieces import Piece
from rules.ghost_legions.figures import troop_of
from rules.ghost_legions.state import Activation, Battlefield

BEST_ROLL = 6
_BONUS_PACE = 1


@dataclass(frozen=True)
class Budget:
    """What a unit can still do with its AP. Before a unit has rolled, its budget is the best that it could roll."""

    progress: Activation
    pace: int
    melee_cost: int
    rolled: bool

    @classmethod
    def of(cls, world: Battlefield, unit: Piece) -> "Budget":
        progress = world.state.activation if world.state.active == unit.id else None
        return cls._with(world, unit, progress, rolled=True) if progress else cls.fresh(world, unit)

    @classmethod
    def fresh(cls, world: Battlefield, unit: Piece, ap: int = BEST_ROLL) -> "Budget":
        return cls._with(world, unit, Activation(ap=ap), rolled=False)

    @classmethod
    def _with(cls, world: Battlefield, unit: Piece, progress: Activation, *, rolled: bool) -> "Budget":
        melee_cost = 0 if world.state.options.free_melee else 1
        return cls(progress, troop_of(world, unit).pace, melee_cost, rolled)

    @property
    def top_pace(self) -> int:
        """Centimetres for each AP, with the bonus for as long as it has not shot."""
        return self.pace + _BONUS_PACE if self.pace and not self.progress.fired else self.pace

    @property
    def to_shoot(self) -> int:
        """The AP left for a volley, once the movement so far is paid for without the bonus."""
        if self.progress.fired:
            return 0
        return max(0, self.progress.ap - math.ceil(max(0.0, self.progress.moved - TOLERANCE) / (self.pace or 1)))

    @property
    def unspent(self) -> int:
        """The whole AP that neither a volley nor the movement so far has taken."""
        moving = math.ceil(max(0.0, self.progress.moved - TOLERANCE) / (self.top_pace or 1))
        return max(0, self.progress.ap - self.progress.fired - moving)

    @property
    def to_move(self) -> float:
        return max(0.0, self._movement(self.progress.ap - self.progress.fired))

    @property
    def to_move_and_shoot(self) -> float:
        """How far it may go and still have 1 AP for a volley."""
        return max(0.0, (self.progress.ap - 1) * self.pace - self.progress.moved)

    @property
    def to_charge(self) -> float:
        return max(0.0, self._movement(self.progress.ap - self.progress.fired - self.melee_cost))

    def after(self, distance: float) -> "Budget":
        """What would be left after moving this much further."""
        return replace(self, progress=self.progress.model_copy(update={"moved": self.progress.moved + distance}))

    def charge_cost(self, distance: float) -> int:
        return math.ceil((distance - TOLERANCE) / self.top_pace) + self.melee_cost

    def _movement(self, ap: int) -> float:
        return ap * self.top_pace - self.progress.moved
