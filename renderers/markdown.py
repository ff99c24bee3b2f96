"""Keeping people's text as text in Discord's Markdown."""

import re
from collections.abc import Mapping

ZERO_WIDTH_SPACE = "\u200b"
SPOILER = "||"
_ADDRESS = r"""(?:https?://|\bdiscord\.gg/)(?:[^\s<>()|`\\"“”]|\([^\s<>()|`\\]*\))+(?<![.,:;!?'*~\]])"""
LINK = rf"<{_ADDRESS}>|{_ADDRESS}"
"""The pattern of a link as somebody types it."""
POSTED_LINK = r"<(?P<link>https?://[^\s<>]+)>"
"""The pattern of a link as the bot posts it."""
CUSTOM_EMOJI = r"<a?(?P<emoji>:\w+:)\d+>"
LOW_MARK = r"(?<![^\W_])_|_(?![^\W_])"
"""The pattern of an underscore that is not inside a word, and so marks italics."""

_LINK = re.compile(f"({LINK})")
_INLINE = re.compile(r"[\\*_~`|\[\]<]")
_LINE_START = re.compile(r"^(\s*)(#|>|-(?=[\s#]))", re.MULTILINE)
_MARKUP = re.compile(
    r"\\(?P<escaped>[\\*_~`|\[\]<#>-])|(?P<ticks>`+)(?P<code>[^`]+)(?P=ticks)"
    rf"|{POSTED_LINK}|{CUSTOM_EMOJI}|\*+|__|{LOW_MARK}|^-# |^#+ ",
    re.MULTILINE,
)
_SEAT_OR_ESCAPE = re.compile(r"\\.|<seat:(\w+)>")
_SPOILER_OR_ESCAPE = re.compile(r"\\.|\|\|")
_MENTION = re.compile(r"<@(\d{1,20})>")
_CUT_LINK = re.compile(r"<https?://[^\s<>]*$")


class Markdown(str):
    """Text that is already safe to post. Any other string is escaped when a template prints it."""

    __slots__ = ()


def escape(text: str) -> Markdown:
    if isinstance(text, Markdown):
        return text
    # Every second part is a link. A backslash would break it, and angle brackets stop it from unfurling.
    parts = _LINK.split(text)
    return Markdown("".join(_enclosed(part) if index % 2 else _inert(part) for index, part in enumerate(parts)))


def _inert(text: str) -> str:
    return _LINE_START.sub(r"\1\\\2", _INLINE.sub(r"\\\g<0>", text)).replace("@", f"@{ZERO_WIDTH_SPACE}")


def _enclosed(link: str) -> str:
    address = link.strip("<>")
    return f"<{address}>" if address.startswith("http") else f"<https://{address}>"


def without_links(text: str, instead: str) -> str:
    return _LINK.sub(instead, text)


def without_spoilers(text: str) -> str:
    """Markdown with its spoilers cut out, for where one would show in the clear."""
    return re.sub(r"(\\.)|\|\|(?:\\.|[^\\])+?\|\|", lambda found: found[1] or "…", text)


def seat_mark(seat: str) -> Markdown:
    """A mark that stands for whoever holds a seat. Rules and stored events know seats, never people."""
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


def mentioned_in(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, _MENTION.findall(text))))


def name_people(text: str, names: Mapping[int, str], limit: int) -> str:
    """Replaces the mentions of these people. If that would pass the limit, no name is longer than its mention."""

    def named(*, short: bool) -> str:
        def name(found: re.Match[str]) -> str:
            if int(found[1]) not in names:
                return found[0]
            shown = escape(names[int(found[1])])
            return clip(shown, len(found[0])) if short else shown

        return _MENTION.sub(name, text)

    whole = named(short=False)
    return whole if len(whole) <= limit else named(short=True)


def plain(text: str) -> str:
    """Markdown as it reads, for places that show none. Strikes stay, since they mark dice that do not count."""
    shown = _MARKUP.sub(lambda found: found["escaped"] or found["code"] or found["link"] or found["emoji"] or "", text)
    return shown.replace(ZERO_WIDTH_SPACE, "")


def clip(text: str, limit: int) -> str:
    """Text cut short to a limit. It leaves no half of a link, and no spoiler open."""
    if len(text) <= limit:
        return text
    room = limit - 1 - (len(SPOILER) if SPOILER in text[:limit] else 0)
    kept = _CUT_LINK.sub("", text[: max(room, 0)]).rstrip("\\")
    return kept + "…" + SPOILER * (_SPOILER_OR_ESCAPE.findall(kept).count(SPOILER) % 2)
