"""The games' own tables, read from `data/<game>/tables/*.toml` when they are first wanted."""

from functools import cache

from data.faults import BadContent
from data.games import game_ids
from data.loader import game_folder, load_content, toml_files
from data.table_files import build_table, table_fields
from rules.core.model.names import fold
from rules.core.tables.table import RollTable


@cache
def game_tables(game_id: str) -> tuple[RollTable, ...]:
    tables: list[RollTable] = []
    taken: set[str] = set()
    for path in toml_files(game_folder(game_id) / "tables"):
        for table in parse_tables(path.read_text(encoding="utf-8"), path.name, game_id):
            names = {fold(name) for name in table.names}
            if clashes := names & taken:
                raise BadContent(path.name, table.name, "name", f"{min(clashes)} is already taken")
            taken |= names
            tables.append(table)
    return tuple(tables)


def all_tables() -> list[RollTable]:
    return [table for game_id in game_ids() for table in game_tables(game_id)]


@cache
def tables_by_name(game_id: str) -> dict[str, RollTable]:
    """A game's tables under each of their folded names."""
    return {fold(name): table for table in game_tables(game_id) for name in table.names}


def parse_tables(text: str, source: str, game_id: str) -> list[RollTable]:
    return [
        build_table(fields, source, game_id, load_content(game_id).of_kind(fields["kind"]) if "kind" in fields else ())
        for fields in table_fields(text, source)
    ]
