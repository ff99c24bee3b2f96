"""What a game supplies, as `FORMATS` in `data/<game>/rosters.py`, to read more than its own lines of text."""

import json
import re
from typing import Any, Protocol

from rules.core.content.entries import Content
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import Reading

MAX_UNPACKED_MB = 2
"""Of any roster's text but an export's, which holds pictures."""

_OPENS_AS_JSON = re.compile(r"""\s*+(?:```\w*\s*+)?(?:\[\s*+)?\{\s*+(?:["'}]|$)""")


class BadRosterFile(Refusal):
    """A file cannot be read as a roster.

    `fault` is "binary", "empty", "json", "damaged", "foreign", "other-game", "altered" or "field".
    """

    fault: str
    detail: str = ""


class RosterFormats(Protocol):
    """A game's readers of other programs' roster files. `given` is a file's text, or else a zip archive."""

    def recognises(self, given: str | bytes) -> bool:
        """Whether it can only be for this game, which then need not be named."""

    def read(self, given: str | bytes, content: Content, name: str, otherwise: str) -> Reading[Any]:
        """Reads a roster. It is called `name`, or else by the file's own title, or else `otherwise`."""


def opens_as_json(text: str) -> bool:
    return bool(_OPENS_AS_JSON.match(text))


def first_json_value(text: str) -> object:
    """The first JSON value in some text.

    A file that has been through a chat may have a code fence or a remark round it.
    """
    try:
        return json.JSONDecoder().raw_decode(text, max(text.find("{"), 0))[0]
    except (ValueError, RecursionError) as error:
        raise BadRosterFile("json", str(error)[:100]) from error
