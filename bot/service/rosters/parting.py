"""What a table is told, as its game ends, about the rosters that leave it."""

from bot.registry import family
from bot.service.rosters.notices import SittingDue, SittingOver
from bot.service.session import Session
from bot.store.table import Table
from rules.core.events import Event
from rules.core.model import SeatId

TAKEN_BACK = 0
"""A seat's `roster_id` once its owner has taken the roster away, leaving the game a copy."""


def is_kept(table: Table, seat: SeatId) -> bool:
    """Whether the seat's roster outlives the game. One lent in a campaign does: its player keeps it."""
    held = table.seats[seat]
    if held.roster_id is not None:
        return held.roster_id != TAKEN_BACK
    return held.person is not None and (table.campaign_id is not None or table.channel_id is None)


def parting_notices(session: Session) -> list[Event]:
    table, outcome = session.table, session.referee.state.outcome
    leaving = {seat: roster for seat, roster in outcome.rosters.items() if is_kept(table, seat)} if outcome else {}
    if table.channel_id is None:
        return [SittingOver(game=family(table.game))] if leaving else []
    changed = tuple(seat for seat, roster in leaving.items() if roster != table.seats[seat].roster)
    return [SittingDue(seats=changed)] if changed and session.game.workshop else []
