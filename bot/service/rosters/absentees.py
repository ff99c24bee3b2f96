"""Paired players who have not sat down: telling the GM why, and asking before the automatic player takes their seat."""

from bot.model.game_record import Status
from bot.model.rosters import StoredRoster
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.games.session import Session
from bot.service.membership.members import meetings
from bot.store import campaigns, rosters
from rules.core.model.base import GM
from rules.core.state.events import Event


class PairedPlayerHeldUp(Event, tag="service.paired_player_held_up"):
    """A paired player cannot join, since their roster cannot play.

    `why` is "workshop", "game", "sitting" (one is owed) or "illegal".
    """

    user_id: int
    name: str
    why: str


async def report_held_up(session: Session, user_id: int, stored: StoredRoster) -> bool:
    """Tells the GM, once, of a paired player whose roster cannot play. Returns whether they are paired."""
    if not any(user_id in players for players in await _unplayed(session)):
        return False
    if user_id not in session.record.held_up:
        session.record.held_up.append(user_id)
        why = await _hindrance(session, stored) or "illegal"
        session.referee.note(PairedPlayerHeldUp(user_id=user_id, name=stored.name, why=why))
        session.summoned.append(GM)
    return True


async def confirm_start(session: Session, tapped: Control | None, button: Control) -> None:
    record = session.record
    if record.status is not Status.LOBBY or len(record.seats) >= session.seating.fewest:
        return
    due = [player for players in await _unplayed(session) if record.players.intersection(players) for player in players]
    absent = dict.fromkeys((player for player in due if player not in record.players), "")
    for stored in await rosters.rosters_in(session.database, record.campaign_id or 0):
        if absent.get(stored.owner.user_id) == "":
            absent[stored.owner.user_id] = await _hindrance(session, stored)
    if absent:
        if not session.own_seats:
            session.require_host()
        confirm(tapped, session.say("start_without_paired", absent, record.held_up), button, record.position)


async def _unplayed(session: Session) -> list[list[int]]:
    """The pairings of the campaign's round that have yet to meet."""
    campaign = await campaigns.load_campaign(session.database, session.record.campaign_id, session.record.guild_id)
    current = await meetings(session.database, campaign) if campaign else []
    return [list(meeting.players) for meeting in current if len(meeting.players) > 1 and not meeting.played]


async def _hindrance(session: Session, stored: StoredRoster) -> str:
    if stored.held_by:
        return "game" if await rosters.channel_holding(session.database, stored) else "workshop"
    return "sitting" if stored.sitting_due else ""
