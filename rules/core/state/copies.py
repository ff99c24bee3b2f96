"""The copy of a state that a step works on, and how the step's result comes to share what it left unchanged."""

from dataclasses import replace
from typing import Any, TypeVar

from rules.core.model.base import PieceId
from rules.core.state.game_state import GameState
from rules.core.state.pieces import STORED_PIECE, Piece

S = TypeVar("S", bound=GameState)

_COPIED_APART = frozenset(("board", "pieces"))


def working_copy(state: S) -> S:
    """A deep copy."""
    return WorkingCopies().of(state)


class WorkingCopies:
    """The copies for one step after another. The copy of a piece or field that a step leaves alone serves again."""

    def __init__(self) -> None:
        self._spare: dict[PieceId, tuple[Piece, Piece]] = {}
        """Stored pieces, each with a copy that is equal to it."""
        self._spare_fields: dict[str, tuple[Any, Any]] = {}

    def of(self, state: S) -> S:
        """A deep copy. A game's own fields are dumped and validated, which is the quickest way to copy any shape."""
        spare, spare_fields, stored = self._spare, self._spare_fields, vars(state)
        self._spare, self._spare_fields = {}, {}
        fields = {name: copied for name, (value, copied) in spare_fields.items() if value is stored[name]}
        if changed := stored.keys() - fields.keys() - _COPIED_APART:
            fields |= state.model_dump(mode="json", include=changed)
        copy = type(state).model_validate(fields)
        copy.board = state.board
        copy.pieces = {
            key: pair[1] if (pair := spare.get(key)) and pair[0] is piece else piece.copy()
            for key, piece in state.pieces.items()
        }
        for key, secret in state.secrets.items():
            copy.secrets[key].attachment = secret.attachment
        return copy

    def finish(self, copy: GameState, before: GameState) -> None:
        """Gives a finished copy the parts of `before` that it has not changed, so that storing can pass over them.

        Other pieces are validated, which proves that they can be stored and leaves them as a load would give them.
        """
        fields = vars(copy)
        for name, value in vars(before).items():
            if name not in _COPIED_APART and value == fields[name]:
                fields[name], self._spare_fields[name] = value, (value, fields[name])
        earlier, pieces = before.pieces, {}
        for key, piece in copy.pieces.items():
            old = earlier.get(key)
            if old is not None and old == piece:
                pieces[key], self._spare[key] = old, (old, piece)
            else:
                pieces[key] = self._as_loaded(key, piece, old)
        copy.pieces = pieces

    def _as_loaded(self, key: PieceId, piece: Piece, old: Piece | None) -> Piece:
        """A piece as a load would give it.

        Its effects are most of it and seldom change, so those of `old` are reused.
        """
        if old is None or old.effects != piece.effects:
            return STORED_PIECE.validate_json(STORED_PIECE.dump_json(piece))
        loaded = replace(piece, effects=[])
        spare = loaded.copy()
        loaded.effects, spare.effects = old.effects, piece.effects
        self._spare[key] = loaded, spare
        return loaded
