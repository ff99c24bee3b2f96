"""Parts: clauses or steps that are written once, with blanks, and spelt out wherever an entry names them.

An entry takes in the clauses of a part, or of any other entry, with `include`. A list of steps takes in a part's steps
with `use`. Both are gone by the time that the entry is checked, so a blank is checked as whatever it stands in for.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias, get_args

from pydantic import Field, JsonValue, ValidationError

from rules.core.content.clauses import CLAUSES
from rules.core.content.script import listed
from rules.core.model.base import Frozen
from rules.core.model.names import nearest
from rules.core.model.text_keys import InvalidValue, TextKey, text_key

PART = "part"
INCLUDE, USE = "include", "use"
BLANK = "$"
MOST_VALUES = 5000
"""In one entry, once it is spelt out."""
_DEEPEST = 60

Fields: TypeAlias = dict[str, Any]
BlankType: TypeAlias = Literal["number", "name", "amount", "selection", "place", "conditions", "steps"]


class Part(Frozen):
    """Clauses for `include` and steps for `use`. In them, `"$range"` stands for the blank called `range`."""

    takes: dict[str, BlankType] = Field(default_factory=dict)
    do: JsonValue = None
    include: JsonValue = None
    modify: JsonValue = None
    permit: JsonValue = None
    react: JsonValue = None
    amend: JsonValue = None


class BadPart(InvalidValue):
    def __init__(self, field: str, problem: TextKey) -> None:
        super().__init__(problem)
        self.field = field


def as_entry(fields: Fields) -> Fields:
    """A part as it was written, with its body moved to its `profile`, where blanks may stand."""
    body = {key: fields[key] for key in Part.model_fields if key in fields}
    rest = {key: value for key, value in fields.items() if key not in body}
    return rest | {"profile": rest.get("profile", {}) | body, "counted": False, "level": "reference"}


def spelt_out(fields: Fields, known: Mapping[str, Callable[[], Fields]]) -> Fields:
    """An entry's fields with no `include` or `use` left. `known` gives each entry's fields, by id."""
    if INCLUDE not in fields and not any(key in fields for key in ("react", "amend")):
        return fields
    return _Speller(known).holder(fields, 0)


class _Speller:
    def __init__(self, known: Mapping[str, Callable[[], Fields]]) -> None:
        self._known = known
        self._left = MOST_VALUES

    def holder(self, fields: Fields, depth: int) -> Fields:
        """An entry, or any other table that can hold clauses."""
        spelt = {key: self._value(value, depth) if key in CLAUSES else value for key, value in fields.items()}
        for call in listed(spelt.pop(INCLUDE, [])):
            blanks = dict(call) if isinstance(call, dict) else {"id": call}
            when = listed(blanks.pop("when", []))
            included = self.holder(self._filled(INCLUDE, blanks.pop("id", ""), blanks, depth), depth + 1)
            for key in (key for key in CLAUSES if included.get(key)):
                spelt[key] = [*listed(spelt.get(key, [])), *(_only(when, each) for each in listed(included[key]))]
        return spelt

    def _value(self, value: object, depth: int) -> object:
        self._count(depth)
        if isinstance(value, list):
            return [step for each in value for step in self._items(each, depth + 1)]
        if not isinstance(value, dict):
            return value
        if USE in value:
            return self._items(value, depth + 1)
        spelt = {key: each if key == INCLUDE else self._value(each, depth + 1) for key, each in value.items()}
        return self.holder(spelt, depth + 1) if INCLUDE in spelt else spelt

    def _items(self, item: object, depth: int) -> list[object]:
        if not (isinstance(item, dict) and USE in item):
            return [self._value(item, depth)]
        blanks = dict(item)
        steps = self._filled(USE, name := blanks.pop(USE), blanks, depth).get("do")
        if steps is None:
            raise BadPart(USE, text_key("core.part-without-steps", name=name))
        return listed(self._value(listed(steps), depth))

    def _filled(self, field: str, name: object, blanks: Fields, depth: int) -> Fields:
        self._count(depth)
        if not isinstance(name, str) or name not in self._known:
            raise BadPart(field, unknown(text_key("core.a-part"), str(name), self._known))
        fields = self._known[name]()
        body = (
            fields["profile"] if fields.get("kind") == PART else {key: fields.get(key) for key in (*CLAUSES, INCLUDE)}
        )
        try:
            takes = Part.model_validate(body).takes
        except ValidationError as error:
            raise BadPart(
                field, text_key("core.bad-blanks", name=name, types=", ".join(get_args(BlankType)))
            ) from error
        for blank in blanks.keys() - takes.keys():
            raise BadPart(f"{field}.{blank}", unknown(text_key("core.a-blank-of", part=name), blank, takes))
        for blank, wanted in takes.items():
            if not _is_a(wanted, blanks.get(blank)):
                raise BadPart(f"{field}.{blank}", text_key("core.blank-needs", part=name, blank=blank, type=wanted))
        return {key: _fill(value, blanks) for key, value in body.items() if value and key != "takes"}

    def _count(self, depth: int) -> None:
        self._left -= 1
        if self._left < 0 or depth > _DEEPEST:
            raise BadPart(USE, text_key("core.rule-too-long", most=MOST_VALUES))


def unknown(what: TextKey, name: str, known: Mapping[str, object] | frozenset[str] | tuple[str, ...]) -> TextKey:
    """The fault of a name that is not one of the `known`, with the nearest that is."""
    if (found := nearest(name, known)) is None:
        return text_key("core.not-one-of-any", name=name[:64], what=what)
    return text_key("core.not-one-of", name=name[:64], what=what, nearest=found)


def _is_a(wanted: BlankType, value: object) -> bool:
    if wanted == "number":
        return isinstance(value, int | float) and not isinstance(value, bool)
    return isinstance(value, str) if wanted == "name" else value is not None


def _fill(value: object, blanks: Fields) -> object:
    """The value with its blanks filled. A list that fills a blank within a list is spliced in."""
    if isinstance(value, dict):
        return {key: _fill(each, blanks) for key, each in value.items()}
    if isinstance(value, list):
        filled = [(each, _fill(each, blanks)) for each in value]
        return [item for was, now in filled for item in (listed(now) if isinstance(was, str) else [now])]
    return blanks.get(value[1:], value) if isinstance(value, str) and value.startswith(BLANK) else value


def _only(when: list[object], clause: object) -> object:
    return clause | {"when": [*when, *listed(clause.get("when", []))]} if when and isinstance(clause, dict) else clause
