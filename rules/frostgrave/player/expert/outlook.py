"""What it is worth to a figure to end its activation in one place or another."""

from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Numbers
from rules.frostgrave.battle import turn
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.errands import Task, share_out
from rules.frostgrave.player.expert.fights import charge_worth
from rules.frostgrave.player.expert.formation import Formation
from rules.frostgrave.player.expert.ground import RADIUS, Spots
from rules.frostgrave.player.expert.prizes import is_at_risk
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.player.expert.threats import Threats

_WITHIN_A_MOVE = 1.5
"""For a runner that could pick its token up next turn; and again if it need not move first."""
_REAL_DANGER = 0.5
_OVERSHOOT = 1.5
"""A figure may be sent toward a square this far beyond its reach, so as to use all of its move."""


class Pull(NamedTuple):
    """How an errand draws a figure: by `rate` for each inch, until it is within `near_enough`."""

    rate: float
    near_enough: float = 0


class Outlook:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.errands = share_out(survey)
        self.threats = Threats(survey)
        self._formation = Formation(survey, self.errands)

    def standing(self, own: Combatant, spots: Spots, left: Numbers | None = None) -> Numbers:
        """The worth of each spot. A few that are known exactly come with the way that is `left` from each."""
        danger = self.threats.to(own, spots, exactly=left is not None)
        left = self.way_left(own, spots) if left is None else left
        worth = self.progress(own, left) - self.survey.caution * danger
        worth += self._formation.leadership(own, spots, left)
        if own.is_fighter:
            ranks = self._formation.closing_ranks(own, spots) * (danger > _REAL_DANGER)
            worth += self.threats.screening(own, spots) + ranks
        elif not own.carrying and (prize := self.errands[own.id].prize):
            worth += weights.OVERWATCH * self.survey.ground.sees(prize.place, spots)[0]
        return worth

    def progress(self, own: Combatant, left: Numbers) -> Numbers:
        rate, near_enough = self.pull(own)
        worth: Numbers = -rate * np.maximum(left - near_enough, 0)
        if self.is_runner(own):
            on_the_spot = _WITHIN_A_MOVE + weights.ON_THE_SPOT * is_at_risk(self.survey, self.errands[own.id].prize)
            worth += _WITHIN_A_MOVE * (left <= own.move + RADIUS) + on_the_spot * (left <= near_enough)
        return worth

    def way_left(self, own: Combatant, spots: Spots) -> Numbers:
        """How far each spot is from where a figure's errand leads."""
        return self.errands[own.id].way_left(self.survey, spots)

    def pull(self, own: Combatant) -> Pull:
        task, _, urgency = self.errands[own.id]
        if own.carrying:
            return Pull(weights.CARRIERS_INCH * (1 + 2 * urgency) / 2, 2 * (task is Task.HAND_OVER))
        if task is Task.FETCH:
            return Pull(weights.RUNNERS_INCH, 1.4)
        if own.missile:
            return Pull(weights.SHOOTERS_INCH, 2 + weights.STANDOFF * self.survey.caution)
        return Pull(weights.FIGHTERS_INCH, 2.5)

    def squares_in_reach(self, own: Combatant, distance: float) -> tuple[Spots, Spots]:
        """The squares that a figure could head for, and about where it would stop for each."""
        survey, ground = self.survey, self.survey.ground
        walks = survey.walks(own, ground.squares)
        near = walks <= distance + _OVERSHOOT
        squares, start = ground.squares.only(near), survey.point(own)
        share = np.minimum(1, distance / np.maximum(walks[near], RADIUS))
        stops = ground.spots_at(start + (squares.points - start) * share, squares.heights)
        fits = ground.is_footing(stops) & self.has_room(own, stops) & (survey.walks(own, stops) <= distance + RADIUS)
        return squares.only(fits), stops.only(fits)

    def has_room(self, own: Combatant, spots: Spots) -> Flags:
        """Which spots are vacant, and too far from any enemy for it to force combat."""
        survey = self.survey
        friends = survey.places([each for each in survey.friends if each.id != own.id]).apart(spots)
        foes = survey.places(survey.foes).apart(spots)
        return np.asarray((friends >= 2 * RADIUS).all(axis=0) & (foes >= 2 * RADIUS + 1).all(axis=0))

    def charge(self, own: Combatant, foe: Combatant, *, striking: bool) -> float:
        survey, there = self.survey, self.survey.places([foe])
        idle = [each for each in survey.friends if each is not own and each.is_fighter and not each.engaged_with]
        idle = [each for each in idle if turn.is_due(survey.view, each.piece) and not survey.has_acted(each)]
        walks = survey.charges(idle, there)[:, 0]
        backup = [each for each, walk in zip(idle, walks, strict=True) if walk <= each.move * (each.actions > 1)]
        return charge_worth(survey, own, foe, self.threats.menace(foe), backup, striking=striking)

    def is_runner(self, figure: Combatant) -> bool:
        return figure.id in self.errands and self.errands[figure.id].task is Task.FETCH
