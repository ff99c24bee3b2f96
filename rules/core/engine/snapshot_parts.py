"""A snapshot as parts: those of its state, one for the state before an open question, and one for the rest."""

from collections.abc import Iterable

from pydantic_core import from_json, to_json

from rules.core.model.formats import Document
from rules.core.state.parts import Parts, StateDocuments, with_change

HEAD = b"head"
"""A JSON object of the format, the suspension and the actions behind it."""
BEFORE = b"before"
"""The change from the state to the one that a suspended step runs from."""


def as_lines(parts: Parts) -> bytes:
    """Parts as lines of text, which is safe since compact JSON holds no line break or tab."""
    return _separated(parts, b"\n")


def from_lines(texts: Iterable[bytes]) -> Parts:
    """The parts in some texts from `as_lines`. Several changes are read as one."""
    return _pairs(b"\n".join(filter(None, texts)), b"\n")


def before_part(change: Parts) -> bytes:
    """The part that holds the state before a suspended step. It is never empty, which would mean no such state."""
    return b"\t" + _separated(change, b"\t")


def parts_before(parts: Parts) -> Parts | None:
    """The parts of the state that a suspended step runs from, if there is one."""
    return with_change(parts, _pairs(parts[BEFORE][1:], b"\t")) if BEFORE in parts else None


def _separated(parts: Parts, separator: bytes) -> bytes:
    return separator.join([item for pair in parts.items() for item in pair])


def _pairs(text: bytes, separator: bytes) -> Parts:
    items = text.split(separator) if text else []
    return dict(zip(items[::2], items[1::2], strict=True))


class SnapshotDocuments:
    """Converts one snapshot after another between parts and plain documents, in whatever format it has."""

    def __init__(self) -> None:
        self._states = StateDocuments()

    def document(self, parts: Parts) -> Document:
        before = parts_before(parts)
        head: Document = from_json(parts[HEAD])
        return head | {"state": self._states.document(parts), "before": before and self._states.document(before)}

    def parts(self, snapshot: Document) -> Parts:
        head = {key: value for key, value in snapshot.items() if key not in ("state", "before")}
        parts = self._states.parts(snapshot["state"])
        if snapshot["before"] is not None:
            parts[BEFORE] = before_part(change_between(parts, self._states.parts(snapshot["before"])))
        return {HEAD: to_json(head)} | parts


def change_between(old: Parts, new: Parts) -> Parts:
    changed = {name: text for name, text in new.items() if text != old.get(name)}
    return changed | {name: b"" for name in old if name not in new}
