"""Who sits where, and who runs the game."""

from typing import Literal

from bot.service import authority, lobby
from bot.service.gm.notices import GmAlready, GmChanged, LastGm, NoSuchGm, SeatedElsewhere, SeatHandedOver
from bot.service.session import Session
from bot.store.table import Person, Status
from renderers.markdown import plain
from rules.core.model.base import SeatId
from rules.core.model.names import find
from rules.core.model.refusals import OverLimit

MAX_GMS = 5


def seat_names(session: Session) -> dict[SeatId, str]:
    return {
        seat: held.person.name if held.person else plain(session.words.say("automatic_seat", seat))
        for seat, held in session.table.seats.items()
    }


def find_seat(session: Session, text: str) -> SeatId:
    """By its player's name or mention, or as autocomplete gives it."""
    names, text = seat_names(session), text.strip()
    mentioned = [
        seat for seat in names for person in session.table.people(seat) if text.strip("<@!>") == str(person.id)
    ]
    if mentioned or text in names:
        return mentioned[0] if mentioned else text
    return find(text.removeprefix("@"), names, lambda seat: (names[seat],), whole=True)


def hand_seat(session: Session, seat: SeatId, person: Person | None) -> None:
    """With no person, the automatic player takes it. The last player's orders go with them."""
    table = session.table
    if person and (held := table.seats_of(person.id)):
        raise SeatedElsewhere(held[0])
    if table.status is Status.LOBBY:
        lobby.leave(session, seat)
        if person:
            lobby.join(session, person)
        return
    if person:
        authority.require_same_side(table, session.referee.state, person.id, seat)
    playing = bool(session.person and table.seats_ever_held(session.person.id) and table.people(seat))
    lobby.vacate(table, seat)
    table.seats[seat].person = person
    # A referee who empties the last seat means to watch. A GM who played has to say so, by naming an empty one.
    table.deserted = playing and not table.players
    session.referee.note(SeatHandedOver(seat=seat, automatic=person is None))
    if person:
        lobby.give_back_orders(session, seat, person)
    session.summoned.append(seat)
    session.prompt = True


def add_gm(session: Session, person: Person, how: Literal["add", "hand-over", "rescue"]) -> None:
    """A rescue replaces every GM, and handing over replaces only the one who does it."""
    table = session.table
    authority.require_own_team(in_campaign=session.in_campaign)
    leaving = {gm.id for gm in table.gms} if how == "rescue" else set()
    if how == "hand-over" and session.person and session.person.id != person.id:
        leaving = {session.person.id}
    if table.is_gm(person.id) and not leaving:
        raise GmAlready
    staying = [gm for gm in table.gms if gm.id not in (person.id, *leaving)]
    if len(staying) >= MAX_GMS:
        raise OverLimit("GMs to a game", MAX_GMS)
    table.gms = [*staying, person]
    session.referee.note(GmChanged(how=how, user_id=person.id))


def remove_gm(session: Session, user_id: int) -> None:
    table = session.table
    authority.require_own_team(in_campaign=session.in_campaign)
    if not table.is_gm(user_id):
        raise NoSuchGm
    if len(table.gms) == 1:
        raise LastGm
    table.gms = [gm for gm in table.gms if gm.id != user_id]
    session.referee.note(GmChanged(how="remove", user_id=user_id))
