"""Checking a GM's entries against the content that they go on top of. Built-in content has tests instead."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from rules.core.content.entries import Content, Entry
from rules.core.content.faults import Fault
from rules.core.content.parts import unknown
from rules.core.dice.source import RandomDice
from rules.core.game.content_check import BadEntry, blaming_entry, check_content
from rules.core.game.definition import Game
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.tables.checks import (
    TableGap,
    TableLoop,
    TableOverlap,
    UnusableRowDice,
    UnusableTableDice,
    check_links,
    check_table,
    linked_names,
)
from rules.core.tables.in_content import TABLE, pinned_table, roll_pinned
from rules.core.tables.markup import says_again
from rules.core.tables.table import RollTable

MAX_NUMBER = 10_000
MAX_TEXT = 2000
MAX_ID = 64


def check_pack(game: Game[Any], base: Content, entries: Sequence[Entry]) -> Content:
    """Check a pack's entries. Returns them together with the base content."""
    content = base.plus(entries)
    for entry in entries:
        with blaming_entry(entry):
            check_sizes(entry)
    check_content(game, content, entries)
    for entry in (entry for entry in entries if entry.kind == TABLE):
        with blaming_entry(entry):
            _check_table(entry, base, content)
    for kind in dict.fromkeys(entry.kind for entry in entries):
        kin = [entry for entry in entries if entry.kind == kind]
        _check_rolls(base.of_kind(kind), content.of_kind(kind), kin)
    return content


def faulty(game: Game[Any], base: Content, entries: Sequence[Entry]) -> list[Entry]:
    """All the entries that `check_pack` would refuse."""
    sound, found = {entry.id: entry for entry in entries}, list[Entry]()
    while True:
        try:
            check_pack(game, base.plus(found), list(sound.values()))
        except BadEntry as fault:
            found.append(sound.pop(fault.id))
        else:
            return found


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


def check_sizes(entry: Entry) -> None:
    if not 0 < len(entry.id) <= MAX_ID or "|" in entry.id or not entry.id.isprintable():
        raise Fault(("id",), text_key("core.bad-id", most=MAX_ID))
    for path, value in leaves(entry.model_dump(mode="json")):
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise Fault(tuple(path.split(".")), text_key("core.text-too-long", most=MAX_TEXT))
        if not abs(_as_number(value, path)) <= MAX_NUMBER:
            raise Fault(tuple(path.split(".")), text_key("core.number-too-large", most=MAX_NUMBER))


def _as_number(value: object, path: str) -> float:
    """A value as a number, even one in quotes in a profile. Anything else counts as 0."""
    if isinstance(value, str) and "." in path:
        with suppress(ValueError):
            return float(value)
    return value if isinstance(value, int | float) else 0


def _check_table(entry: Entry, base: Content, content: Content) -> None:
    table, rows = content.profile(entry.id, RollTable), ("profile", "rows")
    try:
        check_table(table)
        dead = check_links(table, lambda _, name: pinned_table(content, name))
    except TableGap as gap:
        raise Fault(rows, text_key("core.roll-without-entry", roll=gap.low)) from gap
    except TableOverlap as overlap:
        raise Fault(rows, text_key("core.rows-overlap", roll=overlap.total)) from overlap
    except (UnusableTableDice, UnusableRowDice) as bad:
        path = rows if isinstance(bad, UnusableRowDice) else ("profile", "dice")
        raise Fault(path, text_key("core.not-plain-dice", text=bad.dice)) from bad
    except (TableLoop, OverLimit) as loop:
        raise Fault(rows, text_key("core.table-loops")) from loop
    known = linked_names(base.profile(entry.id, RollTable)) if entry.id in base else {}
    for name in (name for name in dead if name not in known):
        names = tuple(each.name for each in content.of_kind(TABLE))
        raise Fault(rows, unknown(text_key("core.a-table-in-play"), name, names))
    for place, row in enumerate(table.rows):
        if "[[" in row.text and not says_again(table, row):
            try:
                roll_pinned(lambda _: RandomDice(Random(0)), content, table.model_copy(update={"rows": (row,)}))
            except Refusal as refusal:
                raise Fault((*rows, place), text_key("core.row-rolls-too-much")) from refusal


def _check_rolls(before: Sequence[Entry], after: Sequence[Entry], kin: Sequence[Entry]) -> None:
    """Refuse entries that would break a roll table.

    A table must keep a row for every total, and gain no row that can never come up.
    """
    old, new = _totals(before), _totals(after)
    rows = [entry for entry in kin if entry.roll] or kin
    if gaps := old.keys() - new.keys():
        raise BadEntry(
            rows[0].name, "roll", text_key("core.roll-without-entry", roll=min(gaps)), rows[0].kind, rows[0].id
        )
    for entry in rows if set(old.values()) == {1} else ():
        if shared := [total for total in _totals([entry]) if new[total] > 1]:
            raise BadEntry(entry.name, "roll", text_key("core.roll-shared", roll=shared[0]), entry.kind, entry.id)


def _totals(entries: Sequence[Entry]) -> Counter[int]:
    return Counter(total for entry in entries if entry.roll for total in range(entry.roll[0], entry.roll[1] + 1))
