"""Who gets somewhere first, in turns."""

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.survey import Survey

_USEFUL_RANGE = 6
_FIRST_MOVE = 0.65
"""The share of a turn's movement that goes with it."""


def lead_over(survey: Survey, chasers: list[Combatant], carrier: Combatant, route: Spots) -> Numbers:
    """The most turns by which each chaser could be ahead of a carrier, anywhere on its route."""
    passes = survey.walks(carrier, route) / max(1, carrier.speed) + delay(survey, carrier)
    leads: Numbers = (passes - arrivals(survey, chasers, route) + head_starts(chasers)).max(axis=1)
    return leads


def delay(survey: Survey, combatant: Combatant) -> float:
    """The turns that pass before a figure can set off."""
    state = survey.view.state
    spent = 1 if combatant.id in state.activated else _FIRST_MOVE * (combatant.id in state.moved)
    return spent + bool(combatant.engaged_with)


def arrivals(survey: Survey, combatants: list[Combatant], spots: Spots) -> Numbers:
    """When each figure, by row, could reach each spot."""
    speeds = np.array([max(1, each.speed) for each in combatants])
    delays = np.array([delay(survey, each) for each in combatants])
    turns: Numbers = survey.charges(combatants, spots) / speeds[:, None] + delays[:, None]
    return turns


def head_starts(combatants: list[Combatant]) -> Numbers:
    """The turns that each figure saves by not having to go all the way to be of use."""
    return np.array([_USEFUL_RANGE * bool(each.missile) / max(1, each.speed) for each in combatants])[:, None]
