"""Giving a pack's free-form values the types that built-in entries have in the same places.

Rules read a `profile` as it is stored, where `"2"` is no number and `"false"` is true.
"""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from rules.core.content.entries import Content
from rules.core.game.pack_check import leaves
from rules.core.model.base import whole

_NUMBER, _TRUTH = TypeAdapter(float), TypeAdapter(bool)
_KEYWORDS = ("level", "provenance")
_DEEPEST = 8
_LONGEST_PATH = 200


class FieldTypes:
    def __init__(self, base: Content) -> None:
        self._types: dict[tuple[str, str], set[type]] = defaultdict(set)
        for entry in base.entries:
            for path, value in leaves({"profile": entry.profile}):
                if value is not None:
                    self._types[entry.kind, path].add(type(value))
                    self._types["", path].add(type(value))

    def applied_to(self, fields: dict[str, Any]) -> dict[str, Any]:
        typed = {key: self._typed(str(fields["kind"]), key, fields[key]) for key in ("profile",) if key in fields}
        return fields | typed | {key: fields[key].lower() for key in _KEYWORDS if isinstance(fields.get(key), str)}

    def _typed(self, kind: str, path: str, value: object, depth: int = 0) -> object:
        """A value converted to the type that its place has.

        What will not convert is left for the checks to refuse by name.
        """
        if depth > _DEEPEST or len(path) > _LONGEST_PATH:
            return value
        if isinstance(value, dict):
            return {key: self._typed(kind, f"{path}.{key}", each, depth + 1) for key, each in value.items()}
        if isinstance(value, list):
            return [self._typed(kind, path, each, depth + 1) for each in value]
        types = self._types.get((kind, path)) or self._types.get(("", path))
        with suppress(ValueError, OverflowError):
            if isinstance(value, str) and types == {bool}:
                return _TRUTH.validate_python(value.strip())
            if isinstance(value, str | float) and types and types <= {int, float}:
                return whole(_NUMBER.validate_python(value)) if isinstance(value, str) or types == {int} else value
        return value
