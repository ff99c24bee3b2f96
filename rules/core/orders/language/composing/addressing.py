"""Following who each clause is for: those that it names, or whoever the last was for."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.naming import typed_name
from rules.core.offers.source import Actor
from rules.core.orders.language.composing.addressee import Addressee, OwnFigures, means_the_rest
from rules.core.orders.language.composing.speaker import Speaker
from rules.core.orders.language.english import links
from rules.core.orders.language.english.verbs import FOCUSING, Sense
from rules.core.orders.language.lexing.verb import CAST
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.subjects import CARRIED_ON, SPEAKER, Subjects
from rules.core.orders.language.steps.short_syntax import as_typed, is_short_syntax
from rules.core.orders.language.things.description import Side, Thing, pieces_among, shares_an_id
from rules.core.orders.language.things.viewpoint import Viewpoint, asking
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood, UnaddressedOrder
from rules.core.state.pieces import Piece

_PLURAL = phrase(r"they|them( both)?|both.*|each.*|all.*|the 2.*")
_THEY = ("they", "them")
_HE_OR_SHE = ("he", "she")
_AS_A_SUBJECT = {"he": "he", "him": "he", "she": "she", "her": "she"}
_POINTING = ("my", "the", "that", "those", "their")
_NO_NAMES = ("I", "A")
_LONGEST_QUOTE = 60


class SameProblem(Exception):
    """A clause is about whoever the last problem failed to name."""


class Addresser:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId, subjects: Subjects, *, now: bool) -> None:
        self.mentioned: list[Thing] = []
        """All that the post has named so far, for its pronouns."""
        self.under_heading = False
        self._game, self._world, self._seat, self._subjects, self._now = game, world, seat, subjects, now
        self._view = Viewpoint(world, game.phrasebook, seat, self.mentioned)
        self._own = OwnFigures(self._view, subjects)
        self._speaker = Speaker(self._own)
        self._is_called_to = False
        """The heading is a call, as in `Wat, charge!`, so that `I` is somebody else."""
        self._last: Addressee | None = None
        self._several: list[Actor] = []
        """The figures of the last few sentences, whom `they` could be."""
        self._line = Words("")
        self._named_at = 0
        """Where in the post the present figures became its subject."""
        self._focus: Thing | None = None
        self._pronouns: dict[PieceId, str] = {}
        """A figure that has been `she` is not the next `he`."""
        self._is_lost = False
        """The last sentence was about somebody unknown, so what follows it must not fall to the one before."""
        self._is_adrift = False
        """It is lost only until this sentence, which began with narration, ends."""
        self._is_speaking = False
        """The last subject was `I`, whom `he` or `she` cannot be."""

    @property
    def has_anybody(self) -> bool:
        return self._last is not None and self.under_heading

    @property
    def present(self) -> list[Actor]:
        """Who the last clause was for."""
        return self._last.actors if self._last else []

    @property
    def narrator(self) -> Piece | None:
        return self._speaker.narrator

    @property
    def recalled(self) -> list[Thing]:
        """What has been mentioned. A target for all stays the latest, until another is named."""
        own = self._own.among(self.mentioned)
        latest = next((each for each in reversed(self.mentioned) if each not in own), None)
        is_current = self._focus and latest and latest.id == self._focus.id
        return [*self.mentioned, self._focus] if self._focus and is_current else self.mentioned

    def said_before(self, clause: Clause) -> tuple[Words, Words]:
        """All of its line that comes before a clause, and as much of that as is about the same figures."""
        start = clause.words.span[0]
        before = self._line.keeping(lambda token: token.end <= start)
        return before, before.keeping(lambda token: token.start >= self._named_at)

    def begin_line(self, words: Words) -> None:
        self.under_heading, self._line = False, words

    def of(self, clause: Clause) -> Addressee:
        if self._is_adrift and clause.chunk.opens_sentence:
            self._is_lost = self._is_adrift = False
        who, has_figures = self._subject(clause), self._subjects.lexicon.has_figures
        if who and (has_figures or not who.fits(SPEAKER)):
            return self._turn_to(who, clause)
        if has_figures and self._would_go_astray(clause):
            raise NotUnderstood(clause.words.quoted) if self._is_adrift else SameProblem
        is_unreadable = clause.chunk.opens_sentence and not (who or clause.verb or clause.heading)
        if is_unreadable and not self.under_heading and (unknown := self._own.unknown_subject(clause.rest)):
            self._is_lost = True
            self._own.called(unknown)
        return self._implied(clause)

    def begin_speech(self) -> None:
        """Nobody gives orders aloud to themselves."""
        if self._is_speaking:
            self._last = None

    def hear(self, speech: Words) -> None:
        """A figure that is called to, as in `"Wat, to me!"`, is who the next `he` is."""
        self.overhear(speech)
        if called_to := self._subjects.leading(speech.split(links.AND)[0]):
            with suppress(Refusal):
                self._last, self._is_speaking = Addressee([self._own.called(called_to)]), False

    def overhear(self, words: Words) -> None:
        """Takes note of the names in an aside, for the pronouns that follow it."""
        for at, token in enumerate(words):
            if words[:at].last in _POINTING and (found := self._subjects.descriptions.read(words[at - 1 : at + 1])):
                own, pieces = self._own.among(found.things), pieces_among(found.things)
                meant = [each for each in pieces if found.side is None or (each in own) == (found.side is Side.OWN)]
                self.mentioned += meant if len(meant) == 1 else []
            if token.text[0].isupper() and token.text not in _NO_NAMES:
                self.mentioned += [piece for piece in self._world.named(token.text)[:1] if piece.position]

    def note(self, clause: Clause, named: Sequence[Words]) -> None:
        """Takes note of who a remark is about and what it has `named`, for the pronouns that follow it."""
        was_lost = self._is_lost
        try:
            if clause.names_a_figure or (clause.who and self._view.leader()):
                self.of(clause)
            elif clause.chunk.opens_sentence and not (self.under_heading or clause.verb):
                self._is_lost = self._is_adrift = True
        except Refusal:
            self._is_lost, self._is_adrift = True, not was_lost
        self.overhear(clause.rest)
        for found in map(self._subjects.descriptions.read, named):
            if found and len(found.things) == 1:
                self.mentioned += found.things
                if clause.verb and clause.verb.words.first in FOCUSING:
                    self._focus = found.things[0]

    def _subject(self, clause: Clause) -> Words:
        may_be_in_condition = not self.under_heading and (not clause.who or clause.who.fits(CARRIED_ON))
        return (self._own.in_condition(clause) if may_be_in_condition else None) or clause.who

    def _would_go_astray(self, clause: Clause) -> bool:
        """Whether a clause that names nobody follows one about somebody unknown."""
        is_harmless = clause.negated or clause.is_verbatim or (self._is_adrift and self._last is None)
        return self._is_lost and not is_harmless

    def _turn_to(self, who: Words, clause: Clause) -> Addressee:
        was_lost, self._is_lost = self._is_lost, True
        if was_lost and who.fits(CARRIED_ON) and not self._is_adrift:
            raise SameProblem
        earlier, self._last, self._is_lost = self._last, self._named(who, clause), False
        if earlier != self._last:
            self._named_at = who.span[0]
        self._is_speaking = who.fits(SPEAKER) and not self._speaks_for_the_heading
        if not who.fits(SPEAKER, CARRIED_ON):
            self._speaker.note(clause, pieces_among(self._last.actors))
            self._is_called_to = not clause.introduces and who.typed_after.lstrip("*_ ").startswith((",", "!"))
        if who.line in _HE_OR_SHE:
            self._pronouns |= {each.id: who.line for each in pieces_among(self._last.actors)}
        self.under_heading |= clause.heading
        if not self._is_speaking:
            self.mentioned += pieces_among(self._last.actors)
        return self._last

    @property
    def _speaks_for_the_heading(self) -> bool:
        return self.under_heading and not self._is_called_to

    def _named(self, who: Words, clause: Clause) -> Addressee:
        is_exact = clause.terse and (clause.heading or is_short_syntax(clause))
        figures = partial(self._own.listed, last=self._last, is_exact=is_exact)
        chosen, *excepted = who.split(links.EXCEPT)
        but = clause.rest.search(links.EXCEPT)
        if but and self._subjects.is_subject(but.rest, own=True):
            excepted, clause.rest = [*excepted, but.rest], but.before
        left_out = [piece for each in excepted for piece in figures(each)]
        if chosen.line == "all" and self.under_heading and self._last and not clause.heading:
            return self._last
        if chosen.line == "all" and len(self._several) > 1 and not (clause.chunk.opens_sentence or clause.heading):
            return Addressee(self._several)
        if means_the_rest(chosen, clause):
            return Addressee([*left_out, *self._own.not_among_the_rest(chosen)], is_the_rest=True)
        if chosen.fits(CARRIED_ON):
            return self._carried_on(chosen, clause)
        if chosen.fits(SPEAKER):
            speaker = None if self._speaks_for_the_heading or chosen.line == "you" else self._speaker.of(clause)
            return Addressee([speaker]) if speaker else self._implied(clause)
        actors: list[Actor] = [piece for piece in figures(chosen) if piece not in left_out]
        self._several = actors if len(actors) > 1 or clause.chunk.opens_sentence else [*self._several, *actors]
        return Addressee(actors)

    def _carried_on(self, who: Words, clause: Clause) -> Addressee:
        last, own = self._last, self._own.all
        if who.line == "who":
            if not (just := [piece for piece in own if shares_an_id(piece, self.mentioned[-1:])]):
                raise NotUnderstood(clause.words.quoted)
            return Addressee([*just])
        if who.line == "them" and clause.sense is Sense.AUTO and not (last and last.actors[1:]):
            return Addressee(is_the_rest=True)
        if who.line in _AS_A_SUBJECT and (other := self._somebody_else(clause)):
            return Addressee([other])
        if count := next((int(token.word[:3]) for token in who if token.word.isdecimal()), None):
            return Addressee([*self._so_many(count, who)])
        if last is None and who.first == "all":
            return Addressee(is_the_rest=True)
        if last is None and who.first == "both" and len(own) == 2:
            return Addressee([*own])
        if who.fits(_PLURAL) and last and not last.is_the_rest and len(last.actors) < 2:
            return Addressee(self._more_than(last, who))
        return last or self._implied(clause)

    def _somebody_else(self, clause: Clause) -> Piece | None:
        """The figure named last, if `he` cannot be who the last clause was for."""
        last = self._last.actors if self._last else []
        own = {piece.id: piece for piece in self._own.all if not (self._is_speaking and piece in last)}
        named = next((own[thing.id] for thing in reversed(self.mentioned) if thing.id in own), None)
        is_told_to = clause.who.line not in _HE_OR_SHE and clause.verb and clause.who.span < clause.verb.words.span
        if self._last is None or self._is_speaking or is_told_to:
            return named
        if any(
            self._pronouns.get(each.id) not in (None, _AS_A_SUBJECT[clause.who.line]) for each in pieces_among(last)
        ):
            return named
        able = self._own.casters(clause, self._own.all) or self._own.only_bearer(clause.rest)
        if able or named is None or named in last or len(last) != 1 or last[0] is None:
            return named if named in able and not any(each in able for each in last) else None
        if clause.chunk.opens_sentence and last[0].id not in self._pronouns and not self.under_heading:
            raise asking(clause.who, {each.name: typed_name(each) for each in (last[0], named)})
        return None

    def _so_many(self, count: int, who: Words) -> list[Piece]:
        """`All three` are the whole side, or else those named last."""
        own = self._own.all
        lately = [*{piece.id: piece for piece in reversed(self._own.among(self.mentioned))}.values()]
        if len(own) != count > len(lately):
            raise NotUnderstood(who.quoted)
        return [*own] if len(own) == count else lately[:count][::-1]

    def _more_than(self, last: Addressee, who: Words) -> list[Actor]:
        """Who `they` or `both` are, after a clause about one figure."""
        if len(self._several) > 1:
            return self._several
        pair = {piece.id: piece for piece in self._own.among(self.mentioned)[-2:]}
        if not (pair or who.line in _THEY):
            raise NotUnderstood(who.quoted)
        return last.actors if who.line in _THEY else [*pair.values()]

    def _implied(self, clause: Clause) -> Addressee:
        if clause.heading and self._last:
            return self._last
        phrases, text = self._subjects.lexicon.phrases, as_typed(clause)
        is_exact = is_short_syntax(clause) or (clause.verb is None and clause.terse)
        if not phrases.needs_actor(text) or (self._now and is_exact and not self._last):
            return Addressee([None])
        own = [piece for piece in self._world.in_play() if piece.controller == self._seat and piece.group is None]
        if self._last and not self._is_for_another_caster(clause, own, self._last):
            return self._last
        active = [piece for piece in own if piece.id == self._world.state.active]
        if not active and None in self._game.actors(self._world, self._seat) and phrases.suits_the_seat(text):
            return Addressee([None])
        able = active or self._own.casters(clause, own) or self._own.only_bearer(self._line) or self._topic() or own
        if (leader := self._view.leader()) in able and leader and any(each.text == "I" for each in self._line):
            able = [leader] if len(able) < len(own) else able
        if len(able) > 1:
            if clause.verb is None and not clause.heading:
                phrases.order(text, own[0])  # An unknown verb is the more useful refusal.
            raise UnaddressedOrder(clause.words.quoted[:_LONGEST_QUOTE], tuple(map(typed_name, able)))
        self._last = Addressee([*able] or [None])
        return self._last

    def _topic(self) -> list[Piece]:
        """The one figure that has been spoken of, as in `Can Ash see it? If so, shoot`."""
        named = {piece.id: piece for piece in self._own.among(self.mentioned)}
        return [*named.values()] if len(named) == 1 else []

    def _is_for_another_caster(self, clause: Clause, own: Sequence[Piece], last: Addressee) -> bool:
        """Whether a new sentence casts a spell that the last figure lacks and somebody else has."""
        goes_back_to_me = self._line.first == "i" and clause.verb is not None and clause.verb.words.said == CAST
        begins_anew = (clause.chunk.opens_sentence or goes_back_to_me) and not self.under_heading
        casters = self._own.casters(clause, own) if begins_anew else []
        return bool(casters) and not any(actor in casters for actor in last.actors)
