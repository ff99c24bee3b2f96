"""Counters and flags that outlive a game. Games and sittings share them by name, so any name will do."""

from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.effects.nodes import Amount, AnAmount, ASelection, Condition, Step
from rules.core.language.amounts import bounded
from rules.core.language.scopes import Acting, Looking
from rules.core.model.base import SeatId
from rules.core.model.names import MAX_NAME
from rules.core.state.campaign import MOST_COUNTERS, CounterChange
from rules.core.state.events import Event

CounterName: TypeAlias = Annotated[str, Field(min_length=1, max_length=40)]


class CampaignCounted(Event, tag="core.campaign_counted"):
    name: str
    count: int
    seat: SeatId | None = None
    """Whose roster's it is, if it is not the whole campaign's."""


class NextScenarioNamed(Event, tag="core.next_scenario_named"):
    name: str


def _seats(scope: Looking, figures: ASelection | None) -> list[SeatId | None]:
    return [None] if figures is None else [*dict.fromkeys(each.owner for each in figures.select(scope) if each.owner)]


def _count(scope: Looking, name: str, figures: ASelection | None) -> int:
    return sum(scope.world.state.campaign.of(seat).now.get(name, 0) for seat in _seats(scope, figures))


class CampaignCount(Step, word="campaign-count"):
    """Change a counter that outlives the game. With neither `add` nor `becomes`, it is a flag, and is raised."""

    cost = 20
    name: CounterName = Field(alias="campaign-count")
    add: AnAmount | None = None
    becomes: AnAmount | None = None
    to: ASelection | None = None
    """Figures whose warbands each count for themselves. With none, it is the whole campaign's."""

    def run(self, scope: Acting) -> bool:
        state, acted = scope.world.state, False
        becomes = self.becomes.whole(scope) if self.becomes else None if self.add else 1
        change = CounterChange(becomes=becomes, add=self.add.whole(scope) if self.add else 0)
        for seat in _seats(scope, self.to):
            counters = state.campaign.of(seat).changed(self.name, change)
            if len(counters.before | counters.changes) <= MOST_COUNTERS:
                state.campaign, acted = state.campaign.having(seat, counters), True
                told = CampaignCounted(name=self.name, count=counters.now.get(self.name, 0), seat=seat)
                scope.world.emit(told, to=scope.held.effect.seen_by)
        return acted


class CampaignCounter(Amount, word="campaign-counter"):
    """What `campaign-count` has counted under a name, in this game and earlier ones."""

    name: CounterName = Field(alias="campaign-counter")
    of: ASelection | None = None
    """A figure whose warband's own counter is meant."""

    def number(self, scope: Looking) -> float:
        return bounded(_count(scope, self.name, self.of))


class CampaignFlag(Condition, word="campaign-flag"):
    """A flag of the campaign is raised, or a counter is not 0."""

    name: CounterName = Field(alias="campaign-flag")
    of: ASelection | None = None
    """A figure whose warband's own flag is meant."""

    def holds(self, scope: Looking) -> bool:
        return bool(_count(scope, self.name, self.of))


class NextScenario(Step, word="next-scenario"):
    """Name the scenario that the campaign plays next."""

    cost = 20
    name: str = Field(alias="next-scenario", min_length=1, max_length=MAX_NAME)

    def run(self, scope: Acting) -> None:
        state = scope.world.state
        state.campaign = state.campaign.model_copy(update={"next_scenario": self.name})
        scope.world.emit(NextScenarioNamed(name=self.name), to=scope.held.effect.seen_by)
