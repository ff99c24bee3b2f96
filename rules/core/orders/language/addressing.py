"""Who each clause is for: those that it names, or whoever the last was for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.model.names import fold
from rules.core.model.refusals import AmbiguousName, Refusal
from rules.core.offers.binding import own_piece
from rules.core.offers.naming import typed_name
from rules.core.offers.source import Actor
from rules.core.orders.language import english
from rules.core.orders.language.choosing import Chooser, asking
from rules.core.orders.language.clauses import Clause
from rules.core.orders.language.descriptions import Description, Side, Thing
from rules.core.orders.language.interpreting import as_typed, holds, is_short_syntax
from rules.core.orders.language.kit import Kit
from rules.core.orders.language.subjects import ALL, CARRIED_ON, SPEAKER, Subjects, listed
from rules.core.orders.language.verbs import Sense
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood, UnaddressedOrder
from rules.core.state.pieces import Piece

_PLURAL = phrase(r"they|them|both.*|each.*|all.*|the 2.*")
_OTHERS = phrase(r"(all )?(of )?(the |my )?(rest|others) of")


class SameProblem(Exception):
    """A clause is about whoever the last problem failed to name."""


@dataclass(frozen=True)
class Addressee:
    """Some actors or, with `is_the_rest`, all who get no orders of their own but for these."""

    actors: list[Actor] = field(default_factory=list)
    is_the_rest: bool = False

    def among(self, own: Sequence[Piece]) -> list[Piece]:
        return [piece for piece in own if all(piece is not each for each in self.actors)]


class Addresser:
    def __init__(
        self, game: Game[Any], world: World[Any], seat: SeatId, subjects: Subjects, mentioned: list[Thing], *, now: bool
    ) -> None:
        self._game, self._world, self._seat, self._subjects, self._now = game, world, seat, subjects, now
        self._mentioned = mentioned
        self._chooser = Chooser(world, game.phrasebook, seat, mentioned)
        self._last: Addressee | None = None
        self._several: list[Actor] = []
        """The figures of the last few sentences, whom `they` could be."""
        self._is_lost = False
        """The last sentence was about somebody unknown, so what follows it must not fall to the one before."""
        self._is_speaking = False
        """The last subject was `I`, whom `he` or `she` cannot be."""
        self._is_adrift = False
        """It is lost only until this sentence, which began with narration, ends."""
        self.under_heading = self._is_exact = False

    @property
    def has_anybody(self) -> bool:
        return self._last is not None and self.under_heading

    def begin_line(self) -> None:
        self.under_heading = False

    def of(self, clause: Clause) -> Addressee:
        if self._is_adrift and clause.chunk.opens_sentence:
            self._is_lost = self._is_adrift = False
        who, self._is_exact = (
            clause.who or self._in_condition(clause),
            clause.terse and (clause.heading or is_short_syntax(clause)),
        )
        if clause.who.fullmatch(CARRIED_ON) and (named := self._in_condition(clause)):
            who = named
        is_unreadable = not (who or clause.verb or clause.heading) and clause.chunk.opens_sentence
        if who and (self._subjects.lexicon.has_figures or not who.fullmatch(SPEAKER)):
            was_lost, self._is_lost = self._is_lost, True
            if was_lost and who.fullmatch(CARRIED_ON) and not self._is_adrift:
                raise SameProblem
            self._last, self._is_lost = self._named(who, clause), False
            self._is_speaking = bool(who.fullmatch(SPEAKER)) and not self.under_heading
            self.under_heading |= clause.heading
            self._mentioned += [actor for actor in self._last.actors if actor and not self._is_speaking]
            return self._last
        if (
            self._is_lost
            and (self._last or not self._is_adrift)
            and self._subjects.lexicon.has_figures
            and not (clause.negated or (clause.verb and clause.verb.is_verbatim))
        ):
            raise NotUnderstood(clause.words.quoted) if self._is_adrift else SameProblem
        if is_unreadable and not self.under_heading and (unknown := self._unknown_subject(clause)):
            self._is_lost = True
            own_piece(self._world, self._seat, unknown.said)
        return self._implied(clause)

    def hear(self, speech: Words) -> None:
        """A figure that is called to, as in `"Wat, to me!"`, is who the next `he` is."""
        self.overhear(speech)
        called_to = self._subjects.leading(speech.split(english.AND)[0])
        with suppress(Refusal):
            if called_to:
                self._last, self._is_speaking = Addressee([own_piece(self._world, self._seat, called_to.said)]), False

    def overhear(self, words: Words) -> None:
        """Takes note of the names in an aside, for the pronouns that follow it."""
        for token in (token for token in words if token.text[0].isupper()):
            self._mentioned += [piece for piece in self._world.named(token.text)[:1] if piece.position]

    def note(self, clause: Clause, named: Sequence[Words]) -> None:
        """Takes note of who a remark is about and what it has `named`, for the pronouns that follow it."""
        was_lost = self._is_lost
        try:
            if clause.who and (self._chooser.leader() or not clause.who.fullmatch(SPEAKER)):
                self.of(clause)
            elif clause.chunk.opens_sentence and not (self.under_heading or clause.verb):
                self._is_lost = self._is_adrift = True
        except Refusal:
            self._is_lost, self._is_adrift = True, not was_lost
        self.overhear(clause.rest)
        for words in named:
            found = self._subjects.descriptions.read(words)
            self._mentioned += found.things if found and len(found.things) == 1 else []

    def _unknown_subject(self, clause: Clause) -> Words | None:
        """The `Bob` of `Bob moves north`."""
        words, lexicon = clause.rest, self._subjects.lexicon
        if lexicon.kit.at(words, may_be_cut=False) or not words or lexicon.is_known(words.tokens[0]):
            return None
        return next((words[:at] for at in range(1, min(len(words), 4)) if lexicon.verb(words[at:], spells=False)), None)

    def _in_condition(self, clause: Clause) -> Words:
        """The figure in `if Wat can see the troll, shoot it`."""
        if not clause.leads or self.under_heading or clause.otherwise:
            return clause.who[:0]
        words = clause.conditions[0].words
        who = self._subjects.leading(words)
        found = self._subjects.descriptions.read(who)
        is_own = found and any(isinstance(each, Piece) and each.controller == self._seat for each in found.things)
        is_able = words[len(who) :].first in ("can", "cant", "has", "see", "could")
        is_object = clause.rest.search(english.THIRD_PERSON) and not is_able
        return (
            who
            if is_own and found and found.side is not Side.ENEMY and not is_object and (is_able or found.named)
            else who[:0]
        )

    def _named(self, who: Words, clause: Clause) -> Addressee:
        chosen, *excepted = who.split(english.EXCEPT)
        if but := clause.rest.search(english.EXCEPT):
            excepted, clause.rest = [*excepted, but.rest], but.before
        left_out: list[Actor] = [piece for each in excepted for piece in self._listed(each)]
        if chosen.line == "all" and self.under_heading and self._last and not clause.heading:
            return self._last
        is_rest = chosen.fullmatch(ALL) or chosen.fullmatch(english.EVERYONE_ELSE) or chosen.line == "we"
        # A figure may be called Rest or All.
        could_be_a_name = fold(chosen.said) in ("rest", "all", "others") and chosen.said.isalpha()
        if is_rest or (could_be_a_name and (clause.heading or holds(clause)) and self._is_for_the_rest(clause)):
            others = chosen.match(_OTHERS)
            sort = self._subjects.descriptions.read(others.rest) if others else None
            unlike = [piece for piece in self._world.commanded_by(self._seat) if sort and piece not in sort.things]
            return Addressee([*left_out, *unlike], is_the_rest=True)
        if chosen.fullmatch(CARRIED_ON):
            return self._carried_on(chosen, clause)
        if chosen.fullmatch(SPEAKER):
            leader = None if self.under_heading or chosen.line == "you" else self._chooser.leader()
            return Addressee([leader]) if leader else self._implied(clause)
        actors: list[Actor] = [piece for piece in self._listed(chosen) if piece not in left_out]
        self._several = actors if actors[1:] or clause.chunk.opens_sentence else [*self._several, *actors]
        return Addressee(actors)

    def _is_for_the_rest(self, clause: Clause) -> bool:
        after = fold(clause.who.source[clause.who.span[1] :].replace(";", "\n").partition("\n")[0])
        return after in ("hold", "auto")

    def _carried_on(self, who: Words, clause: Clause) -> Addressee:
        last, own = self._last, self._world.commanded_by(self._seat)
        if who.line == "who":
            if not (just := [piece for piece in own if any(piece.id == each.id for each in self._mentioned[-1:])]):
                raise NotUnderstood(clause.words.quoted)
            return Addressee([*just])
        named = [each for each in own for thing in self._mentioned if thing.id == each.id]
        named = [each for each in named if not (self._is_speaking and last and each in last.actors)]
        named.sort(key=lambda piece: max(at for at, thing in enumerate(self._mentioned) if thing.id == piece.id))
        able = self._casters(clause, own)
        if (
            who.line in ("he", "she")
            and named
            and (
                last is None
                or self._is_speaking
                or (named[-1] in able and not any(each in able for each in last.actors))
            )
        ):
            return Addressee([named[-1]])
        if last is None and who.first == "all":
            return Addressee(is_the_rest=True)
        if last is None and who.first == "both" and len(own) == 2:
            return Addressee([*own])
        if who.fullmatch(_PLURAL) and last and not last.is_the_rest and not last.actors[1:]:
            friends = [each for each in self._mentioned if isinstance(each, Piece) and each.controller == self._seat]
            grouped = [*{piece.id: piece for piece in friends[-2:]}.values()]
            is_pair = who.line != "they" and who.line != "them"
            return Addressee(self._several if self._several[1:] else [*grouped] if is_pair else last.actors)
        return last or self._implied(clause)

    def _listed(self, words: Words) -> list[Piece]:
        pieces: list[Piece] = []
        earlier: Description | None = None
        words = words[1:] if words.first == "both" and words.search(english.AND) else words
        whole = self._subjects.descriptions.read(words)
        if words.search(phrase(r"or")):
            raise asking(words, {part.quoted: part.said for part in listed(words)})
        for part in [words] if whole else listed(words):
            found = self._subjects.descriptions.read(part)
            if part.line.isdecimal() and earlier and earlier.sort:
                found = Description(part, earlier.things, sort=earlier.sort, number=int(part.line[:4]))
            # In `Wat, my thug, moves`, the second only says who the first is.
            is_gloss = (
                found and found.sort and not (found.plural or found.number) and pieces and pieces[-1] in found.things
            )
            if not (is_gloss and words[: len(words) - len(part)].last == ","):
                pieces += [piece for piece in self._figures(part, found) if piece not in pieces]
            earlier = found
        return pieces

    def _figures(self, words: Words, found: Description | None) -> list[Piece]:
        if words.fullmatch(SPEAKER) and (leader := self._chooser.leader()):
            return [leader]
        if words.fullmatch(CARRIED_ON) and self._last:
            return [actor for actor in self._last.actors if actor]
        if found and found.named and found.sort and found.named.role and not (found.number or self._is_exact):
            found = replace(found, bare=False)  # The first thug's role is Thug, but `thug attacks` could be any.
        if found is None or (found.bare and not (found.plural or found.number or found.beside)):
            try:
                return [own_piece(self._world, self._seat, words.said)]
            except Refusal as refusal:
                if found is None or found.named or (self._is_exact and isinstance(refusal, AmbiguousName)):
                    raise
        return self._chooser.figures(found)

    def _implied(self, clause: Clause) -> Addressee:
        phrases, text = self._subjects.lexicon.phrases, as_typed(clause)
        if clause.heading and self._last:
            return self._last
        is_exact = is_short_syntax(clause) or (clause.verb is None and clause.terse)
        if not phrases.needs_actor(text) or (self._now and is_exact and not self._last):
            return Addressee([None])
        own = [piece for piece in self._world.in_play() if piece.controller == self._seat and piece.group is None]
        if self._last and not self._is_another_caster(clause, own):
            return self._last
        active: list[Actor] = [piece for piece in own if piece.id == self._world.state.active]
        if not active and None in self._game.actors(self._world, self._seat) and phrases.suits_the_seat(text):
            return Addressee([None])
        able = active or self._casters(clause, own) or own
        if len(able) > 1:
            if clause.verb is None and not clause.heading:
                phrases.order(text, own[0])
            raise UnaddressedOrder(clause.words.quoted[:60], tuple(typed_name(piece) for piece in able if piece))
        self._last = Addressee([*able] or [None])
        return self._last

    def _is_another_caster(self, clause: Clause, own: Sequence[Piece]) -> bool:
        """Whether a new sentence casts a spell that the last figure lacks and somebody else has."""
        casters = self._casters(clause, own) if clause.chunk.opens_sentence and not self.under_heading else []
        return bool(casters) and self._last is not None and not any(actor in casters for actor in self._last.actors)

    def _casters(self, clause: Clause, own: Sequence[Piece]) -> list[Piece]:
        verb = clause.verb
        if verb and verb.sense is Sense.HEAL:
            return [
                piece
                for piece in own
                if any(spell.hostile is False for spell in self._game.phrasebook.spells(self._world, piece))
            ]
        if verb and not (verb.spell or verb.sense is Sense.CAST):
            return []
        words = verb.words if verb and verb.spell else clause.rest
        return [
            piece
            for piece in own
            if words and Kit(self._world, self._game.phrasebook, [piece]).at(words, may_be_cut=bool(verb))
        ]
