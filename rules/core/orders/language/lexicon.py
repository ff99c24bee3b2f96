"""One game's words: splitting a line into them, and finding the verb that some begin with."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.model.lazy import lazy
from rules.core.model.name_spans import NameIndex
from rules.core.model.names import QUOTED, fold, is_slip, matches
from rules.core.offers.naming import sorts_of
from rules.core.offers.offer import DONE, HIT, MOVE, Offer
from rules.core.orders.language import english
from rules.core.orders.language.kit import Kit
from rules.core.orders.language.verbs import SENSES, Sense
from rules.core.orders.language.words import NAME, Token, Words, phrase
from rules.core.orders.phrases import Phrases
from rules.core.state.pieces import Piece

CAST = "cast"
_TOKEN = re.compile(
    r"\#[a-z][\w-]*|\d+(?:\.\d+)?\s*,\s*-?\d+(?:\.\d+)?(?!\d|\s*(?:(?:and|&) \d|in\b|inch|\"|cm))|\d*\.?\d+(?=(?:in|inch|inches|cm|ap|hp|x)\b)"
    r"|\d*\.\d+|(?<=\w)['’](?:s|ll|d|re|m|ve)\b|w/|\bvs\.|[^\W_]+(?:['’](?!(?:s|ll|d|re|m|ve)\b)[^\W_]+)*"
    r"|-->|->|=>|--|\.\.\.|''|(?<!\w)-|-(?!\w)|[^\w\s*`|~-]",
    re.IGNORECASE,
)
_NOT_WORDS = re.compile(r"^\s*(?:(?:[-*•+>]|\#+|-\#|\d+[.)]|\[[ x]?\])\s+)+|~~.*?~~|<a?:\w+:\d+>|<@[!&]?\d+>|:[)(DP]\B")
"""A list's bullet, a heading's mark, what is struck out, and emoji and mentions as Discord sends them."""
_CLIPPED_LINKS = {"n": "and", "w": "with"}
"""In lower case and before another word, these are no compass points."""
_PICTURES = ("So", "Sk", "Mn", "Cf", "Me")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"))
_DOUBLED = re.compile(r"(.*(.))\2(?:ing|ed)")
_IN_A_PATTERN = re.compile(r"\(\?P<\w+>|\\[a-zA-Z]|\[[^]]*]|([a-z]{2,})")
_VOWELS = re.compile("[aeiou]")
_LONGEST_SPELL, _LONG_WORD = 4, 6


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


class Lexicon:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId) -> None:
        self.phrases, self.book = Phrases(game, world), game.phrasebook
        self.has_figures = any(verb.needs_actor for verb in game.verbs)
        self._game, self._world, self._seat = game, world, seat
        self._known, self._verb_words = _words_of(game)

    def words(self, source: str, start: int, end: int) -> Words:
        """The words of one line."""
        line = _NOT_WORDS.sub(lambda found: " " * len(found[0]), source[start:end])
        mask, tokens, done = self.phrases.mask(line), [], 0
        odd = [each.span() for label in self._odd_labels for each in re.finditer(rf"{re.escape(label)}\b", line)]
        names = sorted(
            [*self._names.spans(line), *odd, *(each.span() for each in QUOTED.finditer(line))], key=_outermost
        )
        for first, last in [*names, (len(line), len(line))]:
            if first < done:
                continue
            for found in _TOKEN.finditer(line, done, first):
                if found[0] in english.SPELLINGS or unicodedata.category(found[0][0]) not in _PICTURES:
                    glued = mask[found.start()] == "_"
                    is_a_unit = found[0] == "in" and line[: found.start()][-1:].isdecimal()
                    tokens.append(
                        Token(
                            found[0],
                            "inch" if is_a_unit else self._word(found[0]),
                            start + found.start(),
                            start + found.end(),
                            glued,
                        )
                    )
            tokens += [Token(line[first:last], NAME, start + first, start + last)] * (first < last)
            done = last
        return Words(source, tuple(self._with_names(Words(source, tuple(tokens)))))

    def verb(self, words: Words, *, spells: bool = True) -> Verb | None:
        """The verb that these begin with. Of several, the longest, and then the one that is most the game's own."""
        if not words or words.first == NAME:
            return None
        found = max(self._verbs(words), key=lambda verb: len(verb.words), default=None)
        spell = self._spell(words) if spells else None
        if spell and (found is None or len(spell) > len(found.words)):
            return Verb(Sense.CAST, spell, spell=True)
        return found._replace(spell=not found.own) if found and spell and len(spell) == len(found.words) else found

    @lazy
    def kit(self) -> Kit:
        """All that the seat's figures have between them."""
        return Kit(self._world, self.book, self._world.commanded_by(self._seat))

    def is_own(self, piece: Piece) -> bool:
        return self._seat in (piece.controller, piece.owner)

    def detail(self, words: Words) -> tuple[Words, Syntax]:
        """The words without what they say is to be spent, and that in the short syntax."""
        said: list[Syntax] = []
        for pattern, template in self.book.details.items():
            if found := words.search(phrase(pattern)):
                words, said = found.before + found.rest, [*said, found.filling(template)]
        return words, " ".join(filter(None, said))

    def is_known(self, token: Token) -> bool:
        return token.word in self._known

    def _verbs(self, words: Words) -> Iterator[Verb]:
        for pattern, template in self._game.phrasebook.verbs.items():
            if found := words.match(phrase(pattern)):
                order = found.filling(template)
                yield Verb(Sense.OWN, found.words, self.phrases.verb_named(order.split()[0]), order)
        senses = [(sense, found.words) for sense, each in SENSES.items() if (found := words.match(phrase(each)))]
        senses = senses if self.has_figures else [each for each in senses if each[0] is Sense.AUTO]
        plain = [*takewhile(str.isalnum, words.line.split())]
        if named := self.phrases.exact_verb(" ".join(plain)):
            own, said = named[0], words[: len(plain) - len(named[1].split())]
            book, alike = self._game.phrasebook, [sense for sense, each in senses if each == said]
            shared = (MOVE, HIT, DONE, CAST, self._game.fetch_verb, book.charge, book.haste, book.crawl, "group")
            means_more = own.verb in shared or (Sense.HEAL in alike) or (own.verb == book.capture != said.line)
            usual = {MOVE: Sense.MOVE, HIT: Sense.ATTACK, self._game.fetch_verb: Sense.FETCH}.get(own.verb, Sense.OWN)
            sense = (alike or [usual])[0] if means_more and self.has_figures else Sense.OWN
            yield Verb(sense, said, own, said.line)
        yield from (Verb(sense, said) for sense, said in senses)

    def _spell(self, words: Words) -> Words | None:
        for length in range(min(_LONGEST_SPELL, len(words)), 0, -1) if self._spells else ():
            said = fold(words[:length].said)
            if any(matches(each, self._spells, lambda name: (name,), whole=True) for each in {said, *_stems(said)}):
                return words[:length]
        return None

    def _word(self, text: str) -> str:
        typed = text.replace("’", "'").lower()
        plain = typed if typed in english.SPELLINGS or typed == "'s" or not typed[0].isalpha() else fold(text)
        for word in (plain, *_stems(plain)):
            if word in english.SPELLINGS or word in self._known:
                return english.SPELLINGS.get(word, word)
        if not plain.isalpha() or any(name.startswith(plain) or is_slip(plain, name) for name in self._name_words):
            return plain
        meant = {word for stem in (plain, *_stems(plain)[:2]) for word in self._verb_words if _is_mistyped(stem, word)}
        meant = meant or {word for word in self._verb_words if _is_clipped(plain, word)}
        meant = {english.SPELLINGS.get(word, word) for word in meant}
        return meant.pop() if len(meant) == 1 else plain

    def _with_names(self, words: Words) -> Iterator[Token]:
        """Marks each figure that is called by an ordinary word, such as Hope or Guard, where it is clearly meant."""
        for at, token in enumerate(words):
            piece = next(iter(self._world.named(token.text)), None) if token.text[0].isalpha() else None
            after, opens = words[at + 1 :], words[:at].last in ("", ".", ";", ":")
            as_written = piece is not None and token.text in piece.names()
            doubtful = opens and piece and (token.text == piece.label or self.verb(words[at:], spells=False))
            is_name = piece and (after.first == ":" or (as_written and (not doubtful or self.verb(after))))
            is_grammar = (
                self.is_known(token) or english.FILLERS.fullmatch(token.word) or token.word != token.text.lower()
            )
            is_name = is_name or (
                token.text in self._terrain_names and not opens and words[:at].last in ("on", "to", "from", "toward")
            )
            is_a_link = token.text in _CLIPPED_LINKS and after.first not in (
                "",
                "then",
                "and",
                "via",
                "of",
                "edge",
                "else",
            )
            is_a_link = (
                is_a_link and after.first.replace(NAME, "a").isalpha() and words[:at].last not in ("move", "go", "run")
            )
            word = (
                NAME
                if is_name and is_grammar and not token.glued
                else _CLIPPED_LINKS[token.text]
                if is_a_link
                else token.word
            )
            yield token._replace(word=word)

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

    @lazy
    def _spells(self) -> set[str]:
        own = self._world.commanded_by(self._seat)
        return {spell.name for piece in own for spell in self._game.phrasebook.spells(self._world, piece)}

    @lazy
    def _name_words(self) -> set[str]:
        sorts = (sort for piece in self._world.pieces() for sort in sorts_of(piece))
        names = (*self._world.state.given_names(), *sorts, *self.kit.names, *self.book.nicknames, *self.book.slang)
        return {word for name in names for word in fold(name).split()}


