"""Which supplements a game or a campaign uses."""

import re
from typing import Literal

from pydantic import field_validator

from rules.core.content.entries import Entry
from rules.core.model.base import Syntax
from rules.core.model.text_keys import InvalidValue, text_key
from rules.core.state.game_state import Options
from rules.frostgrave.profiles import Bestiary

TITLES: dict[str, Syntax] = {
    "thaw": "Thaw of the Lich Lord",
    "pits": "Into the Breeding Pits",
    "pacts": "Forgotten Pacts",
    "folio": "The Frostgrave Folio",
    "malcor": "The Maze of Malcor",
    "conclave": "The Wizards' Conclave",
    "dark": "The Perilous Dark",
    "red-king": "The Red King",
    "blood": "Blood Legacy",
    "fireheart": "Fireheart",
    "wildwoods": "The Wildwoods",
    "magazine": "Spellcaster Magazine",
    "archipelago": "Ghost Archipelago",
}
_KEYS = {title: key for key, title in TITLES.items()}
_SEPARATORS = re.compile(r"[+&/\s]+")


class SupplementOptions(Options):
    books: Literal["none", "all", "thaw+pits+pacts"] | str = "none"
    """Keys of `TITLES`, joined with `+`. The literals are there to be suggested."""
    bestiary: Bestiary = "mixed"
    black_powder: bool = False
    casting_criticals: bool = False

    @field_validator("books")
    @classmethod
    def _name_books(cls, typed: str) -> str:
        words = set(_SEPARATORS.split(typed.casefold().replace("red king", "red-king"))) - {"", "none", "off", "core"}
        if words - {"all", "true", *TITLES}:
            raise InvalidValue(text_key("frostgrave.unknown-books", books=", ".join(TITLES)))
        return "all" if words & {"all", "true"} else "+".join(key for key in TITLES if key in words) or "none"

    def switch_for(self, entry: Entry) -> str | None:
        """The option that would have to be set to use an entry, or None if it can be used as things are."""
        if entry.profile.get("black_powder"):
            return None if self.black_powder else "black-powder"
        key = _KEYS.get(entry.book)
        return None if key is None or self.books == "all" or key in self.books.split("+") else f"books={key}"

    def allows(self, entry: Entry) -> bool:
        return self.switch_for(entry) is None


CORE_ONLY = SupplementOptions()
EVERY_BOOK = SupplementOptions(books="all", black_powder=True)
