"""Logging that a game has come to play by a newer release's built-in content."""

from bot.model.game_record import Status
from bot.service.common.notices import ContentUpdated
from bot.service.games.session import Session


def note_newer_content(session: Session) -> None:
    """Notes any change of built-in content.

    The game was opened with today's built-in entries. If those are not what it last played by, its log says so.
    """
    record, digest = session.record, session.referee.content.digest
    if record.status is Status.LIVE and record.content != digest:
        record.content = digest
        session.referee.note(ContentUpdated())
