"""A run of typed words, which patterns can be matched against and which remembers where it was typed."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy

NAME = "_"
"""The word of a token that is a name, whatever grammar it may seem to hold."""
_EMPHASIS = str.maketrans("", "", "*`|")


class Token(NamedTuple):
    text: str
    word: str
    """In lower case and dictionary form, with any slip of the thumb put right."""
    start: int
    end: int
    glued: bool = False
    """It is inside a name such as Bones of the Earth, so no order ends at it."""


@cache
def phrase(pattern: Syntax) -> re.Pattern[str]:
    """A pattern that fits whole words only."""
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


@dataclass(frozen=True)
class Words:
    source: str
    tokens: tuple[Token, ...] = ()

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.source, self.tokens[part])

    def __add__(self, other: "Words") -> "Words":
        return Words(self.source, self.tokens + other.tokens)

    @lazy
    def line(self) -> str:
        """What patterns are matched against."""
        return " ".join(token.word for token in self.tokens)

    @property
    def first(self) -> str:
        return self.tokens[0].word if self.tokens else ""

    @property
    def last(self) -> str:
        return self.tokens[-1].word if self.tokens else ""

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end

    @property
    def said(self) -> str:
        """Just these words, as they were typed."""
        spaced = (token.text if last.end == token.start else f" {token.text}" for last, token in pairwise(self.tokens))
        return self.tokens[0].text + "".join(spaced) if self.tokens else ""

    @property
    def quoted(self) -> str:
        """All that was typed from the first word to the last."""
        return " ".join(self.source[slice(*self.span)].translate(_EMPHASIS).split()) if self.tokens else ""

    @property
    def typed_after(self) -> str:
        """All that the post goes on to say."""
        return self.source[self.span[1] :]

    def beginnings(self, longest: int | None = None) -> Iterator["Words"]:
        """Each run that these begin with, longest first."""
        return (self[:length] for length in range(len(self.tokens[:longest]), 0, -1))

    def keeping(self, is_kept: Callable[[Token], bool]) -> "Words":
        return Words(self.source, tuple(filter(is_kept, self.tokens)))

    def typed_within(self, start: int, end: int) -> "Words":
        """The words in this stretch of the post."""
        return self.keeping(lambda token: start <= token.start < end)

    def reading(self, word: Syntax) -> "Words":
        """One word, as if it had been typed in place of these."""
        return Words(self.source, (Token(word, word, *self.span),))

    def runs_outside(self, others: "Words") -> list["Words"]:
        """Each stretch of these words that are not among the others."""
        runs = groupby(self.tokens, key=others.tokens.__contains__)
        return [Words(self.source, tuple(run)) for is_among, run in runs if not is_among]

    def fits(self, *patterns: re.Pattern[str]) -> bool:
        """Whether one of the patterns takes in all of these words."""
        return any(pattern.fullmatch(self.line) for pattern in patterns)

    def match(self, pattern: re.Pattern[str]) -> "Found | None":
        return self._found(pattern.match(self.line))

    def fullmatch(self, pattern: re.Pattern[str]) -> "Found | None":
        return self._found(pattern.fullmatch(self.line))

    def search(self, pattern: re.Pattern[str]) -> "Found | None":
        """The first match that does not begin inside a name."""
        found = (self._found(each) for each in pattern.finditer(self.line))
        return next((each for each in found if each and each.words and not each.words.tokens[0].glued), None)

    def after(self, pattern: re.Pattern[str]) -> "Words":
        """The words without any number of these at the start."""
        words = self
        while (found := words.match(pattern)) and found.words:
            words = found.rest
        return words

    def without(self, pattern: re.Pattern[str]) -> "Words":
        """The words without every match that lies outside a name."""
        spans = [self.between(*each.span()) for each in pattern.finditer(self.line)]
        gone = {token for words in spans if not any(each.glued for each in words) for token in words}
        return self.keeping(lambda token: token not in gone)

    def split(self, pattern: re.Pattern[str]) -> list["Words"]:
        parts, rest = [], self
        while found := rest.search(pattern):
            parts.append(found.before)
            rest = found.rest
        return [*parts, rest]

    def between(self, start: int, end: int) -> "Words":
        """The words in this stretch of `line`."""
        return self[bisect_left(self._offsets, start) : bisect_left(self._offsets, end)]

    @lazy
    def _offsets(self) -> list[int]:
        return [0, *accumulate(len(token.word) + 1 for token in self.tokens)]

    def _found(self, match: re.Match[str] | None) -> "Found | None":
        return Found(self, match) if match else None


@dataclass(frozen=True)
class Found:
    """A pattern's match, as words."""

    within: Words
    match: re.Match[str]

    def __getitem__(self, group: str) -> Words:
        return self.within.between(*self.match.span(group))

    @property
    def words(self) -> Words:
        return self.within.between(*self.match.span())

    @property
    def before(self) -> Words:
        return self.within.between(0, self.match.start())

    @property
    def rest(self) -> Words:
        return self.within.between(self.match.end(), len(self.within.line))

    @property
    def around(self) -> Words:
        """The words with the match taken out."""
        return self.before + self.rest

    def filling(self, template: Syntax) -> Syntax:
        return template.format_map(self.match.groupdict(""))
