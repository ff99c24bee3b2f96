"""Checking a GM's entries against the content that they go on top of. Built-in content has tests instead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rules.core.content.entries import Content, Entry
from rules.core.game.content_check import BadEntry, check_content
from rules.core.game.definition import Game
from rules.core.model.text_keys import text_key

MAX_NUMBER = 10_000
MAX_TEXT = 2000
MAX_ID = 64


def check_pack(game: Game[Any], base: Content, entries: Sequence[Entry]) -> Content:
    """Check a pack's entries. Returns them together with the base content."""
    content = base.plus(entries)
    for entry in entries:
        _check_sizes(entry)
    check_content(game, content, entries)
    for kind in dict.fromkeys(entry.kind for entry in entries):
        kin = [entry for entry in entries if entry.kind == kind]
        _check_references(base, content, kin)
        _check_rolls(base.of_kind(kind), content.of_kind(kind), kin)
    return content


def leaves(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Every plain value in a JSON document, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, path)
    else:
        yield path, value


def words_in(document: object) -> set[str]:
    """Its strings and keys, among which are the ids of any entries that it uses."""
    found = list(leaves(document))
    return {value for _, value in found if isinstance(value, str)}.union(*(path.split(".") for path, _ in found))


def _check_sizes(entry: Entry) -> None:
    if not 0 < len(entry.id) <= MAX_ID or "|" in entry.id or not entry.id.isprintable():
        raise BadEntry(entry.name, "id", text_key("core.bad-id", most=MAX_ID))
    for path, value in leaves(entry.model_dump(mode="json")):
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise BadEntry(entry.name, path, text_key("core.text-too-long", most=MAX_TEXT))
        if not abs(_as_number(value, path)) <= MAX_NUMBER:
            raise BadEntry(entry.name, path, text_key("core.number-too-large", most=MAX_NUMBER))


def _as_number(value: object, path: str) -> float:
    """A value as a number, even one in quotes in a profile. Anything else counts as 0."""
    if isinstance(value, str) and "." in path:
        with suppress(ValueError):
            return float(value)
    return value if isinstance(value, int | float) else 0


def _check_references(base: Content, content: Content, kin: Sequence[Entry]) -> None:
    """Refuse a reference to no entry.

    A field that names an entry wherever the built-in content uses it must do so in a pack too.
    """
    used: dict[str, set[object]] = {}
    for entry in base.of_kind(kin[0].kind):
        for path, value in leaves(entry.profile):
            used.setdefault(path, set()).add(value)
    naming = {path for path, values in used.items() if len(values) > 1 and all(str(each) in base for each in values)}
    for entry in kin:
        for path, value in leaves(entry.profile):
            if path in naming and str(value) not in content:
                raise BadEntry(entry.name, f"profile.{path}", text_key("core.no-such-entry", id=str(value)[:MAX_ID]))


def _check_rolls(before: Sequence[Entry], after: Sequence[Entry], kin: Sequence[Entry]) -> None:
    """Refuse entries that would break a roll table.

    A table must keep a row for every total, and gain no row that can never come up.
    """
    old, new = _totals(before), _totals(after)
    rows = [entry for entry in kin if entry.roll] or kin
    if gaps := old.keys() - new.keys():
        raise BadEntry(rows[0].name, "roll", text_key("core.roll-without-entry", roll=min(gaps)))
    for entry in rows if set(old.values()) == {1} else ():
        if shared := [total for total in _totals([entry]) if new[total] > 1]:
            raise BadEntry(entry.name, "roll", text_key("core.roll-shared", roll=shared[0]))


def _totals(entries: Sequence[Entry]) -> Counter[int]:
    return Counter(total for entry in entries if entry.roll for total in range(entry.roll[0], entry.roll[1] + 1))
