"""Reads a game's own tables from TOML."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from data.faults import BadContent
from data.parsing import parse_own_toml
from rules.core.content.entries import Entry
from rules.core.model.text_keys import problem_of
from rules.core.tables.table import RollTable, Row

_DEFAULTABLE = ("book", "provenance")


def table_fields(text: str, source: str) -> list[dict[str, Any]]:
    document = parse_own_toml(text, source)
    if strays := document.keys() - {"table", *_DEFAULTABLE}:
        raise BadContent(source, "", min(strays), "write each table under a [[table]] heading")
    listed = document.pop("table", [])
    return [document | fields for fields in listed]


def build_table(fields: dict[str, Any], source: str, game_id: str, entries: Iterable[Entry]) -> RollTable:
    """A roll table from its TOML fields. `entries` are those of its `kind`, if it has one."""
    name = str(fields.get("name", ""))
    if ("kind" in fields) == ("rows" in fields):
        raise BadContent(source, name, "rows", "give either rows or a kind")
    try:
        rows = _entry_rows(entries) if fields.pop("kind", None) else map(written_row, fields["rows"])
        return RollTable.model_validate(fields | {"game": game_id, "rows": sorted(rows, key=lambda row: row.low)})
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadContent(source, name, ".".join(map(str, fault["loc"])), problem_of(fault)) from error
    except ValueError as error:
        raise BadContent(source, name, "rows", str(error)) from error


def written_row(cells: object) -> Row:
    match cells:
        case [int(low), int(high), str(text)]:
            return Row(low=low, high=high, text=text)
        case [int(low), int(high), str(text), str(detail)]:
            return Row(low=low, high=high, text=text, detail=detail)
        case [*shown, dict(profile)]:
            return written_row(shown).model_copy(update={"profile": profile})
    raise ValueError(f'write each row as [low, high, "text"], not {cells}')


def _entry_rows(entries: Iterable[Entry]) -> list[Row]:
    return [Row(low=e.roll[0], high=e.roll[1], text=e.name, detail=e.text) for e in entries if e.roll]
