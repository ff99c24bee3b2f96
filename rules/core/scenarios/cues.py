"""The few words in which `/scenario trigger` is told when, such as `round 3` or `contact Altar`."""

import re
from enum import StrEnum
from typing import NamedTuple

from rules.core.model.names import fold
from rules.core.scenarios.notices import UnreadableCue


class On(StrEnum):
    """Each is a moment's name."""

    ROUND = "round-start"
    END_OF_ROUND = "round-end"
    CONTACT = "contact"
    PICK_UP = "pick-up"
    DEFEAT = "defeat"


class Cue(NamedTuple):
    """One about rounds that names no `round` is for every one."""

    on: On
    round: int | None = None
    target: str = ""

    @property
    def has_finder(self) -> bool:
        return self.on in (On.CONTACT, On.PICK_UP)


_ROUND = re.compile(
    r"(?:on |at )?(?:(?P<end>end of|after) |start of )?"
    r"(?:(?:round|turn) ?(?P<n>[1-9][0-9]{0,2})|(?:every|each) (?:round|turn))"
)


_ABOUT = {
    On.CONTACT: re.compile(r"(?:on )?(?:contact(?: with)?|reach) (.+)"),
    On.PICK_UP: re.compile(r"(?:on )?(?:pick ?up(?: of)?|take) (.+)"),
    On.DEFEAT: re.compile(r"(?:on )?(?:defeat(?: of)?|kill) (.+)"),
}


def read_cue(text: str) -> Cue:
    words = fold(text)
    if found := _ROUND.fullmatch(words):
        return Cue(On.END_OF_ROUND if found["end"] else On.ROUND, int(found["n"]) if found["n"] else None)
    for on, pattern in _ABOUT.items():
        if found := pattern.fullmatch(words):
            typed = text.split()[-len(found[1].split()) :]
            return Cue(on, target=" ".join(typed) if fold(" ".join(typed)) == found[1] else found[1])
    raise UnreadableCue(text[:60])


def is_called(name: str, kind: str, wanted: str) -> bool:
    """Whether something answers to a name in a rule.

    `Ghoul` covers Ghoul 2 as well, and a kind such as `treasure` covers all of that kind.
    """
    return bool(wanted) and fold(wanted) in (fold(name), fold(name).rstrip("0123456789 "), fold(kind))
