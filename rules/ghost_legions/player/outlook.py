"""How a battle stands for one side, and how good any other place would be for one of its units."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers, Points
from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import BEST_ROLL
from rules.ghost_legions.player.attacks import Prospects, prospects
from rules.ghost_legions.player.fields_of_fire import FieldOfFire, Landscape
from rules.ghost_legions.player.forces import Forces
from rules.ghost_legions.player.objectives import Claims
from rules.ghost_legions.player.worth import MOST_HITS
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.state import Battlefield

_CAUTION = 0.7
"""What a loss that the enemy could inflict counts for, against one that we inflict now."""
_PILING_UP = 0.5
"""The chance that hits from several enemies all land before the unit can buy any off."""
_SUPPORT = 0.5
"""How much of the fire that friends could add to a volley is counted on."""
_MOST_SUPPORT = 3
_PINNING = 0.6
"""What it counts for that hits keep an enemy from the attack or the objective that it has in view."""
_FRAILTY = 1.3
"""How fast a unit's hopes of later rounds fade, by the share of it that it stands to lose in this one."""
_NEXT_ROUND = 0.7
"""What the threat of an enemy that has activated counts for, since we may strike first."""
_OPPORTUNITY = 0.7
"""What an attack in the next round counts for, since the enemy may strike first or move off."""
_EAGERNESS = 0.001
"""For each centimetre nearer the enemy, so that a unit with nothing in reach still joins in."""
_SLIGHT = 1e-9


class Standings(NamedTuple):
    """Some of our units, or one in several places, with a row for each."""

    forces: Forces
    fire: FieldOfFire
    openings: Prospects
    threats: Prospects
    """The enemy's prospects, with a row for each enemy."""


class Outlook:
    """The view from one side, which must have an enemy on the board."""

    def __init__(self, world: Battlefield, member: Piece) -> None:
        self.world = world
        self.units = [unit for unit in world.on_board(UNIT) if unit.team == member.team]
        self.enemies = [unit for unit in world.on_board(UNIT) if member.is_enemy_of(unit)]
        self.ours, theirs = Forces.of(world, self.units), Forces.of(world, self.enemies)
        self.claims = Claims(world, self.ours)
        self._landscape = Landscape(world)
        self.theirs = self._with_plans(theirs)

    def row(self, unit: Piece) -> int:
        return [each.id for each in self.units].index(unit.id)

    @lazy
    def now(self) -> Standings:
        return self._standings(self.ours)

    @lazy
    def marks(self) -> Forces:
        """The enemy, with the hits that our other units may add before each can buy any off."""
        support = self.now.openings.hits[self.ours.waiting].sum(axis=0) / np.where(self.theirs.waiting, 2, 1)
        return replace(self.theirs, hits=self.theirs.hits + np.minimum(_SUPPORT * support, _MOST_SUPPORT))

    def imagine(self, unit: Piece, formations: Points, more_hits: Numbers | float = 0) -> Standings:
        placed = self.ours.placed(self.row(unit), formations)
        return self._standings(replace(placed, hits=placed.hits + more_hits))

    def worth(self, standings: Standings, subdued: Numbers | float = 0) -> Numbers:
        """What it is worth to end an activation in each place. `subdued` is how far each enemy is put out of action."""
        danger = self._danger(standings, subdued)
        lasting = np.maximum(1 - _FRAILTY * danger / np.maximum(standings.forces.remaining_worth, _SLIGHT), 0)
        worth: Numbers = (
            self.claims.worth(standings.forces, lasting)
            + _OPPORTUNITY * (standings.openings.worth * (1 - subdued)).max(axis=1)
            - _CAUTION * danger
            - _EAGERNESS * standings.fire.gaps.min(axis=(1, 2))
        )
        return worth

    def _danger(self, standings: Standings, subdued: Numbers | float) -> Numbers:
        """What the side stands to lose by having a unit in each place.

        An enemy attacks only once, so the unit answers only for what it adds to that enemy's best choices. But hits
        from several enemies cost more together than apart, since few of them can be bought off.
        """
        forces, threats = standings.forces, standings.threats
        acts = (np.where(self.theirs.waiting, 1, _NEXT_ROUND) * np.atleast_2d(1 - subdued)).T
        others = (self.now.threats.worth**2) @ (self.ours.number[:, None] != forces.number)
        choices = others + threats.worth**2
        added = acts * (np.sqrt(choices) - np.sqrt(others))
        drawn = acts * np.sqrt(threats.worth**2 / np.maximum(choices, _SLIGHT))
        piled = forces.cost_of((drawn * threats.hits).sum(axis=0)) - (drawn * forces.cost_of(threats.hits)).sum(axis=0)
        danger: Numbers = added.sum(axis=0) + _PILING_UP * np.maximum(piled, 0)
        return danger

    def _with_plans(self, theirs: Forces) -> Forces:
        """The enemy, with what each unit stands to lose by being driven back, or by spending its AP on hits."""
        claims, (_, fire) = Claims(self.world, theirs), self._landscape.between(self.ours, theirs, self.ours)
        rows, hits = np.divmod(np.arange(theirs.number.size * (BEST_ROLL + 1)), BEST_ROLL + 1)
        pinned = replace(theirs.only(rows), hits=hits)
        attack = prospects(self.world, pinned, self.ours, FieldOfFire(*(each[rows] for each in fire))).worth.max(axis=1)
        plans = _PINNING * (attack + claims.worth(pinned)).reshape(-1, BEST_ROLL + 1)
        spoiled = (plans[:, :1] - plans)[:, np.minimum(np.arange(MOST_HITS + 1), BEST_ROLL)]
        return replace(
            theirs,
            stake=claims.stakes(theirs),
            losses=theirs.losses + np.maximum(spoiled, 0),
            activation_worth=theirs.activation_worth + _PINNING / 2 * attack[hits == 0],
        )

    def _standings(self, forces: Forces) -> Standings:
        forces = replace(forces, stake=self.claims.stakes(forces))
        fire, return_fire = self._landscape.between(forces, self.theirs, self.ours)
        return Standings(
            forces,
            fire,
            prospects(self.world, forces, self.theirs, fire),
            prospects(self.world, self.theirs, forces, return_fire),
        )
