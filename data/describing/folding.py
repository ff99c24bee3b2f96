"""Finding the parts and traits that an entry included, since only what they spelt out is stored."""

from collections.abc import Iterator, Sequence
from typing import Any

from data.describing.describer import without_defaults
from data.describing.names import Fields
from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Content, Entry
from rules.core.content.parts import BLANK, INCLUDE, PART
from rules.core.content.script import listed
from rules.core.model.lazy import lazy

_TRAIT = "trait"
_LISTS = ("when", "per", "do", "grants", "forbids")
_Clauses = list[tuple[str, Fields]]


class Folder:
    """Only a run of two clauses or more is folded: one alone is clear enough, and may be a coincidence."""

    def __init__(self, base: Content, added: Sequence[Entry]) -> None:
        self._base, self._changed = base, {entry.id for entry in added}

    def folded(self, entry: Entry) -> Fields:
        """An entry's fields, with an `include` in place of the clauses that it would give."""
        fields = entry.model_dump(mode="json", exclude_defaults=True)
        clauses, calls = _clauses_of(fields), []
        for name, pattern in self._patterns if len(clauses) > 1 else ():
            if name != entry.id and len(pattern) <= len(clauses) and (found := next(_finds(pattern, clauses), None)):
                blanks, clauses = found
                calls.append({"id": name} | blanks)
        return fields | {key: [each for sort, each in clauses if sort == key] for key in CLAUSES} | {INCLUDE: calls}

    @lazy
    def _patterns(self) -> list[tuple[str, _Clauses]]:
        """The longest first, since one may include another."""
        patterns = [
            (entry.id, _clauses_of(entry.profile if entry.kind == PART else entry.model_dump(mode="json")))
            for entry in (*self._base.of_kind(PART), *self._base.of_kind(_TRAIT))
            if entry.text
            and not (entry.enforced or entry.uses or entry.id in self._changed or entry.profile.get(INCLUDE))
        ]
        return sorted((each for each in patterns if len(each[1]) > 1), key=lambda each: -len(each[1]))


def _clauses_of(holder: Fields) -> _Clauses:
    return [
        (key, {name: listed(value) if name in _LISTS else value for name, value in clause.items() if value != []})
        for key in CLAUSES
        for clause in without_defaults(holder.get(key))
    ]


def _finds(pattern: _Clauses, clauses: _Clauses) -> Iterator[tuple[Fields, _Clauses]]:
    """The blanks and `when` with which a pattern is among some clauses, and the clauses that are left."""
    sort, first = pattern[0]
    for when in (each.get("when", []) for key, each in clauses if key == sort):
        extra = when[: max(0, len(when) - len(first.get("when", [])))]
        blanks: Fields = {}
        left = list(clauses)
        for key, own in pattern:
            wanted = own | {"when": [*extra, *own.get("when", [])]} if extra else own
            for index, (other, clause) in enumerate(left):
                if key == other and _fits(wanted, clause, tried := dict(blanks)):
                    blanks = tried
                    del left[index]
                    break
            else:
                break
        else:
            yield blanks | {"when": extra}, left


def _fits(wanted: Any, found: Any, blanks: Fields) -> bool:  # noqa: ANN401
    if isinstance(wanted, str) and wanted.startswith(BLANK):
        return bool(blanks.setdefault(wanted[1:], found) == found)
    if isinstance(wanted, dict) and isinstance(found, dict):
        return wanted.keys() == found.keys() and all(_fits(wanted[key], found[key], blanks) for key in wanted)
    if isinstance(wanted, list) and isinstance(found, list):
        return len(wanted) == len(found) and all(_fits(*pair, blanks) for pair in zip(wanted, found, strict=True))
    return bool(wanted == found)
