"""The games' own tables, read from `data/<game>/tables/*.toml` when they are first wanted."""

import tomllib
from functools import cache
from typing import Any

from pydantic import ValidationError

from data.games import game_ids
from data.loader import BadContent, game_folder, load_content, toml_files
from rules.core.names import fold
from rules.core.tables.table import Row, Table

_DEFAULTABLE = ("book", "provenance")


@cache
def game_tables(game_id: str) -> tuple[Table, ...]:
    tables: list[Table] = []
    taken: set[str] = set()
    for path in toml_files(game_folder(game_id) / "tables"):
        for table in parse_tables(path.read_text(encoding="utf-8"), path.name, game_id):
            names = {fold(name) for name in table.names}
            if clashes := names & taken:
                raise BadContent(path.name, table.name, "name", f"{min(clashes)} is already taken")
            taken |= names
            tables.append(table)
    return tuple(tables)


def all_tables() -> list[Table]:
    return [table for game_id in game_ids() for table in game_tables(game_id)]


@cache
def tables_by_name(game_id: str) -> dict[str, Table]:
    """A game's tables under each of their folded names."""
    return {fold(name): table for table in game_tables(game_id) for name in table.names}


def parse_tables(text: str, source: str, game_id: str) -> list[Table]:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadContent(source, "", "", str(error)) from error
    if strays := document.keys() - {"table", *_DEFAULTABLE}:
        raise BadContent(source, "", min(strays), "write each table under a [[table]] heading")
    listed = document.pop("table", [])
    return [_table(document | fields, source, game_id) for fields in listed]


def _table(fields: dict[str, Any], source: str, game_id: str) -> Table:
    name = str(fields.get("name", ""))
    if ("kind" in fields) == ("rows" in fields):
        raise BadContent(source, name, "rows", "give either rows or a kind")
    try:
        rows = _entry_rows(game_id, fields.pop("kind")) if "kind" in fields else map(_written_row, fields["rows"])
        return Table.model_validate(fields | {"game": game_id, "rows": sorted(rows, key=lambda row: row.low)})
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadContent(source, name, ".".join(map(str, fault["loc"])), fault["msg"]) from error
    except ValueError as error:
        raise BadContent(source, name, "rows", str(error)) from error


def _written_row(cells: object) -> Row:
    match cells:
        case [int(low), int(high), str(text)]:
            return Row(low=low, high=high, text=text)
        case [int(low), int(high), str(text), str(detail)]:
            return Row(low=low, high=high, text=text, detail=detail)
    raise ValueError(f'write each row as [low, high, "text"], not {cells}')


def _entry_rows(game_id: str, kind: str) -> list[Row]:
    entries = load_content(game_id).of_kind(kind)
    return [Row(low=e.roll[0], high=e.roll[1], text=e.name, detail=e.text) for e in entries if e.roll]
