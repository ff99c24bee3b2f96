"""Whether some words name figures, and so may be who a clause is about."""

from dataclasses import dataclass

from rules.core.geometry.place_grammar import PLACE_WORDS
from rules.core.orders.language.english import links, nouns
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import Side, pieces_among
from rules.core.orders.language.words import Words, phrase

SPEAKER = phrase(r"i|we|you|me|us|myself")
CARRIED_ON = phrase(
    r"who|he|she|it|they|him|her|them|both( of them)?|each( of them)?|(all|each)( \d+)? of them|the 2 of them"
    r"|all \d+( of (you|us))?|them both"
)
"""A subject that stands for whoever was spoken of before."""
FOLLOWS_A_SUBJECT = phrase(
    rf"{'|'.join(PLACE_WORDS)}|->|up|down|left|right|next|near|by|out|over|\d\S*|[a-z]{{1,2}}\d+|where|still|twice"
    r"|closer|a"
)
LONGEST_SUBJECT = 16
_UNIT = phrase(r'inch|inches|cm|"')


@dataclass(frozen=True)
class Subjects:
    lexicon: Lexicon
    descriptions: Descriptions

    def is_subject(self, words: Words, *, own: bool = False) -> bool:
        """Whether these name nothing but figures. One who is not the seat's `own` is refused later, by name."""
        first, *others = (part for each in words.split(links.EXCEPT) for part in listed(each))
        are_listed = self._is_one(first, own=own) and all(
            self._is_one(each, own=own) or _is_a_number(first, each) for each in others
        )
        return are_listed or self._is_one(words, own=own)

    def leading(self, words: Words) -> Words:
        """The subject that some words begin with. In `archer behind the wall`, the rest is where it goes."""
        found = [each for each in words.beginnings(LONGEST_SUBJECT) if self.is_subject(each, own=True)]
        found = [each for each in found if not words[len(each) :].match(_UNIT)]  # `archer 2 inches left`
        if not found:
            return words[:0]
        if self._ends_in_its_number(found[0]) or (found[0] == words and not self._ends_in_a_landmark(words)):
            return found[0]
        return next((each for each in found if words[len(each) :].match(FOLLOWS_A_SUBJECT)), found[0])

    def _ends_in_its_number(self, words: Words) -> bool:
        """`Thug 2` is a figure, unless there is no second thug."""
        found = self.descriptions.read(words) if words.last.isdecimal() else None
        return found is not None and len(found.things) >= max(2, found.number or len(found.things) + 1)

    def _ends_in_a_landmark(self, words: Words) -> bool:
        found = self.descriptions.read(listed(words)[-1])
        return bool(found and found.beside)

    def _is_one(self, words: Words, *, own: bool) -> bool:
        if words.fits(SPEAKER, CARRIED_ON, nouns.WHOLE_SIDE, nouns.EVERYONE_ELSE):
            return True
        found = self.descriptions.read(words) if self.lexicon.has_figures else None
        if found is None:
            return self.lexicon.has_figures and self.descriptions.is_an_absent_figure(words)
        if found.is_anybody_at_all or (own and found.side is Side.ENEMY):
            return False
        figures = [found.named] if found.named and found.number else pieces_among(found.things)
        return any(self.lexicon.is_own(each) if own else each.side or each.owner for each in figures)


def listed(words: Words) -> list[Words]:
    return [part for part in words.split(links.AND) if part] or [words]


def _is_a_number(first: Words, other: Words) -> bool:
    """The 2 of `thugs 1 and 2`."""
    return other.line.isdecimal() and first.said[-1].isdecimal()
