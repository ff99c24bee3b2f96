"""A game's roll tables as its packs have changed them, and those that they add."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from data.loader import game_folder, toml_files
from data.table_files import build_table, table_fields
from data.tables.builtin import tables_by_name
from rules.core.content.entries import Content, Entry, Provenance
from rules.core.model.names import fold
from rules.core.tables.in_content import TABLE, counted_ids
from rules.core.tables.table import RollTable, Row

MIRRORS = "mirrors"
"""In a table's profile: the entry whose `rows` it shows, one for each face."""


@lru_cache(maxsize=12)
def pack_tables(game_id: str, content: Content) -> tuple[RollTable, ...]:
    return tuple(_credited(table, entries) for table, entries in _changed(game_id, content))


def _changed(game_id: str, content: Content) -> Iterator[tuple[RollTable, list[Entry]]]:
    """Each table, with the entries of packs that it shows."""
    built_in = tables_by_name(game_id)
    for entry in (entry for entry in content.of_kind(TABLE) if entry.pack):
        yield _with_details(content.profile(entry.id, RollTable), built_in.get(fold(entry.name))), [entry]
    for path in toml_files(game_folder(game_id) / "tables"):
        for fields in table_fields(path.read_text(encoding="utf-8"), path.name):
            kin, mirrored = content.of_kind(fields.get("kind", "")), fields.get("profile", {}).get(MIRRORS)
            if own := [entry for entry in kin if entry.pack and entry.roll]:
                yield build_table(fields, path.name, game_id, kin), own
            elif mirrored and content[mirrored].pack:
                yield _mirroring(built_in[fold(fields["name"])], content[mirrored], content), [content[mirrored]]


def _with_details(table: RollTable, built_in: RollTable | None) -> RollTable:
    """Content holds a table without what is shown under its rows."""
    details = {row.text: row.detail for row in built_in.rows} if built_in else {}
    rows = (row.model_copy(update={"detail": row.detail or details.get(row.text, "")}) for row in table.rows)
    return table.model_copy(update={"rows": tuple(rows)})


def _mirroring(table: RollTable, entry: Entry, content: Content) -> RollTable:
    links = {each.profile.get(MIRRORS): f"[[{each.name}]]" for each in tables_by_name(table.game or "").values()}

    def shown(name: str, count: int) -> str:
        return links.get(name) or (f"{count} × " if count > 1 else "") + (
            content[name].name if name in content else name
        )

    written = rows if isinstance(rows := entry.profile.get("rows"), list) else []
    texts = (", ".join(shown(*each) for each in counted_ids(str(row))) for row in written)
    own = [Row(low=face, high=face, text=text) for face, text in enumerate(texts, table.rows[0].low)]
    return table.model_copy(update={"rows": (*own, *table.rows[len(own) :])})


def _credited(table: RollTable, entries: Iterable[Entry]) -> RollTable:
    packs = ", ".join(dict.fromkeys(entry.pack for entry in entries))
    return table.model_copy(update={"book": f"the pack {packs}", "provenance": Provenance.HOUSE})
