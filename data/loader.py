"""Reads content from TOML.

A file holds arrays of entries named for their kind, as in `[[spell]]`. Its other top-level keys, such as `book`,
are defaults for every entry in it.
"""

import gc
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeAlias

from pydantic import ValidationError

from data.faults import BadContent
from data.parsing import parse_toml
from data.phrases import BadPhrase, Phrasebook
from data.table_files import build_table, table_fields
from data.typed_toml import with_plain_keys
from data.words import worded
from rules.core.content.entries import Content, Entry
from rules.core.model.text_keys import problem_of
from rules.core.tables.in_content import table_entries
from rules.core.tables.table import RollTable

Fields: TypeAlias = dict[str, object]

_DEFAULTABLE = ("book", "level", "provenance", "unconfirmed", "counted")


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
    """Everything under `data/<game>/content`, and the tables that its rules roll."""
    entries: dict[str, Entry] = {}
    for path, complete in _content_files(game_id, entries):
        for entry in read_entries(path.read_text(encoding="utf-8"), path.name, complete):
            if entries.setdefault(entry.id, entry) is not entry:
                raise BadContent(path.name, entry.name, "id", f"{entry.id} is already taken")
    content = Content([*entries.values(), *table_entries(list(_written_tables(game_id)))], worded)
    # It lasts as long as the process, so the collector need never pause to look through it again.
    gc.collect(generation=1)
    gc.freeze()
    return content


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


def _content_files(game_id: str, known: dict[str, Entry]) -> Iterator[tuple[Traversable, Callable[[Fields], Fields]]]:
    """A game's content files, each with what completes its entries.

    A content folder with a namesake under `phrases` is written in those phrases, which may name `known` entries.
    """
    root = game_folder(game_id)
    for child in (
        sorted((root / "content").iterdir(), key=lambda path: path.name) if (root / "content").is_dir() else ()
    ):
        definitions = read_phrases(root / "phrases" / child.name)
        complete = partial(_spell_out, Phrasebook(definitions, known), child.name) if definitions else dict
        for path in [child] if child.name.endswith(".toml") else toml_files(child):
            yield path, complete


def read_phrases(folder: Traversable) -> dict[str, Fields]:
    documents = (tomllib.loads(path.read_text(encoding="utf-8")) for path in toml_files(folder))
    return {name: phrase for document in documents for name, phrase in document.items()}


def _spell_out(phrasebook: Phrasebook, source: str, fields: Fields) -> Fields:
    try:
        return phrasebook.complete(fields)
    except BadPhrase as error:
        raise BadContent(source, str(fields.get("name")), "effects", str(error)) from error


def read_entries(text: str, source: str, complete: Callable[[Fields], Fields] = dict) -> list[Entry]:
    """The entries in a TOML file. `complete` may fill in an entry's fields before they are checked."""
    try:
        document = with_plain_keys(parse_toml(text))
    except (ValueError, RecursionError) as error:
        raise BadContent(source, "", "", str(error)) from error
    defaults = {key: document.pop(key) for key in _DEFAULTABLE if key in document and not _is_rows(document[key])}
    entries = []
    for kind, rows in document.items():
        if not _is_rows(rows):
            raise BadContent(source, "", kind, f"write each entry under a [[{kind}]] heading")
        for number, row in enumerate(rows, 1):
            entries.append(_entry(complete({"kind": kind, **defaults, **row}), source, number))
    return entries


def _is_rows(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _entry(fields: Fields, source: str, number: int) -> Entry:
    try:
        return Entry.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fields.get("name", f"{fields['kind']} {number}"))
        raise BadContent(source, name, ".".join(map(str, fault["loc"])), problem_of(fault)) from error
