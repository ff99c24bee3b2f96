"""The table of which words suggest which icon, in `core/icons.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

_SHORTEST_ENDING = 4


class IconRow(NamedTuple):
    icon: str
    pattern: re.Pattern[str]
    tone: str


@cache
def icon_rows(table: str) -> tuple[IconRow, ...]:
    """The rows of `figures` or `statuses`, in the order to try them."""
    document = tomllib.loads((Path(__file__).parent / "core" / "icons.toml").read_text(encoding="utf-8"))
    only_whole = document["only_whole"].split()

    def pattern(word: str) -> str:
        return (r"\b" if len(word) < _SHORTEST_ENDING or word in only_whole else "") + word.replace("-", "[- ]")

    return tuple(
        IconRow(
            row["icon"], re.compile(rf"(?:{'|'.join(map(pattern, row['words'].split()))})s?\b"), row.get("tone", "")
        )
        for row in document[table]
    )
