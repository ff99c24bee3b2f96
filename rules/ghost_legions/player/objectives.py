"""What standing at the objectives, or being on the way to one, is worth to a side.

To be the side's only unit at an objective is worth a point a round whoever else is there: it scores one or denies one.
"""

import numpy as np

from rules.core.geometry.arrays import Flags, Numbers
from rules.ghost_legions.battle.scoring import HOLDING_RANGE
from rules.ghost_legions.figures import point_of
from rules.ghost_legions.player.attacks import chance_above
from rules.ghost_legions.player.forces import Forces
from rules.ghost_legions.player.worth import ROLLS, rounds_to_come
from rules.ghost_legions.state import OBJECTIVE, Battlefield

_ROUNDS_AHEAD = 3
_DISCOUNT = 0.6
"""What a point is worth for each round that it lies ahead."""
_STAYS = 0.75
"""The chance that a unit which is relied on for an objective is there when it is scored."""
_MARCHING_AP = 3
"""What a unit under fire has left for moving, on average."""
_PUSHED_OFF = 0.6
"""The chance that falling back takes a unit out of range of its objective."""


class Claims:
    """One side's hold on the objectives, with each of its units given the one that it does most for."""

    def __init__(self, world: Battlefield, side: Forces) -> None:
        self.objectives = world.on_board(OBJECTIVE)
        self._points = np.array([complex(*point_of(each)) for each in self.objectives], dtype=np.complex128)
        self._weights = _DISCOUNT ** np.arange(min(_ROUNDS_AHEAD, rounds_to_come(world)) + 1)
        self._side = side
        self._relied_on = self._share_out()

    def shortfalls(self, forces: Forces) -> Numbers:
        """How much nearer each unit must get to each objective."""
        away = np.abs(forces.points[..., None] - self._points).min(axis=1) - forces.radius[:, None]
        short: Numbers = np.maximum(away - HOLDING_RANGE, 0)
        return short

    def unclaimed(self, forces: Forces) -> Numbers:
        """For each unit, objective and round: the chance that none of its friends will be there."""
        others = (forces.number[:, None] != self._side.number)[..., None, None]
        chance: Numbers = (1 - self._relied_on * others).prod(axis=1)
        return chance

    def worth(self, forces: Forces, lasting: Numbers | float = 1) -> Numbers:
        """What each of these units adds to the rest of its side, given its chance of `lasting` beyond this round."""
        gains = self._presence(forces) * self.unclaimed(forces) * self._weights
        later = gains[..., 1:].sum(axis=2)
        # It may stand in range of two objectives, but can set off for only one.
        staying = (later * (self.shortfalls(forces) == 0)).sum(axis=1)
        total: Numbers = gains[..., 0].sum(axis=1) + lasting * np.maximum(staying, later.max(axis=1, initial=0))
        return total

    def stakes(self, forces: Forces) -> Numbers:
        """What it would cost to have each of these units driven back."""
        stakes: Numbers = _PUSHED_OFF * (self._presence(forces) * self.unclaimed(forces))[..., 0].sum(axis=1)
        return stakes

    def _presence(self, forces: Forces) -> Numbers:
        """For each unit, objective and round: the chance that it could be there by the end of that round."""
        short = self.shortfalls(forces)[..., None]
        moves = (np.arange(self._weights.size) + forces.waiting[:, None])[:, None]
        pace = forces.top_pace[:, None, None]
        ap = moves * _MARCHING_AP - np.minimum(forces.hits, ROLLS.mean())[:, None, None]
        arrives = chance_above(ap * pace - short, np.sqrt(moves) * ROLLS.std() * pace)
        return np.where(short == 0, 1.0, arrives * (moves * pace > 0))

    def _share_out(self) -> Numbers:
        """`_presence` at only the objectives that each unit stands at or should make for, the soonest first."""
        presence = self._presence(self._side)
        relied_on: Numbers = _STAYS * presence * (self.shortfalls(self._side) == 0)[..., None]
        free: Flags = relied_on.sum(axis=(1, 2)) == 0
        for _ in range(free.sum() if self.objectives else 0):
            gains = (presence * (1 - relied_on).prod(axis=0)) @ self._weights
            unit, objective = np.unravel_index(np.where(free[:, None], gains, -1).argmax(), gains.shape)
            relied_on[unit, objective], free[unit] = _STAYS * presence[unit, objective], False
        return relied_on
