"""A line of the ledger: one gain or loss of a roster or a campaign's player, with its reason."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.model.rosters import StoredRoster

POINTS = "campaign points"
"""The currency of the standings. It belongs to a player, and every other one to a roster."""


class Origin(StrEnum):
    """What caused a line of the ledger."""

    OPENING = "opening"
    EDIT = "edit"
    GAME = "game"
    SITTING = "sitting"
    OPEN_SITTING = "open-sitting"
    """Shown but never stored: the line is posted when its sitting ends."""
    VERDICT = "verdict"
    CORRECTION = "correction"
    REVERSAL = "reversal"


@dataclass(frozen=True)
class Posting:
    """One line of the ledger."""

    guild_id: int | None
    user_id: int
    origin: Origin
    currency: str
    amount: int
    reason: str
    at: float
    campaign_id: int | None = None
    roster_id: int | None = None
    result_id: int | None = None

    @classmethod
    def to_roster(
        cls, stored: StoredRoster, origin: Origin, currency: str, amount: int, reason: str, at: float
    ) -> "Posting":
        user_id, guild_id = stored.owner
        return cls(guild_id, user_id, origin, currency, amount, reason, at, stored.campaign_id, stored.id)

    def reversed(self, at: float) -> "Posting":
        """The line that cancels this one. It belongs to no result, so that it is never itself reversed."""
        return replace(self, origin=Origin.REVERSAL, amount=-self.amount, at=at, result_id=None)


def totals(postings: Iterable[Posting]) -> Counter[str]:
    """The sum of some lines, by currency."""
    summed: Counter[str] = Counter()
    for posting in postings:
        summed[posting.currency] += posting.amount
    return summed
