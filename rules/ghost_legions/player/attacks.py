"""What volleys and charges are worth. Each result has a row for each attacker and a column for each target."""

from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.ghost_legions.battle.melee import ATTACKER_NEEDS, DEFENDER_NEEDS, FALL_BACK
from rules.ghost_legions.battle.odds import chance_of
from rules.ghost_legions.player.fields_of_fire import FieldOfFire, heading
from rules.ghost_legions.player.forces import Forces
from rules.ghost_legions.player.worth import ROLLS
from rules.ghost_legions.state import Battlefield

_ATTACKER_HITS, _DEFENDER_HITS = chance_of(ATTACKER_NEEDS), chance_of(DEFENDER_NEEDS)
_LOGISTIC = 1.7
"""Scales the logistic curve to the normal distribution."""
_FINDS_A_LINE = 0.2
"""The chance that a unit which cannot see its target can move to where it does."""
_STILL_TO_ACT = 0.4
"""The chance that a unit which has activated is caught before it does so in the next round."""


class Charges(NamedTuple):
    """What a charge is worth, the chance that it wins, and the hits that it can expect to deal and take."""

    worth: Numbers
    wins: Numbers
    dealt: Numbers
    taken: Numbers


class Prospects(NamedTuple):
    """An attack in the attacker's next activation, on average over the rolls of its AP."""

    worth: Numbers
    hits: Numbers
    by_charging: Numbers
    """What it is worth with no volley to fall back on."""


def volley_hits(
    shooters: Forces, targets: Forces, field: FieldOfFire, ap: Numbers, advance: Numbers | float = 0
) -> Numbers:
    """Volleys with `ap` for each shooter, fired after it has gone `advance` straight at the target."""
    powers = np.where(targets.armoured[:, None], shooters.armour[:, None], shooters.soft[:, None])
    in_range = field.gaps <= (shooters.reach + np.asarray(advance)[..., None])[..., None, :]
    power = (powers * in_range).sum(axis=-1) * field.seen
    hits: Numbers = np.ceil((power + ap[..., None]) / 2) * (power > 0) * (ap[..., None] > 0) * field.to_hit
    return hits


def charges(world: Battlefield, chargers: Forces, targets: Forces, *, at_once: bool) -> Charges:
    """Charges that reach their target, `at_once` or in the charger's next activation."""
    edge = np.sign(chargers.mp[:, None] - targets.mp)
    attack, defence = chargers.melee_dice[:, None] * (1 + (edge > 0)), targets.melee_dice * (1 + (edge < 0))
    dealt, taken = attack * _ATTACKER_HITS, defence * _DEFENDER_HITS
    margin = dealt - taken + np.where(edge > 0, 0.5, -0.5) + (0 if world.state.options.fresh_hits else targets.hits)
    wins = chance_above(margin, np.sqrt(dealt * (1 - _ATTACKER_HITS) + taken * (1 - _DEFENDER_HITS)))
    forfeited = targets.activation_worth * np.where(targets.waiting, 1, 0 if at_once else _STILL_TO_ACT)
    prize = _driven_back(world, chargers, targets, dealt) + forfeited
    worth = targets.cost_of(dealt) - chargers.cost_of(taken.T).T + wins * prize - (1 - wins) * chargers.stake[:, None]
    return Charges(worth, wins, dealt, taken)


def prospects(world: Battlefield, attackers: Forces, targets: Forces, field: FieldOfFire) -> Prospects:
    rolls, fit = ROLLS[:, None], attackers.thinned(attackers.survivors)
    ap = np.maximum(rolls - attackers.hits, 1)
    standing = volley_hits(fit, targets, field, ap)
    in_plain_sight = field._replace(seen=np.ones_like(field.seen))
    advancing = volley_hits(fit, targets, in_plain_sight, np.ones_like(ap), (ap - 1) * fit.pace)
    hits = np.maximum(standing, advancing * np.maximum(field.seen, _FINDS_A_LINE * (fit.pace[:, None] > 0)))
    shooting = targets.cost_of(hits)
    # A unit with a charge in view buys off only some of its hits.
    run = (rolls - attackers.hits / 2 - (not world.state.options.free_melee)) * fit.top_pace
    reaches = (field.gaps.min(axis=2) <= run[..., None]) & (fit.pace[:, None] > 0)
    melee = charges(world, fit, targets, at_once=False)
    charging = reaches * np.maximum(melee.worth, 0)
    return Prospects(
        worth=np.maximum(shooting, charging).mean(axis=0),
        hits=np.where(charging > shooting, melee.dealt, hits).mean(axis=0),
        by_charging=charging.mean(axis=0),
    )


def chance_above(mean: Numbers, deviation: Numbers) -> Numbers:
    """The chance that a sum of dice with this mean and standard deviation comes to more than nothing."""
    chance: Numbers = (1 + np.tanh(_LOGISTIC / 2 * mean / np.maximum(deviation, 0.01))) / 2
    return chance


def _driven_back(world: Battlefield, chargers: Forces, targets: Forces, dealt: Numbers) -> Numbers:
    """What losing a melee costs the target: its objectives, and all that is left of it if it cannot fall back."""
    board = world.board
    ends = targets.points + FALL_BACK * heading(chargers.centre[:, None], targets.centre)[..., None]
    inside = np.minimum(np.minimum(ends.real, board.width - ends.real), np.minimum(ends.imag, board.depth - ends.imag))
    doomed = np.where(targets.pace > 0, inside.min(axis=2) < targets.radius, not world.state.options.guns_stand)
    cost: Numbers = targets.stake + doomed * (targets.remaining_worth - targets.cost_of(dealt))
    return cost
