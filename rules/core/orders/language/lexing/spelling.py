"""A typed word's dictionary form: `shoots` is `shoot`, and so is `shoto`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from rules.core.game.definition import Game
from rules.core.model.names import fold, is_slip
from rules.core.offers.offer import Offer
from rules.core.orders.language.english import spellings
from rules.core.orders.language.english.known import SHARED_PATTERNS

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"))
_DOUBLED = re.compile(r"(.*(.))\2(?:ing|ed)")
_IN_A_PATTERN = re.compile(r"\(\?P<\w+>|\\[a-zA-Z]|\[[^]]*]|([a-z]{2,})")
_VOWELS = re.compile("[aeiou]")
_SHORT_VERBS = ("go", "do")
_LONG_WORD = 6


class Vocabulary(NamedTuple):
    known: frozenset[str]
    """Every word that the grammar uses."""
    correctable: frozenset[str]
    """Those for which a slip of the thumb is put right."""

    def dictionary_form(self, plain: str) -> str | None:
        likeliest = sorted(stems(plain), key=lambda stem: stem not in self.known)  # `Losing` is `lose`, and not `los`.
        forms = (word for word in (plain, *likeliest) if word in spellings.SPELLINGS or word in self.known)
        return next(map(_standard, forms), None)

    def corrected(self, plain: str) -> str:
        """The word that an unknown one is a slip for, if there is only one."""
        forms = (plain, *stems(plain)[:2])
        near = {word for form in forms for word in self.correctable if _is_mistyped(form, word)}
        near = near or {word for word in self.correctable if _is_clipped(plain, word)}
        meant = {_standard(word) for word in near}
        return meant.pop() if len(meant) == 1 else plain


@lru_cache(maxsize=32)
def vocabulary_of(game: Game[Any], verbs: tuple[type[Offer[Any]], ...]) -> Vocabulary:
    book = game.phrasebook
    own = [fold(name) for verb in verbs for name in (verb.verb, *verb.aliases)]
    known = _words_in([*own, *book.verbs, *book.answers, *book.details, *SHARED_PATTERNS]) | {"a"}
    return Vocabulary(known, _words_in([*own, *(topic.name for topic in game.topics), *spellings.OFTEN_MISSPELT]))


def plain_form(text: str) -> str:
    """In lower case and, if it is a word, without accents or apostrophes."""
    typed = text.replace("’", "'").lower()
    return typed if typed in spellings.SPELLINGS or not typed[0].isalpha() else fold(text)


def stems(word: str) -> list[str]:
    """What a word might be a plural or a tense of."""
    found = [word.removesuffix(ending) + restored for ending, restored in _ENDINGS if word.endswith(ending)]
    if doubled := _DOUBLED.fullmatch(word):
        found.append(doubled[1])
    return [stem for stem in found if len(stem) > 2 or stem in _SHORT_VERBS]


def _standard(word: str) -> str:
    return spellings.SPELLINGS.get(word, word)


def _is_mistyped(typed: str, word: str) -> bool:
    """A short word with one wrong letter is another word: `tame` is no slip for `take`."""
    is_another = len(typed) == len(word) < _LONG_WORD and sorted(typed) != sorted(word)
    return is_slip(typed, word) and not is_another


def _is_clipped(typed: str, word: str) -> bool:
    """Whether a word has only lost its vowels, as `cvr` has."""
    return len(word) > len(typed) > 2 and typed == word[0] + _VOWELS.sub("", word[1:])


def _words_in(patterns: Iterable[str]) -> frozenset[str]:
    return frozenset(word for pattern in patterns for word in _IN_A_PATTERN.findall(pattern) if word)
