"""The verb that some words begin with, whether it is the game's own, plain English or the name of a spell."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.model.lazy import lazy
from rules.core.model.names import fold, matches
from rules.core.offers.offer import DONE, HIT, MOVE, Offer
from rules.core.orders.language.english.verbs import SENSES, Sense
from rules.core.orders.language.lexing.spelling import stems
from rules.core.orders.language.words import NAME, Words, phrase
from rules.core.orders.phrases import Phrases

CAST: Syntax = "cast"
GROUP: Syntax = "group"
RELOAD: Syntax = "reload"
_LONGEST_OFFERED = 3
_LONGEST_SPELL = 4


class Verb(NamedTuple):
    """The verb that some `words` are. `own` is the game's verb that they also name, and `spell` whether a spell."""

    sense: Sense
    words: Words
    own: type[Offer[Any]] | None = None
    order: Syntax = ""
    """How the short syntax begins the same order."""
    spell: bool = False

    @property
    def is_verbatim(self) -> bool:
        """Whether what follows is the game's to read as it stands, such as a new name."""
        return (
            self.sense is Sense.OWN and self.own is not None and (self.own.takes_new_name or not self.own.needs_actor)
        )

    @property
    def is_canonical(self) -> bool:
        """Whether it is a verb of the game's by its proper name, and no alias."""
        return self.stands_for(self.words.line)

    @property
    def is_uninflected(self) -> bool:
        return self.words.line == self.words.said.lower()

    @property
    def defers(self) -> bool:
        """Whether it puts off another order until later, as `overwatch` does."""
        return self.own is not None and self.own.defers

    def stands_for(self, *verbs: Syntax | None) -> bool:
        """Whether it names one of these verbs of the game's."""
        return self.own is not None and self.own.verb in verbs

    def ends_in(self, *endings: str) -> bool:
        """Whether its first word was typed with one of these endings."""
        return self.words.tokens[0].text.lower().endswith(endings)


class VerbFinder:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId, phrases: Phrases) -> None:
        self.has_figures = any(verb.needs_actor for verb in game.verbs)
        self._offered = game.verbs_in(world)[len(game.verbs) :]
        self._game, self._world, self._seat, self._phrases = game, world, seat, phrases

    def find(self, words: Words, *, spells: bool = True) -> Verb | None:
        """Of several verbs, the longest, and then the one that is most the game's own."""
        if not words or words.first == NAME:
            return None
        if spells and words.first == CAST and self._spell(words[1:]):
            words = words[:1]  # What follows is the spell, even if it is Spell Eater.
        found = max(self._candidates(words), key=lambda verb: len(verb.words), default=None)
        spell = self._spell(words) if spells else None
        if not spell:
            return found
        if found is None or len(spell) > len(found.words):
            return Verb(Sense.CAST, spell, spell=True)
        return found._replace(spell=not found.own) if len(spell) == len(found.words) else found

    def offered(self, words: Words) -> Verb | None:
        """The verb that a scenario's rule has made up, which outranks whatever else the word may mean."""
        for own in self._offered:
            for said in words.beginnings(_LONGEST_OFFERED):
                if NAME not in said.line and fold(said.line) == fold(own.verb):
                    return Verb(Sense.OWN, said, own, own.verb)
        return None

    def _candidates(self, words: Words) -> Iterator[Verb]:
        for pattern, template in self._game.phrasebook.verbs.items():
            if found := words.match(phrase(pattern)):
                order = found.filling(template)
                yield Verb(Sense.OWN, found.words, self._phrases.verb_named(order.split()[0]), order)
        senses = SENSES if self.has_figures else (Sense.AUTO,)
        shared = [Verb(sense, found.words) for sense in senses if (found := words.match(phrase(SENSES[sense])))]
        plain = [*takewhile(str.isalnum, words.line.split())]
        if named := self._phrases.exact_verb(" ".join(plain)):
            own, rest = named
            said = words[: len(plain) - len(rest.split())]
            alike = [verb.sense for verb in shared if verb.words == said]
            if own.verb == HIT and not alike:  # `Fire at` is as much a shot as `fire` is.
                alike = [verb.sense for verb in shared if verb.words == said[:1]]
            yield Verb(self._sense_of(own.verb, said, alike), said, own, said.line)
        yield from shared

    def _sense_of(self, verb: Syntax, said: Words, alike: list[Sense]) -> Sense:
        """A game's verb such as `move` means all that it does in English. `alike` are those meanings."""
        book, fetch = self._game.phrasebook, self._game.fetch_verb
        is_common = verb in (MOVE, HIT, DONE, CAST, GROUP, fetch, book.charge, book.haste, book.crawl)
        is_a_word_for_capture = verb == book.capture and said.line != verb
        is_an_idiom = {Sense.HEAL, Sense.CHARGE} & {*alike} or (Sense.SHOOT in alike and said.line == "give")
        if not (self.has_figures and (is_common or is_a_word_for_capture or is_an_idiom)):
            return Sense.OWN
        return alike[0] if alike else {MOVE: Sense.MOVE, HIT: Sense.ATTACK, fetch: Sense.FETCH}.get(verb, Sense.OWN)

    def _spell(self, words: Words) -> Words | None:
        return next(filter(self._is_a_spell, words.beginnings(_LONGEST_SPELL)), None) if self._spells else None

    def _is_a_spell(self, words: Words) -> bool:
        said = fold(words.said)
        return any(matches(each, self._spells, lambda name: (name,), whole=True) for each in {said, *stems(said)})

    @lazy
    def _spells(self) -> set[str]:
        own = self._world.commanded_by(self._seat)
        return {spell.name for piece in own for spell in self._game.phrasebook.spells(self._world, piece)}
