"""The grammar of a script: one line, one thing done."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from bot.local.world import SEATS

VERBS = ("click", "select", "submit", "complete", "mention")
MAX_WAIT = timedelta(days=3660)

_SPAN = re.compile(r"(\d{1,9}(?:\.\d+)?)\s*([a-z]+)\s*")
_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_SHORT_UNITS = {"secs": 1, "mins": 60, "hrs": 3600}
_PLACE = re.compile(r"(dm|table)|(thread|private|channel|voice|server)\s+(.{1,100})", re.IGNORECASE)


class ScriptError(Exception):
    """A line asks for something that nobody could do in Discord."""


@dataclass(frozen=True)
class Act:
    seat: str
    verb: str
    """One of `VERBS`, or `slash`."""
    text: str


@dataclass(frozen=True)
class Wait:
    span: timedelta


@dataclass(frozen=True)
class Go:
    kind: str
    name: str


@dataclass(frozen=True)
class Restart:
    pass


Line = Act | Wait | Go | Restart


def parse_line(text: str) -> Line | None:
    """One line of a script, or None for a blank line or a comment.

    Only a whole line can be a comment, since dice have their own `#`.
    """
    text = text.strip()
    if not text or text.startswith("#"):
        return None
    word, rest = first_word(text)
    if word == "restart" and not rest:
        return Restart()
    if word == "wait":
        return Wait(parse_span(rest))
    if word == "in":
        if not (place := _PLACE.fullmatch(rest)):
            raise ScriptError(
                "Write `in table` or `in dm`, or `in thread`, `private`, `channel`, `voice` or `server` and a name."
            )
        return Go((place[1] or place[2]).lower(), place[3] or "")
    return _parse_act(text)


def _parse_act(text: str) -> Act:
    seat, colon, action = (part.strip() for part in text.partition(":"))
    if not colon or seat.lower() not in SEATS:
        raise ScriptError(f"Start with a seat and a colon ({', '.join(SEATS)}), or with wait, in or restart.")
    if action.startswith("/"):
        return Act(seat.lower(), "slash", action)
    verb, rest = first_word(action)
    if verb not in VERBS or not (rest or verb in {"submit", "mention"}):
        raise ScriptError(
            "A seat can type a /command, click Label, select Label, submit, complete /command or mention the bot."
        )
    return Act(seat.lower(), verb, rest)


def parse_span(text: str) -> timedelta:
    """A length of time, from text such as `2d`, `1h 30m` or `3 days`."""
    text = text.strip().lower()
    units = _UNITS | _SHORT_UNITS
    parts = [
        (float(number), next((size for name, size in units.items() if name.startswith(unit)), 0))
        for number, unit in _SPAN.findall(text)
    ]
    if not parts or _SPAN.sub("", text) or not all(size for _, size in parts):
        raise ScriptError("Give a time to wait, such as 30s, 10m, 6h, 2d or 1w.")
    seconds = sum(number * size for number, size in parts)
    if seconds > MAX_WAIT.total_seconds():
        raise ScriptError(f"The longest wait is {MAX_WAIT.days:,} days.")
    return timedelta(seconds=seconds)


def first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    return word.lower(), "".join(rest)


def split_values(text: str, names: Iterable[str], *, any_case: bool = False) -> tuple[str, dict[str, str]]:
    """The text before the first `name:`, and each name's value in the order written.

    Text is split only at the first use of one of `names`, so a value may hold spaces and colons.
    """
    flags = re.IGNORECASE if any_case else re.NOFLAG
    found = [(at, name) for name in names if (at := re.search(rf"(?<!\S){re.escape(name)}:", text, flags))]
    marks: list[tuple[re.Match[str], str]] = []
    for at, name in sorted(found, key=lambda mark: mark[0].start()):
        if not marks or at.start() >= marks[-1][0].end():
            marks.append((at, name))
    starts = [*(at.start() for at, _ in marks), len(text)]
    values = {name: text[at.end() : end].strip() for (at, name), end in zip(marks, starts[1:], strict=True)}
    return text[: starts[0]].strip(), values
