"""What figures gain by standing near each other."""

from dataclasses import dataclass

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.frostgrave.battle.turn import ESCORT_RANGE
from rules.frostgrave.figures import is_caster
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.errands import Errand, Task
from rules.frostgrave.player.expert.ground import RADIUS, Spots
from rules.frostgrave.player.expert.prizes import is_at_risk
from rules.frostgrave.player.expert.survey import Survey

_LED_FROM = ESCORT_RANGE + 2 * RADIUS
_SIDE_BY_SIDE = 3


@dataclass(frozen=True)
class Formation:
    survey: Survey
    errands: dict[str, Errand]

    def leadership(self, own: Combatant, spots: Spots, left: Numbers) -> Numbers:
        return self._leading(own, spots) if is_caster(own.piece) else self._being_led(own, spots, left)

    def closing_ranks(self, own: Combatant, spots: Spots) -> Numbers:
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
            left = self.errands[soldier.id].way_left(survey, there)
            if survey.has_acted(soldier):
                worth += self._head_start(soldier, left) * (there.apart(spots)[0] <= _LED_FROM)
            elif self.errands[soldier.id].task is Task.FETCH and left[0] > soldier.move + RADIUS:
                handy = self.errands[soldier.id].way_left(survey, spots) <= soldier.move + ESCORT_RANGE
                within_reach = there.apart(spots)[0] <= soldier.speed + ESCORT_RANGE - 1
                worth += self._head_start(soldier, left - soldier.speed) * (handy & within_reach)
        return worth

    def _head_start(self, soldier: Combatant, left: Numbers) -> Numbers:
        task, prize, urgency = self.errands[soldier.id]
        first = task is Task.FETCH and not is_at_risk(self.survey, prize)
        claims = (left <= soldier.move + RADIUS) & first | (task is Task.CARRY)
        return urgency * np.where(claims, weights.FIRST_TO_A_TOKEN / (1 + soldier.carrying), weights.FIRST_TO_ACT)

    def _warband(self, own: Combatant) -> list[Combatant]:
        return [each for each in self.survey.friends if each.piece.controller == own.piece.controller]
