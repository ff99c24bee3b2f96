"""The state of a sitting."""

from typing import TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.rosters.roster import UNNAMED
from rules.core.state.game_state import GameState, LedgerLine
from rules.nightmares.state import Crew


class SittingState(GameState):
    crew: Crew = Field(default_factory=lambda: Crew(name=UNNAMED))
    ledger: list[LedgerLine] = Field(default_factory=list)

    def given_names(self) -> list[str]:
        return [each.name for each in self.crew.hunters]

    def log(self, currency: str, amount: int, reason: str) -> None:
        self.ledger.append(LedgerLine(seat=self.seats[0], currency=currency, amount=amount, reason=reason))


SittingPlay: TypeAlias = World[SittingState]
SittingView: TypeAlias = Context[SittingState]
