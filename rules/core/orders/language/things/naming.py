"""The noun of a description: a name, a sort, a word such as `enemy`, or a slip for one of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.model.names import fold, unquoted
from rules.core.orders.language.english import nouns, objects
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.things.catalogue import Catalogue, singulars
from rules.core.orders.language.things.description import Description, Side, Thing, is_among
from rules.core.orders.language.words import NAME, Words, phrase
from rules.core.state.pieces import Piece

ME = phrase(r"me|us")
_LONGEST_NAME, _SHORTEST_CUT, _SHORT_WORD = 4, 3, 5
_NUMBERED = re.compile(r"(\D+?) ?(\d+)")
_ITS_NUMBER = phrase(r"(# |number |no )?(?P<number>\d+|one)")
_BEFORE_A_SECOND_NOUN = phrase(r",|the")


@dataclass(frozen=True)
class NounReader:
    catalogue: Catalogue
    lexicon: Lexicon

    def take(self, found: Description, words: Words) -> Words | None:
        """Narrows a description by the noun that these begin with, and returns the words that are left."""
        if found.things and words[1:]:
            words = words.after(_BEFORE_A_SECOND_NOUN)
        for name in words.beginnings(_LONGEST_NAME):
            if self.take_name(found, name):
                return words[len(name) :]
        if found.sort and not found.number and (numbered := words.match(_ITS_NUMBER)):
            found.named = None
            found.number = 1 if numbered["number"].line == "one" else int(numbered["number"].line[:4])
            return numbered.rest
        if (rest := self._take_generic(found, words)) is not None:
            return rest
        slips = (name for name in words.beginnings(_LONGEST_NAME) if self._take_misspelt(found, name))
        return next((words[len(name) :] for name in slips), None)

    def take_name(self, found: Description, words: Words) -> bool:
        """Narrows to what has exactly this name, or is of exactly this sort."""
        text = unquoted(f"{words[:-1].said} {words.last}" if words[1:] and words.last.isdecimal() else words.said)
        if self._is_only_a_word(found, words, text):
            return False
        named = self.catalogue.named(text)
        if words.last == "'s" and not named:
            return False
        if alike := self.catalogue.of_sort(fold(text)):
            return found.narrow(alike, sort=fold(text), named=() if found.number else named)
        for sort in () if named else singulars(text):
            if alike := self.catalogue.of_sort(sort):
                return found.narrow(alike, sort=sort, plural=True)
        if numbered := _NUMBERED.fullmatch(fold(text)):
            sort = numbered[1].strip()
            if (alike := self.catalogue.of_sort(sort)) and isinstance(alike[0], Piece):
                fits = found.narrow(alike, sort=sort, named=named)
                found.number = int(numbered[2][:4]) if fits else found.number
                return fits
        terrain = [each for each in self.catalogue.terrain if fold(each.name) == fold(text)]
        return found.narrow(named or terrain, sort="")

    def _is_only_a_word(self, found: Description, words: Words, text: str) -> bool:
        """Whether it is `me`, `the one` or `at`, even if some figure is called that."""
        if words.fits(ME) or words.first == "i":
            return True
        if not text.islower():
            return False
        is_generic = not found.bare and words.fits(nouns.FIGURE) and not self.catalogue.of_sort(text)
        return is_generic or (len(text) == 2 and self.lexicon.is_known(words.tokens[0]))

    def _take_generic(self, found: Description, words: Words) -> Words | None:
        if match := words.match(nouns.CARRIER):
            found.things, found.sort = [*self.catalogue.carriers()], ""
            return match.rest if found.things else None
        for pattern, side in (
            (nouns.ENEMY, Side.ENEMY),
            (nouns.FRIEND, Side.OWN),
            (nouns.MONSTER, None),
            (nouns.TOKEN, None),
            (nouns.FIGURE, None),
        ):
            match, is_first = words.match(pattern), not found.things
            if match and (found.narrow(self._meant_by(pattern, found)) or is_first):
                # `Whoever` is on whichever side the verb is for.
                found.side = found.side or (None if match.words.match(nouns.WHOEVER) else side)
                found.anybody |= is_first and pattern is nouns.ENEMY
                found.is_generic = is_first and pattern is nouns.FIGURE
                found.plural |= match.words.said.lower().endswith(("s", "men"))
                return match.rest if found.things else None
        return None

    def _meant_by(self, noun: re.Pattern[str], found: Description) -> Sequence[Thing]:
        if noun is nouns.MONSTER:
            return [piece for piece in self.catalogue.figures if piece.controller is None]
        if noun is nouns.TOKEN:
            return [piece for piece in self.catalogue.pieces if not piece.team]
        return found.things if noun is nouns.FIGURE and found.things else self.catalogue.figures

    def _take_misspelt(self, found: Description, words: Words) -> bool:
        """A name or sort that is cut short or has a slip in it."""
        if partly := self._partly_named(words, is_a_noun=not found.bare):
            return found.narrow(partly, sort="")
        text = unquoted(words.said)
        if not self._may_be_a_slip(words, text):
            return False
        for typed, plural in ((text, False), *((each, True) for each in singulars(text))):
            sorts, named = self.catalogue.sorts_like(typed), self.catalogue.named_like(typed)
            if any(piece.out for piece in named) and not plural:
                return False  # It may be meant for one who has fallen.
            alike = [thing for sort in sorts for thing in self.catalogue.of_sort(sort)]
            if things := alike + [piece for piece in named if not is_among(piece, alike)]:
                return found.narrow(things, sort=sorts[0] if len(sorts) == 1 else "", plural=plural)
        return False

    def _may_be_a_slip(self, words: Words, text: str) -> bool:
        if len(text) < _SHORTEST_CUT or words.last.isdecimal() or (words.last == NAME and len(words) > 1):
            return False
        ends = (token for token in words[:1] + words[-1:] if token.word != NAME)
        is_grammar = any(self.lexicon.is_known(token) or not token.text.isalnum() for token in ends)
        return not is_grammar or (words.fits(objects.ANY_WEAPON) and len(text) > _SHORT_WORD)

    def _partly_named(self, words: Words, *, is_a_noun: bool) -> list[Thing]:
        typed = {fold(token.text) for token in words}
        says_little = any(word.isdecimal() or len(word) < 2 for word in typed) or words.search(nouns.SMALL_WORD)
        is_grammar = not is_a_noun and all(map(self.lexicon.is_known, words)) and words.said.islower()
        return [] if says_little or is_grammar else self.catalogue.partly_named(typed)
