"""What a noun phrase could mean: `Wat`, `both thieves`, `their wounded thug`, `the treasure on the left`.

Each word narrows a list of pieces and terrain. Choosing among what is left is for `choosing`.
Every `_take` method notes the words that it reads and returns those that are left, or None if it reads none.
"""

from typing import Any

from rules.core.context.world import World
from rules.core.geometry.place_grammar import is_square
from rules.core.model.names import fold
from rules.core.orders.language.english import directions, nouns
from rules.core.orders.language.lexing.kit import Kit
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.things.catalogue import Catalogue, singulars
from rules.core.orders.language.things.description import OF_THE_ACTOR, Description, Side, pieces_among
from rules.core.orders.language.things.naming import ME, NounReader
from rules.core.orders.language.words import Found, Words, phrase

LONGEST_PHRASE = 14
_RANKS_AS_NOUNS = ("nearest", "weakest", "same")
_RANKS_AFTER_A_NOUN = ("nearest", "hurt", "weakest")
_RANKS_IN_OTHER_WORDS = ((nouns.WEAKENED, "weakest"), (nouns.FIGHTING_IT, "nearest"))
_THE_ACTORS = ("his", "her", "my")
_LEAVES_IT_OPEN = phrase(r"who|whoever|which|whichever|whatever|that|anyone|anything")
_BEFORE_A_SUBJECT = phrase(r"the|my|our|both")
_ARMED_WITH = phrase(r"(with|carry|hold|wield) (the|an?)")
_WHAT_IT_DOES = phrase(r"fight|attack|engage|guard|chase")
_RIGHT_AT = phrase(r"in|inside|on( top of)?|atop|at|under")
_ONLY_COMPARED = phrase(r"nearest( to)?|threaten|menace|face|chase")
_RIGHT_AT_INCHES, _NEARBY_INCHES = 3, 9
_WAYS = {"left": "west", "right": "east"}
_RELATIVE_PRONOUNS = ("who", "that")


