"""Cutting a line at its punctuation and linking words, before anything is known of what the parts mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

from rules.core.model.base import Syntax
from rules.core.orders.language.english import fillers, links
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.tokens import BEFORE_A_SENTENCE, is_speech
from rules.core.orders.language.words import Token, Words, phrase


class Pause(IntEnum):
    NONE = auto()
    COMMA = auto()
    DASH = auto()
    COLON = auto()
    STOP = auto()
    SEMICOLON = auto()
    LINE = auto()


_PAUSES = {",": Pause.COMMA, "-": Pause.DASH, "=": Pause.DASH, ":": Pause.COLON, ".": Pause.STOP, ";": Pause.SEMICOLON}
_GLOSS = re.compile(r"\([^()]{1,60}\)(?=[*_`\s]*:)")
_SHORT_FOR_AND = ("+", "/", "->")
_BEFORE_A_NEW_NAME = ("to", "as", "add")
_BEFORE_NO_RESULT = ("if", "is", "'s", "are", "am", "was", "be")
"""After these, `so` joins nothing: `if so`, `he is so close`."""
_COLON = phrase(r"(?<=\S ):")
_CHANGE_OF_MIND = phrase(r"(sorry )?i (mean|meant)|sorry|scratch that|actually no|(?<!wait )no wait")
_WITHOUT_DOING = phrase(r"without (move|attack|shoot|fire|fight)")
_TIES_A_PHRASE = phrase(
    r"not so|(?<!a )(go|try) and|as \S+ as|(nothing|nobody) else|(everyone|all|anyone|everything)( else)? (else|but)"
    r"|(go|run|head|move|chase|follow|off|scurry|sprint|dash|race|hurry|rush|charge|look) after"
)


@dataclass(frozen=True)
class Chunk:
    """Some `words`, less their fillers, with what comes before them. `typed` has the fillers too."""

    pause: Pause
    joints: tuple[str, ...]
    link: Words
    words: Words
    typed: Words
    answer: Syntax = ""
    """The answer in advance that they are, in the short syntax."""

    @property
    def opens_sentence(self) -> bool:
        return self.pause >= Pause.STOP

    @property
    def is_conditional(self) -> bool:
        return "if" in self.joints or "unless" in self.joints

    def joined(self, other: "Chunk") -> "Chunk":
        return replace(self, words=self.words + other.link + other.words, typed=self.typed + other.link + other.typed)

    @property
    def runs_straight_on(self) -> bool:
        """Whether neither a mark nor a linking word comes before it."""
        return self.pause is Pause.NONE and not self.joints

    @property
    def is_before_colon(self) -> bool:
        return self.typed.typed_after.lstrip("*_`) ").startswith((":", "："))


class _Separator(NamedTuple):
    length: int
    pause: Pause = Pause.NONE
    joint: str = ""


def chunks(line: Words, lexicon: Lexicon) -> list[Chunk]:
    return list(_Cutter(line, lexicon).cut())


class _Cutter:
    def __init__(self, line: Words, lexicon: Lexicon) -> None:
        self._line, self._lexicon = line, lexicon
        self._words = line.without(fillers.FILLERS)
        self._pause, self._link = Pause.LINE, line[:0]
        self._joints: tuple[str, ...] = ()

    def cut(self) -> Iterator[Chunk]:
        first = at = 0
        while at < len(self._words):
            if (answer := self._answer(self._words[at:])) and not self._words[first:at][-3:].search(links.NOT):
                said, order = answer
                yield from self._stretch(first, at)
                yield self._chunk(said, said, order)
                first = at = at + max(len(said), 1)
            elif separator := self._separator(first, at):
                yield from self._stretch(first, at)
                self._note(separator, self._words[at : at + separator.length])
                first = at = at + separator.length
            else:
                at += 1
        yield from self._stretch(first, at)

    def _stretch(self, first: int, end: int) -> list[Chunk]:
        return [self._chunk(self._words[first:end], self._typed(first, end))] if first < end else []

    def _chunk(self, words: Words, typed: Words, answer: Syntax = "") -> Chunk:
        """Gives these words all the separators noted since the last chunk."""
        chunk = Chunk(self._pause, self._joints, self._link, words, typed, answer)
        self._pause, self._joints, self._link = Pause.NONE, (), words[:0]
        return chunk

    def _note(self, separator: _Separator, words: Words) -> None:
        if separator.pause >= Pause.STOP:
            self._joints = ()  # A stop ends a sentence even if a word such as `if` was left hanging in it.
        if separator.joint:
            self._joints += (separator.joint,)
        self._pause = max(self._pause, separator.pause)
        self._link += words

    def _typed(self, first: int, end: int) -> Words:
        before, after = self._words[:first].tokens, self._words[end:].tokens
        start, stop = before[-1].end if before else 0, after[0].start if after else len(self._line.source)
        return self._line.keeping(lambda token: start <= token.start < stop)

    def _answer(self, words: Words) -> tuple[Words, Syntax] | None:
        if not words.tokens[0].glued:
            unlabelled = (
                words[:3].without(_COLON) + words[3:] if words[:3].search(_COLON) else words[:0]
            )  # `Reroll: no`
            for pattern, template in self._lexicon.book.answers.items():
                if found := words.match(phrase(pattern)) or unlabelled.match(phrase(pattern)):
                    said = words[: words.tokens.index(found.words.tokens[-1]) + 1] if found.words else found.words
                    return said, found.filling(template).replace(" one", " 1")
        return None

    def _separator(self, first: int, at: int) -> _Separator | None:
        """How many words here divide two chunks, and as what."""
        words, last = self._words[at:], self._words[:at].last
        token = words.tokens[0]
        if token.glued or self._is_tied(first, at) or self._is_in_a_heading(token):
            return None
        if is_speech(token) and last not in _BEFORE_A_NEW_NAME and not self._lexicon.phrases.is_a_name(token.text):
            return _Separator(1, Pause.COMMA)
        if token.word in _PAUSES and not _is_a_negative_number(words):
            return _Separator(1, _PAUSES[token.word])
        if token.word in _SHORT_FOR_AND and self._lexicon.verb(words[1:]):
            return _Separator(1, joint="and")
        if at > first and words.match(_CHANGE_OF_MIND) and not self._words[first:at].fits(fillers.CORRECTION):
            return _Separator(0, Pause.COMMA)
        if at > first and words.match(_WITHOUT_DOING):
            return _Separator(0, Pause.COMMA)
        if token.word == "so" and last in _BEFORE_NO_RESULT:
            return None
        if token.word == "so" and last in BEFORE_A_SENTENCE:
            return _Separator(1)
        for joint, pattern in links.JOINTS.items():
            if found := words.match(pattern):
                return _Separator(len(found.words), joint=joint)
        return None

    def _is_tied(self, first: int, at: int) -> bool:
        return any(self._words[start : at + 1].fullmatch(_TIES_A_PHRASE) for start in range(max(first, at - 2), at))

    def _is_in_a_heading(self, token: Token) -> bool:
        """The brackets in `Wat (the left one):` are part of who is meant."""
        start, end = self._line.span
        return any(each.start() <= token.start < each.end() for each in _GLOSS.finditer(self._line.source, start, end))


def _is_a_negative_number(words: Words) -> bool:
    return words.first == "-" and words[1:].first[:1].isdecimal() and words.tokens[0].end == words.tokens[1].start
