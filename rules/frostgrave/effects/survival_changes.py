"""Words for a Survival Roll and a permanent injury. Those that change a roll work on a Survival Roll too."""

from pydantic import Field

from rules.core.content.script import Some
from rules.core.effects.nodes import Condition, Step, Steps, perform
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.effects.roster_steps import InjuryName
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.home.fates import fate_of
from rules.frostgrave.home.moments import Fate, Fated, Injury, Looming, SurvivalResult, SurvivalRoll


def _is_settled(scope: Seeing) -> bool:
    return isinstance(scope.moment, Looming) and (scope.moment.cancelled or scope.moment.again)


class Result(Condition, word="result"):
    """The Survival Roll has one of these results, and it has not been called off."""

    moments = (Fated, SurvivalRoll)
    result: Some[Fate]
    plus: int = Field(default=0, ge=-D20, le=D20)
    """It would have, with this added."""

    def holds(self, scope: Seeing) -> bool:
        moment = scope.moment
        if not isinstance(moment, Fated | SurvivalRoll) or moment.piece is None or _is_settled(scope):
            return False
        if isinstance(moment, Fated) and not self.plus:
            return moment.fate in self.result
        return fate_of(scope.world, moment.piece, moment.roll.total + self.plus) in self.result


class Suffering(Condition, word="suffering"):
    """The injury is one of these, and it has not been called off."""

    moments = (Injury,)
    suffering: Some[InjuryName]

    def holds(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Injury) and scope.moment.injury in self.suffering and not _is_settled(scope)


class SetResult(Step, word="set-result"):
    """The Survival Roll has another result."""

    moments = (SurvivalResult,)
    fate: Fate = Field(alias="set-result")

    def run(self, scope: Playing) -> bool:
        if not isinstance(moment := scope.moment, SurvivalResult) or moment.fate == self.fate:
            return False
        moment.fate, moment.changed_by = self.fate, scope.name
        return True


class RollAgain(Step, word="roll-again"):
    """The Survival Roll or injury is rolled again, unless no face could change it."""

    cost = 10
    moments = (Looming,)
    price: Steps = Field(default=(), alias="roll-again")
    """Steps that are taken if it is."""

    def would_act(self, scope: Seeing) -> bool:
        moment = scope.moment
        if isinstance(moment, Fated) and moment.piece:
            fates = {fate_of(scope.world, moment.piece, moment.roll.on(face).total) for face in (1, D20)}
            return fates != {moment.fate} and not _is_settled(scope)
        return not _is_settled(scope)

    def run(self, scope: Playing) -> bool:
        if not (isinstance(scope.moment, Looming) and self.would_act(scope)):
            return False
        scope.moment.again = True
        perform(self.price, scope)
        return True
