"""A game's content: every ability, weapon, creature and ruling as an entry. A game in play has one `Content`."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from collections.abc import Set as AbstractSet
from enum import StrEnum
from typing import Any, TypeVar

from pydantic import BaseModel, Field, JsonValue, TypeAdapter, model_validator

from rules.core.content.clauses import Amend, Clause, Modify, Permit, React, Whose
from rules.core.content.script import EntryName, MomentName, Some
from rules.core.model.base import Frozen, Number
from rules.core.model.lazy import lazy
from rules.core.model.name_spans import NameIndex
from rules.core.model.names import MAX_NAME, slug
from rules.core.model.text_keys import InvalidValue, Text, text_key

P = TypeVar("P", bound=BaseModel)

_NO_IDS = frozenset[str]()


class Level(StrEnum):
    """How far the bot enforces an entry."""

    AUTO = "auto"
    PROMPTED = "prompted"
    REFERENCE = "reference"
    RETIRED = "retired"


class Provenance(StrEnum):
    BOOK = "book"
    RULING = "ruling"
    HOUSE = "house"
    STAND_IN = "stand-in"


class Entry(Frozen):
    """One named thing in a book. `text` is our own statement of it, numbers included."""

    id: str
    kind: str
    name: str = Field(min_length=1, max_length=MAX_NAME)
    book: str
    pack: str = ""
    """The name of the pack that it came in, which the bot gives it."""
    text: str = ""
    """What people are shown. With none, it is worded from its rules."""
    by_hand: str = ""
    """What the players must apply themselves, which follows the wording of its rules."""
    enforced: str = ""
    """The wording of its rules, which the bot gives it if it has no `text` or is not built in."""
    level: Level = Level.REFERENCE
    provenance: Provenance = Provenance.BOOK
    ruling: EntryName | None = None
    """The id of the ruling entry that changes or retires this one."""
    unconfirmed: bool = False
    """Its numbers have a single source."""
    counted: bool = True
    """Whether coverage lists it. Rulings, summaries of procedure and scene-setting are only there to look up."""
    roll: tuple[int, int] | None = None
    """The totals that give this entry on its kind's table."""
    profile: dict[str, JsonValue] = Field(default_factory=dict)
    """Its numbers, in the shape that the game declares for its kind."""
    uses: int | None = Field(default=None, ge=1)
    renews: MomentName | None = None
    """The moment at which spent uses come back. With none, they last the game."""
    modify: Some[Modify] = ()
    permit: Some[Permit] = ()
    react: Some[React] = ()
    amend: Some[Amend] = ()

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(fields, dict):
            return fields
        filled = {"id": slug(str(fields.get("name", "")))} | fields
        if isinstance(roll := fields.get("roll"), int | str):
            filled["roll"] = roll, roll
        return filled

    @model_validator(mode="after")
    def _cite_retirement(self) -> "Entry":
        if self.level is Level.RETIRED and not self.ruling:
            raise InvalidValue(text_key("core.retired-without-ruling"))
        return self

    @lazy
    def clauses(self) -> dict[str, list[Clause]]:
        """Its clauses by what they concern, as `Clause.concerns` names it."""
        index: dict[str, list[Clause]] = {}
        for clause in (*self.modify, *self.permit, *self.react, *self.amend):
            for concern in clause.concerns():
                index.setdefault(concern, []).append(clause)
        return index

    @lazy
    def silenced_by(self) -> tuple[str, str]:
        """The concerns of the clauses that put it to sleep."""
        return f"forbids kind:{self.kind}", f"forbids effect:{self.id}"

    @property
    def own_text(self) -> str:
        """Its `text`, unless that is only the wording of its rules."""
        return "" if self.text == self.enforced else self.text

    def as_written(self) -> "Entry":
        """Without what the bot gave it: its pack's name and its wording."""
        if not (self.pack or self.enforced):
            return self
        return self.model_copy(update={"pack": "", "text": self.own_text, "enforced": ""})

    def changed(self, **fields: object) -> "Entry":
        return Entry.model_validate(self.model_dump() | fields)


_ENTRIES = TypeAdapter(tuple[Entry, ...])


class Content:
    """Entries by id and by kind, in the order given. A later entry replaces an earlier one with the same id.

    `worded` reads the word lists, for what players may type back: the names of things, and the labels of choices.
    `describe` gives entries that are added to some content the wording of their rules.
    """

    def __init__(
        self,
        entries: Iterable[Entry] = (),
        worded: Callable[[Text], str] = str,
        describe: "Callable[[Content, Sequence[Entry]], Iterable[Entry]]" = lambda _, entries: entries,
    ) -> None:
        self.worded = worded
        self._describe = describe
        self._entries = {entry.id: entry for entry in entries}
        self._kinds: dict[str, list[Entry]] = defaultdict(list)
        self._profiles: dict[tuple[str, type], Any] = {}
        self.ready_rosters: dict[str, str] = {}
        """Those that have been read, as JSON, by their entries' ids."""
        for entry in self._entries.values():
            self._kinds[entry.kind].append(entry)

    @classmethod
    def from_json(cls, document: bytes) -> "Content":
        return cls(_ENTRIES.validate_json(document))

    def to_json(self) -> bytes:
        return _ENTRIES.dump_json(self.entries, exclude_defaults=True)

    @lazy
    def digest(self) -> str:
        return hashlib.sha256(self.to_json()).hexdigest()

    @lazy
    def names(self) -> NameIndex:
        return NameIndex(entry.name for entry in self._entries.values())

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self._entries.values())

    def __getitem__(self, entry_id: str) -> Entry:
        return self._entries[entry_id]

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._entries

    def of_kind(self, kind: str) -> Sequence[Entry]:
        return self._kinds.get(kind, ())

    def concerning(self, concern: str) -> AbstractSet[str]:
        """The ids of the entries with a clause about this."""
        return self._concerns.get(concern, _NO_IDS)

    def reaching_others(self, concern: str) -> Container[str]:
        """The ids from `concerning` whose clause can apply to a piece that does not bear it."""
        return self._reaching_others.get(concern, ())

    @lazy
    def _reaching_others(self) -> dict[str, set[str]]:
        return {
            concern: {key for key in ids if any(each.whose is not Whose.OWN for each in self[key].clauses[concern])}
            for concern, ids in self._concerns.items()
        }

    @lazy
    def _concerns(self) -> dict[str, set[str]]:
        index: dict[str, set[str]] = defaultdict(set)
        for entry in self._entries.values():
            for concern in entry.clauses:
                index[concern].add(entry.id)
        return index

    def rolled(self, kind: str, total: int) -> Entry:
        """The row of a kind's table for a total."""
        for entry in self.of_kind(kind):
            if entry.roll and entry.roll[0] <= total <= entry.roll[1]:
                return entry
        raise LookupError(f"no {kind} for a roll of {total}")

    def profile(self, entry_id: str, shape: type[P]) -> P:
        """An entry's numbers as a typed value. Callers share it, so `shape` should be frozen."""
        key = entry_id, shape
        if key not in self._profiles:
            self._profiles[key] = shape.model_validate(self[entry_id].profile)
        profile: P = self._profiles[key]
        return profile

    def word(self, key: str, /, **args: Text | Number) -> str:
        return self.worded(text_key(key, **args))

    def word_list(self, key: str) -> list[str]:
        """A value that is a list, such as a game's names for recruits."""
        return self.word(key).split(", ")

    def plus(self, entries: Iterable[Entry]) -> "Content":
        return Content([*self.entries, *self._describe(self, list(entries))], self.worded, self._describe)
