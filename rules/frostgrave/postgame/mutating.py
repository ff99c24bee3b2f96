"""The rolls that a mutation campaign owes a warband."""

from collections.abc import Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.frostgrave.mutations.table import roll_mutation
from rules.frostgrave.warbands.legality import WarbandFault
from rules.frostgrave.warbands.warband import LEVEL
from rules.frostgrave.workshop.change import Choice, WarbandChanged, take_stock
from rules.frostgrave.workshop.state import HIRING, Work, WorkshopState


def mutations_owed(state: WorkshopState) -> int:
    warband, every = state.warband, state.options.mutation_every
    earned = (warband.level * LEVEL + warband.experience) // every if every else 0
    return max(0, state.options.mutations_at_start + earned - warband.mutations_rolled)


class Mutate(Choice):
    verb = "mutate"
    phases = (HIRING,)

    def check(self) -> None:
        super().check()
        if not mutations_owed(self.state):
            raise WarbandFault("no-mutation")

    def parameters(self) -> Sequence[Parameter]:
        return [ChoiceParameter("member", self._members())]

    def perform(self, context: Work, arguments: Arguments) -> None:
        member = self.warband.named(arguments.word("member"))
        mutation = roll_mutation(context, member.effects)
        member.effects.append(mutation.id)
        self.warband.mutations_rolled += 1
        context.emit(WarbandChanged(verb=self.verb, what=f"{member.name}, {mutation.name}"))
        take_stock(context)