def _outermost(span: tuple[int, int]) -> tuple[int, int]:
    return span[0], -span[1]


def _is_mistyped(typed: str, word: str) -> bool:
    """A short word with one wrong letter is another word: `tame` is no slip for `take`."""
    is_another = len(typed) == len(word) < _LONG_WORD and sorted(typed) != sorted(word)
    return is_slip(typed, word) and not is_another


def _is_clipped(typed: str, word: str) -> bool:
    """Whether a word has only lost its vowels, as `cvr` has."""
    return len(word) > len(typed) > 2 and typed[0] + _VOWELS.sub("", typed[1:]) == typed == word[0] + _VOWELS.sub(
        "", word[1:]
    )


def _stems(word: str) -> list[str]:
    """What a word might be a plural or a tense of."""
    stems = [word.removesuffix(ending) + restored for ending, restored in _ENDINGS if word.endswith(ending)]
    return [
        stem
        for stem in (*stems, *(found[1] for found in [_DOUBLED.fullmatch(word)] if found))
        if len(stem) > 2 or stem in ("go", "do")
    ]


@cache
def _words_of(game: Game[Any]) -> tuple[frozenset[str], frozenset[str]]:
    """Every word that the grammar uses, and those for which a slip of the thumb is put right."""
    book = game.phrasebook
    own = [fold(name) for verb in game.verbs for name in (verb.verb, *verb.aliases)]
    tables = [*vars(english).values(), *english.JOINTS.values(), *english.RANKS.values()]
    tables += [*english.RELATIONS.values(), *english.TESTS.values()]
    small = [each.pattern for each in tables if isinstance(each, re.Pattern)]
    known = _words_in(
        [*own, *book.verbs, *book.answers, *book.details, *small, *SENSES.values(), *english.ORDINALS]
    ) | {"a"}
    return known, _words_in([*own, *(topic.name for topic in game.topics), *english.OFTEN_MISSPELT])


def _words_in(patterns: Iterable[str]) -> frozenset[str]:
    return frozenset(word for pattern in patterns for word in _IN_A_PATTERN.findall(pattern) if word)
