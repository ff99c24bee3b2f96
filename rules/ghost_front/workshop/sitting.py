"""A sitting at headquarters, and what all its offers share."""

from collections.abc import Callable, Iterable

from pydantic import Field

from rules.core.content.entries import Entry
from rules.core.context.context import Context
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import ChoiceParameter
from rules.core.rosters.roster import UNNAMED
from rules.core.state.events import Event
from rules.core.state.game_state import GameState, LedgerLine
from rules.ghost_front.profiles import PriceProfile
from rules.ghost_front.rosters.squad import ANALYSIS_POINTS, Hunter, Squad


class SittingState(GameState):
    squad: Squad = Field(default_factory=lambda: Squad(name=UNNAMED, faction=""))
    ledger: list[LedgerLine] = Field(default_factory=list)

    def given_names(self) -> list[str]:
        return [each.name for each in self.squad.hunters]


Sitting = Context[SittingState]


class SquadChanged(Event, tag="ghost_front.squad_changed"):
    """Something about the squad has changed. `change` is a key for wording."""

    change: str
    subject: str
    detail: str = ""
    cost: int = 0


class TooFewPoints(Refusal):
    what: str
    cost: int
    points: int


class SquadIsFull(Refusal):
    pass


class SquadHasServed(Refusal):
    pass


class KitIsPrimed(Refusal):
    name: str


class WeaponIsImproved(Refusal):
    name: str
    weapon: str


class SquadOffer(Offer[SittingState]):
    needs_actor = False

    @property
    def squad(self) -> Squad:
        return self.state.squad

    def hunter_parameter(
        self, hunters: Iterable[Hunter], require: Callable[[str, Arguments], None] | None = None
    ) -> ChoiceParameter:
        return ChoiceParameter("hunter", {hunter.name: hunter.name for hunter in hunters}, require=require)

    def hunter(self, arguments: Arguments) -> Hunter:
        return self.named(arguments.word("hunter"))

    def named(self, name: str) -> Hunter:
        return next(hunter for hunter in self.squad.hunters if hunter.name == name)

    def price(self, entry_id: str) -> int:
        return self.world.content.profile(entry_id, PriceProfile).cost

    def require_points(self, entry_id: str) -> None:
        if (cost := self.price(entry_id)) > self.squad.analysis_points:
            raise TooFewPoints(self.world.content[entry_id].name, cost, self.squad.analysis_points)

    def pay(self, sitting: Sitting, entry_id: str, subject: str, detail: str = "") -> None:
        cost, name = self.price(entry_id), sitting.content[entry_id].name
        self.squad.analysis_points -= cost
        reason = name if subject == name else f"{name}: {subject}"
        sitting.state.ledger.append(LedgerLine(seat=self.seat, currency=ANALYSIS_POINTS, amount=-cost, reason=reason))
        sitting.emit(SquadChanged(change=self.verb, subject=subject, detail=detail, cost=cost))


def names_of(entries: Iterable[Entry]) -> dict[str, str]:
    return {entry.id: entry.name for entry in entries}
