"""Reads content from TOML.

A file holds arrays of entries named for their kind, as in `[[spell]]`. Its other top-level keys, such as `book`,
are defaults for every entry in it. With `numbered = true`, an id is the kind and the roll, as in `mutation-12`.
"""

import gc
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeAlias

from data.describing.added_entries import with_wording
from data.describing.describer import Describer
from data.faults import BadContent
from data.games import BASE_BOOK
from data.parsing import parse_own_toml, parse_toml
from data.table_files import build_table, table_fields
from data.typed_toml import with_plain_keys
from data.words import worded
from rules.core.content.entries import Content, Entry
from rules.core.content.faults import Fault, readable, validate
from rules.core.content.parts import PART, BadPart, as_entry, spelt_out
from rules.core.content.scenario_documents import opening_fields
from rules.core.content.scenario_entries import entry_id_of
from rules.core.model.names import slug
from rules.core.tables.in_content import table_entries
from rules.core.tables.table import RollTable

Fields: TypeAlias = dict[str, object]

DEFAULTABLE = ("book", "level", "provenance", "unconfirmed", "counted")


def game_folder(game_id: str) -> Traversable:
    return files("data") / game_id.replace("-", "_")


def toml_files(folder: Traversable) -> Iterator[Traversable]:
    """Every TOML file at or below a folder, in a fixed order."""
    for child in sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else ():
        if child.is_dir():
            yield from toml_files(child)
        elif child.name.endswith(".toml"):
            yield child


@cache
def load_content(game_id: str) -> Content:
    """Everything under `data/<game>/content`, the tables that its rules roll, and its scenarios."""
    entries: dict[str, Entry] = {}
    paths = toml_files(game_folder(game_id) / "content")
    written = [
        (path.name, each)
        for path in paths
        for each in _written_entries(parse_own_toml(path.read_text("utf-8"), path.name), path.name)
    ]
    describer = Describer(game_id, _by_id(written))
    for (source, fields), read in zip(written, _entries(written, Content()), strict=True):
        said = "" if read.text else describer.entry(fields)
        entry = read.model_copy(update={"text": said, "enforced": said}) if said else read
        if entries.setdefault(entry.id, entry) is not entry:
            raise BadContent(source, entry.name, "id", f"{entry.id} is already taken")
    tables = table_entries(list(_written_tables(game_id)))
    scenarios = _scenarios(game_id, Content(entries.values(), worded))
    content = Content([*entries.values(), *tables, *scenarios], worded, partial(with_wording, game_id))
    # It lasts as long as the process, so the collector need never pause to look through it again.
    gc.collect(generation=1)
    gc.freeze()
    return content


def _scenarios(game_id: str, content: Content) -> Iterator[Entry]:
    for path in toml_files(game_folder(game_id) / "scenarios"):
        scenario = parse_own_toml(path.read_text("utf-8"), path.name)
        own = {"id": entry_id_of(path.name.removesuffix(".toml")), "book": BASE_BOOK}
        yield Entry.model_validate(opening_fields(content, scenario) | own)


@cache
def released_entries(game_id: str) -> frozenset[str]:
    """The fingerprints of release 0.1.0's built-in entries, which its games stored along with their packs'."""
    file = game_folder(game_id) / "released.txt"
    return frozenset(file.read_text(encoding="ascii").split() if file.is_file() else ())


def _written_tables(game_id: str) -> Iterator[RollTable]:
    """A game's tables that have rows of their own. The rest are made from entries, which rules can already reach."""
    for path in toml_files(game_folder(game_id) / "tables"):
        for fields in table_fields(path.read_text(encoding="utf-8"), path.name):
            if "kind" not in fields:
                yield build_table(fields, path.name, game_id, ())


def parse_content(text: str, source: str) -> dict[str, Any]:
    try:
        return with_plain_keys(parse_toml(text))
    except (ValueError, RecursionError) as error:
        raise BadContent(source, "", "", str(error)) from error


def read_entries(
    file: str | dict[str, Any], source: str, complete: Callable[[Fields], Fields] = dict, base: Content | None = None
) -> list[Entry]:
    """The entries in a TOML file, as text or parsed.

    `complete` may fill in an entry's fields, and they may name the parts of `base`.
    """
    document = parse_content(file, source) if isinstance(file, str) else dict(file)
    return _entries([(source, complete(fields)) for fields in _written_entries(document, source)], base or Content())


def _written_entries(document: dict[str, Any], source: str) -> Iterator[Fields]:
    document.pop("format", None)
    defaults = {key: document.pop(key) for key in DEFAULTABLE if key in document and not _is_rows(document[key])}
    numbered = document.pop("numbered", False)
    for kind, rows in document.items():
        if not _is_rows(rows):
            raise BadContent(source, "", kind, f"write each entry under a [[{kind}]] heading")
        for row in rows:
            fields = {"kind": kind, **({"id": f"{kind}-{row.get('roll')}"} if numbered else {}), **defaults, **row}
            yield as_entry(fields) if kind == PART else fields


def _entries(written: list[tuple[str, Fields]], base: Content) -> list[Entry]:
    known: dict[str, Callable[[], Fields]] = {
        entry.id: partial(entry.model_dump, mode="json", exclude_defaults=True) for entry in base.entries
    }
    known |= _by_id(written)
    return [_entry(fields, known, source) for source, fields in written]


def _by_id(written: list[tuple[str, Fields]]) -> dict[str, Callable[[], Fields]]:
    return {str(fields.get("id") or slug(str(fields.get("name")))): fields.copy for _, fields in written}


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _entry(fields: Fields, known: Mapping[str, Callable[[], Fields]], source: str) -> Entry:
    name = str(fields.get("name", ""))
    try:
        return validate(Entry, spelt_out(fields, known))
    except (BadPart, Fault) as fault:
        field = readable(fault.path if isinstance(fault, Fault) else fault.field.split("."))
        raise BadContent(source, name, field, fault.problem, str(fields["kind"]), str(fields.get("id", ""))) from fault
