"""A ledger as people read it: the stored lines, then those of sittings that are still open."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.model.ledger import Origin, Posting, totals
from bot.model.rosters import StoredRoster
from bot.service.common.notices import DamagedGame
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.store import ledger, rosters
from data.words import worded
from rules.core.game.definition import CALLED


@dataclass
class Statement:
    """Lines of the ledger, oldest first."""

    postings: list[Posting]
    unfinished: list[str] = field(default_factory=list)
    """The rosters whose sittings have more to come, or have not begun."""

    @property
    def totals(self) -> Counter[str]:
        return totals(self.postings)


async def roster_statement(services: Services, stored: StoredRoster) -> Statement:
    return await with_open_sittings(services, await ledger.of_roster(services.database, stored.id), [stored])


async def with_open_sittings(services: Services, posted: Iterable[Posting], among: Iterable[StoredRoster]) -> Statement:
    """Stored lines, and what these rosters have gained and spent in sittings that have not been posted yet."""
    found = Statement(list(posted))
    for stored in among:
        sitting = (
            None if not stored.held_by or await rosters.channel_holding(services.database, stored) else stored.held_by
        )
        if sitting or stored.sitting_due:
            found.unfinished.append(stored.name)
        if sitting:
            found.postings += await _so_far(services, stored, sitting)
    return found


async def _so_far(services: Services, stored: StoredRoster, record_id: int) -> list[Posting]:
    try:
        session = await services.service(GameService).load(record_id)
    except DamagedGame:
        # Releasing it will keep nothing that it did.
        return []
    if session.referee.state.outcome:
        # It has ended since the roster was read, so its lines are stored.
        return []
    lines = session.game.outcome(session.referee.world, CALLED).ledger
    return [
        Posting.to_roster(stored, Origin.OPEN_SITTING, e.currency, e.amount, worded(e.reason), session.now)
        for e in lines
    ]
