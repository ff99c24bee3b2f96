"""What people say and write, as Markdown that keeps its emphasis but cannot reach outside itself."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from renderers.markdown import LINK, SPOILER, ZERO_WIDTH_SPACE, Markdown, escape

_TOKEN = re.compile(
    rf"""
      \\(?P<escaped>[^\w\s]|_)
    | (?P<ticks>`{{1,3}})(?P<code>[^`]+)(?P=ticks)
    | (?P<link>{LINK})
    | (?P<tag><(?:a?:\w+:\d+|t:\d{{1,10}}(?::[a-zA-Z])?|[#@]\d+)>|:[a-z0-9]+(?:_[a-z0-9]+)+:)
    | (?P<mark>\|\||\*{{1,3}}|_{{1,2}}|~~)
    """,
    re.VERBOSE,
)
_SPACES = re.compile(r"(\n|[^\S\n]+)")
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]+")
"""They look like spaces, and a run of them would push what follows onto a line of its own."""


class _Mark(NamedTuple):
    sign: str
    place: int
    opens: bool
    closes: bool


def prose(text: str) -> Markdown:
    """Somebody's words as Markdown that is safe to post.

    Links, emphasis, spoilers and emoji work. Nothing pings or unfurls, and every line after the first is quoted.

    Each line closes what it opens, so that a stray mark cannot pair with one in the bot's own words.
    """
    tokens = list(_tokens(_BLANKS.sub(" ", "\n".join(text.splitlines()))))
    partners = _paired([token for token in tokens if isinstance(token, _Mark)])
    written: list[str] = []
    wanted: list[_Mark] = []
    shown: list[_Mark] = []
    space = ""
    for token in (*tokens, "\n"):
        if isinstance(token, _Mark) and token in partners:
            wanted = wanted[:-1] if partners[token] in wanted else [*wanted, token]
        elif token == "\n":
            written += [*_changes(shown, [], ""), "\n> "]
            shown, space = [], ""
        elif isinstance(token, str) and token.isspace():
            space = " "
        else:
            written += [*_changes(shown, wanted, space), escape(token.sign) if isinstance(token, _Mark) else token]
            shown, space = wanted, ""
    return Markdown("".join(written[:-1]))


def _tokens(text: str) -> Iterator[str | _Mark]:
    """Marks, spaces, and words that are already safe to post."""
    done, opened = 0, set[str]()
    while found := _next_token(text, done, opened):
        yield from _words(text[done : found.start()])
        done = found.end()
        if found["mark"]:
            yield (mark := _mark(found))
            if mark.closes if mark.sign in opened else mark.opens:
                opened ^= {mark.sign}
        elif found["code"]:
            yield from _code(found["code"])
        else:
            yield found["tag"] or escape(found["escaped"] or found["link"])
    yield from _words(text[done:])


def _next_token(text: str, start: int, opened: set[str]) -> re.Match[str] | None:
    """The next mark, link or code.

    As in Discord, whatever opened first wins: code cannot hide the end of a spoiler, nor a link that of italics.
    """
    found = _TOKEN.search(text, start)
    if found and SPOILER in opened and SPOILER in (found["code"] or ""):
        return _next_token(text, found.start("code"), opened)
    if found and (sign := next((each for each in ("__", "_") if each in opened), "")) and found["link"]:
        return _TOKEN.match(text, found.start(), found.start() + len(found["link"].removesuffix(sign))) or found
    return found


def _words(text: str) -> Iterator[str]:
    return map(escape, filter(None, _SPACES.split(text)))


def _code(text: str) -> Iterator[str]:
    """Somebody's code, made safe to post.

    A backslash would show there, so mentions and spoilers' marks are broken instead.
    """
    for part in re.split("(\n)", re.sub("[<@|]", rf"\g<0>{ZERO_WIDTH_SPACE}", text.strip("\n"))):
        yield f"`{part}`" if part.strip() else part or " "


def _mark(found: re.Match[str]) -> _Mark:
    """A mark, with whether it can open or close. As in Discord, `2 * 3 * 4` and `snake_case_name` hold no emphasis."""
    sign, padded = found["mark"], f" {found.string} "
    before, after = padded[found.start()], padded[found.end() + 1]
    opens = len(sign) > 1 or not (after.isspace() or (sign == "_" and before.isalnum()))
    closes = len(sign) > 1 or not (before.isspace() or (sign == "_" and after.isalnum()))
    return _Mark(sign, found.start(), opens, closes)


def _paired(marks: list[_Mark]) -> dict[_Mark, _Mark]:
    """Each mark with its partner. Where emphasis and a spoiler overlap, the spoiler wins."""
    spoilers = [mark for mark in marks if mark.sign == SPOILER]
    unclosed = spoilers[-1] if len(spoilers) % 2 else None
    partners: dict[_Mark, _Mark] = {}
    opened: list[_Mark] = []
    for mark in (mark for mark in marks if mark is not unclosed):
        nearest = next((each for each in reversed(opened) if each.sign in (mark.sign, SPOILER)), None)
        if nearest and nearest.sign == mark.sign and mark.closes:
            del opened[opened.index(nearest) :]
            partners |= {mark: nearest, nearest: mark}
        elif mark.opens:
            opened.append(mark)
    return partners


def _changes(shown: list[_Mark], wanted: list[_Mark], space: str) -> list[str]:
    """The marks that change one style to another, round a space.

    Marks close before a space and open after it, since Discord ignores a star that faces one.
    """
    closing = [mark.sign for mark in reversed(shown) if mark not in wanted]
    return [*closing, space, *(mark.sign for mark in wanted if mark not in shown)]
