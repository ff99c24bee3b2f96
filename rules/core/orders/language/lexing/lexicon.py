"""What words mean to one seat in one game."""

from itertools import takewhile
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.model.lazy import lazy
from rules.core.model.names import fold, is_slip
from rules.core.offers.naming import sorts_of
from rules.core.orders.language.lexing.kit import Kit
from rules.core.orders.language.lexing.spelling import plain_form, vocabulary_of
from rules.core.orders.language.lexing.verb import Verb, VerbFinder
from rules.core.orders.language.words import NAME, Found, Token, Words, phrase
from rules.core.orders.phrases import Phrases
from rules.core.state.pieces import Piece

_AFTER_AN_OFFERED_VERB = {"at", "from", "on", "the"}
_NEAR_THE_VERB = 3


class Lexicon:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId) -> None:
        self.phrases, self.book = Phrases(game, world), game.phrasebook
        self._world, self._seat = world, seat
        self._vocabulary = vocabulary_of(game, tuple(game.verbs_in(world)))
        self._verbs = VerbFinder(game, world, seat, self.phrases)

    @property
    def has_figures(self) -> bool:
        return self._verbs.has_figures

    @lazy
    def kit(self) -> Kit:
        """All that the seat's figures have between them."""
        return Kit(self._world, self.book, self._world.commanded_by(self._seat))

    def word(self, text: str) -> str:
        """A typed word's dictionary form. One that may be a name is not corrected."""
        plain = plain_form(text)
        if known := self._vocabulary.dictionary_form(plain):
            return known
        return self._vocabulary.corrected(plain) if plain.isalpha() and not self._may_be_a_name(plain) else plain

    def verb(self, words: Words, *, spells: bool = True) -> Verb | None:
        """The verb that these begin with."""
        offered = self._verbs.offered(words)
        usual = self._verbs.find(words, spells=spells)
        if not offered or self._goes_on_to_kit(words[len(offered.words) :]):
            return usual  # `Drinks her potion`, but not `drinks from the well`.
        beyond = usual.words[len(offered.words) :].line.split() if usual else ()
        return offered if set(beyond) <= _AFTER_AN_OFFERED_VERB else usual  # `Break off` is a move.

    def _goes_on_to_kit(self, words: Words) -> bool:
        rests = (words[place:] for place in range(min(len(words), _NEAR_THE_VERB)))
        return any(self.kit.at(rest) for rest in takewhile(lambda rest: rest.first != NAME, rests))

    def detail(self, words: Words) -> tuple[Words, Syntax]:
        """The words without what they say is to be spent, and that in the short syntax."""
        said: list[Syntax] = []
        for pattern, template in self.book.details.items():
            if found := words.search(phrase(pattern)):
                words = found.around
                said.append(found.filling(template))
        return words, " ".join(filter(None, said))

    def leading_detail(self, words: Words) -> Found | None:
        return next(filter(None, (words.match(phrase(pattern)) for pattern in self.book.details)), None)

    def is_an_answer(self, words: Words) -> bool:
        """Whether these only answer a question in advance, in the short syntax."""
        return bool(words) and self.phrases.answers(words.said)[0] == ""

    def is_known(self, token: Token) -> bool:
        return token.word in self._vocabulary.known

    def is_own(self, piece: Piece) -> bool:
        return self._seat in (piece.controller, piece.owner)

    def _may_be_a_name(self, plain: str) -> bool:
        return any(name.startswith(plain) or is_slip(plain, name) for name in self._name_words)

    @lazy
    def _name_words(self) -> set[str]:
        sorts = (sort for piece in self._world.pieces() for sort in sorts_of(piece))
        names = (*self._world.state.given_names(), *sorts, *self.kit.names, *self.book.nicknames, *self.book.slang)
        return {word for name in names for word in fold(name).split()}
