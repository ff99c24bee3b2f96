"""Who a clause is for, and the seat's figures that some words name or that a spell implies."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.core.model.names import fold
from rules.core.model.refusals import AmbiguousName, Refusal
from rules.core.offers.binding import own_piece
from rules.core.offers.source import Actor
from rules.core.orders.language.english import links, nouns
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.kit import Kit
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.subjects import CARRIED_ON, SPEAKER, Subjects, listed
from rules.core.orders.language.steps.step import HOLD
from rules.core.orders.language.things.choosing import choose_figures
from rules.core.orders.language.things.description import Description, Side, Thing, pieces_among
from rules.core.orders.language.things.pointing import OR
from rules.core.orders.language.things.viewpoint import Viewpoint, asking
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.phrases import AUTO
from rules.core.state.pieces import Piece

_OTHERS_OF = phrase(r"(all )?(of )?(the |my )?(rest|others) of")
_ARTICLE = phrase(r"the|my|our|both")
_NAMES_FOR_THE_REST = ("rest", "all", "others")
_ORDERS_FOR_THE_REST = (HOLD, AUTO)
_BEFORE_KIT = ("my", "his", "her", "the", "a", "an", "'s")
_ABLE = ("can", "cant", "has", "see", "could")
_LONGEST_UNKNOWN_NAME = 3


@dataclass(frozen=True)
class Addressee:
    """Some actors or, with `is_the_rest`, all who get no orders of their own but for these."""

    actors: list[Actor] = field(default_factory=list)
    is_the_rest: bool = False

    def among(self, own: Sequence[Piece]) -> list[Piece]:
        return [piece for piece in own if all(piece is not each for each in self.actors)]


@dataclass(frozen=True)
class OwnFigures:
    view: Viewpoint
    subjects: Subjects

    @property
    def all(self) -> Sequence[Piece]:
        return self.view.world.commanded_by(self.view.seat)

    def called(self, words: Words) -> Piece:
        """By the short syntax's rules, and refused as it would be."""
        return own_piece(self.view.world, self.view.seat, words.said)

    def listed(self, words: Words, last: Addressee | None, *, is_exact: bool) -> list[Piece]:
        """`Wat, Hob and both thieves`. `last` is who a pronoun among them means."""
        if words.first == "both" and words.search(links.AND):
            words = words[1:]
        if words.search(OR):
            raise asking(words, {part.quoted: part.said for part in listed(words)})
        descriptions = self.subjects.descriptions
        pieces: list[Piece] = []
        earlier: Description | None = None
        for part in [words] if descriptions.read(words) else listed(words):
            found = descriptions.read(part)
            if part.line.isdecimal() and earlier and earlier.sort:
                found = Description(part, earlier.things, sort=earlier.sort, number=int(part.line[:4]))
            if not (pieces and _describes(found, pieces[-1]) and words[: -len(part)].last == ","):
                pieces += [each for each in self._named(part, found, last, is_exact=is_exact) if each not in pieces]
            earlier = found
        return pieces

    def not_among_the_rest(self, words: Words) -> list[Piece]:
        """For `the rest of the thugs`, all who are no thugs."""
        others = words.match(_OTHERS_OF)
        sort = self.subjects.descriptions.read(others.rest) if others else None
        return [piece for piece in self.all if sort and piece not in sort.things]

    def casters(self, clause: Clause, own: Sequence[Piece]) -> list[Piece]:
        """Those who have the spell that a clause casts."""
        verb, world, book = clause.verb, self.view.world, self.view.book
        if clause.sense is Sense.HEAL:
            return [piece for piece in own if any(spell.hostile is False for spell in book.spells(world, piece))]
        if verb and not (verb.spell or verb.sense is Sense.CAST):
            return []
        words = verb.words if verb and verb.spell else clause.rest
        return [piece for piece in own if words and Kit(world, book, [piece]).at(words, may_be_cut=bool(verb))]

    def bearers(self, words: Words) -> list[Piece]:
        """Those who have the weapon, item or spell that some words begin with."""
        return [piece for piece in self.all if Kit(self.view.world, self.view.book, [piece]).at(words)]

    def only_bearer(self, line: Words) -> list[Piece]:
        """The one figure that has a weapon, item or spell that a line speaks of."""
        owned = (line[at + 1 :] for at, token in enumerate(line) if token.word in _BEFORE_KIT)
        return next((each for each in map(self.bearers, owned) if len(each) == 1), [])

    def in_condition(self, clause: Clause) -> Words | None:
        """The figure in `if Wat can see the troll, shoot it`."""
        if not (clause.leads or (clause.conditions and clause.chunk.opens_sentence)) or clause.otherwise:
            return None
        words = clause.conditions[0].words
        who = self.subjects.leading(words)
        found = self.subjects.descriptions.read(who)
        if found is None or found.side is Side.ENEMY or not self.among(found.things):
            return None
        is_able = words[len(who) :].first in _ABLE
        is_its_topic = clause.leads and found.named and not clause.rest.search(nouns.THIRD_PERSON)
        return who if is_able or is_its_topic else None

    def unknown_subject(self, words: Words) -> Words | None:
        """The `Bob` of `Bob moves north`, or the `archer` of `the archer shoots` on a side that has none."""
        lexicon, words = self.subjects.lexicon, words.after(_ARTICLE)
        if not words or lexicon.kit.at(words) or lexicon.is_known(words.tokens[0]):
            return None
        lengths = range(1, min(len(words), _LONGEST_UNKNOWN_NAME + 1))
        return next((words[:at] for at in lengths if lexicon.verb(words[at:], spells=False)), None)

    def among(self, things: Sequence[Thing]) -> list[Piece]:
        return [piece for piece in pieces_among(things) if piece.controller == self.view.seat]

    def _named(self, words: Words, found: Description | None, last: Addressee | None, *, is_exact: bool) -> list[Piece]:
        if words.fits(SPEAKER) and (leader := self.view.leader()):
            return [leader]
        if words.fits(CARRIED_ON) and last:
            return pieces_among(last.actors)
        if found is None:
            return [self.called(words)]
        if found.named and found.sort and found.named.role and not (found.number or is_exact):
            found = replace(found, bare=False)  # The first thug's role is Thug, but `thug attacks` could be any.
        if found.bare and not (found.plural or found.number or found.beside):
            try:
                return [self.called(words)]
            except Refusal as refusal:
                if found.named or (is_exact and isinstance(refusal, AmbiguousName)):
                    raise
        return choose_figures(self.view, found)


def means_the_rest(who: Words, clause: Clause) -> bool:
    """A figure may be called Rest or All, but `rest: hold` is still for everybody else."""
    if who.fits(nouns.WHOLE_SIDE, nouns.EVERYONE_ELSE) or who.line == "we":
        return True
    if not (fold(who.said) in _NAMES_FOR_THE_REST and who.said.isalpha() and (clause.heading or clause.holds)):
        return False
    return fold(clause.who.typed_after.replace(";", "\n").partition("\n")[0]) in _ORDERS_FOR_THE_REST


def _describes(found: Description | None, piece: Piece) -> bool:
    """In `Wat, my thug, moves`, the second only says who the first is."""
    return bool(found and found.sort and not (found.plural or found.number) and piece in found.things)
