"""Steps that change the roll in hand."""

from typing import Literal

from pydantic import Field

from rules.core.effects.nodes import AnAmount, Step, report
from rules.frostgrave.battle.rolls import D20, RESULTS, capped, chance_roll
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.moments import Deciding, Failing, Rolled, Rolling, Thrown


def _shortfall(scope: Seeing) -> float:
    return scope.moment.needed - scope.moment.roll.total if isinstance(scope.moment, Failing) else 0


class AddToRoll(Step, word="add-to-roll"):
    """Add to a roll, before or after its die, or once it has fallen short. The total bonus still stops at +10."""

    moments = (Rolling, Rolled, Failing)
    amount: AnAmount = Field(alias="add-to-roll")

    def run(self, scope: Playing) -> None:
        if isinstance(moment := scope.moment, Rolling | Rolled | Failing):
            moment.roll = capped(moment.roll.plus(scope.name, self.amount.whole(scope)))


class TopUp(Step, word="top-up"):
    """Add to a roll that has failed, but only if that is enough. Nothing saves a natural 1."""

    moments = (Failing,)
    amount: int = Field(alias="top-up", ge=1)

    def would_act(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Failing) and scope.moment.roll.base > 1 and 0 < _shortfall(scope) <= self.amount

    def run(self, scope: Playing) -> bool:
        if not (isinstance(scope.moment, Failing) and self.would_act(scope)):
            return False
        scope.moment.roll = scope.moment.roll.plus(scope.name, self.amount)
        return True


class PassRoll(Step, word="pass-roll"):
    """Turn a roll that has failed into one that just passes."""

    moments = (Failing,)

    def would_act(self, scope: Seeing) -> bool:
        return _shortfall(scope) > 0

    def run(self, scope: Playing) -> bool:
        if not (isinstance(moment := scope.moment, Failing) and self.would_act(scope)):
            return False
        roll = moment.roll.on(max(2, int(moment.roll.base)))  # A natural 1 would fail whatever was added.
        moment.roll = roll.plus(scope.name, moment.needed - roll.total)
        return True


class Reroll(Step, word="reroll"):
    """Roll the die again."""

    cost = 10
    moments = (Rolled, Failing, Thrown)
    keep: Literal["new", "better", "worse"] = Field(default="new", alias="reroll")

    def would_act(self, scope: Seeing) -> bool:
        return not isinstance(scope.moment, Failing) or _shortfall(scope) > 0

    def run(self, scope: Playing) -> bool:
        if not (isinstance(moment := scope.moment, Rolled | Failing | Thrown) and self.would_act(scope)):
            return False
        if self.keep == "new":
            report(scope)
            face = scope.world.roll("re-roll", D20)
        else:
            faces = (
                moment.face if isinstance(moment, Thrown) else moment.roll.base,
                chance_roll(scope.world, scope.held.entry),
            )
            face = int(max(faces) if self.keep == "better" else min(faces))
        _show(moment, face)
        return True


class SetFace(Step, word="set-face"):
    """Have the die count as showing a number."""

    moments = (Rolled, Failing, Thrown)
    face: AnAmount = Field(alias="set-face")

    def run(self, scope: Playing) -> None:
        if isinstance(moment := scope.moment, Rolled | Failing | Thrown):
            report(scope)
            _show(moment, max(1, min(D20, self.face.whole(scope))))


class Decide(Step, word="decide"):
    """Have the fight, shot or test come out otherwise for the `actor`, whatever the dice say."""

    moments = (Deciding,)
    result: Literal["won", "tied", "lost"] = Field(alias="decide")
    """A tie is a miss for a shot, and a pass for a test."""

    def would_act(self, scope: Seeing) -> bool:
        return isinstance(scope.moment, Deciding) and RESULTS[scope.moment.result] != self.result

    def run(self, scope: Playing) -> bool:
        if not (isinstance(moment := scope.moment, Deciding) and self.would_act(scope)):
            return False
        report(scope)
        moment.result = next(number for number, tag in RESULTS.items() if tag == self.result)
        moment.tags = moment.tags.difference(RESULTS.values()) | {self.result}
        return True


def _show(moment: Rolled | Failing | Thrown, face: int) -> None:
    if isinstance(moment, Thrown):
        moment.face = face
    else:
        moment.roll = moment.roll.on(face)
