"""Who sits where, and who runs the game."""

from typing import Literal

from bot.model.game_record import Person, Status
from bot.service.common import authority
from bot.service.games.session import Session
from bot.service.gm.notices import GmAlready, GmChanged, LastGm, NoSuchGm, SeatedElsewhere, SeatHandedOver
from bot.service.play import lobby
from renderers.markdown import plain
from rules.core.model.base import SeatId
from rules.core.model.names import find
from rules.core.model.refusals import OverLimit

MAX_GMS = 5


def seat_names(session: Session) -> dict[SeatId, str]:
    return {
        seat: held.person.name if held.person else plain(session.words.say("automatic_seat", seat))
        for seat, held in session.record.seats.items()
    }


def find_seat(session: Session, text: str) -> SeatId:
    """A seat, by its player's name or mention, or as autocomplete gives it."""
    names, text = seat_names(session), text.strip()
    mentioned = [
        seat for seat in names for person in session.record.people(seat) if text.strip("<@!>") == str(person.id)
    ]
    if mentioned or text in names:
        return mentioned[0] if mentioned else text
    return find(text.removeprefix("@"), names, lambda seat: (names[seat],), whole=True)


def hand_seat(session: Session, seat: SeatId, person: Person | None) -> None:
    """Gives a seat to a person or, with none, to the automatic player. The last player's orders go with them."""
    record = session.record
    if person and (held := record.seats_of(person.id)):
        raise SeatedElsewhere(held[0])
    if record.status is Status.LOBBY:
        lobby.leave(session, seat)
        if person:
            lobby.join(session, person)
        return
    if person:
        authority.require_same_side(record, session.referee.state, person.id, seat)
    playing = bool(session.person and record.seats_ever_held(session.person.id) and record.people(seat))
    lobby.vacate(record, seat)
    record.seats[seat].person = person
    # A referee who empties the last seat means to watch. A GM who played has to say so, by naming an empty one.
    record.deserted = playing and not record.players
    session.referee.note(SeatHandedOver(seat=seat, automatic=person is None))
    if person:
        lobby.give_back_orders(session, seat, person)
    session.summoned.append(seat)
    session.prompt = True


def add_gm(session: Session, person: Person, how: Literal["add", "hand-over", "rescue"]) -> None:
    """Makes somebody a GM. A rescue replaces every GM, and handing over replaces only the one who does it."""
    record = session.record
    authority.require_own_team(in_campaign=session.in_campaign)
    leaving = {gm.id for gm in record.gms} if how == "rescue" else set()
    if how == "hand-over" and session.person and session.person.id != person.id:
        leaving = {session.person.id}
    if record.is_gm(person.id) and not leaving:
        raise GmAlready
    staying = [gm for gm in record.gms if gm.id not in (person.id, *leaving)]
    if len(staying) >= MAX_GMS:
        raise OverLimit("GMs to a game", MAX_GMS)
    record.gms = [*staying, person]
    session.referee.note(GmChanged(how=how, user_id=person.id))


def remove_gm(session: Session, user_id: int) -> None:
    record = session.record
    authority.require_own_team(in_campaign=session.in_campaign)
    if not record.is_gm(user_id):
        raise NoSuchGm
    if len(record.gms) == 1:
        raise LastGm
    record.gms = [gm for gm in record.gms if gm.id != user_id]
    session.referee.note(GmChanged(how="remove", user_id=user_id))
