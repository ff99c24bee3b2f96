"""What a unit is worth, and what hits on it cost. The expert counts everything in points of the score."""

from functools import lru_cache

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.budget import BEST_ROLL
from rules.ghost_legions.battle.casualties import save_needed
from rules.ghost_legions.battle.odds import successes
from rules.ghost_legions.figures import hits_on, strength, troop_of
from rules.ghost_legions.state import POINTS, Battlefield

ROLLS = np.arange(1, BEST_ROLL + 1)
MOST_HITS = 40
"""More than these are reckoned to do no further harm."""

_COUNTS = np.arange(MOST_HITS + 1)
_BOUGHT_OFF = np.minimum(_COUNTS[:, None], ROLLS - 1)
"""For each number of hits and each roll, if one AP is kept to act with."""
_SAVES = _COUNTS[:, None] - _BOUGHT_OFF

_USUAL_COST = 80
_USUAL_ROUNDS = 5
_FIGHTING_WORTH = 1.2
"""What a unit of the usual cost will score, or deny, with the usual number of rounds to come."""
_AP_WORTH = 0.06
"""An AP that goes on buying off a hit, and not on moving, charging or firing."""
_ACTIVATION_WORTH = 0.25
_ROUT_RISK = 0.42
"""The chance that a unit at half strength rolls a 1 before the battle ends."""
_LAST_FIGURE = 0.6
"""How much of the point for a unit is still to be earned when it is down to one figure."""


def rounds_to_come(world: Battlefield) -> int:
    """Roughly how many rounds will follow this one. The leader is taken to score a point in each."""
    state = world.state
    to_win = max(1, state.options.winning_score - max(state.scores.values()) - 1)
    to_limit = state.options.round_limit - state.round if state.options.round_limit else to_win
    return max(0, min(to_win, to_limit, _USUAL_ROUNDS))


def activation_worth(world: Battlefield, unit: Piece) -> float:
    left, full = strength(world, unit)
    return _ACTIVATION_WORTH * _size(unit) * left / max(1, full, left)


def casualty_costs(world: Battlefield, unit: Piece) -> Numbers:
    """What the unit's side loses by each number of failed saves, from none to `MOST_HITS`."""
    left, full = strength(world, unit)
    routs = world.state.options.machines_rout or not troop_of(world, unit).is_machine
    fighting = _FIGHTING_WORTH * _size(unit) * (rounds_to_come(world) + 1) / (_USUAL_ROUNDS + 1)
    share = np.maximum(left - _COUNTS, 0) / max(1, full, left)
    worth = (_LAST_FIGURE + (1 - _LAST_FIGURE + fighting) * share) * (share > 0)
    worth *= 1 - _ROUT_RISK * routs * (share <= 1 / 2)
    costs: Numbers = worth[0] - worth
    return costs


def losses(world: Battlefield, unit: Piece) -> Numbers:
    """What the unit's side can expect to lose if it activates with each number of hits, from none to `MOST_HITS`."""
    by_saves = failed_saves(save_needed(world, unit)) @ casualty_costs(world, unit)
    lost: Numbers = (by_saves[_SAVES] + _AP_WORTH * _BOUGHT_OFF).mean(axis=1)
    return lost


def surviving_share(world: Battlefield, unit: Piece) -> float:
    """How much of its fighting strength the unit can expect to keep when it resolves the hits that it carries."""
    saves = _SAVES[min(hits_on(unit), MOST_HITS)]
    casualties = failed_saves(save_needed(world, unit))[saves].mean(axis=0)
    return float(casualties @ shares_left(world, unit))


def shares_left(world: Battlefield, unit: Piece) -> Numbers:
    """The share of its fighting strength that the unit has after each number of failed saves."""
    left, _ = strength(world, unit)
    shares = np.maximum(1 - _COUNTS / max(1, left), 0)
    return np.ceil(shares) if troop_of(world, unit).is_machine else shares


def _size(unit: Piece) -> float:
    return unit.stats.get(POINTS, _USUAL_COST) / _USUAL_COST


@lru_cache(maxsize=8)
def failed_saves(save: int) -> Numbers:
    """The chance of each number of failed saves, with a row for each number rolled."""
    return np.array([np.pad(successes(dice, save)[::-1], (0, MOST_HITS - dice)) for dice in range(MOST_HITS + 1)])
