"""Speaking in character."""

from bot.service.games.session import Session
from bot.store import log
from bot.store.outbox import OwedMessage
from renderers.prose import prose
from rules.core.model.base import GM, PUBLIC, SeatId
from rules.core.model.names import clean_name, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.state.events import Event
from rules.core.state.pieces import Piece

MAX_SPEECH = 800
_MOST_POSTED = 1800
"""It leaves room in a message for who is speaking."""


class Spoke(Event, tag="service.spoke"):
    """Somebody has spoken in character. `seat` is who typed it. With no `name`, they speak as themselves."""

    seat: SeatId
    name: str
    text: str
    portrait: str | None = None


class NothingSaid(Refusal):
    pass


def require_postable(text: str) -> None:
    if len(prose(text)) > _MOST_POSTED:
        raise OverLimit("characters in one message, counting what its symbols and lines add", _MOST_POSTED)


def speak(session: Session, text: str, name: str) -> None:
    """Speaks as the figure that `name` names, else under that name, else as the speaker's first figure."""
    seat = GM if session.is_gm and not session.own_seats else session.seat
    if not (words := " ".join(text.split())):
        raise NothingSaid
    require_postable(words)
    name = clean_name(name)
    if name:
        figure = next((piece for piece in voices(session) if fold(name) in map(fold, piece.names())), None)
    else:
        figure = next((piece for piece in voices(session) if piece.controller == seat), None)
    spoke = Spoke(seat=seat, name=figure.name if figure else name, text=words, portrait=figure and figure.portrait)
    session.referee.note(spoke, by=seat)


def voices(session: Session) -> list[Piece]:
    """A player's own figures, and for a GM any other. Only those in plain sight, since speech is public."""
    if not session.referee.state.seats:
        return []
    pieces = session.view(PUBLIC).state.pieces.values()
    mine = [piece for piece in pieces if session.is_gm or piece.controller in session.own_seats]
    return sorted(mine, key=lambda piece: (piece.out is not None, piece.controller not in session.own_seats))


async def lone_speech(session: Session, owed: OwedMessage) -> Spoke | None:
    """The speech, if that is all that a message has to report."""
    if owed.prompt or owed.first != owed.last:
        return None
    steps = await log.read_steps(session.database, session.record.id, owed.first, owed.last)
    return next((event for step in steps for event in step.events(PUBLIC) if isinstance(event, Spoke)), None)
