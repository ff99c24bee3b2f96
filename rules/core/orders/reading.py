"""Reading a post of orders, in plain words or the short syntax, sentence by sentence.

    The archer shoots their thug if he can see him. Both thieves go for the central treasure.
    Scout: move to B, scan; rest: hold

What cannot be read becomes a problem, and the rest is kept.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import PieceId, SeatId, Syntax
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Intent
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import MOVE
from rules.core.offers.refusals import MissingArgument, UnknownVerb
from rules.core.offers.source import Actor
from rules.core.orders.language import english
from rules.core.orders.language.addressing import Addressee, Addresser, SameProblem
from rules.core.orders.language.chunks import chunks, is_speech
from rules.core.orders.language.clauses import Clause, Clauses
from rules.core.orders.language.composing import Composer
from rules.core.orders.language.cues import Cues, cues_in
from rules.core.orders.language.descriptions import Descriptions, Thing
from rules.core.orders.language.interpreting import holds, is_short_syntax
from rules.core.orders.language.kit import Sort
from rules.core.orders.language.lexicon import Lexicon
from rules.core.orders.language.script import Script, Step
from rules.core.orders.language.subjects import CARRIED_ON, SPEAKER, Subjects
from rules.core.orders.language.verbs import Sense
from rules.core.orders.language.words import Words
from rules.core.orders.notices import (
    NoOrders,
    NothingToRepeat,
    NotUnderstood,
    OneActionOnly,
    OnlyAnAnswer,
    UnaddressedOrder,
)
from rules.core.orders.problems import Problem
from rules.core.orders.queue import MAX_ORDERS, MAX_ORDERS_TEXT, Activation, Fallback, Turn

_AGAIN = re.compile(r"(?:^|(?<=[;\n]))\s*again\s*\.?\s*(?=$|[;\n])", re.IGNORECASE)
_NEXT_TURN = re.compile(r"(?:^|(?<=;))[\s*#]*(?:next(?: turn| round)?:?|-{2,}|—)[\s.*]*(?=;|$)", re.IGNORECASE)
_SPEECH = re.compile(r'["“]([^"“”\n]+[.!?,])["”]')
_LINE = re.compile(r"[^\n\r]*(?:\r\n|[\n\r]|$)")


@dataclass
class Reading:
    turns: list[Turn] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Words that were taken to order nothing, such as a reason or a battle cry."""

    def only_action(self) -> Intent | None:
        """Its one action, if that is all that it says."""
        orders = [order for turn in self.turns for each in turn.activations for order in each.orders]
        if self.problems or self.remarks or len(orders) != 1 or self.turns[0].rest:
            return None
        return (
            None
            if orders[0].goal or orders[0].auto or orders[0].when or orders[0].intents[1:]
            else orders[0].intents[0]
        )


def expand_again(text: str, last: str) -> str:
    if len(text) > MAX_ORDERS_TEXT:
        raise OverLimit(text_key("core.characters-in-a-post-of-orders"), MAX_ORDERS_TEXT)
    if _AGAIN.search(text) and not last:
        raise NothingToRepeat
    return _AGAIN.sub(lambda _: last, text, count=1)


def understand(game: Game[Any], world: World[Any], seat: SeatId, text: str, *, now: bool = False) -> Reading:
    """All that can be read of a post. `world` is the seat's view. An action to take `now` need not say whose it is."""
    reading = _Reader(game, world, seat, now=now).read(text[:MAX_ORDERS_TEXT])
    if reading.turns or reading.problems or (unquoted := _SPEECH.sub(r" \1 ", text)) == text:
        return reading
    # What a leader says aloud is colour, unless nothing else gives an order.
    spoken = _Reader(game, world, seat, now=now).read(unquoted[:MAX_ORDERS_TEXT])
    return spoken if spoken.turns else reading


def read_orders(game: Game[Any], world: World[Any], seat: SeatId, text: str) -> list[Turn]:
    """A post that must be right throughout. A mistake is refused with its line."""
    reading = understand(game, world, seat, text)
    if reading.problems:
        raise reading.problems[0].as_refusal() from reading.problems[0].refusal
    if not reading.turns:
        raise NoOrders
    return reading.turns


def read_action(game: Game[Any], world: World[Any], seat: SeatId, text: str) -> Intent:
    """One action to take now. With no figure named, binding finds the one who can do it."""
    reading = understand(game, world, seat, " ".join(text.split()), now=True)
    if action := reading.only_action():
        return action
    if reading.turns:
        raise OneActionOnly
    raise reading.problems[0].refusal if reading.problems else NoOrders


