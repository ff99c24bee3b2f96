"""An offer that changes one Hunter."""

from collections.abc import Iterable, Sequence

from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import ChoiceParameter, Parameter
from rules.core.offers.refusals import NothingToChoose
from rules.nightmares.events import CrewChanged
from rules.nightmares.state import Hunter
from rules.nightmares.workshop.state import SittingState, SittingView


class CrewOffer(Offer[SittingState]):
    needs_actor = False

    def eligible(self, hunter: Hunter) -> bool:
        return not hunter.fallen

    def check(self) -> None:
        if not any(map(self.eligible, self.state.crew.hunters)):
            raise NothingToChoose(text_key("nightmares.hunter"))

    def parameters(self) -> Sequence[Parameter]:
        names = {hunter.name: hunter.name for hunter in self.state.crew.hunters if self.eligible(hunter)}
        return [ChoiceParameter("hunter", names), *self.details()]

    def details(self) -> Sequence[Parameter]:
        return ()

    def hunter(self, arguments: Arguments) -> Hunter:
        return next(hunter for hunter in self.state.crew.hunters if hunter.name == arguments["hunter"])

    def named(self, ids: Iterable[str]) -> dict[str, str]:
        return {each: self.world.content[each].name for each in ids}

    def of_kind(self, *kinds: str) -> dict[str, str]:
        return {entry.id: entry.name for kind in kinds for entry in self.world.content.of_kind(kind)}

    def tell(self, context: SittingView, hunter: Hunter, what: str = "") -> None:
        context.emit(CrewChanged(change=self.verb, name=hunter.name, what=what))
