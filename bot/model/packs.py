"""A campaign's content pack."""

from typing import NamedTuple

from rules.core.content.entries import Entry


class Pack(NamedTuple):
    name: str
    entries: tuple[Entry, ...]
