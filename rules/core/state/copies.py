"""The copy of a state that a step works on, and how the step's result comes to share what it left unchanged."""

from typing import TypeVar

from rules.core.state.game_state import GameState
from rules.core.state.pieces import STORED_PIECE, Piece

S = TypeVar("S", bound=GameState)


def working_copy(state: S) -> S:
    """A deep copy. A game's own fields go through JSON, which is the quickest way to copy any shape."""
    copy = type(state).model_validate_json(state.model_dump_json(exclude={"board", "pieces"}))
    copy.board = state.board
    copy.pieces = {key: piece.copy() for key, piece in state.pieces.items()}
    for key, secret in state.secrets.items():
        copy.secrets[key].attachment = secret.attachment
    return copy


def share_unchanged(state: GameState, before: GameState) -> None:
    """Gives a finished working copy the pieces of `before` that it has not changed, so storing can pass over them.

    The others go through JSON, which proves that they can be stored and leaves them as a load would give them.
    """
    earlier = before.pieces
    state.pieces = {
        key: old if (old := earlier.get(key)) == piece else _as_loaded(piece, old)
        for key, piece in state.pieces.items()
    }


def _as_loaded(piece: Piece, old: Piece | None) -> Piece:
    """Its effects are most of a piece, and seldom what has changed."""
    if old is None or old.effects != piece.effects:
        return STORED_PIECE.validate_json(STORED_PIECE.dump_json(piece))
    loaded = STORED_PIECE.validate_json(STORED_PIECE.dump_json(piece, exclude={"effects"}))
    loaded.effects = old.effects
    return loaded
