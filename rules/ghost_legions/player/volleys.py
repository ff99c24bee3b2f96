"""Whom a unit should fire at from where it stands, with each volley aimed by the rules."""

from typing import NamedTuple

import numpy as np

from rules.core.model.lazy import lazy
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import HIT
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.odds import chance_of
from rules.ghost_legions.battle.shooting import Aim, dice_for, enemies_in_range, has_shot, take_aim
from rules.ghost_legions.player.outlook import Outlook
from rules.ghost_legions.state import Battlefield


class Volley(NamedTuple):
    worth: float
    order: Intent


class Volleys:
    """`world` is the outlook's own, or that with the unit imagined somewhere else."""

    def __init__(self, outlook: Outlook, world: Battlefield, unit: Piece) -> None:
        self._outlook, self._world, self._unit = outlook, world, unit

    def best(self, ap: int) -> Volley | None:
        if not (ap and self._aims):
            return None
        content, enemies = self._world.content, self._outlook.enemies
        hits = np.zeros(len(enemies))
        for column, aim in self._aims.items():
            hits[column] = dice_for(aim.mean_power(content), ap) * chance_of(aim.needs(content))
        worths = self._outlook.marks.cost_of(hits)
        best = max(self._aims, key=lambda column: worths[column])
        spending = {} if ap == Budget.of(self._world, self._unit).to_shoot else {"weapon": ap}
        return Volley(worths[best], intend(HIT, self._unit, target=enemies[best], **spending))

    def worth(self, ap: int) -> float:
        return volley.worth if (volley := self.best(ap)) else 0

    @lazy
    def _aims(self) -> dict[int, Aim]:
        """By the enemy's column."""
        world, unit = self._world, self._unit
        near = [enemy.id for enemy in enemies_in_range(world, unit)]
        return {
            column: take_aim(world, unit, enemy)
            for column, enemy in enumerate(self._outlook.enemies)
            if enemy.id in near and has_shot(world, unit, enemy)
        }
