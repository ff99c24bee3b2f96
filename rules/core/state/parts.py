"""A state as separate parts of JSON, one for each field and each piece, so that work is spent only on what changed."""

from collections.abc import Mapping
from functools import cache
from typing import Generic, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from rules.core.geometry.board import Board
from rules.core.model.formats import Document
from rules.core.state.game_state import GameState
from rules.core.state.pieces import STORED_PIECE, Piece

S = TypeVar("S", bound=GameState)

Parts: TypeAlias = dict[bytes, bytes]
"""Members of a JSON object, such as `"round":3`, by name. A field's name is its key, and a piece's is `#` and its key.

The part `"pieces"` lists their keys in order. In a change, an empty part is one that has been removed.
"""

_PIECE, _ORDER, _BOARD = b"#", b'"pieces"', b'"board"'

_boards: WeakValueDictionary[tuple[type, bytes], Board] = WeakValueDictionary()
"""By the type of their state and their text. Loads share a board for as long as anything else holds it."""


def state_change(old: GameState | None, new: GameState) -> Parts:
    """The parts of `new` that differ from those of `old`: all of them, if that is None."""
    was, now = vars(old) if old else {}, vars(new)
    old_pieces = old.pieces if old else {}
    fields = [name for name in type(new).model_fields if not old or now[name] is not was[name]]
    keys = [key for key, piece in new.pieces.items() if piece is not old_pieces.get(key)]
    earlier = _written(old, fields, [key for key in keys if key in old_pieces]) if old else {}
    removed = {_PIECE + to_json(key): b"" for key in old_pieces if key not in new.pieces}
    return {name: text for name, text in _written(new, fields, keys).items() if text != earlier.get(name)} | removed


def _written(state: GameState, fields: list[str], keys: list[str]) -> Parts:
    values = state.model_dump(mode="json", include={*fields} - {"pieces"}) | {"pieces": list(state.pieces)}
    parts = {(name := to_json(field)): name + b":" + to_json(values[field]) for field in fields}
    for key in keys:
        name = to_json(key)
        parts[_PIECE + name] = name + b":" + STORED_PIECE.dump_json(state.pieces[key])
    return parts


def with_change(parts: Parts, change: Parts) -> Parts:
    changed = parts | change
    for name, text in change.items():
        if not text:
            del changed[name]
    return changed


def state_json(parts: Parts) -> bytes:
    return _joined(parts, list(_pieces_in(parts).values()))


def _joined(parts: Parts, pieces: list[bytes]) -> bytes:
    fields = [text for name, text in parts.items() if name[:1] == b'"' and name != _ORDER]
    return b"{%b}" % b",".join([*fields, b'"pieces":{%b}' % b",".join(pieces)])


def _pieces_in(parts: Parts) -> dict[str, bytes]:
    return {key: parts[_PIECE + to_json(key)] for key in from_json(b"{%b}" % parts[_ORDER])["pieces"]}


class StateReader(Generic[S]):
    """Reads one state after another. Each shares with the last whichever pieces are the same."""

    def __init__(self, state_type: type[S]) -> None:
        self._state_type = state_type
        self._pieces: dict[bytes, Piece] = {}

    def read(self, parts: Parts, label: str = "state") -> S:
        """The state that these parts hold. `label` begins the location of any fault."""
        texts, known = _pieces_in(parts), self._pieces
        board_key = self._state_type, parts.get(_BOARD, b"")
        if board := _boards.get(board_key):
            parts = parts | {_BOARD: b'"board":null'}
        text = _joined(parts, [text for text in texts.values() if text not in known])
        state: S = _labelled(self._state_type).validate_json(b'{"%b":%b}' % (label.encode(), text))[label]
        if board:
            state.board = board
        elif state.board:
            _boards[board_key] = state.board
        if known:
            state.pieces = {key: known.get(text) or state.pieces[key] for key, text in texts.items()}
        self._pieces = dict(zip(texts.values(), state.pieces.values(), strict=True))
        return state


@cache
def _labelled(state_type: type[S]) -> TypeAdapter[dict[str, S]]:
    return TypeAdapter(dict[str, state_type])  # type: ignore[valid-type]


class StateDocuments:
    """Converts one state after another between parts and plain documents, which share whatever is the same."""

    def __init__(self) -> None:
        self._values: dict[bytes, tuple[bytes, str, object]] = {}
        self._texts: dict[tuple[bytes, str], tuple[object, bytes, bytes]] = {}

    def document(self, parts: Parts) -> Document:
        fields: Document = {}
        pieces: Document = {}
        for name, text in parts.items():
            if name.startswith((b'"', _PIECE)):
                known = self._values.get(name)
                if known is None or known[0] != text:
                    ((key, value),) = from_json(b"{%b}" % text).items()
                    known = self._values[name] = text, key, value
                (pieces if name[:1] == _PIECE else fields)[known[1]] = known[2]
        return fields | {"pieces": {key: pieces[key] for key in fields["pieces"]}}

    def parts(self, state: Document) -> Parts:
        pieces = state.get("pieces", {})
        return self._members(b"", state | {"pieces": list(pieces)}) | self._members(_PIECE, pieces)

    def _members(self, prefix: bytes, values: Mapping[str, object]) -> Parts:
        parts = {}
        for key, value in values.items():
            known = self._texts.get((prefix, key))
            if known is None or known[0] is not value:
                name = to_json(key)
                known = self._texts[prefix, key] = value, prefix + name, name + b":" + to_json(value)
            parts[known[1]] = known[2]
        return parts
