"""Steps that change what is about to happen, or hand it to people."""

from typing import Literal

from rules.core.effects.moments import Cancellable, Redirectable
from rules.core.effects.nodes import ASelection, Step, report
from rules.core.language.scopes import Acting
from rules.core.state.events import EffectPrompted

_REMINDED = "reminded"


class Cancel(Step, word="cancel"):
    """Call off what was about to happen."""

    moments = (Cancellable,)

    def run(self, scope: Acting) -> bool:
        if not isinstance(scope.moment, Cancellable) or scope.moment.cancelled:
            return False
        report(scope)
        scope.moment.cancelled = True
        return True


class Redirect(Step, word="redirect"):
    """Turn what was about to happen on another figure."""

    moments = (Redirectable,)
    redirect: ASelection

    def run(self, scope: Acting) -> bool:
        piece = self.redirect.first(scope)
        if not (isinstance(scope.moment, Redirectable) and piece and piece.position and piece.side):
            return False
        report(scope)
        scope.moment.instead = piece
        return True


class Remind(Step, word="remind"):
    """Raise the entry for people to apply, where the bot does not enforce it. It never blocks."""

    cost = 100
    remind: Literal["always", "once"] = "always"
    """`once` is once a game."""

    def run(self, scope: Acting) -> None:
        held = scope.held
        if self.remind == "once":
            if scope.memory.get(_REMINDED):
                return
            scope.memory[_REMINDED] = True
        bearer = held.bearer.ref if held.bearer else None
        text = held.entry.by_hand or held.entry.text
        scope.world.emit(EffectPrompted(name=scope.name, text=text, bearer=bearer), to=held.effect.seen_by)
