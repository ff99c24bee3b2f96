"""Whose roster plays in a game whose players share one, and telling them so."""

from bot.model.game_record import GameRecord, Seat
from bot.registry import family
from bot.service.games.roster_rules import roster_rules
from bot.service.games.session import Session
from rules.core.model.base import SeatId
from rules.core.state.events import Event


class TeamRosterChosen(Event, tag="service.team_roster_chosen"):
    """Which roster a team will play.

    With no `seat`, it is the campaign's. `instead_of` is the campaign's, if this one is another.
    """

    name: str
    seat: SeatId | None
    kept: bool
    unused: dict[SeatId, str]
    instead_of: str = ""


class TeamRosterLent(Event, tag="service.team_roster_lent"):
    pass


def is_shared(session: Session) -> bool:
    return session.game.shares_roster(session.options)


def supplier(record: GameRecord) -> SeatId | None:
    """The seat whose roster a team plays: one that was named, else the campaign's, else a player's usual one."""

    def rank(seat: SeatId) -> tuple[int, bool, SeatId]:
        held = record.seats[seat]
        return ("named", "campaign", "usual").index(held.roster_from), not held.roster_id, seat

    return min((seat for seat, held in record.seats.items() if held.roster), key=rank, default=None)


def carries_over(session: Session, held: Seat) -> bool:
    """Whether the result would reach the roster that a seat brings."""
    if not (held.roster and (held.roster_id or session.record.campaign_id)):
        return False
    roster = roster_rules(family(session.record.game)).roster_type.model_validate(held.roster)
    return session.game.carries_over(session.options, roster)


def team_notice(session: Session, campaigns_own: str = "") -> TeamRosterChosen | TeamRosterLent:
    """The event that says whose roster a team plays.

    `campaigns_own` names the one that it would play if nobody named another.
    """
    seats, chosen = session.record.seats, supplier(session.record)
    if chosen is None:
        return TeamRosterLent()
    held = seats[chosen]
    names = {seat: str(each.roster["name"]) for seat, each in seats.items() if each.roster}
    return TeamRosterChosen(
        name=names[chosen],
        seat=None if held.roster_from == "campaign" else chosen,
        kept=carries_over(session, held),
        unused={seat: names[seat] for seat in names if seat != chosen and seats[seat].roster_from != "campaign"},
        instead_of=campaigns_own,
    )


def note_departure(session: Session, gone: Seat) -> None:
    """Says whose roster the team plays now, if somebody who left the lobby took theirs with them."""
    if gone.roster and is_shared(session):
        session.referee.note(team_notice(session))
