"""What it is worth to a figure to end its activation in one place or another."""

from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Flags, Numbers
from rules.frostgrave.battle import turn
from rules.frostgrave.battle.turn import ESCORT_RANGE
from rules.frostgrave.figures import is_caster
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.errands import Prize, Task, share_out
from rules.frostgrave.player.expert.fights import charge_worth
from rules.frostgrave.player.expert.ground import RADIUS, Spots
from rules.frostgrave.player.expert.survey import Survey
from rules.frostgrave.player.expert.threats import Threats

_WITHIN_A_MOVE = 1.5
"""For a runner that could pick its token up next turn; and again if it need not move first."""
_LED_FROM = ESCORT_RANGE + 2 * RADIUS
_SIDE_BY_SIDE, _REAL_DANGER = 3, 0.5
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

    def standing(self, own: Combatant, spots: Spots, left: Numbers | None = None) -> Numbers:
        """The worth of each spot. A few that are known exactly come with the way that is `left` from each."""
        danger = self.threats.to(own, spots, exactly=left is not None)
        left = self.way_left(own, spots) if left is None else left
        worth = self.progress(own, left) - self.survey.caution * danger
        worth += self._leading(own, spots) if is_caster(own.piece) else self._being_led(own, spots, left)
        if own.is_fighter:
            worth += self.threats.screening(own, spots) + self._closing_ranks(own, spots) * (danger > _REAL_DANGER)
        elif not own.carrying and (prize := self.errands[own.id].prize):
            worth += weights.OVERWATCH * self.survey.ground.sees(prize.place, spots)[0]
        return worth

    def _closing_ranks(self, own: Combatant, spots: Spots) -> Numbers:
        """Fighters who stand together can come to each other's help."""
        survey = self.survey
        comrades = [each for each in survey.friends if each.is_fighter and each.id != own.id and survey.has_acted(each)]
        near: Numbers = (survey.places(comrades).apart(spots) <= _SIDE_BY_SIDE).sum(axis=0)
        return weights.COHESION * np.minimum(near, 2)

    def _being_led(self, soldier: Combatant, spots: Spots, left: Numbers) -> Numbers:
        """A soldier that ends near a spellcaster can act in its phase next turn, before the enemy's soldiers."""
        survey = self.survey
        leaders = [each for each in self._warband(soldier) if is_caster(each.piece) and survey.has_acted(each)]
        led = (survey.places(leaders).apart(spots) <= _LED_FROM).any(axis=0)
        return self._head_start(soldier, left) * led

    def _leading(self, caster: Combatant, spots: Spots) -> Numbers:
        """The same, from the spellcaster's side. A runner that has yet to move will come to it if it is well placed."""
        survey, worth = self.survey, np.zeros(spots.size)
        for soldier in (each for each in self._warband(caster) if not is_caster(each.piece)):
            there = survey.places([soldier])
            left = self.way_left(soldier, there)
            if survey.has_acted(soldier):
                worth += self._head_start(soldier, left) * (there.apart(spots)[0] <= _LED_FROM)
            elif self.is_runner(soldier) and left[0] > soldier.move + RADIUS:
                handy = self.way_left(soldier, spots) <= soldier.move + ESCORT_RANGE
                within_reach = there.apart(spots)[0] <= soldier.speed + ESCORT_RANGE - 1
                worth += self._head_start(soldier, left - soldier.speed) * (handy & within_reach)
        return worth

    def _head_start(self, soldier: Combatant, left: Numbers) -> Numbers:
        task, prize, urgency = self.errands[soldier.id]
        first = task is Task.FETCH and not self._is_at_risk(prize)
        claims = (left <= soldier.move + RADIUS) & first | (task is Task.CARRY)
        return urgency * np.where(claims, weights.FIRST_TO_A_TOKEN / (1 + soldier.carrying), weights.FIRST_TO_ACT)

    def _is_at_risk(self, prize: Prize | None) -> bool:
        """Whether a rival could take or guard a token before this turn is out."""
        survey = self.survey
        rivals = [each for each in survey.foes if each.piece.controller and not each.carrying]
        reaches = [0 if survey.has_acted(each) or each.engaged_with else each.speed for each in rivals]
        return prize is not None and bool((survey.charges(rivals, prize.place)[:, 0] <= np.add(reaches, 1)).any())

    def _warband(self, own: Combatant) -> list[Combatant]:
        return [each for each in self.survey.friends if each.piece.controller == own.piece.controller]

    def progress(self, own: Combatant, left: Numbers) -> Numbers:
        rate, near_enough = self.pull(own)
        worth: Numbers = -rate * np.maximum(left - near_enough, 0)
        if self.is_runner(own):
            on_the_spot = _WITHIN_A_MOVE + weights.ON_THE_SPOT * self._is_at_risk(self.errands[own.id].prize)
            worth += _WITHIN_A_MOVE * (left <= own.move + RADIUS) + on_the_spot * (left <= near_enough)
        return worth

    def way_left(self, own: Combatant, spots: Spots) -> Numbers:
        """How far each spot is from where a figure's errand leads."""
        ground, (task, prize, _) = self.survey.ground, self.errands[own.id]
        if prize is None:
            return np.zeros(spots.size)
        if task is Task.CARRY:
            return ground.to_each_edge[prize.edge][spots.cells]
        walks = ground.walks_from(int(prize.place.cells[0]))[spots.cells]
        return np.maximum(walks, prize.place.apart(spots).ravel())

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
