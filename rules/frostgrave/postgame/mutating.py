"""Choosing who gets a mutation that the campaign owes."""

from collections.abc import Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Claim
from rules.core.offers.parameters import Parameter
from rules.frostgrave.mutations.owed import roll_owed
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.sitting.change import Choice, rolled_start, update_summary
from rules.frostgrave.sitting.state import HIRING, SittingPlay


class Mutate(Choice):
    verb = "mutate"
    phases = (HIRING,)

    def check(self) -> None:
        super().check()
        if not self.state.mutations_due:
            raise WarbandFault("no-mutation")

    def parameters(self) -> Sequence[Parameter]:
        return [self._member()]

    def claim(self, arguments: Arguments) -> Claim | None:
        return rolled_start(self.warband)

    def perform(self, context: SittingPlay, arguments: Arguments) -> None:
        roll_owed(context, self.warband, self.warband.named(arguments.word("member")))
        update_summary(context)