@dataclass
class _TurnDraft:
    composers: list[Composer] = field(default_factory=list)
    rest: Fallback | None = None
    for_the_rest: list[tuple[Addressee, Callable[[list[Actor]], None]]] = field(default_factory=list)
    """What was said of everybody else, which waits until it is known who they are."""


class _Reader:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId, *, now: bool) -> None:
        self._game, self._world, self._seat, self._now = game, world, seat, now
        self._lexicon = Lexicon(game, world, seat)
        self._descriptions = Descriptions(world, game.phrasebook, self._lexicon)
        self._subjects = Subjects(self._lexicon, self._descriptions)
        self._mentioned: list[Thing] = []
        self._addresser = Addresser(game, world, seat, self._subjects, self._mentioned, now=now)
        self._reading, self._turns = Reading(), [_TurnDraft()]
        self._turn, self._text = 0, ""
        self._maybe_colour: list[tuple[Problem, Script | None]] = []
        """Unknown verbs, which are only colour if there turn out to be other orders: their figure's, if they have one."""
        self._precedent: list[Clause] = []
        """What the last figures were told, for `Hob does the same`."""

    def read(self, text: str) -> Reading:
        self._text = text
        for number, line in enumerate(_LINE.finditer(text), 1):
            marks = [(line.start() + each.start(), line.start() + each.end()) for each in _NEXT_TURN.finditer(line[0])]
            starts, ends = [line.start(), *(end for _, end in marks)], [*(start for start, _ in marks), line.end()]
            for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
                self._turn += bool(index)
                self._read_line(text, start, end, number)
        self._reading.turns = [turn for turn in map(self._finished, self._turns) if turn.activations or turn.rest]
        for problem in (
            problem
            for problem, script in self._maybe_colour
            if (script.steps if script else self._reading.turns) and problem in self._reading.problems
        ):
            self._reading.problems.remove(problem)
            self._reading.remarks.append(problem.text)
        self._reading.remarks = [*dict.fromkeys(self._reading.remarks)]
        return self._reading

    def _read_line(self, text: str, start: int, end: int, line: int) -> None:
        words = self._lexicon.words(text, start, end)
        clauses = Clauses(chunks(words, self._lexicon, self._game.phrasebook), self._subjects)
        self._reading.remarks += [remark.quoted for remark in clauses.remarks]
        self._addresser.begin_line()
        speeches, asides = [token for token in words if is_speech(token)], [*clauses.remarks]
        for clause, following in zip(clauses.found, [*clauses.found[1:], None], strict=False):
            while speeches and speeches[0].start < clause.words.span[0]:
                speech = speeches.pop(0)
                self._addresser.hear(self._lexicon.words(text, speech.start + 1, speech.end - 1))
            while asides and asides[0].span[0] < clause.words.span[0]:
                self._addresser.overhear(asides.pop(0))
            with self._noting_problems(clause, line):
                self._read_clause(clause, following, line)

    @contextmanager
    def _noting_problems(self, clause: Clause, line: int, script: Script | None = None) -> Iterator[None]:
        try:
            yield
        except OverLimit:
            raise
        except SameProblem:
            last, end = self._reading.problems[-1], clause.words.span[1]
            start = last.span[0] if last.span else end
            self._reading.problems[-1] = replace(last, text=" ".join(self._text[start:end].split()), span=(start, end))
        except Refusal as refusal:
            figure = typed_name(script.actor) if script and script.actor and not clause.who else ""
            problem = Problem(line, clause.words.quoted, refusal, clause.words.span, figure)
            if any(each.span == problem.span for each in self._reading.problems):
                return
            self._reading.problems.append(problem)
            cues, is_a_list = self._cues(clause.rest), clause.is_addressed_exactly and self._addresser.under_heading
            is_figureless = not clause.who or bool(clause.who.fullmatch(SPEAKER))
            is_talk = isinstance(refusal, UnaddressedOrder) and self._is_prose(cues) and not (cues.things or cues.kit)
            if (is_talk or isinstance(refusal, UnknownVerb)) and not is_a_list:
                self._maybe_colour.append((problem, None if is_figureless else script))
                self._addresser.note(replace(clause, who=clause.who[:0]), cues.things)

    def _read_clause(self, clause: Clause, following: Clause | None, line: int) -> None:
        verb = clause.verb
        if verb and verb.sense is Sense.SAME:
            addressee = self._addresser.of(clause)
            again = self._repeated(clause)
            for earlier, later in zip(again, [*again[1:], None], strict=False):
                self._tell(addressee, earlier, later, line)
            return
        cues = Cues() if is_short_syntax(clause) and verb and verb.own else self._cues(clause.rest)
        if self._is_colour(clause, cues):
            self._addresser.note(clause, [clause.who, *cues.things])
            self._reading.remarks.append(clause.words.quoted)
            return
        addressee = self._addresser.of(clause)
        if clause.heading and not clause.answers:
            self._group(self._turn_for(clause), clause, addressee.actors, line)
            if not (following or clause.grouped or clause.terse and ":" in clause.who.source[clause.who.span[1] :][:6]):
                self._reading.remarks.append(clause.words.quoted)
            self._precedent = (
                self._precedent if following and following.verb and following.verb.sense is Sense.SAME else []
            )
            return
        self._precedent = [clause] if clause.who else [*self._precedent, clause]
        self._tell(addressee, clause, following, line)

    def _repeated(self, clause: Clause) -> list[Clause]:
        """The last figure's clauses, aimed at whatever `the same with B` names instead."""
        other = clause.rest.after(english.AT).after(english.WITH)
        aimed = next((each for each in self._precedent if each.rest), None)
        if self._precedent and other.without(english.IN_PLACE).line in ("", "hers"):
            return self._precedent
        if aimed is None or not self._descriptions.read(other):
            raise NotUnderstood(clause.words.quoted)
        lead = aimed.rest[: len(aimed.rest) - len(aimed.rest.after(english.AT))]
        return [replace(each, rest=lead + other, terse=False) if each is aimed else each for each in self._precedent]

    def _cues(self, words: Words) -> Cues:
        return cues_in(words, self._lexicon.kit, self._lexicon, self._descriptions)

    def _is_prose(self, cues: Cues) -> bool:
        return not all(self._lexicon.is_known(token) for words in cues.prose for token in words)

    def _is_colour(self, clause: Clause, cues: Cues) -> bool:
        """Whether a clause is talk or narration. In the short syntax nothing is."""
        verb, names_a_figure = clause.verb, bool(clause.who) and not clause.who.fullmatch(SPEAKER)
        if clause.heading or clause.conditions or clause.otherwise or (verb and verb.is_verbatim):
            return False
        if verb and verb.sense is Sense.GESTURE:
            return not any(mention.sort is Sort.SPELL for mention in cues.kit)
        if verb is None and (clause.rest.match(english.STATEMENT) or clause.rest.match(english.NOT)):
            return not cues.kit or clause.rest.first == "'s"
        if verb:
            is_adrift = clause.chunk.opens_sentence and not (names_a_figure or self._addresser.has_anybody)
            is_idle = (self._is_prose(cues) and not (cues.things or cues.kit)) or (
                verb.sense is Sense.STAY and not holds(clause)
            )
            return is_adrift and is_idle and len(self._text.split()) > len(clause.words) + 1
        is_figureless = not names_a_figure or bool(clause.who.fullmatch(CARRIED_ON))
        is_a_list = clause.is_addressed_exactly and self._addresser.under_heading
        begins_an_order = (
            cues.kit
            or (cues.verbs and cues.phrases)
            or (cues.phrases and cues.phrases[0].span[0] <= clause.rest[:2].span[1])
        )
        return (
            is_figureless
            and not (is_a_list or begins_an_order or self._is_an_answer(clause))
            and len(self._text.split()) > 2
        )

    def _turn_for(self, clause: Clause) -> _TurnDraft:
        number = self._turn + clause.next_turn
        self._turns += [_TurnDraft() for _ in range(len(self._turns), number + 1)]
        return self._turns[number]

    def _tell(self, addressee: Addressee, clause: Clause, following: Clause | None, line: int) -> None:
        turn = self._turn_for(clause)
        mentioned = [each for each in self._mentioned if all(each is not actor for actor in addressee.actors)]
        tell = partial(self._tell_each, turn, clause, following, line, mentioned)
        is_auto = clause.verb is not None and clause.verb.sense is Sense.AUTO
        is_all_said = not clause.conditions and not (
            following and not following.who and not following.chunk.opens_sentence
        )
        if not addressee.is_the_rest:
            self._group(turn, clause, addressee.actors, line)
            tell(addressee.actors)
        elif (holds(clause) or is_auto) and is_all_said and not (turn.for_the_rest or addressee.actors):
            turn.rest = Fallback.AUTO if is_auto else Fallback.HOLD
        else:
            turn.for_the_rest.append((addressee, tell))

    def _tell_each(
        self,
        turn: _TurnDraft,
        clause: Clause,
        following: Clause | None,
        line: int,
        mentioned: list[Thing],
        actors: list[Actor],
    ) -> None:
        for actor in actors:
            composer = self._composer(turn, actor)
            with self._noting_problems(clause, line, composer.script):
                if clause.heading:
                    composer.script.answers += clause.answers
                elif clause.verb is None and self._is_an_answer(clause):
                    composer.script.answers.append(clause.rest.said)
                elif clause.negated:
                    self._reading.remarks += [clause.words.quoted] * bool(clause.rest)
                    composer.forbid(clause, line)
                elif not (clause.verb and clause.verb.sense is Sense.GROUP and not clause.rest and actors[1:]):
                    self._mentioned += composer.add(clause, following, line, mentioned)
            if sum(len(each.script.steps) for draft in self._turns for each in draft.composers) > MAX_ORDERS:
                raise OverLimit(text_key("core.orders-in-a-post"), MAX_ORDERS)

    def _is_an_answer(self, clause: Clause) -> bool:
        return self._lexicon.phrases.answers(clause.rest.said)[0] == ""

    def _group(self, turn: _TurnDraft, clause: Clause, actors: list[Actor], line: int) -> None:
        """Has the first of several figures that can lead the others do so, if they were to act as a group."""
        pieces = [actor for actor in actors if actor]
        is_group = clause.grouped or (clause.verb and clause.verb.sense is Sense.GROUP and not clause.rest)
        if is_group and pieces[1:] and self._lexicon.phrases.exact_verb("group"):
            leader = next((piece for piece in pieces if self._game.phrasebook.spells(self._world, piece)), pieces[0])
            others: Syntax = " and ".join(typed_name(piece) for piece in pieces if piece is not leader)
            self._composer(turn, leader).script.steps.append(Step(f"group with {others}", line))

    def _composer(self, turn: _TurnDraft, actor: Actor) -> Composer:
        """A figure activates once a round, so its lines join up wherever they are written."""
        for composer in turn.composers if actor else turn.composers[-1:]:
            if composer.script.actor is actor:
                return composer
        scripts = (each.script for each in turn.composers)
        comers = [
            each.activation() for each in scripts if actor and any(s.place and s.target is actor for s in each.steps)
        ]
        script = Script(self._game, self._world, self._seat, self._lexicon.phrases, actor, self._now, comers)
        turn.composers.append(Composer(script, self._descriptions, self._lexicon, self._reading.remarks))
        return turn.composers[-1]

    def _finished(self, turn: _TurnDraft) -> Turn:
        named: set[PieceId] = {
            each.script.actor.id for each in turn.composers if each.script.actor and each.script.steps
        }
        for addressee, tell in turn.for_the_rest:
            tell([piece for piece in addressee.among(self._world.commanded_by(self._seat)) if piece.id not in named])
        activations = [
            self._answered(each.script) for each in turn.composers if each.script.steps or each.script.answers
        ]
        return Turn(activations=[each for each in activations if each.orders], rest=turn.rest)

    def _answered(self, script: Script) -> Activation:
        """An answer written by itself, as in `buy off up to 2, move`, goes with every action of the activation."""
        for step in (step for step in script.steps if step.place and step.order == MOVE):
            script.steps.remove(step)
            if self._reading.problems:
                continue
            self._reading.problems.append(
                Problem(step.line, self._text[slice(*step.span or (0, 0))], MissingArgument(MOVE, "to", ()), step.span)
            )
        activation = script.activation()
        if activation.answers and not (activation.orders or self._reading.problems):
            refusal = OnlyAnAnswer(activation.name, activation.answers[0])
            self._reading.problems.append(Problem(0, activation.answers[0], refusal))
        phrases = self._lexicon.phrases
        shared = {topic: it for text in activation.answers for topic, it in phrases.answers(text)[1].items()}
        for index, order in enumerate(activation.orders):
            intents = tuple(each.model_copy(update={"answers": shared | each.answers}) for each in order.intents)
            goal = order.goal and order.goal.model_copy(update={"answers": shared})
            activation.orders[index] = order.model_copy(update={"intents": intents, "goal": goal})
        return activation
