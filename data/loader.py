"""Reads content from TOML.

A file holds arrays of entries named for their kind, as in `[[spell]]`. Its other top-level keys, such as `book`,
are defaults for every entry in it.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TypeAlias

from pydantic import ValidationError

from rules.core.content import Content, Entry
from rules.core.refusals import Refusal

Fields: TypeAlias = dict[str, object]

_DEFAULTABLE = ("book", "level", "provenance", "unconfirmed", "counted")


class BadContent(Refusal):
    source: str
    entry: str
    field: str
    problem: str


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
    """Everything under `data/<game>/content`."""
    entries: dict[str, Entry] = {}
    for path in toml_files(game_folder(game_id) / "content"):
        for entry in read_entries(path.read_text(encoding="utf-8"), path.name):
            if entries.setdefault(entry.id, entry) is not entry:
                raise BadContent(path.name, entry.name, "id", f"{entry.id} is already taken")
    return Content(entries.values())


def read_entries(text: str, source: str, complete: Callable[[Fields], Fields] = dict) -> list[Entry]:
    """`complete` may fill in an entry's fields before they are checked."""
    try:
        document = tomllib.loads(text)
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
        raise BadContent(source, name, ".".join(map(str, fault["loc"])), fault["msg"]) from error
