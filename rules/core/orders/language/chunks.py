"""Cutting a line at its punctuation and linking words, before anything is known of what the parts mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from rules.core.game.phrasebook import Phrasebook
from rules.core.model.base import Syntax
from rules.core.orders.language import english
from rules.core.orders.language.lexicon import Lexicon
from rules.core.orders.language.words import NAME, Token, Words, phrase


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
_TIES_A_PHRASE = phrase(
    r"not so|nothing else|(everyone|all|anyone|everything)( else)? (else|but)|(go|run|head|move|chase|follow|off) after"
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


def chunks(line: Words, lexicon: Lexicon, book: Phrasebook) -> list[Chunk]:
    return list(_Cutter(line, lexicon, book).cut())


class _Cutter:
    def __init__(self, line: Words, lexicon: Lexicon, book: Phrasebook) -> None:
        self._line, self._lexicon, self._book = line, lexicon, book
        self._words = line.without(english.FILLERS)

    def cut(self) -> Iterator[Chunk]:
        words, first, at = self._words, 0, 0
        pause, joints, link = Pause.LINE, tuple[str, ...](), words[:0]
        while at <= len(words):
            answer = self._answer(words[at:])
            length, stop, joint = (0, Pause.NONE, "") if answer else self._separator(first, at)
            if not (answer or length or at == len(words)):
                at += 1
                continue
            if first < at:
                yield Chunk(pause, joints, link, words[first:at], self._typed(first, at))
                pause, joints, link = Pause.NONE, (), words[:0]
            if answer:
                length = len(answer[0])
                yield Chunk(pause, joints, link, answer[0], answer[0], answer[1])
                pause, joints, link = Pause.NONE, (), words[:0]
            else:
                # A stop ends a sentence even if a word such as `if` was left hanging in it.
                kept = () if stop >= Pause.STOP else joints
                pause, joints = max(pause, stop), (*kept, joint) if joint else kept
                link += words[at : at + length]
            first = at = at + max(length, 1)

    def _typed(self, first: int, end: int) -> Words:
        before, after = self._words[:first].tokens, self._words[end:].tokens
        start, stop = before[-1].end if before else 0, after[0].start if after else len(self._line.source)
        return Words(self._line.source, tuple(token for token in self._line if start <= token.start < stop))

    def _answer(self, words: Words) -> tuple[Words, Syntax] | None:
        if words and not words.tokens[0].glued:
            for pattern, template in self._book.answers.items():
                if found := words.match(phrase(pattern)):
                    return found.words, found.filling(template).replace(" one", " 1")
        return None

    def _separator(self, first: int, at: int) -> tuple[int, Pause, str]:
        """How many words here divide two chunks, and as what."""
        words = self._words[at:]
        if not words or words.tokens[0].glued or self._is_tied(first, at):
            return 0, Pause.NONE, ""
        if self._is_in_a_heading(words.tokens[0]):
            return 0, Pause.NONE, ""
        if (
            is_speech(words.tokens[0])
            and self._words[:at].last not in ("to", "as", "add")
            and not self._lexicon.phrases.is_a_name(words.tokens[0].text)
        ):
            return 1, Pause.COMMA, ""
        if words.first in _PAUSES and not (words.first == "-" and words[1:].first[:1].isdecimal() and _touch(words)):
            return 1, _PAUSES[words.first], ""
        if words.first in _SHORT_FOR_AND and self._lexicon.verb(words[1:]):
            return 1, Pause.NONE, "and"
        if words.first == "so" and self._words[:at].last == "if":
            return 0, Pause.NONE, ""
        if words.first == "so" and self._words[:at].last in ("", ".", ";", ":"):
            return 1, Pause.NONE, ""
        for joint, pattern in english.JOINTS.items():
            if found := words.match(pattern):
                return len(found.words), Pause.NONE, joint
        return 0, Pause.NONE, ""

    def _is_tied(self, first: int, at: int) -> bool:
        return any(self._words[start : at + 1].fullmatch(_TIES_A_PHRASE) for start in range(max(first, at - 2), at))

    def _is_in_a_heading(self, token: Token) -> bool:
        """The brackets in `Wat (the left one):` are part of who is meant."""
        start, end = self._line.span
        return any(each.start() <= token.start < each.end() for each in _GLOSS.finditer(self._line.source, start, end))


def is_speech(token: Token) -> bool:
    """What a figure says aloud is in quotes and has punctuation, where a quoted name has none or is known."""
    return token.word == NAME and token.text[0] in '"“' and token.text[-2] in ".!?,"


def _touch(words: Words) -> bool:
    return words.tokens[0].end == words.tokens[1].start
