"""The ledger: every gain and loss of a roster or a campaign's player, with its reason. It is only ever added to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields, replace
from enum import StrEnum

from bot.store.database import Queries, Transaction
from bot.store.rosters import StoredRoster

POINTS = "campaign points"
"""The currency of the standings. It belongs to a player, and every other one to a roster."""


class Origin(StrEnum):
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
        cls, kept: StoredRoster, origin: Origin, currency: str, amount: int, reason: str, at: float
    ) -> "Posting":
        user_id, guild_id = kept.owner
        return cls(guild_id, user_id, origin, currency, amount, reason, at, kept.campaign_id, kept.id)

    def reversed(self, at: float) -> "Posting":
        """It belongs to no result, so that it is never itself reversed."""
        return replace(self, origin=Origin.REVERSAL, amount=-self.amount, at=at, result_id=None)


_COLUMNS = [each.name for each in fields(Posting)]


async def post(transaction: Transaction, postings: Iterable[Posting]) -> None:
    await transaction.run_many(
        f"INSERT INTO ledger ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
        map(astuple, postings),
    )


async def of_roster(database: Queries, roster_id: int) -> list[Posting]:
    return await _select(database, "roster_id", roster_id)


async def of_campaign(database: Queries, campaign_id: int) -> list[Posting]:
    return await _select(database, "campaign_id", campaign_id)


async def of_result(database: Queries, result_id: int) -> list[Posting]:
    return await _select(database, "result_id", result_id)


async def bring_to_campaign(transaction: Transaction, kept: StoredRoster) -> None:
    """A roster's past comes with it, so that its GM can see where everything came from."""
    await transaction.run(
        "UPDATE ledger SET campaign_id = ? WHERE roster_id = ? AND campaign_id IS NULL", (kept.campaign_id, kept.id)
    )


def totals(postings: Iterable[Posting]) -> Counter[str]:
    """By currency."""
    summed: Counter[str] = Counter()
    for posting in postings:
        summed[posting.currency] += posting.amount
    return summed


async def _select(database: Queries, column: str, value: int) -> list[Posting]:
    rows = await database.all(f"SELECT {', '.join(_COLUMNS)} FROM ledger WHERE {column} = ? ORDER BY id", (value,))
    return [replace(Posting(*row), origin=Origin(row["origin"])) for row in rows]
