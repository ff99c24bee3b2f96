"""Renaming a figure in a game."""

from collections.abc import Sequence

from rules.core.model.names import fold
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import NameParameter, Parameter, PieceParameter
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import figures
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import BattleState, Play


class Rename(Offer[BattleState]):
    """Another name for one of the seat's own figures, for the rest of this game. It takes no action."""

    verb = "rename"
    button = False
    needs_actor = False
    takes_new_name = True
    fuzz_weight = 0.02

    def parameters(self) -> Sequence[Parameter]:
        own = [piece for piece in figures(self.world) if piece.owner == self.seat]
        examples = self.world.content.word_list("frostgrave.example-names")
        return [
            PieceParameter("target", self.world, None, own),
            NameParameter("name", examples, keywords=("to", "as"), require=self._check),
        ]

    def perform(self, context: Play, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        old = piece.name
        # One that went by its type keeps that, and its number, as its role.
        if not piece.role and piece.profile and old.startswith(context.content[piece.profile].name):
            piece.role, piece.name = old, arguments.word("name")
        else:
            piece.rename(arguments.word("name"))
        context.distinguish(piece)
        what = "renamed-for-now" if self.seat in self.state.warbands else "renamed"
        context.emit(Noted(what=what, piece=piece.ref, detail=old))

    def _check(self, name: str, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        if not fold(name) or name.startswith("#"):
            raise Unable(name, "no-name")
        for other in self.world.named(name):
            if other.id != piece.id:
                raise Unable(other.name, "name-taken", name)
