"""Freeing the uploaded pictures that a game no longer shows."""

from functools import partial

from bot.model.game_record import Status
from bot.service.games.session import Session
from bot.store.uploads import UploadScope, free_unused
from rules.core.state.game_state import GameState


def note_replaced_pictures(session: Session, before: GameState) -> None:
    """Notes the pictures that a post's change to the game has replaced.

    What it took off the board waits for an undo, and what waited is freed.
    """
    record = session.record
    waited, record.replaced_pictures = record.replaced_pictures, sorted(_shown(before) - _shown(session.referee.state))
    if waited or record.status is Status.ENDED:
        scope = UploadScope.of(record.guild_id, min(record.everybody, default=0))
        session.writes.append(partial(free_unused, scope=scope))


def _shown(state: GameState) -> set[str]:
    return set(filter(None, (state.backdrop, *(piece.portrait for piece in state.pieces.values()))))
