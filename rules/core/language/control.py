"""Steps that decide which other steps are taken, to whom and when."""

from collections.abc import Iterable

from pydantic import Field

from rules.core.effects.nodes import (
    AnAmount,
    ASelection,
    Conditions,
    Foreseen,
    Step,
    Steps,
    Stopped,
    all_hold,
    charge,
    foresee,
    perform,
)
from rules.core.language.scopes import Acting, Looking


class Each(Step, word="each"):
    """Take steps for each piece of a selection, as `it`. One that has left the board meanwhile is passed over."""

    each: ASelection
    do: Steps

    def run(self, scope: Acting) -> bool:
        acted = False
        for piece, stood in [(piece, piece.position) for piece in self.each.select(scope)]:
            charge(scope, 1)
            if piece.position or not stood:
                acted |= perform(self.do, scope.about(piece))
        return acted

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return (each for piece in self.each.select(scope) for each in foresee(self.do, scope.about(piece), chance))


class If(Step, word="if"):
    """Take some steps if conditions all hold, and others if not."""

    conditions: Conditions = Field(alias="if")
    then: Steps = ()
    otherwise: Steps = Field(default=(), alias="else")

    def run(self, scope: Acting) -> bool:
        return perform(self._branch(scope), scope)

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return foresee(self._branch(scope), scope, chance)

    def _branch(self, scope: Looking) -> Steps:
        return self.then if all_hold(self.conditions, scope) else self.otherwise


class Repeat(Step, word="repeat"):
    """Take steps a number of times."""

    repeat: AnAmount
    do: Steps

    def run(self, scope: Acting) -> bool:
        acted = False
        for _ in range(self.repeat.whole(scope)):
            charge(scope, 1)
            acted |= perform(self.do, scope)
        return acted

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return foresee(self.do, scope, chance * self.repeat.number(scope))


class Stop(Step, word="stop"):
    """Take no more steps of this clause."""

    def run(self, scope: Acting) -> None:
        raise Stopped
