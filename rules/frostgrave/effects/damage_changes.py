"""Steps that change damage before it is taken."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.core.content.script import Sort
from rules.core.effects.nodes import Amount, AnAmount, Reads, Step, Steps, perform
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.figures import health
from rules.frostgrave.moments import Harm, Struck


class AddDamage(Step, word="add-damage"):
    """Add to the damage."""

    moments = (Harm, Struck)
    amount: AnAmount = Field(alias="add-damage")

    def run(self, scope: Playing) -> None:
        if isinstance(moment := scope.moment, Harm | Struck):
            moment.damage = moment.damage.plus(scope.name, self.amount.whole(scope))


class ReduceDamage(Step, word="reduce-damage"):
    """Take some or all of the damage off. When `struck`, this is extra Armour, and so stops at the Armour limit."""

    moments = (Harm, Struck)
    amount: Annotated[Amount | str, Reads(Sort.AMOUNT, also=("all", "to-survive"))] = Field(alias="reduce-damage")
    """`to-survive` is just enough to leave 1 Health."""

    def would_act(self, scope: Seeing) -> bool:
        return self._taken_off(replace(scope, firing=None)) > 0

    def run(self, scope: Playing) -> bool:
        taken_off = self._taken_off(scope)
        if isinstance(moment := scope.moment, Harm | Struck):
            moment.damage = moment.damage.plus(scope.name, -taken_off)
        return taken_off > 0

    def _taken_off(self, scope: Seeing) -> int:
        if not (isinstance(moment := scope.moment, Harm | Struck) and moment.piece):
            return 0
        total = int(moment.damage.total)
        most = min(total, moment.room) if isinstance(moment, Struck) else total
        if isinstance(self.amount, str):
            return max(0, most if self.amount == "all" else min(most, total - health(moment.piece) + 1))
        return max(0, min(most, self.amount.whole(scope)))


class Soak(Step, word="soak"):
    """Take damage off until so much has been stopped in this game."""

    moments = (Harm, Struck)
    soak: int = Field(ge=1)
    most: int | None = Field(default=None, ge=1)
    """At once."""
    emptied: Steps = ()
    """Steps for when it can stop no more."""

    def run(self, scope: Playing) -> None:
        effect = scope.held.effect
        if isinstance(moment := scope.moment, Harm | Struck):
            soaked = max(0, min(self.most or self.soak, self.soak - effect.spent, int(moment.damage.total)))
            moment.damage = moment.damage.plus(scope.name, -soaked)
            effect.spent += soaked
        if effect.spent >= self.soak:
            perform(self.emptied, scope)
