"""Which icon stands for a figure or a status, judged by the words that describe it.

Going by words gives a pack's creature or a freeform token an icon too.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from data.icons import icon_rows
from renderers.pictures.scene import Mark, Tone

ANYBODY = "account"
SPELL = "creation"


def figure_icon(clues: Iterable[str]) -> str:
    """The icon for the first of `clues` that suggests one."""
    return next(filter(None, map(_suggested, clues)), ANYBODY)


@lru_cache(maxsize=1024)
def status_mark(status: str, *, magic: bool = False) -> Mark:
    """A status's badge. One with no icon of its own shows its initial, or a sparkle if it is `magic`."""
    text = status.casefold()
    count = number[0] if (number := re.search(r"\b\d{1,2}\b", text)) else ""
    for icon, pattern, tone in icon_rows("statuses"):
        if pattern.search(text):
            return Mark(status, icon, Tone(tone), count)
    return Mark(status, SPELL, Tone.MAGIC) if magic else Mark(status, text=status[:1].upper())


@lru_cache(maxsize=1024)
def _suggested(clue: str) -> str | None:
    text = clue.casefold()
    return next((row.icon for row in icon_rows("figures") if row.pattern.search(text)), None)
