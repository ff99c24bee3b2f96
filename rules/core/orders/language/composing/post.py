"""Reading one post, clause by clause, into turns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.naming import typed_name
from rules.core.offers.source import Actor
from rules.core.orders.language.composing.addressee import Addressee
from rules.core.orders.language.composing.addressing import Addresser, SameProblem
from rules.core.orders.language.composing.colour import Colour, is_a_statement, may_be_what_it_came_for
from rules.core.orders.language.composing.composer import Composer, Told
from rules.core.orders.language.composing.findings import Findings
from rules.core.orders.language.composing.leftovers import refuse_lost_orders
from rules.core.orders.language.composing.outline import Parsed, outline
from rules.core.orders.language.composing.passages import Passage
from rules.core.orders.language.composing.repeating import repeated
from rules.core.orders.language.composing.speech import called_on
from rules.core.orders.language.composing.turns import TurnDraft
from rules.core.orders.language.english.verbs import Sense
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.tokens import Tokenizer
from rules.core.orders.language.lexing.verb import GROUP
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.cues import Cues
from rules.core.orders.language.parsing.heads import Heads
from rules.core.orders.language.parsing.parser import parse
from rules.core.orders.language.parsing.subjects import Subjects
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.short_syntax import is_short_syntax
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import is_among, pieces_among
from rules.core.orders.language.words import Token, Words
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.problems import Problem
from rules.core.orders.queue import MAX_ORDERS, Fallback, Turn

_COLON_WITHIN = 6
"""How many characters, of Markdown or the like, may stand between a name and its colon."""


class PostReader:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId, text: str, *, now: bool) -> None:
        self.findings = Findings(text)
        self._game, self._world, self._seat, self._text, self._now = game, world, seat, text, now
        self._lexicon = lexicon = Lexicon(game, world, seat)
        self._descriptions = descriptions = Descriptions(world, lexicon)
        subjects = Subjects(lexicon, descriptions)
        self._tokenizer, self._heads = Tokenizer(world, lexicon), Heads(subjects, lexicon, descriptions)
        self._addresser = Addresser(game, world, seat, subjects, now=now)
        self._colour = Colour(lexicon, descriptions, self._addresser, len(text.split()))
        self._drafts, self._turn = [TurnDraft()], 0
        self._precedent: list[Clause] = []
        """What the last figures were told, for `Hob does the same`."""

    def read(self) -> list[Turn]:
        parsed = outline(self._text, self._tokenizer, self._heads, now=self._now)
        for each in parsed:
            self._read_line(each)
        says_no_more = not (self.findings.problems or any(draft.size for draft in self._drafts))
        for each in parsed:
            for speech in each.speeches:
                self._read_speech(each.passage, speech, is_all=says_no_more)
        turns = [turn for turn in map(self._finished, self._drafts) if turn.activations or turn.rest]
        self.findings.settle(has_orders=bool(turns))
        idle = self._world.commanded_by(self._seat)
        for draft in self._drafts:
            idle = draft.without_orders(idle)
        refuse_lost_orders(self.findings, parsed, idle, self._heads)
        return turns

    def _read_line(self, parsed: Parsed) -> None:
        passage, words, line = parsed
        self._turn = passage.turn
        self._addresser.begin_line(words)
        speeches, asides = parsed.speeches, [*line.remarks]
        self.findings.remarks += [*(each.quoted for each in asides), *(each.text[1:-1] for each in speeches)]
        for told in _in_sequence(line.clauses, passage.line):
            while speeches and speeches[0].start < told.clause.words.span[0]:
                self._addresser.hear(self._spoken(speeches.pop(0)))
            while asides and asides[0].span[0] < told.clause.words.span[0]:
                self._addresser.overhear(asides.pop(0))
            with self._noting_problems(told):
                self._read_clause(told)
        for aside in asides:
            self._addresser.overhear(aside)

    def _spoken(self, speech: Token) -> Words:
        return self._tokenizer.words(self._text, speech.start + 1, speech.end - 1)

    def _read_speech(self, passage: Passage, speech: Token, *, is_all: bool) -> None:
        """Speech is colour, unless it `is_all` that gives orders, or calls on a figure that has no others."""
        words, findings = self._spoken(speech), self.findings
        line, self._turn = parse(words, self._heads), passage.turn
        draft, problems = self._draft(), len(findings.problems)
        whole = line.clauses
        if not is_all:
            idle = draft.without_orders(self._world.commanded_by(self._seat))
            line.clauses = called_on(whole, idle, self._descriptions)
        self._addresser.begin_speech()
        had, remarks = draft.size, [*findings.remarks]
        self._read_line(Parsed(passage, words, line))
        if draft.size == had:
            findings.remarks[:], findings.problems[problems:] = remarks, []
        else:
            draft.put_in_written_order()
            if line.clauses == whole:
                findings.remarks.remove(speech.text[1:-1])

    def _read_clause(self, told: Told) -> None:
        clause = told.clause
        if clause.sense is Sense.SAME:
            addressee = self._addresser.of(clause)
            for earlier in _in_sequence(repeated(self._precedent, clause, self._descriptions), told.line):
                self._tell(addressee, earlier)
            return
        cues = Cues() if clause.verb and clause.verb.own and is_short_syntax(clause) else self._colour.cues(clause)
        if self._may_be_a_deed(clause):
            self._tell(self._addresser.of(clause), told)
        elif self._colour.is_colour(clause, cues):
            self._addresser.note(clause, [clause.who, *cues.things])
            self.findings.remarks.append(clause.words.quoted)
        elif clause.heading and not clause.answers:
            self._read_heading(self._addresser.of(clause), told)
        else:
            addressee = self._addresser.of(clause)
            self._precedent = [clause] if clause.who else [*self._precedent, clause]
            self._tell(addressee, told)

    def _may_be_a_deed(self, clause: Clause) -> bool:
        scripts = (self._draft_for(clause).composer_of(each) for each in self._addresser.present)
        return any(each and may_be_what_it_came_for(clause, each.script.steps) for each in scripts)

    def _read_heading(self, addressee: Addressee, told: Told) -> None:
        clause, following = told.clause, told.following
        self._group(self._draft_for(clause), told, addressee.actors)
        is_marked = clause.terse and ":" in clause.who.typed_after[:_COLON_WITHIN]
        if not (
            following or clause.grouped or is_marked or (clause.is_a_title and clause.who.typed_after.strip("*_ \n"))
        ):
            self.findings.remarks.append(clause.words.quoted)
        if not (following and following.sense is Sense.SAME):
            self._precedent = []

    def _tell(self, addressee: Addressee, told: Told) -> None:
        draft = self._draft_for(told.clause)
        others = [each for each in self._addresser.recalled if not is_among(each, addressee.actors)]
        before, of_it = self._addresser.said_before(told.clause)
        told = told._replace(mentioned=others, speaker=self._addresser.narrator, said_before=before, said_of_it=of_it)
        if not addressee.is_the_rest:
            self._group(draft, told, addressee.actors)
            self._tell_each(draft, told, addressee.actors)
        elif (fallback := _as_fallback(told)) and not (draft.for_the_rest or addressee.actors):
            draft.rest = fallback
        else:
            draft.for_the_rest.append((addressee, told))

    def _tell_each(self, draft: TurnDraft, told: Told, actors: Sequence[Actor]) -> None:
        for actor in actors:
            composer = self._composer(draft, actor)
            with self._noting_problems(told, composer.script):
                self._tell_one(composer, told, is_alone=len(actors) == 1)
            if sum(len(script.steps) for each in self._drafts for script in each.scripts) > MAX_ORDERS:
                raise OverLimit(text_key("core.orders-in-a-post"), MAX_ORDERS)

    def _tell_one(self, composer: Composer, told: Told, *, is_alone: bool) -> None:
        clause = told.clause
        if clause.heading:
            composer.script.answers += clause.answers
        elif clause.verb is None and self._lexicon.is_an_answer(clause.rest):
            composer.script.answers.append(clause.rest.said)
        elif clause.negated:
            if not composer.forbid(told) or clause.rest:
                self.findings.remarks.append(clause.words.quoted)
        elif is_alone or not clause.only_groups:
            self._addresser.mentioned += composer.add(told)

    def _group(self, draft: TurnDraft, told: Told, actors: Sequence[Actor]) -> None:
        """Has the first of several figures that can lead the others do so, if they were to act as a group."""
        pieces, is_group = pieces_among(actors), told.clause.grouped or told.clause.only_groups
        if is_group and len(pieces) > 1 and self._lexicon.phrases.exact_verb(GROUP):
            leader = next((piece for piece in pieces if self._game.phrasebook.spells(self._world, piece)), pieces[0])
            others = " and ".join(typed_name(piece) for piece in pieces if piece is not leader)
            self._composer(draft, leader).script.steps.append(Step(f"{GROUP} with {others}", told.line))

    @contextmanager
    def _noting_problems(self, told: Told, script: Script | None = None) -> Iterator[None]:
        try:
            yield
        except OverLimit:
            raise
        except SameProblem:
            if self.findings.problems:
                self.findings.extend_last(told.clause)
            else:  # It was only a remark that lost track of who is meant.
                self._note_problem(told, NotUnderstood(told.clause.words.quoted), script)
        except Refusal as refusal:
            self._note_problem(told, refusal, script)

    def _note_problem(self, told: Told, refusal: Refusal, script: Script | None) -> None:
        clause = told.clause
        figure = typed_name(script.actor) if script and script.actor and not clause.who else ""
        problem = Problem(told.line, clause.words.quoted, refusal, clause.words.span, figure)
        if not self.findings.report(problem) or self._may_be_a_deed(clause):
            return
        if self._colour.may_excuse(refusal, clause, cues := self._colour.cues(clause)):
            self.findings.may_excuse(problem, script if clause.names_a_figure and not is_a_statement(clause) else None)
            self._addresser.note(clause if script and clause.who else replace(clause, who=clause.who[:0]), cues.things)

    def _draft_for(self, clause: Clause) -> TurnDraft:
        return self._draft(next_turn=clause.next_turn)

    def _draft(self, *, next_turn: bool = False) -> TurnDraft:
        number = self._turn + 1 if next_turn else self._turn
        self._drafts += [TurnDraft() for _ in range(len(self._drafts), number + 1)]
        return self._drafts[number]

    def _composer(self, draft: TurnDraft, actor: Actor) -> Composer:
        if composer := draft.composer_of(actor):
            return composer
        comers = draft.coming_to(actor)
        script = Script(self._game, self._world, self._seat, self._lexicon.phrases, actor, self._now, comers)
        draft.composers.append(Composer(script, self._descriptions, self._lexicon, self.findings.remarks))
        return draft.composers[-1]

    def _finished(self, draft: TurnDraft) -> Turn:
        idle = draft.without_orders(self._world.commanded_by(self._seat))
        for addressee, told in draft.for_the_rest:
            self._tell_each(draft, told, addressee.among(idle))
        return draft.finished(self.findings)


def _in_sequence(clauses: Sequence[Clause], line: int) -> list[Told]:
    return [Told(clause, following, line) for clause, following in zip_longest(clauses, clauses[1:])]


def _as_fallback(told: Told) -> Fallback | None:
    """`Everyone else holds`, if no more is said of them."""
    clause, following = told.clause, told.following
    if clause.conditions or (following and not following.who and not following.chunk.opens_sentence):
        return None
    if clause.sense is Sense.AUTO and not clause.negated:
        return Fallback.AUTO
    return Fallback.HOLD if clause.holds or (clause.negated and clause.who.first == "nobody") else None