class Descriptions:
    def __init__(self, world: World[Any], lexicon: Lexicon) -> None:
        self._world, self._lexicon = world, lexicon
        self._catalogue = Catalogue(world, lexicon.book)
        self._nouns = NounReader(self._catalogue, lexicon)
        self._read: dict[Words, Description | None] = {}

    def read(self, words: Words) -> Description | None:
        """What all of these words describe, or None if they are no such phrase."""
        if words not in self._read:
            self._read[words] = self._describe(words) if 0 < len(words) <= LONGEST_PHRASE else None
        return self._read[words]

    def is_a_name(self, words: Words) -> bool:
        return bool(self._world.named(words.said))

    def is_a_sort(self, words: Words) -> bool:
        return any(self._catalogue.of_sort(each) for each in (fold(words.said), *singulars(words.said)))

    def is_an_absent_figure(self, words: Words) -> bool:
        """`The ranger`, where there is none."""
        noun = words.after(_BEFORE_A_SUBJECT).said
        return bool(noun) and any(map(self._catalogue.is_absent, (fold(noun), *singulars(noun))))

    def _describe(self, words: Words) -> Description | None:
        found, rest = Description(words, plural=bool(words.search(nouns.COLLECTIVE))), words
        if self._nouns.take_name(found, words):
            return found
        up_to_the_noun = (self._take_adjective, self._nouns.take, self._take_colour)
        after_the_noun = (self._nouns.take, self._take_qualifier)
        while rest:
            takers = after_the_noun if found.things else up_to_the_noun
            after = next((left for take in takers if (left := take(found, rest)) is not None), None)
            if after is None:
                return None
            rest = after
        if not found.things and found.ranks and found.ranks[-1] in _RANKS_AS_NOUNS and words.last != "next":
            found.things, found.anybody, found.is_generic = [*self._catalogue.figures], True, True
        return found if found.things else None

    def _take_adjective(self, found: Description, words: Words) -> Words | None:
        if any(self.is_a_name(words[:length]) for length in (2, 3) if length <= len(words)):
            return None
        if (rest := self._take_determiner(found, words)) is not None:
            found.bare = False
            return rest
        if not found.bare and words[1:] and self._is_a_square(words[:1]):
            found.beside, found.within = words[:1], _RIGHT_AT_INCHES  # `The F10 token`
            return words[1:]
        return self._take_rank(found, words)

    def _take_determiner(self, found: Description, words: Words) -> Words | None:
        """Whose it is, how many, or which by number."""
        if match := words.match(nouns.OWN):
            found.side = Side.OWN
        elif (match := words.match(nouns.THEIRS)) and self._has_noun(match.rest):
            found.side = Side.ENEMY
        elif match := words.match(nouns.ANY_ONE):
            found.anybody, found.count = True, 1
        elif match := words.match(nouns.EVERY):
            found.plural, found.count = True, 2 if words.first == "both" else None
        elif not (match := self._article(words)):
            return _take_number(found, words)
        return match.rest

    def _article(self, words: Words) -> Found | None:
        """A word before the noun that narrows nothing."""
        articles = filter(None, map(words.match, (nouns.DETERMINER, nouns.WHOSEVER)))
        return next((each for each in articles if words.first != "whatever" or self._has_noun(each.rest)), None)

    def _has_noun(self, words: Words) -> bool:
        """Whether a noun is still to come. In `enemy he can see`, `enemy` was the noun."""
        is_a_phrase = words.first not in _RELATIVE_PRONOUNS and self.read(words) is not None
        return is_a_phrase and not words.match(nouns.ON_THE)

    def _take_rank(self, found: Description, words: Words) -> Words | None:
        for rank, pattern in nouns.RANKS.items():
            if match := words.match(pattern):
                found.ranks.append(rank)
                found.bare = False
                return match.rest
        status = fold(words[:1].said)
        if any(status in piece.statuses for piece in self._catalogue.pieces):
            found.ranks.append(status)
            return words[1:]
        return None

    def _take_colour(self, found: Description, words: Words) -> Words | None:
        """An unknown adjective, unless it could be half of the name of something that is not here."""
        token = words.tokens[0]
        is_unknown = token.word.isalpha() and not token.glued and not self._lexicon.is_known(token)
        if found.bare or not is_unknown or len(words) < 2:
            return None
        found.colour.append(token.text)
        return words[1:]

    def _take_qualifier(self, found: Description, words: Words) -> Words | None:
        """One phrase that comes after the noun."""
        if words.first in ("is", "'s") and not found.words.search(_LEAVES_IT_OPEN):
            return None  # `Ash is hurt` is a statement, where `whoever is hurt` is somebody.
        if words.match(_WHAT_IT_DOES) and not words[:1].said.lower().endswith(("ing", "in", "ed")):
            return None  # `Wat fights Orm` is an order, where `the thug fighting Orm` is somebody.
        words, found.bare = words.after(nouns.WHO_IS), False
        if not words:
            return words
        if words.first == "the" and words.last == "one" and (rest := self._take_rank(found, words[1:])):
            return rest
        if match := words.match(nouns.IN_SIGHT):
            return match.rest
        if match := words.match(nouns.OF_THE_ENEMY):
            found.side = Side.ENEMY
            return match.rest
        for pattern, rank in _RANKS_IN_OTHER_WORDS:
            if match := words.match(pattern):
                found.ranks.append(rank)
                return match.rest
        if match := words.match(nouns.LADEN):
            found.anybody = False
            return match.rest if found.narrow(self._catalogue.carriers(), sort="") else None
        if (match := words.match(_ARMED_WITH)) and (rest := self._take_weapon(found, match.rest)) is not None:
            return rest
        return self._take_whereabouts(found, words)

    def _take_weapon(self, found: Description, words: Words) -> Words | None:
        """`The one with the bow`. In `shoot the thug with the bow`, it is the actor's."""
        pieces = pieces_among(found.things)
        if found.anybody or found.ranks or not (found.is_generic or all(map(self._lexicon.is_own, pieces))):
            return None
        armed = [(piece, Kit(self._world, self._lexicon.book, [piece]).at(words)) for piece in pieces]
        bearers, mentions = [piece for piece, has in armed if has], [has for _, has in armed if has]
        return words[len(mentions[0].words) :] if len(pieces) > 1 and found.narrow(bearers) else None

    def _take_whereabouts(self, found: Description, words: Words) -> Words | None:
        """`By the wall`, `on the left` or `to his right`."""
        side = words.match(directions.SIDE_OF) if found.things[1:] else None
        if (match := side or words.match(nouns.CLOSE_TO)) and (landmark := self._landmark(match.rest)):
            found.beside = landmark
            if side:
                found.way = _WAYS.get(side["way"].line, side["way"].line)
            elif not (match.words.fits(_ONLY_COMPARED) or (isinstance(landmark, Description) and landmark.is_generic)):
                found.within = _RIGHT_AT_INCHES if match.words.fits(_RIGHT_AT) else _NEARBY_INCHES
            found.anybody &= bool(found.side)
            return words[:0]
        place = words.match(nouns.ON_THE)
        if place is None and not any(words.match(nouns.RANKS[each]) for each in _RANKS_AFTER_A_NOUN):
            return None
        if place and place.words.line == "to" and place.rest.match(nouns.RANKS["nearest"]):
            return None  # `Wat to nearest token` says where he goes.
        rest = self._take_rank(found, place.rest if place else words)
        if rest is None:
            return None
        if place and place.words.first == "to" and place.words.last in _THE_ACTORS:
            found.ranks[-1] += OF_THE_ACTOR
        return rest.after(nouns.SIDE_WORD)

    def _landmark(self, words: Words) -> Description | Words | None:
        if words.fits(nouns.THIRD_PERSON, ME) or self._is_a_square(words):
            return words
        found = self.read(words)
        return None if found is None or (found.anybody and found.is_generic) else found

    def _is_a_square(self, words: Words) -> bool:
        return bool(self._catalogue.terrain) and is_square(words.said, self._world.board) and not self.is_a_name(words)


def _take_number(found: Description, words: Words) -> Words | None:
    if words.first.isdecimal() and words[1:]:
        found.plural, found.count = True, int(words.first[:3])
    elif words.first in nouns.ORDINALS:
        found.number = nouns.ORDINALS.index(words.first) + 1
    else:
        return None
    return words[1:]
