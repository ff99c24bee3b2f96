"""A pack's rows of treasure, survival and encounter tables: each must do in a game what it says in `/table show`."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import Any, Literal

from pydantic import Field

from rules.core.content.entries import Content, Entry
from rules.core.content.faults import Fault
from rules.core.content.parts import unknown
from rules.core.content.script import listed
from rules.core.model.base import Frozen
from rules.core.model.names import fold
from rules.core.model.text_keys import text_key
from rules.core.tables.in_content import TABLE
from rules.core.tables.markup import parts_of
from rules.core.tables.table import RollTable, Row
from rules.frostgrave.postgame.treasure import TableUse
from rules.frostgrave.postgame.treasure_rolls import Find

ENCOUNTERS = "encounters"

_GOLD = re.compile(r"(\d{1,5}) ?gc", re.IGNORECASE)
_FOUND = {"item": "item", "potion": "item", "gear": "item", "spell": "spell"}


class RowMeaning(Find):
    fate: Literal["dead", "permanent-injury", "badly-wounded", "close-call", "full-recovery"] | None = None


class MeaningfulRow(Frozen):
    low: int
    high: int
    text: str
    detail: str = ""
    profile: RowMeaning = Field(default_factory=RowMeaning)


class TableProfile(RollTable):
    rows: tuple[MeaningfulRow, ...]  # type: ignore[assignment]
    profile: TableUse = Field(default_factory=TableUse)  # type: ignore[assignment]


def settled(entry: Entry, base: Content, content: Content) -> Entry:
    if entry.kind == ENCOUNTERS:
        _check_encounters(entry, content)
    if entry.kind != TABLE:
        return entry
    table = RollTable.model_validate(entry.profile)
    before = base.profile(entry.id, RollTable).rows if entry.id in base else ()
    if not (before or table.profile or _is_linked(table, content)):
        return entry  # No rule rolls it.
    known = [(row.text, row.profile) for row in before]
    rows = list(table.rows)
    for place, row in enumerate(rows):
        if any("fate" in each.profile for each in before):
            if "fate" not in row.profile:
                raise Fault(("profile", "rows", place, "profile", "fate"), text_key("core.field-missing"))
        elif (row.text, row.profile) not in known:
            rows[place] = row.model_copy(update={"profile": _find(table, row, place, content)})
    profile = table.model_copy(update={"rows": tuple(rows)}).model_dump(mode="json", exclude_defaults=True)
    return entry.changed(profile=profile)


def _is_linked(table: RollTable, content: Content) -> bool:
    texts = (row.text for each in content.of_kind(TABLE) for row in content.profile(each.id, RollTable).rows)
    return any(f"[[{table.name.casefold()}" in text.casefold() for text in texts)


def _find(table: RollTable, row: Row, place: int, content: Content) -> dict[str, Any]:
    """What a row gives. With no profile, that is the gold and the item that its text names."""
    path, parts = ("profile", "rows", place), parts_of(table, row.text)
    things = {fold(entry.name): entry for kind in reversed(_FOUND) for entry in content.of_kind(kind)}
    plain = "".join(part if isinstance(part, str) else "[]" for part in parts)
    said: dict[str, Any] = {}
    for phrase in [plain] if fold(plain) in things else map(str.strip, plain.split(",")):
        holder = phrase.lower().removesuffix(" of []")
        if (gold := _GOLD.fullmatch(phrase)) and "gold" not in said:
            said["gold"] = int(gold[1])
        elif holder != phrase.lower() and holder in ("scroll", "grimoire") and said.get("holder", holder) == holder:
            said["holder"] = holder
        elif "[]" in phrase and phrase.replace("[]", "").strip().lower() in ("", "gc"):
            continue
        elif (thing := things.get(fold(phrase))) and said.keys().isdisjoint(_FOUND.values()):
            said[_FOUND[thing.kind]] = thing.id
        elif not row.profile:
            names = tuple(entry.name for entry in things.values())
            problem = text_key("frostgrave.one-find-to-a-row") if thing or gold else None
            raise Fault((*path, "text"), problem or unknown(text_key("frostgrave.a-find"), phrase, names))
    for key, value in said.items() if row.profile else ():
        if _name_of(row.profile.get(key), content) != _name_of(value, content):
            raise Fault((*path, "profile", key), text_key("frostgrave.row-disagrees", name=row.text[:64], said=value))
    return row.profile or said


def _name_of(given: object, content: Content) -> object:
    """Books repeat some items under one name, and a row may mean any of them."""
    return content[given].name if isinstance(given, str) and given in content else given or 0


def _check_encounters(entry: Entry, content: Content) -> None:
    if entry.profile.get("bestiary") and not entry.id.endswith("-1"):
        raise Fault(("id",), text_key("frostgrave.first-level-id"))
    rows = {each.id: list(map(str, listed(each.profile.get("rows", [])))) for each in content.of_kind(ENCOUNTERS)}
    try:
        TopologicalSorter(rows).prepare()
    except CycleError as error:
        if entry.id in error.args[1]:
            raise Fault(("profile", "rows"), text_key("core.table-loops")) from error
