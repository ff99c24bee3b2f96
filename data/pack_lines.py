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
from rules.core.game.content_check import BadEntry
from rules.core.model.names import fold


@contextmanager
def on_its_line(data: bytes, source: str) -> Iterator[None]:
    """Gives a fault its file and line. One in an entry that is not in this file goes on as it is."""
    try:
        yield
    except (BadContent, BadEntry) as fault:
        if isinstance(fault, BadContent) and (fault.line or not fault.field):
            raise
        text = unfenced(decode(data))
        place = _place(parse_content(text, source), fault)
        if not place and isinstance(fault, BadEntry):
            raise
        line = line_of(text, (*place, *path_of(fault.field)), fault.problem)
        if isinstance(fault, BadContent):
            raise replace(fault, line=line) from fault
        raise BadContent(source, fault.entry, fault.field, fault.problem, line=line) from fault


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
