"""Steps that leave the choice of other steps to dice or to a player."""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, Field

from rules.core.effects.nodes import AnAmount, ASelection, Conditions, Foreseen, Step, Steps, all_hold, foresee, perform
from rules.core.language.amounts import Dice
from rules.core.language.roles import BEARER
from rules.core.language.scopes import Acting, Looking
from rules.core.model.base import GM, Frozen, sees
from rules.core.model.names import MAX_NAME
from rules.core.model.text_keys import Text
from rules.core.state.pieces import Piece
from rules.core.state.questions import CHOOSING, Question

Span: TypeAlias = Annotated[tuple[int, int], BeforeValidator(lambda on: (on, on) if isinstance(on, int) else on)]
"""A number, or the lowest and highest of a range."""

MOST_OPTIONS = 25


def tell_of_roll(scope: Acting, total: int) -> Acting:
    scope.world.emit(
        scope.world.vocabulary.customs.die_rolled(name=scope.name, face=total), to=scope.held.effect.seen_by
    )
    return scope.given(rolled=total)


def share_of(span: Span, sides: int, plus: int = 0) -> float:
    """The chance that one die falls within a span."""
    return max(0, min(span[1] - plus, sides) - max(span[0] - plus, 1) + 1) / sides


class Chance(Step, word="chance"):
    """Roll the game's usual die, and take steps if it falls within a span."""

    cost = 10
    chance: Span
    die: int | None = Field(default=None, ge=2, le=1000)
    """The sides of some other die."""
    then: Steps = ()
    otherwise: Steps = Field(default=(), alias="else")

    def run(self, scope: Acting) -> None:
        face = scope.world.roll(scope.held.entry.id, self._sides(scope))
        perform(self.then if self.chance[0] <= face <= self.chance[1] else self.otherwise, tell_of_roll(scope, face))

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        share = share_of(self.chance, self._sides(scope))
        return (*foresee(self.then, scope, chance * share), *foresee(self.otherwise, scope, chance * (1 - share)))

    def _sides(self, scope: Looking) -> int:
        return self.die or scope.world.vocabulary.customs.die


class Row(Frozen):
    on: Span
    do: Steps


class Roll(Step, word="roll"):
    """Roll in the open. Take the steps of `do`, then those of every row that the total falls in."""

    cost = 10
    roll: AnAmount
    do: Steps = ()
    rows: tuple[Row, ...] = ()
    quiet: bool = False
    """The total is not shown, because one of the steps tells it."""

    def run(self, scope: Acting) -> None:
        total = self.roll.whole(scope)
        rows = (step for row in self.rows if row.on[0] <= total <= row.on[1] for step in row.do)
        perform((*self.do, *rows), scope.given(rolled=total) if self.quiet else tell_of_roll(scope, total))

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        mean = self.roll.number(scope)
        # The steps may ask whether it is odd. A roll within a roll is not split again, or the work would double.
        totals = [mean] if "rolled" in scope.results else sorted({math.floor(mean), math.ceil(mean)})
        for total in totals:
            yield from foresee(self.do, scope.given(rolled=total), chance / len(totals))
        scope = scope.given(rolled=mean)
        count, sides, plus = self.roll.terms if isinstance(self.roll, Dice) else (0, 0, 0)
        for row in self.rows:
            yield from foresee(
                row.do, scope, chance * (share_of(row.on, sides, plus) if count == 1 else 1 / len(self.rows))
            )


def put_to(scope: Acting, chooser: Piece | None, choices: Mapping[str, Text]) -> str:
    """Ask a figure's player. The first choice is the sensible one, so by default nobody waits."""
    question = Question(
        topic=CHOOSING.name,
        choices=dict(choices),
        sensible=next(iter(choices)),
        subject=chooser.ref if chooser else None,
        facts={"about": scope.held.name},
    )
    return scope.world.ask(*scope.moment.posed(chooser.controller if chooser else None, question))


class Option(Frozen):
    option: str = Field(min_length=1, max_length=MAX_NAME)
    """What the player is shown."""
    when: Conditions = ()
    do: Steps = ()


class Choose(Step, word="choose"):
    """A player chooses one of some options. The first that is open is taken unless they have asked to be asked."""

    cost = 20
    choose: tuple[Option, ...] = Field(min_length=1, max_length=MOST_OPTIONS)
    by: ASelection = BEARER
    """The figure whose player chooses."""

    def run(self, scope: Acting) -> bool:
        options = {f"option-{n}": each for n, each in enumerate(self.choose, 1) if all_hold(each.when, scope)}
        if not options:
            return False
        key = put_to(scope, self.by.first(scope), {key: each.option for key, each in options.items()})
        return perform(options[key].do, scope)

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return foresee(next((each.do for each in self.choose if all_hold(each.when, scope)), ()), scope, chance)


class Pick(Step, word="pick"):
    """A player picks one piece of a selection, as `it`. The first is taken unless they have asked to be asked."""

    cost = 20
    pick: ASelection
    by: ASelection = BEARER
    """The figure whose player picks."""
    prefer: AnAmount | None = None
    """The piece for which this is greatest comes first."""
    do: Steps

    def run(self, scope: Acting) -> bool:
        pieces = {piece.id: piece for piece in self._candidates(scope)}
        if not pieces:
            return False
        key = put_to(scope, self.by.first(scope), {key: piece.name for key, piece in pieces.items()})
        return perform(self.do, scope.about(pieces[key]))

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return (each for piece in self._candidates(scope)[:1] for each in foresee(self.do, scope.about(piece), chance))

    def _candidates(self, scope: Looking) -> list[Piece]:
        chooser, prefer = self.by.first(scope), self.prefer
        viewer = (chooser.controller if chooser else None) or GM
        pieces = [piece for piece in self.pick.select(scope) if sees(viewer, piece.seen_by)]
        if prefer and pieces:
            pieces.insert(0, pieces.pop(pieces.index(max(pieces, key=lambda each: prefer.number(scope.about(each))))))
        return pieces[:MOST_OPTIONS]
