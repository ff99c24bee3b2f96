"""Steps that are put off. They wait in the state, as an effect that nobody sees."""

from collections.abc import Iterable

from pydantic import Field

from rules.core.content.clauses import React
from rules.core.content.script import MomentName, Script, StepScript
from rules.core.effects.moments import Moment, StepEnd
from rules.core.effects.nodes import Foreseen, Step, Steps, foresee, perform
from rules.core.language.lasting import PUT_OFF, lay
from rules.core.language.memory import inherited
from rules.core.language.scopes import Acting, Looking
from rules.core.state.effect import Effect

_PUT_OFF_FOR, _TO_WAIT, _SEEN_BY = "put-off-for", "to-wait", "seen-by"


class Later(Step, word="later"):
    """Take steps when the present action is over, or at some other moment to come. `it` stays the same figure.

    A rule that would move or fell a figure in the middle of its own roll should wait in this way. The steps
    have a copy of what the effect remembers, and none of the numbers of the moment that they were put off from.
    """

    later: StepScript
    at: MomentName = StepEnd.name
    """For a moment that is somebody's, the bearer's own is meant."""
    count: int = Field(default=1, ge=1, le=99)
    """At which of those moments: 2 is the one after the next."""

    @classmethod
    def moment_within(cls, moment: type[Moment] | None) -> type[Moment]:
        return Moment

    def run(self, scope: Acting) -> None:
        held = scope.held
        waiting = React(on=self.at, do=Script({Resume.word: list(self.later.written)}))
        entry = held.entry.changed(kind=PUT_OFF, profile={}, uses=None, modify=(), permit=(), amend=(), react=waiting)
        memory = inherited(scope) | {_PUT_OFF_FOR: scope.it.id if scope.it else None, _TO_WAIT: self.count}
        effect = Effect(definition=f"{entry.id}-later", inline=entry, source=held.effect.source, memory=memory)
        effect.seen_by = ()
        effect.memory[_SEEN_BY] = None if held.effect.seen_by is None else list(held.effect.seen_by)
        lay(scope, effect, held.bearer if held.bearer and not held.bearer.out else None, quiet=True)

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return foresee(scope.world.vocabulary.read(self.later, self.sort), scope, chance)


class Resume(Step, word="resume"):
    """What `later` leaves in play to take its steps. Write `later` instead."""

    resume: Steps

    def run(self, scope: Acting) -> None:
        context, effect = scope.world, scope.held.effect
        waits = effect.memory[_TO_WAIT] = int(str(effect.memory.get(_TO_WAIT, 1))) - 1
        if waits <= 0:
            context.end_effect(scope.held, quiet=True)
            audience = effect.memory.get(_SEEN_BY)
            effect.seen_by = tuple(map(str, audience)) if isinstance(audience, list) else None
            context.unsettled = True
            perform(self.resume, scope.about(context.state.pieces.get(str(effect.memory.get(_PUT_OFF_FOR)))))
