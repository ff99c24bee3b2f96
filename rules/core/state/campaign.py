"""What a campaign remembers from game to game, and what one game changes of it."""

from collections.abc import Mapping

from pydantic import Field

from rules.core.model.base import Frozen, SeatId

MOST_COUNTERS = 100
"""For a campaign, and for each of its rosters."""
MOST_COUNT = 1_000_000


class CounterChange(Frozen):
    """Games overlap, so each gives back what it did to a counter, and not the counter as it saw it."""

    becomes: int | None = None
    add: int = 0

    def made_to(self, count: int) -> int:
        return max(-MOST_COUNT, min(MOST_COUNT, (count if self.becomes is None else self.becomes) + self.add))

    def then(self, later: "CounterChange") -> "CounterChange":
        return CounterChange(becomes=self.becomes, add=self.add + later.add) if later.becomes is None else later


def counted(counters: Mapping[str, int], changes: Mapping[str, CounterChange]) -> dict[str, int]:
    """Some counters after some changes. One that is at 0 is left out."""
    after = {**counters, **{name: change.made_to(counters.get(name, 0)) for name, change in changes.items()}}
    return {name: count for name, count in after.items() if count}


class Counters(Frozen):
    before: dict[str, int] = Field(default_factory=dict)
    changes: dict[str, CounterChange] = Field(default_factory=dict)

    @property
    def now(self) -> dict[str, int]:
        return counted(self.before, self.changes)

    def changed(self, name: str, change: CounterChange) -> "Counters":
        return Counters(
            before=self.before, changes=self.changes | {name: self.changes.get(name, CounterChange()).then(change)}
        )


class CampaignState(Frozen):
    """The campaign as one game or sitting has it."""

    shared: Counters = Counters()
    rosters: dict[SeatId, Counters] = Field(default_factory=dict)
    next_scenario: str | None = None
    """What a rule of this game has named."""

    def of(self, seat: SeatId | None) -> Counters:
        """A seat's roster's counters, or with none the whole campaign's."""
        return self.shared if seat is None else self.rosters.get(seat, Counters())

    def having(self, seat: SeatId | None, counters: Counters) -> "CampaignState":
        update = {"shared": counters} if seat is None else {"rosters": self.rosters | {seat: counters}}
        return self.model_copy(update=update)
