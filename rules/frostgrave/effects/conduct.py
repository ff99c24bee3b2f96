"""What a step costs a wild creature that takes it at the moment `behave`."""

from rules.core.model.base import Frozen
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.effects.scopes import Playing, Seeing
from rules.frostgrave.moments import Behave, Wandering


def is_behaving(scope: Seeing, piece: Piece | None) -> bool:
    return isinstance(scope.moment, Behave | Wandering) and piece is not None and piece is scope.moment.piece


class Conduct(Frozen):
    free: bool = False
    """At `behave`, it costs the creature no action."""

    def costs_action(self, scope: Seeing, piece: Piece) -> bool:
        return not self.free and isinstance(scope.moment, Behave) and piece is scope.moment.piece

    def is_able(self, scope: Seeing, piece: Piece, verb: str) -> bool:
        """Whether a creature could take the action that this step stands for. At other moments anyone can."""
        view = scope.world
        if not is_behaving(scope, piece):
            return True
        if view.forbidder(verb, piece) or (verb == "move" and opponents(view, piece)):
            return False
        return not self.costs_action(scope, piece) or bool(
            (activation.actions_left if verb == "move" else activation.has_deed)(view, piece)
        )

    def pay(self, scope: Playing, piece: Piece, *, deed: bool) -> None:
        if self.costs_action(scope, piece) and not piece.out:
            activation.spend(scope.world, piece, deed=deed)
