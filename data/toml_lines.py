"""Where things stand in TOML text, which tomllib does not say. This is read only once something is wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from data.typed_toml import mended
from rules.core.content.faults import Path

_TOKEN = re.compile(
    r"""
    "{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5}|\Z) | '{3}[\s\S]*?(?:'{3,5}|\Z)
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#.* | [\[\]{}=,.\n] | [^\s\[\]{}=,.\#"']++
    """,
    re.VERBOSE,
)
_CLOSERS = {"[": "]", "{": "}"}


class _Word(NamedTuple):
    """A key or a value."""

    path: Path
    text: str
    line: int


@dataclass
class _Bracket:
    path: Path
    place: int | None
    """In a list, of the item that is being read."""


def line_of(text: str, path: Path, name: object = None) -> int:
    """The line that a path leads to, or 0. Given the name at fault, it is the nearest line that has it.

    What is checked may differ from what was written, once parts are spelt out or an old format is converted.
    """
    words, wanted = list(_words(mended(text))), _plain(path)
    sought = re.compile(rf"(?<![\w-]){re.escape(str(name))}(?![\w-])", re.IGNORECASE)
    # The first two steps are an entry, and no other entry will do.
    entry = 2 if len(path) > 1 and isinstance(path[1], int) else 1
    near = [word for word in words if path and word.path[:entry] == _lowered(path[:entry])]
    near = [word for word in near or words if name and sought.search(word.text)] or near
    likeness = ((_shared(_plain(word.path), wanted), _shared(word.path, _lowered(path)), -word.line) for word in near)
    return -max(likeness, default=(0, 0, 0))[-1]


def bracket_fault(text: str) -> str:
    """What is wrong with the brackets of text that is not TOML, if anything is."""
    opened: list[tuple[str, int]] = []
    broken = 0
    for token, line in _tokens(text):
        if token in _CLOSERS:
            opened.append((token, line))
        elif token in _CLOSERS.values():
            if not opened:
                return f"The {token} on line {line} closes nothing"
            if _CLOSERS[opened[-1][0]] != token:
                break
            opened.pop()
        elif token == "\n" and opened and opened[-1][0] == "{":
            broken = broken or line
    if opened:
        bracket, line = opened[-1]
        return f"The {bracket} on line {line} lacks its {_CLOSERS[bracket]}"
    return f"Line {broken} ends inside {{ }}, and only a list in [ ] may go on to the next line" if broken else ""


def _lowered(path: Path) -> Path:
    return tuple(step.lower() if isinstance(step, str) else step for step in path)


def _plain(path: Path) -> Path:
    """One item may be written with or without a list around it."""
    return tuple(step for step in _lowered(path) if step != 0)


def _shared(one: Path, other: Path) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield found[0], line
        line += found[0].count("\n")


def _words(text: str) -> Iterator[_Word]:
    counts: dict[Path, int] = {}
    section: Path = ()
    brackets: list[_Bracket] = []
    key: list[str] = []
    value: Path | None = None  # None while a key is being read
    heading = 0
    for token, line in _tokens(text):
        within = brackets[-1] if brackets else _Bracket(section, None)
        if token == "\n":
            if heading:
                section = _section(key, counts, is_list=heading > 1)
                yield _Word(section, key[-1] if key else "", line)
            if not brackets:
                key, value, heading = [], None, 0
        elif value is None and not brackets and token in "[]":
            heading += token == "["
        elif token == "=":
            value = (*within.path, *key)
            yield _Word(value, key[-1] if key else "", line)
        elif token in _CLOSERS and value is not None:
            brackets.append(_Bracket(value, 0 if token == "[" else None))
            key, value = [], (*value, 0) if token == "[" else None
        elif token in _CLOSERS.values() and brackets:
            value = brackets.pop().path
        elif token == ",":
            within.place = None if within.place is None else within.place + 1
            key, value = [], None if within.place is None else (*within.path, within.place)
        elif value is not None:
            yield _Word(value, token, line)
        elif token != ".":
            key.append(token.strip("\"'").lower())


def _section(key: list[str], counts: dict[Path, int], *, is_list: bool) -> Path:
    """The path of a heading. One in single brackets at the top counts as one in double."""
    path: Path = ()
    for depth, name in enumerate(key, 1):
        path += (name,)
        if depth == len(key) and (is_list or depth == 1):
            counts[path] = counts.get(path, -1) + 1
        if path in counts:
            path += (counts[path],)
    return path
