"""Joining one figure's clauses into its orders, with their conditions and alternatives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.offers.offer import MOVE
from rules.core.orders.language.composing.joining import led_up_to, make_way
from rules.core.orders.language.composing.repeating import with_its_kit, with_its_weapon
from rules.core.orders.language.english import objects
from rules.core.orders.language.english.verbs import MOVING, Sense
from rules.core.orders.language.lexing.lexicon import Lexicon
from rules.core.orders.language.lexing.verb import CAST
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.conditions import condition_on, read_condition, simple_condition
from rules.core.orders.language.steps.interpreting import Interpreter
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.short_syntax import as_typed, is_short_syntax
from rules.core.orders.language.steps.step import FETCH, HOLD, Step
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import Thing
from rules.core.orders.language.things.pointing import Pointer
from rules.core.orders.language.things.viewpoint import Viewpoint
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood, UnknownCondition
from rules.core.orders.phrases import HEAD
from rules.core.orders.queue import IF_NOT, IF_POSSIBLE, IF_SO, Condition, Test
from rules.core.state.pieces import Piece

_GOING_TO = (f"{MOVE} to", f"{HEAD} to", FETCH)
_MAY_LEAVE_IT_OPEN = (Sense.ATTACK, Sense.CHARGE, Sense.FLEE)
_NO_OBJECT = ("", "of there", "out of there")


class Told(NamedTuple):
    """A clause, with what its reading depends on."""

    clause: Clause
    following: Clause | None
    line: int
    mentioned: Sequence[Thing] = ()
    speaker: Piece | None = None
    said_before: Words = Words("")
    """All of its line that comes before it."""
    said_of_it: Words = Words("")
    """As much of that as is about the same figures."""


@dataclass
class Composer:
    script: Script
    descriptions: Descriptions
    lexicon: Lexicon
    remarks: list[str]
    _clause_began: int = 0
    """Where in the script the last clause's steps begin."""
    _branch: Condition | None = None
    """What the rest of this sentence depends on."""

    def add(self, told: Told) -> list[Thing]:
        """Adds a clause's steps, or raises and adds nothing. Returns what it named."""
        told = told._replace(clause=self._with_trigger(told.clause))
        script, clause, kept = self.script, told.clause, [*self.script.steps]
        named: list[Thing] = []
        if clause.who or clause.chunk.opens_sentence or clause.leads:
            self._branch = None
        try:
            self._add(told, named)
            orders = [script.order(step) for step in script.steps[self._clause_began :]]
        except Exception:
            script.steps = kept
            raise
        aimed_at = (script.view.state.pieces.get(aim.id) for order in orders for aim in order.aims)
        return named or [*filter(None, aimed_at)]

    def forbid(self, told: Told) -> bool:
        """Takes what is forbidden out of the last order, and says if it did anything. With no others, it holds."""
        steps, sense = self.script.steps, told.clause.sense
        is_of_the_last = told.clause.rest.without(objects.PARTICLE).after(objects.AT).fits(objects.THAT_ONE)
        ends_in_a_blow = len(steps) > 1 and steps[-1].is_an_attack
        if not steps:
            steps.append(Step(HOLD, told.line))
        elif sense is Sense.FETCH and steps[-1].begins_with(FETCH) and is_of_the_last and not told.clause.conditions:
            steps[-1] = replace(steps[-1], order=f"{HEAD} to {steps[-1].after_verb}")
        elif is_of_the_last and self._contradicts(told.clause):
            del steps[self._clause_began :]
            raise NotUnderstood(told.clause.words.quoted)
        elif sense in (Sense.ATTACK, Sense.CHARGE) and ends_in_a_blow:
            steps.pop()
        elif sense is Sense.MOVE and ends_in_a_blow and steps[-1].is_a_charge and not told.clause.rest:
            steps[self._clause_began :] = [replace(steps[-1], order=steps[-1].first_choice)]
        else:
            return False
        return True

    def _contradicts(self, clause: Clause) -> bool:
        """Whether a negated clause forbids the last order outright, so that neither is safe to go by."""
        last = self.script.steps[-1]
        is_a_shot = last.is_an_attack and not last.is_a_charge
        deeds = {Sense.SHOOT: is_a_shot, Sense.CAST: last.begins_with(CAST), Sense.FETCH: last.begins_with(FETCH)}
        is_forbidden = any(is_done for sense, is_done in deeds.items() if clause.sense is sense)
        return is_forbidden and not (clause.otherwise or clause.is_again or "then" in clause.chunk.joints)

    def _with_trigger(self, clause: Clause) -> Clause:
        """In `overwatch when within 2`, the condition is the game's to watch for."""
        if clause.verb and clause.verb.defers and len(clause.conditions) == 1:
            for pattern, template in self.lexicon.book.triggers.items():
                if found := clause.conditions[0].words.fullmatch(phrase(pattern)):
                    return replace(
                        clause, conditions=[], leads=False, answers=[found.filling(template), *clause.answers]
                    )
        return clause

    def _add(self, told: Told, named: list[Thing]) -> None:
        script, clause, before = self.script, told.clause, self.script.steps[self._clause_began :]
        if script.actor is None or script.actor.position is None or self._needs_no_board(clause, before):
            steps, when = [Step(as_typed(clause))], simple_condition(clause)
        else:
            steps, when = self._read_on_the_board(script.actor, told, before, named)
        if script.order(steps[-1]).intents:
            steps[-1] = replace(steps[-1], order=" ".join([steps[-1].order, *clause.answers]))
        else:
            script.answers += clause.answers
        vague = clause.sense if clause.sense in _MAY_LEAVE_IT_OPEN and clause.rest.line in _NO_OBJECT else None
        steps = [replace(step, line=told.line, span=clause.words.span, stands_in_for=vague) for step in steps]
        if clause.otherwise or (when is IF_NOT and clause.leads):
            self._add_alternative(clause, steps, when, before)
        else:
            self._add_next(clause, steps, when)

    def _needs_no_board(self, clause: Clause, before: Sequence[Step]) -> bool:
        """Whether it is so plainly in the short syntax that there is nothing to try out."""
        verb = clause.verb
        if verb is None or clause.conditions or any(step.place for step in before):
            return False
        if verb.is_verbatim:
            return True
        is_by_name = clause.is_addressed_exactly and (verb.own is None or verb.is_canonical)
        if not is_by_name or verb.sense in (*MOVING, Sense.FETCH):
            return False
        return is_short_syntax(clause, self.descriptions) and not self.lexicon.detail(clause.rest)[1]

    def _read_on_the_board(
        self, actor: Piece, told: Told, before: list[Step], named: list[Thing]
    ) -> tuple[list[Step], Condition | None]:
        """An alternative is read as though the clause `before` had not been carried out."""
        script, clause = self.script, told.clause
        if clause.otherwise or self._asks_if_the_last_failed(actor, told):
            del script.steps[self._clause_began :]
        else:
            told = told._replace(clause=make_way(script, self._clause_began, clause))
        steps, when = self._read(Scene(script, self._pointer(actor, told, named)), told)
        if clause.otherwise or when is IF_NOT:
            script.steps += before[len(script.steps) - self._clause_began :]
        return steps, when

    def _asks_if_the_last_failed(self, actor: Piece, told: Told) -> bool:
        return told.clause.leads and read_condition(told.clause.conditions[0], self._pointer(actor, told, [])) is IF_NOT

    def _read(self, scene: Scene, told: Told) -> tuple[list[Step], Condition | None]:
        """A pronoun looks back, so the clause and its condition are read in the order that they were written."""
        clause = told.clause
        conditions = [read_condition(each, scene.pointer) for each in clause.conditions if clause.leads]
        steps = Interpreter(
            scene, self.lexicon, with_its_kit(clause, self.script, told.said_before), told.following
        ).steps()
        steps = with_its_weapon(steps, self.script, told.said_of_it)
        conditions += [read_condition(each, scene.pointer) for each in clause.conditions if not clause.leads]
        tests = [each for each in conditions if each is not IF_POSSIBLE]
        if len(tests) > 1:
            raise UnknownCondition(clause.conditions[-1].words.quoted)
        may_repeat = clause.is_addressed_exactly or clause.sense is Sense.SHOOT or clause.is_again
        return led_up_to(scene, steps, may_repeat=may_repeat), next(iter(tests or conditions), None)

    def _pointer(self, actor: Piece, told: Told, named: list[Thing]) -> Pointer:
        """From where the figure will be after its steps so far, if it is still on the board by then."""
        script = self.script
        world = script.world() if script.steps else script.view
        there = world.state.pieces.get(actor.id)
        if there is None or there.position is None:
            world, there = script.view, actor
        view = Viewpoint(world, script.game.phrasebook, script.seat, told.mentioned, there, told.speaker)
        return Pointer(self.descriptions, view, there, named, self.remarks)

    def _add_next(self, clause: Clause, steps: list[Step], when: Condition | None) -> None:
        script = self.script
        if when is IF_SO and not any(step.when for step in script.steps):
            when = IF_POSSIBLE  # `Can Wat get there? If so, he goes.`
        if when is IF_NOT and not any(step.when for step in script.steps):
            raise UnknownCondition(clause.conditions[0].words.quoted)
        if when or not self._branch:
            self._clause_began = len(script.steps)
        if when is None:
            script.steps += [replace(step, when=self._branch or step.when) for step in steps]
            return
        script.steps += self._conditional(steps, when)
        if clause.leads:
            self._branch = IF_SO

    def _add_alternative(self, clause: Clause, steps: list[Step], when: Condition | None, before: list[Step]) -> None:
        script = self.script
        is_of_a_branch = bool(clause.conditions) and not clause.leads and clause.conditions[0].words.last == "so"
        is_for_want_of_a_target = when is not None and when.test is Test.STANDING and not when.holds
        if not before or not (is_of_a_branch or is_for_want_of_a_target or when in (None, IF_POSSIBLE, IF_NOT)):
            raise NotUnderstood((clause.chunk.link + clause.chunk.words).quoted)
        del script.steps[self._clause_began :]
        if len(before) == len(steps) == 1 and before[0].when in (None, IF_POSSIBLE) and not before[0].is_an_errand:
            covers_both = is_of_a_branch or when is IF_POSSIBLE
            script.steps.append(replace(steps[0].failing(before[0]), when=when if covers_both else None))
            return
        script.steps += before if before[0].when else self._conditional(before, IF_POSSIBLE)
        self._clause_began, self._branch = len(script.steps), IF_NOT
        script.steps += [replace(step, when=IF_NOT) for step in steps]

    def _conditional(self, steps: list[Step], when: Condition) -> list[Step]:
        """For a charge or an errand, `if he can` asks whether he can get there."""
        (first, *others), actor = steps, self.script.actor
        if when is IF_POSSIBLE and first.begins_with(*_GOING_TO) and actor and isinstance(first.target, Piece):
            when = condition_on(Test.REACHES, actor, first.target)
        elif when is IF_POSSIBLE and first.place and first.place.is_point and first.place.relation == "to":
            first = replace(first, order=f"{MOVE} to {first.place.subject}", place=None)
        likewise = IF_NOT if when is IF_NOT else IF_SO
        return [replace(first, when=when), *(replace(step, when=likewise) for step in others)]
