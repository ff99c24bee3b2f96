"""Units as arrays, so that every unit, or one unit in a hundred places, is weighed at once."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Indexes, Numbers, Points
from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.melee import fighter
from rules.ghost_legions.figures import figures, point_of, troop_of, weapons_of
from rules.ghost_legions.player import worth
from rules.ghost_legions.state import ACTIVATED, Battlefield


class _Post(NamedTuple):
    """One weapon and the figure that carries it, or a figure with none."""

    figure: int
    reach: float = -np.inf
    soft: float = 0
    armour: float = 0


@dataclass(frozen=True)
class Forces:
    """Each array has a row for each unit. Where it has columns, they are the unit's posts, padded with unarmed ones."""

    number: Indexes
    """The unit's place in the list that these were made from."""
    points: Points
    figure: Indexes
    weight: Numbers
    """Each post's share in the unit's centre."""
    reach: Numbers
    soft: Numbers
    armour: Numbers
    radius: Numbers
    pace: Numbers
    top_pace: Numbers
    armoured: Flags
    mp: Numbers
    melee_dice: Numbers
    hits: Numbers
    survivors: Numbers
    """See `worth.surviving_share`."""
    waiting: Flags
    """It has yet to activate in this round."""
    activation_worth: Numbers
    losses: Numbers
    """See `worth.losses`."""
    stake: Numbers
    """What its side would lose at the objectives if it were driven back."""

    @classmethod
    def of(cls, world: Battlefield, units: Sequence[Piece]) -> "Forces":
        members = [figures(world, unit) for unit in units]
        posts = [_posts(world, each) for each in members]
        width = max(map(len, posts))
        table = np.array([each + [_Post(0)] * (width - len(each)) for each in posts])
        figure = table[..., 0].astype(np.intp)
        first = np.diff(figure, prepend=-1) > 0
        budgets, fighters = [Budget.fresh(world, unit) for unit in units], [fighter(world, unit) for unit in units]
        return cls(
            number=np.arange(len(units)),
            points=np.array(
                [[complex(*point_of(each[i])) for i in row] for each, row in zip(members, figure, strict=True)]
            ),
            figure=figure,
            weight=first / first.sum(axis=1, keepdims=True),
            reach=table[..., 1],
            soft=table[..., 2],
            armour=table[..., 3],
            radius=np.array([unit.radius for unit in units]),
            pace=np.array([budget.pace for budget in budgets]),
            top_pace=np.array([budget.top_pace for budget in budgets]),
            armoured=np.array([troop_of(world, unit).armoured for unit in units]),
            mp=np.array([each.mp.total for each in fighters]),
            melee_dice=np.array([each.dice for each in fighters]),
            hits=np.array([each.carried for each in fighters]),
            survivors=np.array([worth.surviving_share(world, unit) for unit in units]),
            waiting=np.array([ACTIVATED not in unit.statuses and unit.id != world.state.active for unit in units]),
            activation_worth=np.array([worth.activation_worth(world, unit) for unit in units]),
            losses=np.array([worth.losses(world, unit) for unit in units]),
            stake=np.zeros(len(units)),
        )

    def only(self, rows: Indexes | Flags) -> "Forces":
        return Forces(**{field.name: getattr(self, field.name)[rows] for field in fields(self)})

    def placed(self, row: int, formations: Points) -> "Forces":
        """One unit in each of several formations, which have a column for each of its figures."""
        return replace(self.only(np.full(len(formations), row)), points=formations[:, self.figure[row]])

    def thinned(self, shares: Numbers) -> "Forces":
        """The units with their hits resolved, and only these shares of them left to fight."""
        return replace(
            self,
            soft=self.soft * shares[:, None],
            armour=self.armour * shares[:, None],
            mp=self.mp * shares,
            melee_dice=self.melee_dice * shares,
            hits=np.zeros_like(self.hits),
        )

    @lazy
    def centre(self) -> Points:
        centre: Points = (self.points * self.weight).sum(axis=1)
        return centre

    @lazy
    def spread(self) -> Numbers:
        """How far its figures stand from its centre, on average."""
        spread: Numbers = (np.abs(self.points - self.centre[:, None]) * self.weight).sum(axis=1)
        return spread

    def cost_of(self, more_hits: Numbers) -> Numbers:
        """What further hits would cost each unit, along the last axis.

        The first few are bought off, and those beyond what would destroy it are wasted.
        """
        return self._lost_to(self.hits + more_hits) - self._lost_to(self.hits)

    @property
    def remaining_worth(self) -> Numbers:
        return self.cost_of(np.array(worth.MOST_HITS))

    def _lost_to(self, hits: Numbers) -> Numbers:
        part, whole = np.modf(np.minimum(hits, worth.MOST_HITS - 1))
        rows, below = np.arange(self.number.size), whole.astype(np.intp)
        lost: Numbers = self.losses[rows, below] * (1 - part) + self.losses[rows, below + 1] * part
        return lost


def _posts(world: Battlefield, members: Sequence[Piece]) -> list[_Post]:
    return [
        post
        for index, figure in enumerate(members)
        for post in [
            _Post(index, weapon.range, weapon.mean_power(armoured=False), weapon.mean_power(armoured=True))
            for _, weapon in weapons_of(world, figure)
        ]
        or [_Post(index)]
    ]
