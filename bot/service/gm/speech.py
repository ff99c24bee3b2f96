"""Narrating to the channel, and whispering to one seat."""

from bot.service.games.session import Session
from bot.service.gm.notices import BlankText, NotYourWhisper, Whispered, WhisperSent
from bot.service.play.speech import require_postable
from bot.store import log
from rules.core.edits.notices import MAX_NARRATION, Narrated
from rules.core.model.base import GM, SeatId
from rules.core.model.refusals import OverLimit


def spoken(text: str) -> str:
    if not text.strip():
        raise BlankText
    if len(text.strip()) > MAX_NARRATION:
        raise OverLimit("characters in one message", MAX_NARRATION)
    require_postable(text.strip())
    return text.strip()


def narrate(session: Session, text: str) -> None:
    session.referee.note(Narrated(text=spoken(text)), by=GM)


def whisper(session: Session, seat: SeatId, text: str) -> None:
    """Tells one seat something.

    The channel sees that it happened, and has the button with which its reader opens it.
    """
    session.referee.note(Whispered(seat=seat, text=spoken(text)), by=GM, to=(seat, GM))
    session.referee.note(WhisperSent(seat=seat, step=session.record.referee_state.version), by=GM)
    session.summoned.append(seat)


async def read_whisper(session: Session, step: int) -> str:
    for logged in await log.read_steps(session.database, session.record.id, step, step):
        for told in session.readable(logged):
            return session.named(session.words.event(told.event))
    raise NotYourWhisper
