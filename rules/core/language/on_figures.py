"""The base of steps that are done to figures."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from rules.core.effects.nodes import ASelection, Foreseen, Step, charge, report
from rules.core.effects.scope import Scope
from rules.core.language.roles import IT
from rules.core.state.pieces import Piece


class OnFigures(Step):
    """A step that is done to each figure of a selection in turn, passing over any that has left the board."""

    reports: ClassVar[bool] = True
    """People are told which effect is acting before the first such step."""
    off_board: ClassVar[bool] = False
    """It also works on a figure that is in play but not on the board."""
    on_tokens: ClassVar[bool] = False

    to: ASelection = IT

    @abstractmethod
    def apply(self, scope: Scope[Any], piece: Piece) -> bool | None:
        """Do it to one figure, which is also `scope.it`."""

    @property
    def is_reported(self) -> bool:
        return self.reports

    def run(self, scope: Scope[Any]) -> bool:
        acted = False
        for piece in self.to.select(scope):
            if self._can_reach(piece) and (subject := scope.world.vocabulary.customs.subject(scope, piece)):
                charge(scope, self.cost)
                if self.is_reported:
                    report(scope)
                acted |= self.apply(scope.about(subject), subject) is not False
        return acted

    def foresee(self, scope: Scope[Any], chance: float) -> Iterable[Foreseen]:
        for piece in filter(self._can_reach, self.to.select(scope)):
            yield Foreseen(self, scope.about(piece), chance)
            yield from self.sequels(scope.about(piece), piece, chance)

    def sequels(self, scope: Scope[Any], piece: Piece, chance: float) -> Iterable[Foreseen]:
        """What the steps within this one come to for a figure."""
        return ()

    def _can_reach(self, piece: Piece) -> bool:
        present = piece.position is not None or (self.off_board and piece.out is None)
        return present and (self.on_tokens or piece.side is not None)
