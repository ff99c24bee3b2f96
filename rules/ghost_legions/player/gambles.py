"""Orders that are worth rolling saves for.

Given before the roll, an order keeps back the AP that it needs, which would otherwise buy off the unit's hits.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent, intend
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.activation import plan_charge
from rules.ghost_legions.battle.budget import BEST_ROLL, Budget
from rules.ghost_legions.battle.casualties import save_needed
from rules.ghost_legions.figures import hits_on
from rules.ghost_legions.player import attacks, worth
from rules.ghost_legions.player.outlook import Outlook

_SECOND_THOUGHTS = 0.25
"""What it is worth to choose after the roll, and perhaps fire or take cover instead."""
_KEPT = 0.5
"""The chance that a battered unit which gets to an objective is still there to score it."""


def best_gamble(outlook: Outlook, unit: Piece) -> Intent | None:
    if not (hits_on(unit) and Budget.of(outlook.world, unit).pace):
        return None
    gambles = [*_charges(outlook, unit), *_dashes(outlook, unit)]
    return max(gambles, key=lambda gamble: gamble[0])[1] if gambles else None


def _charges(outlook: Outlook, unit: Piece) -> Iterator[tuple[float, Intent]]:
    world, row, now = outlook.world, outlook.row(unit), outlook.now
    shares = worth.shares_left(world, unit)
    survivors = now.forces.only(np.full(shares.size, row)).thinned(shares)
    charges = attacks.charges(world, survivors, outlook.theirs, at_once=True).worth.T
    for enemy, gains, gap in zip(outlook.enemies, charges, now.fire.gaps[row].min(axis=1), strict=True):
        if (gain := _advantage(outlook, unit, gains, Budget.of(world, unit).charge_cost(gap))) > 0:
            with suppress(Refusal):
                plan_charge(world, unit, enemy)
                yield gain, intend("charge", unit, target=enemy)


def _dashes(outlook: Outlook, unit: Piece) -> Iterator[tuple[float, Intent]]:
    """Runs to an objective, for a unit that is at none."""
    row, claims = outlook.row(unit), outlook.claims
    shortfalls, unclaimed = claims.shortfalls(outlook.ours)[row], claims.unclaimed(outlook.ours)[row, :, 0]
    if not shortfalls.all():
        return
    for objective, shortfall, point in zip(claims.objectives, shortfalls, unclaimed, strict=True):
        ap = math.ceil(shortfall / Budget.of(outlook.world, unit).top_pace)
        if (gain := _advantage(outlook, unit, _KEPT * point, ap)) > 0:
            yield gain, intend("run", unit, to=f"toward {objective.handle}", ap=ap)


def _advantage(outlook: Outlook, unit: Piece, gains: Numbers, ap: int) -> float:
    """What an order that needs `ap` gains by being given now. `gains` is its worth after each number of casualties.

    The other course is to roll first, buy off hits, and give the order only if it is then still possible and good.
    """
    world, rolls = outlook.world, worth.ROLLS[ap <= worth.ROLLS]
    hits, failures = min(hits_on(unit), worth.MOST_HITS), worth.failed_saves(save_needed(world, unit))
    costs, gains = worth.casualty_costs(world, unit), (gains - _SECOND_THOUGHTS) * (worth.shares_left(world, unit) > 0)
    ordering = failures[np.maximum(hits - (rolls - ap), 0)] @ (gains - costs)
    waiting = max(gains[0], 0) * (rolls - hits >= ap) - failures[np.maximum(hits - (rolls - 1), 0)] @ costs
    return float((ordering - waiting).sum()) / BEST_ROLL
