"""Where names stand in typed text, so that a word inside one, such as the `at` of Man at Arms, is not read as grammar.

A mask is the text with its names blanked out, at the same length. Grammar is looked for in the mask, and the text is
cut at the same places.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.core.model.names import QUOTED, fold

Span: TypeAlias = tuple[int, int]

_WORD = re.compile(r"""[^\s_\-.,:;/()"“”„«»]+""")
_STOP = re.compile(r"[,:;]")


class _Spelling(NamedTuple):
    words: list[str]
    stops: list[str]


@lru_cache(maxsize=2048)
def _spelling(name: str) -> _Spelling:
    return _Spelling([fold(word) for word in _WORD.findall(name)], _STOP.findall(name))


class NameIndex:
    """An index of the names of two words or more. A name that is just one word of the grammar needs quotes."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[_Spelling]] = {}
        for spelling in map(_spelling, set(names)):
            if len(spelling.words) > 1:
                self._by_first_word.setdefault(spelling.words[0], []).append(spelling)

    def spans(self, text: str) -> Iterator[Span]:
        found = list(_WORD.finditer(text)) if self._by_first_word else []
        words = [fold(each[0]) for each in found]
        for first, word in enumerate(words):
            for name in self._by_first_word.get(word, ()):
                if words[first : first + len(name.words)] == name.words:
                    start, end = found[first].start(), found[first + len(name.words) - 1].end()
                    # `Thug, Archer` is two figures even if there is a Thug Archer.
                    if _STOP.findall(text, start, end) in ([], name.stops):
                        yield start, end


def masked(text: str, spans: Iterable[Span] = ()) -> str:
    """The text with these spans blanked out, and whatever is in quotes."""
    for start, end in [*spans, *(found.span() for found in QUOTED.finditer(text))]:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text


def between(pattern: re.Pattern[str], text: str, mask: str) -> list[tuple[str, str]]:
    """The parts that the pattern divides the text into, each with its mask."""
    edges = [0, *(edge for found in pattern.finditer(mask) for edge in found.span()), len(text)]
    return [(text[start:end], mask[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def split(pattern: re.Pattern[str], text: str, mask: str) -> list[str]:
    return [part for part, _ in between(pattern, text, mask)]


def partition(separator: str, text: str, mask: str) -> tuple[str, str, str]:
    at = mask.find(separator)
    return (text, "", "") if at < 0 else (text[:at], separator, text[at + len(separator) :])
