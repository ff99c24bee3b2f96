"""The expert's next order: which unit goes next, and then what it does with its AP."""

from collections.abc import Sequence

import numpy as np

from rules.core.offers.intent import Intent, intend
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.figures import enemy_units
from rules.ghost_legions.player import sensible
from rules.ghost_legions.player.gambles import best_gamble
from rules.ghost_legions.player.outlook import Outlook
from rules.ghost_legions.player.tactics import Tactics
from rules.ghost_legions.state import Battlefield

_UNDER_FIRE = 1.0
_SETTLED = 0.3
"""A charge on a unit that has activated is less pressing, since it can neither strike first nor move off."""
_ROOTED = 0.1
"""A gun has least to decide, so it goes early and the rest see more of what the enemy does."""


def next_order(world: Battlefield, units: Sequence[Piece]) -> Intent:
    if not enemy_units(world, units[0]):
        # A GM has hidden them all, so there is nothing to weigh.
        return sensible.next_order(world, units)
    outlook = Outlook(world, units[0])
    unit = _most_urgent(outlook, units) if len(units) > 1 else units[0]
    if Budget.of(world, unit).rolled:
        return Tactics(outlook, unit).best_order()
    return best_gamble(outlook, unit) or intend("activate", unit)


def _most_urgent(outlook: Outlook, units: Sequence[Piece]) -> Piece:
    """The unit that loses most by waiting: one that could charge or be charged, or whose hits would pile up."""
    ours, openings, threats, due = outlook.ours, outlook.now.openings, outlook.now.threats, outlook.theirs.waiting
    urgency = (
        (openings.by_charging * np.where(due, 1, _SETTLED)).max(axis=1)
        + threats.by_charging[due].max(axis=0, initial=0)
        + _UNDER_FIRE * threats.worth[due].max(axis=0, initial=0) * (ours.hits > 0)
        + _ROOTED * (ours.pace == 0)
    )
    return max(units, key=lambda unit: urgency[outlook.row(unit)])
