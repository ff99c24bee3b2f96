"""The step that tells the channel of something which other steps do not show."""

from typing import Literal

from rules.core.effects.nodes import Step
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.effects.selections import THE_PLACE
from rules.frostgrave.events import Noted


class Note(Step, word="note"):
    """Say one of the game's own sentences about the bearer."""

    cost = 100
    note: Literal["stood-up", "held-fast", "spot-marked", "botched", "settled-on"]
    """It got up; stood its ground; marked the `place`; botched a summoning, as `rolled`; or has settled on `it`."""

    def run(self, scope: Playing) -> None:
        scope.world.emit(
            Noted(
                what=self.note.replace("settled-on", "mutation-settled"),
                piece=scope.held.piece.ref,
                detail=self._detail(scope),
            )
        )

    def _detail(self, scope: Playing) -> str:
        match self.note:
            case "held-fast":
                return scope.name
            case "spot-marked":
                return scope.world.board.square_name(body.position.point) if (body := THE_PLACE.locate(scope)) else ""
            case "botched":
                return f"{scope.results.get('rolled', 0):g}"
            case "settled-on":
                return f"{scope.name}: {scope.it.name if scope.it else ''}"
        return ""
