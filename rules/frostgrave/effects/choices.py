"""Steps in which a player chooses a number or a place."""

import math
from collections.abc import Iterable
from dataclasses import replace

from pydantic import Field

from rules.core.effects.nodes import (
    AnAmount,
    APlace,
    ASelection,
    Conditions,
    Foreseen,
    Inches,
    Step,
    Steps,
    all_hold,
    foresee,
    perform,
)
from rules.core.geometry.space import Position, at, offset
from rules.core.language.amounts import ZERO
from rules.core.language.chance import put_to
from rules.core.language.roles import BEARER
from rules.core.model.text_keys import Text, text_key
from rules.core.offers.place_parameters import COMPASS
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.moments import Invocation
from rules.frostgrave.topics import how_many

_RINGS = 3


class ChooseNumber(Step, word="choose-number"):
    """A player chooses a whole number, which the steps know as `chosen`. With 0 they are not taken."""

    cost = 20
    most: AnAmount = Field(alias="choose-number")
    least: AnAmount = ZERO
    sensible: AnAmount | None = None
    """What is taken unless they have asked to be asked. Usually that is the most."""
    by: ASelection = BEARER
    """The figure whose player chooses."""
    do: Steps

    def run(self, scope: Playing) -> bool:
        numbers, usual = self._numbers(scope)
        chosen = how_many(scope.world, self.by.first(scope), scope.held.name, numbers, usual) if numbers else 0
        return bool(chosen) and perform(self.do, scope.given(chosen=chosen))

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        numbers, usual = self._numbers(scope)
        return foresee(self.do, scope.given(chosen=usual), chance * bool(numbers and usual))

    def _numbers(self, scope: Seeing) -> tuple[range, int]:
        least, most = self.least.whole(scope), self.most.whole(scope)
        return range(least, most + 1), max(least, min(most, self.sensible.whole(scope) if self.sensible else most))


class PickPlace(Step, word="pick-place"):
    """A player picks a spot within some distance, in any of eight directions. The steps know it as the `place`."""

    cost = 20
    reach: Inches = Field(alias="pick-place")
    origin: APlace = Field(default=THE_PLACE, alias="from")
    least: Inches = 0
    """It must be at least this far off."""
    that: Conditions = ()
    """Only spots for which, as the `place`, these are true."""
    toward: APlace | None = None
    """The spot nearest this is taken unless they have asked to be asked. Usually that is `from`."""
    by: ASelection = BEARER
    """The figure whose player picks."""
    do: Steps

    def run(self, scope: Playing) -> bool:
        spots = self._spots(scope)
        labels = {f"spot-{number}": label for number, (_, label) in enumerate(spots)}
        if not spots:
            return False
        key = put_to(scope, self.by.first(scope), labels)
        return perform(self.do, aimed_at(scope, spots[[*labels].index(key)][0]))

    def foresee(self, scope: Seeing, chance: float) -> Iterable[Foreseen]:
        spots = self._spots(scope)
        return foresee(self.do, aimed_at(scope, spots[0][0]), chance) if spots else ()

    def _spots(self, scope: Seeing) -> list[tuple[Position, Text]]:
        if (origin := self.origin.locate(scope)) is None:
            return []
        board, start, span = scope.world.board, origin.position, max(0, self.reach - self.least)
        shares = [ring / (_RINGS - 1) for ring in range(_RINGS)] if self.least else [0, 1 / 3, 2 / 3, 1]
        found: dict[Position, Text] = {}
        for far in (round(self.least + span * share, 1) for share in shares):
            for index, way in enumerate(COMPASS):
                if board.contains(point := offset(start.point, 45 * index, far)):
                    square = f"{board.square_name(point)} ({way})" if far else board.square_name(point)
                    label = text_key("frostgrave.inches-to-square", inches=f"{far:g}", square=square)
                    found.setdefault(board.settle(at(*point, start.z)), label)
        goal = ((self.toward.locate(scope) if self.toward else None) or origin).position.point
        fit = [(spot, label) for spot, label in found.items() if all_hold(self.that, aimed_at(scope, spot))]
        return sorted(fit, key=lambda pair: math.dist(pair[0].point, goal))


def aimed_at(scope: Seeing, spot: Position) -> Seeing:
    if isinstance(scope.moment, Invocation):
        scope = replace(scope, moment=replace(scope.moment, place=spot, second_place=None))
    return scope.given(x=spot.x, y=spot.y, z=spot.z)
