"""The stored format of a game's content: only the entries that are not built in, each with every field written out.

Built-in entries are never stored, so a running game takes a newer release's.
"""

import hashlib
import json
from collections.abc import Container, Iterable
from functools import partial

from rules.core.content.entries import Content, Entry
from rules.core.content.old_rules import OldRules
from rules.core.model.base import Frozen, whole
from rules.core.model.formats import Document, Format
from rules.core.model.text_keys import text_key

_CLAUSE: Document = {"whose": "own", "within": None, "when": [], "spends": False}
_FORMAT_1_CLAUSES: dict[str, Document] = {
    "modify": _CLAUSE
    | {"becomes": None, "add": 0, "times": 1, "rounds": None, "at_least": None, "at_most": None, "stacks": False},
    "permit": _CLAUSE | {"grants": [], "forbids": []},
    "react": _CLAUSE | {"args": {}, "order": 0},
}
_FORMAT_1_ENTRY: Document = {
    "text": "",
    "level": "reference",
    "provenance": "book",
    "ruling": None,
    "unconfirmed": False,
    "counted": True,
    "roll": None,
    "profile": {},
    "uses": None,
    "renews": None,
}


class StoredEntries(Frozen):
    format: int
    entries: tuple[Entry, ...]


def content_format(
    built_in: Content, released: Container[str], added_fields: Container[str], old_rules: OldRules
) -> Format:
    """The `Format` of a game's stored content.

    `released` holds the fingerprints of format 1's built-in entries, and `added_fields` what their profiles lack.
    """
    return Format(
        text_key("core.content"),
        [partial(_own_entries_in_full, built_in, released, added_fields), partial(_in_the_rule_language, old_rules)],
    )


def own_entries(content: Content, built_in: Content) -> tuple[Entry, ...]:
    """The entries that packs have added or changed."""
    return tuple(entry for entry in content.entries if not _is_built_in(entry, built_in))


def _is_built_in(entry: Entry, built_in: Content) -> bool:
    return entry.id in built_in and (entry is built_in[entry.id] or entry == built_in[entry.id])


def _own_entries_in_full(
    built_in: Content, released: Container[str], added_fields: Container[str], document: Document
) -> Document:
    """Upgrade format 1 to only the entries that are not built in.

    Format 1 held the built-in entries too, and left out every field that was at its default.
    """
    entries = []
    for stored in document["entries"]:
        today = built_in[stored["id"]] if stored.get("id") in built_in else None
        if today is None or today.kind != stored["kind"]:
            entries.append(_in_full(stored, ()))
        elif _fingerprint(stored) not in released:
            entries.append(_in_full(stored, [pair for pair in today.profile.items() if pair[0] in added_fields]))
    return {"entries": entries}


def _in_the_rule_language(old_rules: OldRules, document: Document) -> Document:
    return {"entries": [old_rules.entry(entry) for entry in document["entries"]]}


def _in_full(stored: Document, added: Iterable[tuple[str, object]]) -> Document:
    entry = _FORMAT_1_ENTRY | stored
    clauses = {name: [usual | each for each in entry.get(name, ())] for name, usual in _FORMAT_1_CLAUSES.items()}
    lacking = {name: value for name, value in added if name not in entry["profile"]}
    return entry | clauses | {"profile": entry["profile"] | lacking}


def _fingerprint(stored: Document) -> str:
    """A hash of a stored entry. Whole numbers are written as integers, since a game file holds 2.0 as 2."""
    plain = json.loads(json.dumps(stored), parse_float=lambda text: whole(float(text)))
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:10]
