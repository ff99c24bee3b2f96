"""The step that springs a trap."""

from typing import Annotated

from pydantic import Field

from rules.core.content.script import Named
from rules.core.language.on_figures import OnFigures
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.traps import spring
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.magic.foresight import Harmful

_RANDOM = "random"


class SpringTrap(OnFigures, Harmful, word="spring-trap"):
    """A figure sets off a trap."""

    cost = 100
    trap: Annotated[str, Named("entry", among=("trap",), also=(_RANDOM,))] = Field(default=_RANDOM, alias="spring-trap")

    def apply(self, scope: Playing, piece: Piece) -> None:
        spring(scope.world, piece, None if self.trap == _RANDOM else self.trap)
