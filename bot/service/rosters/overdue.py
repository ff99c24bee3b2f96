"""Finishing a sitting for a player who has not, at a campaign's deadline or its GM's word."""

import asyncio
from typing import TYPE_CHECKING

from bot.service.campaigns.office import Office
from bot.service.rosters import keeping, sittings
from bot.service.rosters.shelf import Shelf
from bot.service.tables import Tables
from bot.store import rosters
from bot.store.campaigns import Campaign
from bot.store.rosters import Kept
from bot.store.table import Person
from rules.core.engine.flow import finish_turn
from rules.core.events import Event

if TYPE_CHECKING:
    from bot.client import Veilpost


class SittingLapsed(Event):
    name: str


async def settle_for(office: Office, campaign: Campaign, user_id: int | None) -> list[tuple[Kept, bool]]:
    """Each roster with a sitting to play, and whether it could be finished."""
    office.require_gm(campaign)
    entered = await rosters.rosters_in(office.database, campaign.id)
    due = [kept for kept in entered if kept.sitting_due and user_id in (None, kept.owner.user_id)]
    free = [kept for kept in due if not await rosters.channel_holding(office.database, kept)]
    return [(kept, await _finish(office.bot, kept)) for kept in free]


async def lapse(bot: "Veilpost", roster_id: int, table_id: int | None) -> None:
    """`table_id` is the game that it came out of, whose channel is told."""
    async with bot.database.transaction() as transaction:
        # Cleared first, so that a sitting which cannot be finished is not tried every minute.
        kept = await keeping.reload(transaction, roster_id)
        was_due, kept.sitting_due = kept.sitting_due, False
        await rosters.save_roster(transaction, kept)
    if was_due and await _finish(bot, kept) and table_id:
        async with bot.service(Tables).changing(table_id, None) as session:
            session.referee.note(SittingLapsed(name=kept.name))


async def _finish(bot: "Veilpost", kept: Kept) -> bool:
    owner = Person(id=kept.owner.user_id, name=kept.name)
    sitting = await sittings.sit(Shelf(bot, kept.owner), owner, kept)
    async with bot.service(Tables).changing(sitting.table.id, None) as session:
        (seat,) = session.table.seats
        await asyncio.to_thread(finish_turn, session.referee, seat, sensibly=True)
    return session.referee.state.outcome is not None
