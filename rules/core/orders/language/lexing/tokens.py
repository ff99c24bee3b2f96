"""Splitting a line into words, with each name kept whole."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from rules.core.context.world import World
from rules.core.model.lazy import lazy
from rules.core.model.name_spans import NameIndex, Span
from rules.core.model.names import QUOTED
from rules.core.orders.language.english import fillers, spellings
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.words import NAME, Token, Words

_TOKEN = re.compile(
    r"""
      \#[a-z][\w-]*                                                 # a handle
    | \d+(?:\.\d+)?\s*,\s*-?\d+(?:\.\d+)?                           # a point...
      (?!\d|\s*(?:(?:and|&)[ ]\d|in\b|inch|"|cm))                   # ...unless it is a list or a length
    | \d*\.?\d+(?=(?:in|inch|inches|cm|ap|hp|x)\b) | \d*\.\d+       # a number, apart from its unit
    | (?<=\w)['’](?:s|ll|d|re|m|ve)\b                               # the end of a contraction
    | w/ | \bvs\.
    | [^\W_]+(?:['’](?!(?:s|ll|d|re|m|ve)\b)[^\W_]+)*               # a word
    | --> | -> | => | -- | \.\.\. | '' | (?<!\w)- | -(?!\w)
    | [^\w\s*`|~-]                                                  # any other mark, but for Markdown's
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NOT_WORDS = re.compile(
    r"""
      ^\s*(?:(?:[-*•+>]|\#+|-\#|\d+[.)]|\[[ x]?\])\s+)+             # a list's bullet, or a heading's mark
    | ~~.*?~~                                                       # what is struck out
    | (?<!\S):[a-z_]+:(?!\S)                                      # an emoji by its name
    | <a?:\w+:\d+> | <@[!&]?\d+> | :[)(DP]\B                        # emoji, mentions and smileys
    """,
    re.VERBOSE,
)
_PICTURES = ("So", "Sk", "Mn", "Cf", "Me")
"""The Unicode categories that emoji are made of."""
BEFORE_A_SENTENCE = ("", ".", ";", ":")
_BEFORE_TERRAIN = ("on", "to", "from", "toward")
_CLIPPED_LINKS = {"n": "and", "w": "with"}
_BEFORE_A_COMPASS_POINT = ("move", "go", "run")
_AFTER_A_COMPASS_POINT = ("then", "and", "via", "of", "edge", "else")


class Tokenizer:
    def __init__(self, world: World[Any], lexicon: Lexicon) -> None:
        self._world, self._lexicon = world, lexicon

    def words(self, source: str, start: int, end: int) -> Words:
        """The words of one line of a post."""
        line = _NOT_WORDS.sub(lambda found: " " * len(found[0]), source[start:end])
        tokens = (token._replace(start=start + token.start, end=start + token.end) for token in self._tokens(line))
        words = Words(source, tuple(tokens))
        settled = (token._replace(word=self._in_context(words[:at], words[at:])) for at, token in enumerate(words))
        return Words(source, tuple(settled))

    def _tokens(self, line: str) -> Iterator[Token]:
        mask, done = self._lexicon.phrases.mask(line), 0
        for start, end in self._name_spans(line):
            if start >= done:
                yield from self._plain_tokens(line, mask, done, start)
                yield Token(line[start:end], NAME, start, end)
                done = end
        yield from self._plain_tokens(line, mask, done, len(line))

    def _name_spans(self, line: str) -> list[Span]:
        """In order, and each before any that lie inside it."""
        odd = [each.span() for label in self._odd_labels for each in re.finditer(rf"{re.escape(label)}\b", line)]
        quoted = [each.span() for each in QUOTED.finditer(line)]
        return sorted([*self._names.spans(line), *odd, *quoted], key=lambda span: (span[0], -span[1]))

    def _plain_tokens(self, line: str, mask: str, start: int, end: int) -> Iterator[Token]:
        for found in _TOKEN.finditer(line, start, end):
            text, at = found[0], found.start()
            if text in spellings.SPELLINGS or unicodedata.category(text[0]) not in _PICTURES:
                is_a_unit = text == "in" and line[at - 1 : at].isdecimal()
                word = "inch" if is_a_unit else self._lexicon.word(text)
                yield Token(text, word, at, found.end(), glued=mask[at] == "_")

    def _in_context(self, before: Words, words: Words) -> str:
        """What the first of some words is, given its neighbours: Hope may be a figure, and `n` may be `and`."""
        token = words.tokens[0]
        is_a_name = self._is_a_figure(before, words) or self._is_terrain(before, token)
        if is_a_name and self._looks_like_grammar(token) and not token.glued:
            return NAME
        if token.text == "4" and words[1:].first == "the":
            return "for"
        return _CLIPPED_LINKS[token.text] if _is_a_clipped_link(before, words) else token.word

    def _is_a_figure(self, before: Words, words: Words) -> bool:
        text, after = words.tokens[0].text, words[1:]
        piece = next(iter(self._world.named(text)), None) if text[0].isalpha() else None
        if piece is None:
            return False
        if after.first == ":":
            return True
        if text not in piece.names() or text == "I":
            return False
        opens = before.last in BEFORE_A_SENTENCE
        is_doubtful = opens and (text == piece.label or self._lexicon.verb(words, spells=False))
        return not is_doubtful or self._lexicon.verb(after) is not None

    def _is_terrain(self, before: Words, token: Token) -> bool:
        return token.text in self._terrain_names and before.last in _BEFORE_TERRAIN

    def _looks_like_grammar(self, token: Token) -> bool:
        is_a_filler = fillers.FILLERS.fullmatch(token.word) is not None
        return self._lexicon.is_known(token) or is_a_filler or token.word != token.text.lower()

    @lazy
    def _names(self) -> NameIndex:
        return NameIndex(self._world.state.given_names())

    @lazy
    def _odd_labels(self) -> list[str]:
        """Those such as `?4`, which punctuation would split."""
        return [piece.label for piece in self._world.pieces() if piece.label[1:] and not piece.label.isalnum()]

    @lazy
    def _terrain_names(self) -> set[str]:
        board = self._world.state.board
        return {each.name for each in board.terrain} if board else set()


def is_speech(token: Token) -> bool:
    """What a figure says aloud is in quotes and has punctuation, where a quoted name has none or is known."""
    return token.word == NAME and token.text[0] in '"“' and token.text[-2] in ".!?,"


def _is_a_clipped_link(before: Words, words: Words) -> bool:
    """In lower case and before another word, `n` and `w` are no compass points."""
    following = words[1:].first
    is_a_way = before.last in _BEFORE_A_COMPASS_POINT or following in _AFTER_A_COMPASS_POINT
    return words.tokens[0].text in _CLIPPED_LINKS and following.replace(NAME, "a").isalpha() and not is_a_way
