"""Entries written as short phrases, such as `effects = ["armour +2", "no-armour"]`.

A phrasebook says what each phrase adds to an entry: clauses, and the words that state them. So an entry's text, its
level and what it does all come from the same numbers. docs/games/frostgrave-mutations.md describes the fields.
"""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from rules.core.content.entries import Entry, Level

Table: TypeAlias = dict[str, Any]

_CLAUSES = ("modify", "permit", "react")
_AIMING = ("target", "to", "range", "reach", "only", "tactic", "worth")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
_PLURAL = re.compile(r"(?:(\+?\d+) ([^;]*?))\(s\)")
_TIMES = {1: "once", 2: "twice"}
_FLAGS = {"lifeless": "undead or a construct"}


class BadPhrase(ValueError):
    pass


class Phrasebook:
    """The phrases in which entries can be written.

    `definitions` are keyed by a phrase's name and then its blanks. `known` are the entries that phrases may name.
    """

    def __init__(self, definitions: Mapping[str, Table], known: Mapping[str, Entry]) -> None:
        self._phrases = {key.split()[0]: (key.split()[1:], table) for key, table in definitions.items()}
        self._filler = _Filler(known)
        self._known = known

    def complete(self, fields: Table) -> Table:
        """An entry's fields, with its `effects` spelt out."""
        entry = {"id": f"{fields['kind']}-{fields.get('roll')}", "level": Level.AUTO} | fields
        draft, words = _Draft(entry, self._known), _Words()
        for call in entry.pop("effects", ()):
            phrase = self._read(call, entry["id"])
            words.add(phrase, held=draft.holder is not entry)
            self._apply(phrase, draft)
        return entry | {"text": words.finished()}

    def _apply(self, phrase: Table, draft: "_Draft") -> None:
        for call in phrase.get("means", ()):
            self._apply(self._read(call, draft.entry["id"]), draft)
        draft.add(phrase)

    def _read(self, call: str, entry_id: str) -> Table:
        head, _, sentence = call.partition(": ")
        name, *words = head.split()
        if name not in self._phrases:
            raise BadPhrase(f"there is no phrase “{name}”")
        blanks, table = self._phrases[name]
        values = [*map(_value, words), *([sentence] if sentence else [])]
        if len(values) != len(blanks):
            raise BadPhrase(f"write “{' '.join((name, *blanks))}”, not “{call}”")
        filled: Table = self._filler.fill(table, dict(zip(blanks, values, strict=True), id=entry_id))
        return filled


def _value(word: str) -> object:
    if number := _NUMBER.fullmatch(word):
        return float(word) if number[1] else int(word)
    return {"true": True, "false": False}.get(word, word)


class _Filler(string.Formatter):
    """Fills blanks. One that stands alone keeps its type; `{spell:name}` gives the name of the entry with that id."""

    def __init__(self, known: Mapping[str, Entry]) -> None:
        self._formats = {
            "name": lambda key: _entry(known, key).name,
            "title": str.title,
            "times": lambda count: _TIMES.get(count, f"{count} times"),
            "flag": lambda flag: _FLAGS.get(flag, flag),
        }

    def fill(self, part: Any, values: Table) -> Any:  # noqa: ANN401
        if isinstance(part, dict):
            return {key: self.fill(each, values) for key, each in part.items()}
        if isinstance(part, list):
            return [self.fill(each, values) for each in part]
        if isinstance(part, str) and "{" in part:
            return values[part[1:-1]] if part[1:-1] in values else self.vformat(part, (), values)
        return part

    def format_field(self, value: object, format_spec: str) -> str:
        special: Any = self._formats.get(format_spec)
        return str(special(value)) if special else format(value, format_spec)


def _entry(known: Mapping[str, Entry], entry_id: str) -> Entry:
    if entry_id not in known:
        raise BadPhrase(f"there is no entry “{entry_id}”")
    return known[entry_id]


@dataclass
class _Draft:
    """An entry being put together. A trigger opens a reaction, which holds parts: each a subject and its steps."""

    entry: Table
    known: Mapping[str, Entry]
    conditions: list[str] = field(default_factory=list)
    reaction: Table = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.holder = self.entry

    def add(self, phrase: Table) -> None:
        self.entry |= {key: phrase[key] for key in ("uses", "level") if key in phrase}
        if "level" in phrase or "trigger" in phrase:
            self.holder = self.entry
        if "level" in phrase or "governs" in phrase:
            self.conditions = phrase.get("governs", [])
        if "trigger" in phrase:
            self._open(phrase["trigger"])
        self._aim(phrase)
        self._fill_reaction(phrase)
        model = _entry(self.known, phrase["borrows"]) if "borrows" in phrase else None
        borrowed = model.model_dump(mode="json", include=set(_CLAUSES), exclude_defaults=True) if model else {}
        for shape in _CLAUSES:
            for clause in (*phrase.get(shape, ()), *borrowed.get(shape, ())):
                self._place(shape, clause)

    def _open(self, triggers: list[Table]) -> None:
        self.reaction = {"parts": []}
        for trigger in triggers:
            self._place("react", trigger | {"args": self.reaction, "spends": "uses" in self.entry})
        self.conditions = []

    def _aim(self, phrase: Table) -> None:
        model = _entry(self.known, phrase["aims_like"]).profile if "aims_like" in phrase else {}
        if profile := {key: model[key] for key in _AIMING if key in model} | phrase.get("profile", {}):
            _merge(self.entry.setdefault("profile", {}), profile)

    def _fill_reaction(self, phrase: Table) -> None:
        if not phrase.keys() & {"gate", "subject", "qualifies", "step", "amends"}:
            return
        if not self.reaction:
            raise BadPhrase(f"“{phrase.get('text', '')}” needs a trigger before it")
        parts = self.reaction["parts"]
        self.reaction |= phrase.get("gate", {})
        if "subject" in phrase or ("step" in phrase and not parts):
            parts.append(phrase.get("subject", {}) | {"steps": []})
        if "qualifies" in phrase:
            _merge(parts[-1], phrase["qualifies"])
        if "step" in phrase:
            parts[-1]["steps"].append(phrase["step"])
            self.holder = phrase["step"] if phrase.get("holds") else self.entry
        if "amends" in phrase:
            _merge(parts[-1]["steps"][-1], phrase["amends"])

    def _place(self, shape: str, clause: Table) -> None:
        when = [*self.conditions, *clause.get("when", ())]
        self.holder.setdefault(shape, []).append(clause | {"when": when} if when else clause)


def _merge(table: Table, more: Table) -> None:
    for key, value in more.items():
        table[key] = [*table.get(key, ()), *value] if isinstance(value, list) else value


@dataclass
class _Words:
    """Joins the phrases' words into sentences."""

    text: str = ""
    last: Table = field(default_factory=dict)

    def add(self, phrase: Table, *, held: bool) -> None:
        if words := phrase.get("text"):
            joint = self._joint(phrase, held=held)
            self.text += joint + (words[0].upper() + words[1:] if joint == ". " or not self.text else words)
            self.last = phrase

    def finished(self) -> str:
        return _PLURAL.sub(lambda found: f"{found[1]} {found[2]}{'s' * (int(found[1]) != 1)}", self.text) + "."

    def _joint(self, phrase: Table, *, held: bool) -> str:
        if not self.text or phrase["text"].startswith(","):
            return ""
        if self.text.endswith((":", ",")) or self.last.keys() & {"subject", "qualifies"}:
            return " "
        if phrase.keys() & {"trigger", "uses", "level"} or ("governs" in phrase and not held):
            return ". "
        return " and " if "step" in phrase and self.last.keys() & {"step", "amends"} else "; "
