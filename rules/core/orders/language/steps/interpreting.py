"""What one clause adds to one figure's orders: as it was typed, else word for word, else by its gist."""

from dataclasses import dataclass, replace
from functools import partial

from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal, UnknownName
from rules.core.offers.refusals import MissingArgument, UnknownVerb
from rules.core.orders.language.english import nouns
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.parsing.cues import cues_in
from rules.core.orders.language.steps.gist import Attempt, Gist
from rules.core.orders.language.steps.literal import as_said_of, implied_verb, read_literally
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.short_syntax import (
    MISREADINGS,
    as_typed,
    has_plain_words,
    is_formal,
    means_as_typed,
    works_as_typed,
)
from rules.core.orders.language.steps.step import FETCH, Step
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.orders.phrases import HEAD

_TWO_TIMES = phrase(r"twice|2 time|x ?2")
_BEGINS_A_FLOURISH = phrase(r"with|by|as|like|where|which|despite|among|amid|ahead of|out of|in (an?|his|her|my)")
_SAYS_NOTHING = phrase(r"an?|the|his|her|my|their|its|some|with|of|at|on|to|up")


@dataclass(frozen=True)
class Interpreter:
    scene: Scene
    lexicon: Lexicon
    clause: Clause
    following: Clause | None

    def steps(self) -> list[Step]:
        clause = self.clause
        words, detail = self.lexicon.detail(clause.rest)
        verb = clause.verb or implied_verb(self.scene, words)
        if verb and not is_formal(clause):
            verb = as_said_of(self.scene, verb, words)
        if (
            verb
            and (verb is clause.verb or not clause.verb)
            and self._is_as_typed(verb, has_details=len(words) < len(clause.rest))
        ):
            return [Step(as_typed(clause))]
        twice = None if verb and verb.sense in MOVING else words.search(_TWO_TIMES)
        steps = self._read(verb, twice.around if twice else words)
        if isinstance(steps, Refusal):
            if clause.is_addressed_exactly and verb and verb.own and not has_plain_words(clause):
                return [Step(as_typed(clause))]  # The game will say best what is wrong with it.
            raise steps
        if detail:
            steps = [*steps[:-1], *self._spending(steps[-1], detail)]
        return [*steps, steps[-1]] if twice else steps

    def _is_as_typed(self, verb: Verb, *, has_details: bool) -> bool:
        if has_details:
            return works_as_typed(self.scene.script, self.clause)
        return means_as_typed(self.scene, self.clause, verb, self.following)

    def _read(self, verb: Verb | None, words: Words) -> list[Step] | Refusal:
        if verb and verb.sense is not Sense.GESTURE:
            steps = self._tried(partial(read_literally, self.scene, verb, words, self.following))
        else:
            steps = self._tried(lambda: [Step(as_typed(self.clause), is_unread=True)])
        if isinstance(steps, Refusal) and not is_formal(self.clause):
            return self._by_its_beginning(verb, words) or self._by_its_gist(words) or steps
        return steps

    def _by_its_beginning(self, verb: Verb | None, words: Words) -> list[Step]:
        """The words before a flourish, as in `holds the line to the bitter end`. The flourish is quoted."""
        if verb is None or verb.sense is Sense.GESTURE:
            return []
        for kept in words.beginnings(len(words) - 1):
            tail = words[len(kept) :]
            if self._is_a_flourish(verb, tail):
                steps = self._tried(partial(read_literally, self.scene, verb, kept, self.following))
                if not isinstance(steps, Refusal) and not (steps[-1].is_a_bare_move or steps[-1].is_unread):
                    self.scene.pointer.remarks.append(tail.quoted)
                    return steps
        return []

    def _is_a_flourish(self, verb: Verb, tail: Words) -> bool:
        if not tail.match(_BEGINS_A_FLOURISH):
            return False
        cues = cues_in(tail, self.scene.kit, self.lexicon, self.scene.pointer.descriptions)
        names_more = any(not each[-1:].fits(nouns.THIRD_PERSON) for each in cues.phrases) and tail.first != "where"
        does_more = any(each.sense not in FIGHTING or verb.sense not in FIGHTING for each in cues.verbs)
        return cues.are_safe and not (cues.kit or names_more or does_more)

    def _by_its_gist(self, words: Words) -> list[Step]:
        verb, pointer = self.clause.verb, self.scene.pointer
        whole = verb.words + words if verb else words
        searched = whole if verb and verb.spell else words
        cues = cues_in(searched, self.scene.kit, self.lexicon, pointer.descriptions)
        if not cues.are_safe:
            return []
        for attempt, used in Gist(self.scene, cues, searched, whole, self.following).attempts(verb):
            if not isinstance(steps := self._tried(attempt), Refusal):
                pointer.remarks.extend(run.quoted for run in searched.runs_outside(used) if run.after(_SAYS_NOTHING))
                return steps
        return []

    def _tried(self, attempt: Attempt) -> list[Step] | Refusal:
        """Some steps, or why they are not what the words say. One that fails leaves no trace."""
        pointer = self.scene.pointer
        named, remarks = [*pointer.named], [*pointer.remarks]
        try:
            steps = attempt()
            if (fault := self._misreading(steps)) is None:
                return steps
        except (NotUnderstood, UnknownVerb, UnknownName, MissingArgument) as refusal:
            fault = refusal
        pointer.named[:], pointer.remarks[:] = named, remarks
        return fault

    def _misreading(self, steps: list[Step]) -> Refusal | None:
        """What is merely illegal is left for the preview."""
        script, first = self.scene.script, steps[0]
        orders = [script.order(step) for step in steps]
        if not orders[0].intents or orders[0].goal or first.is_a_bare_move:
            return None
        result = script.attempt(first.order)
        is_misread = isinstance(result, MISREADINGS) and not (isinstance(result, UnknownName) and first.target)
        return result if isinstance(result, Refusal) and (is_misread or first.is_unread) else None

    def _spending(self, step: Step, detail: Syntax) -> list[Step]:
        """A step with what it is to spend. Only an action can say that, so a goal is spelt out as one."""
        script, approach = self.scene.script, []
        if step.begins_with(FETCH):
            approach = [Step(f"{HEAD} to {step.after_verb}")]
            step = replace(step, order=f"{script.game.fetch_verb} {step.after_verb}")
        elif step.is_a_journey:
            step = replace(step.as_one_move(), place=None)
        if not script.order(step).intents:
            raise NotUnderstood(self.clause.rest.quoted)
        if not step.is_a_bare_move:
            step = replace(step, place=None)  # It is meant for its own sake, and no later step takes it over.
        return [*approach, step.with_first_choice(f"{step.first_choice} {detail}")]
