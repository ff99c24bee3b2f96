"""Steps that give and take actions and activations."""

from pydantic import Field

from rules.core.effects.nodes import ASelection
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.effects.scopes import Playing


class Forfeit(OnFigures, word="forfeit"):
    """A figure loses whatever actions it has left in this turn."""

    to: ASelection = Field(default=IT, alias="forfeit")

    def apply(self, scope: Playing, piece: Piece) -> None:
        activation.forfeit(scope.world, piece)


class SpendAction(OnFigures, word="spend-action"):
    """A figure loses one action of the activation that it is in."""

    reports = False
    to: ASelection = Field(default=IT, alias="spend-action")

    def apply(self, scope: Playing, piece: Piece) -> None:
        activation.spend(scope.world, piece, deed=False)


class Hasten(OnFigures, word="hasten"):
    """A figure that has yet to act does so in this phase, after the others."""

    to: ASelection = Field(default=IT, alias="hasten")

    def apply(self, scope: Playing, piece: Piece) -> None:
        piece.set_status(activation.HASTENED)
