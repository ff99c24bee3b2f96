"""Keeping people's text as text in Discord's Markdown."""

import re
from collections.abc import Mapping

_INLINE = re.compile(r"[\\*_~`|\[\]<]")
_LINE_START = re.compile(r"^(\s*)(#|>|-(?=[\s#]))", re.MULTILINE)
_MARKUP = re.compile(
    r"\\(?P<escaped>[\\*_~`|\[\]<#>-])|(?P<ticks>`+)(?P<code>[^`]+)(?P=ticks)|\*+|__|^-# |^#+ ", re.MULTILINE
)
_SEAT_OR_ESCAPE = re.compile(r"\\.|<seat:(\w+)>")
_ZERO_WIDTH_SPACE = "\u200b"


class Markdown(str):
    """Text that is already safe to post. Any other string is escaped when a template prints it."""

    __slots__ = ()


def escape(text: str) -> Markdown:
    if isinstance(text, Markdown):
        return text
    inert = _LINE_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", text))
    return Markdown(inert.replace("@", f"@{_ZERO_WIDTH_SPACE}"))


def seat_mark(seat: str) -> Markdown:
    """Stands for whoever holds a seat. Rules and stored events know seats, never people."""
    return Markdown(f"<seat:{seat}>")


def name_seats(text: str, names: Mapping[str, str]) -> Markdown:
    """Replaces each seat's mark with its name, which must already be safe to post."""

    def name(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        known = names.get(found[1], found[1])
        opens_line = not any(map(str.isalpha, text[: found.start()].rpartition("\n")[2]))
        return known[:1].upper() + known[1:] if opens_line else known

    return Markdown(_SEAT_OR_ESCAPE.sub(name, text))


def plain(text: str) -> str:
    """Markdown as it reads, for places that show none. Strikes stay, since they mark dice that do not count."""
    return _MARKUP.sub(lambda found: found["escaped"] or found["code"] or "", text).replace(_ZERO_WIDTH_SPACE, "")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"
