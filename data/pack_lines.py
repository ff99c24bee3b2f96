"""Finding the line of a pack's file that a fault lies on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from data.faults import BadContent
from data.loader import parse_content
from data.text import decode, unfenced
from data.toml_lines import line_of
from rules.core.content.faults import Path, path_of
from rules.core.game.content_check import ROLL, BadEntry
from rules.core.model.names import fold
from rules.core.model.text_keys import TextKey
from rules.core.tables.in_content import TABLE


@contextmanager
def on_its_line(data: bytes, source: str) -> Iterator[None]:
    """Gives a fault its file and line. One in an entry that is not in this file goes on as it is."""
    try:
        yield
    except (BadContent, BadEntry) as fault:
        if isinstance(fault, BadContent) and (fault.line or not fault.field):
            raise
        text = unfenced(decode(data))
        place = _place(document := parse_content(text, source), fault)
        if not place and isinstance(fault, BadEntry):
            raise
        path = path_of(fault.field)
        if place and fault.kind == TABLE:
            path = _in_table(document[TABLE][place[1]], path)
        said = fault.problem.args if isinstance(fault.problem, TextKey) else {}
        line = line_of(text, (*place, *path), said.get("name", said.get("word")))
        if isinstance(fault, BadContent):
            raise replace(fault, line=line) from fault
        raise BadContent(source, fault.entry, fault.field, fault.problem, line=line) from fault


def _in_table(written: dict[str, Any], path: Path) -> Path:
    """A path in a table as it was written, where rows come in any order, and `profile` may be left out."""
    if path[:1] not in (("profile",), ("rows",)):
        return path
    lead, path = () if "rows" in written else ("profile",), path[1:] if path[:1] == ("profile",) else path
    profile = written.get("profile")
    rows = written.get("rows", profile.get("rows") if isinstance(profile, dict) else None)
    if path[:2] == ("rows", ROLL) and isinstance(rows, list):
        lows = [row.get("low") if isinstance(row, dict) else row[0] for row in rows]
        path = ("rows", *(place for place, low in enumerate(lows) if low == int(path[2]) + 1))
    return (*lead, *path)


def _place(document: dict[str, Any], fault: BadContent | BadEntry) -> Path:
    rows = document.get(fault.kind)
    numbered = [(place, row) for place, row in enumerate(rows if isinstance(rows, list) else ()) if type(row) is dict]
    for is_meant in (
        lambda row: row.get("id") == fault.id,
        lambda row: "id" not in row and fold(str(row.get("name", ""))) == fold(fault.entry),
        lambda row: f"{fault.kind}-{row.get('roll')}" == fault.id,
        lambda row: fold(str(row.get("name", ""))) == fold(fault.entry),
        lambda row: isinstance(fault, BadContent) and not row.get("name"),
    ):
        if found := [place for place, row in numbered if is_meant(row)]:
            return fault.kind, found[-1]
    return ()
