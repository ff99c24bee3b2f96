"""Joining one figure's clauses into its orders: conditions, `otherwise`, and moves that lead up to something."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.core.offers.offer import HIT, MOVE
from rules.core.orders.language.choosing import Chooser
from rules.core.orders.language.clauses import Clause
from rules.core.orders.language.conditions import condition_on, read_condition
from rules.core.orders.language.descriptions import Descriptions, Thing
from rules.core.orders.language.interpreting import HOLD, Interpreter, as_typed, holds, is_short_syntax
from rules.core.orders.language.lexicon import Lexicon
from rules.core.orders.language.moves import Moves
from rules.core.orders.language.pointing import Pointer
from rules.core.orders.language.script import Script, Step
from rules.core.orders.language.verbs import MOVING, Sense
from rules.core.orders.notices import NotUnderstood, UnknownCondition
from rules.core.orders.phrases import HEAD
from rules.core.orders.queue import IF_NOT, IF_POSSIBLE, IF_SO, Condition, Test
from rules.core.state.pieces import Piece

_MAKE_THEIR_OWN_WAY = (*MOVING, Sense.CHARGE, Sense.FETCH, Sense.GUARD, Sense.HELP, Sense.STAY)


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
    _named: list[Thing] = field(default_factory=list)

    def add(self, clause: Clause, following: Clause | None, line: int, mentioned: Sequence[Thing]) -> list[Thing]:
        """Adds a clause's steps, or raises and adds nothing. Returns what it named."""
        script, kept = self.script, [*self.script.steps]
        if clause.who or clause.chunk.opens_sentence or clause.leads:
            self._branch = None
        try:
            self._named = []
            self._add(clause, following, line, mentioned)
            for step in script.steps[self._clause_began :]:
                script.order(step)
        except Exception:
            script.steps = kept
            raise
        return self._named

    def forbid(self, clause: Clause, line: int) -> None:
        """`Don't attack` takes the attack out of a charge. A figure that is only told what not to do holds."""
        steps = self.script.steps
        if clause.verb and clause.verb.sense is Sense.ATTACK and steps[1:] and steps[-1].order.startswith(f"{HIT} "):
            steps.pop()
        steps += [Step(HOLD, line)] * (not steps)

    def _add(self, clause: Clause, following: Clause | None, line: int, mentioned: Sequence[Thing]) -> None:
        script, before = self.script, self.script.steps[self._clause_began :]
        is_exact = (
            clause.verb is not None and is_short_syntax(clause, self.descriptions) and clause.verb.sense not in MOVING
        )
        if script.actor is None or script.actor.position is None or (is_exact and self._needs_no_board(clause, before)):
            steps, when = [Step(as_typed(clause))], self._simple_condition(clause)
        else:
            if clause.otherwise or self._says_otherwise(clause, script.actor, mentioned):
                del script.steps[self._clause_began :]
            else:
                self._make_way_for(clause)
            steps, when = self._read(script.actor, clause, following, mentioned)
            script.steps += (
                before[len(script.steps) - self._clause_began :] if clause.otherwise or when is IF_NOT else []
            )
        if script.order(steps[-1]).intents:
            steps[-1] = replace(steps[-1], order=" ".join([steps[-1].order, *clause.answers]))
        else:
            script.answers += clause.answers
        steps = [replace(step, line=line, span=clause.words.span) for step in steps]
        if clause.otherwise or (when is IF_NOT and clause.leads):
            self._add_alternative(clause, steps, when, before)
            return
        if when is IF_NOT and not any(step.when for step in script.steps):
            raise UnknownCondition(clause.conditions[0].words.quoted)
        steps = (
            self._conditional(steps, when)
            if when
            else [replace(step, when=self._branch or step.when) for step in steps]
        )
        self._branch = IF_SO if when and clause.leads else self._branch
        self._clause_began = len(script.steps) if when or not self._branch else self._clause_began
        script.steps += steps

    def _needs_no_board(self, clause: Clause, before: Sequence[Step]) -> bool:
        is_plain_verb = clause.verb is not None and (
            clause.verb.own is None or clause.verb.words.line == clause.verb.own.verb
        )
        is_exact = is_plain_verb and clause.is_addressed_exactly and not self.lexicon.detail(clause.rest)[1]
        is_exact = is_exact and clause.verb is not None and clause.verb.sense is not Sense.FETCH
        is_exact = is_exact or bool(clause.verb and clause.verb.is_verbatim)
        return is_exact and not clause.conditions and not any(step.place for step in before)

    def _simple_condition(self, clause: Clause) -> Condition | None:
        """All that can be asked where there is no figure to ask it of."""
        said = [each.words.line for each in clause.conditions]
        known = {"possible": IF_POSSIBLE, "i can": IF_POSSIBLE, "so": IF_SO, "not so": IF_NOT}
        if said and (said[1:] or said[0] not in known):
            raise UnknownCondition(clause.conditions[0].words.quoted)
        return known[said[0]] if said else None

    def _says_otherwise(self, clause: Clause, actor: Piece, mentioned: Sequence[Thing]) -> bool:
        return clause.leads and read_condition(clause.conditions[0], self._pointer(actor, mentioned, [])) is IF_NOT

    def _read(
        self, actor: Piece, clause: Clause, following: Clause | None, mentioned: Sequence[Thing]
    ) -> tuple[list[Step], Condition | None]:
        """A pronoun looks back, so the clause and its condition are read in the order that they were written."""
        pointer = self._pointer(actor, mentioned, self._named)
        conditions = [read_condition(each, pointer) for each in clause.conditions if clause.leads]
        steps = Interpreter(self.script, pointer, self.lexicon).steps(clause, following)
        conditions += [read_condition(each, pointer) for each in clause.conditions if not clause.leads]
        tests = [each for each in conditions if each is not IF_POSSIBLE]
        if tests[1:]:
            raise UnknownCondition(clause.conditions[-1].words.quoted)
        may_repeat = clause.is_addressed_exactly or (clause.verb is not None and clause.verb.sense is Sense.SHOOT)
        return self._led_up_to(steps, pointer, may_repeat=may_repeat), next(iter(tests or conditions), None)

    def _pointer(self, actor: Piece, mentioned: Sequence[Thing], named: list[Thing]) -> Pointer:
        script = self.script
        world = script.world() if script.steps else script.view
        there = world.state.pieces.get(actor.id)
        if there is None or there.position is None:
            world, there = script.view, actor
        chooser = Chooser(world, script.game.phrasebook, script.seat, mentioned, there)
        return Pointer(self.descriptions, chooser, there, named, self.remarks)

    def _make_way_for(self, clause: Clause) -> None:
        """Leaves an action for this clause: a journey is cut to one move, and `go and` is dropped."""
        steps, began = self.script.steps, self._clause_began
        place = steps[-1].place if steps[began:] else None
        if place is None or holds(clause):
            return
        sense = clause.verb.sense if clause.verb else Sense.MOVE
        is_melee = (
            sense is Sense.ATTACK
            and self.script.actor
            and not self.script.game.reach(self.script.view, self.script.actor).shot
        )
        is_bare = steps[-1].order == MOVE
        if not place.is_said and (
            sense in _MAKE_THEIR_OWN_WAY or is_melee or (is_bare and sense in (Sense.HEAL, Sense.OWN))
        ):
            del steps[began:]
        elif steps[-1].order.startswith(f"{HEAD} "):
            steps[-1] = replace(steps[-1], order=f"{MOVE} {place.text()}")
        elif steps[-1].when is IF_POSSIBLE and steps[began:-1]:
            del steps[-1]

    def _led_up_to(self, steps: list[Step], pointer: Pointer, *, may_repeat: bool) -> list[Step]:
        """Lets these steps take over a move to their own target, or makes that move as often as they need."""
        script = self.script
        last = script.steps[-1] if script.steps else None
        if last and not (last.when or may_repeat) and self._says_it_again(last, steps[-1]):
            script.steps.pop()
            order, joint, rest = last.order.partition(" else ")
            armed = steps[-1].order.partition(" else ")[0] if order.startswith(f"{HIT} ") else order
            return [replace(last, order=armed + joint + rest)]
        if last is None or last.when or last.place is None or not last.place.is_said:
            return steps
        is_same = last.target is not None and steps[0].target is not None and last.target.id == steps[0].target.id
        if is_same and last.place.relation in ("to", "toward") and not last.place.via and last.place.length is None:
            if (
                steps[0].order.startswith(("fetch ", f"{HEAD} "))
                or steps[0].order.split()[0] == script.game.phrasebook.charge
            ):
                script.steps.pop()
                return steps
            if steps[-1].order.startswith(f"{HIT} ") and steps[1:]:
                script.steps.pop()
                return Moves(script, pointer).charge(pointer.to(last.target)) if last.target else steps
        if last.place.is_destination and not steps[0].order.startswith(("fetch ", "follow ", f"{HEAD} ", HOLD, "auto")):
            more = (
                [] if script.allows(steps[0].order) else Moves(script, pointer).moves_before(last.order, steps[0].order)
            )
            script.steps += [last] * len(more)
        return steps

    def _says_it_again(self, last: Step, step: Step) -> bool:
        """`Charge him and hit him` is one attack."""
        is_same = last.target is not None and step.target is not None and last.target.id == step.target.id
        is_a_stance = (
            last.order == step.order and not last.target and not last.order.startswith((MOVE, HIT)) and not last.place
        )
        return is_a_stance or (last.is_a_charge and is_same and step.order.startswith(f"{HIT} "))

    def _conditional(self, steps: list[Step], when: Condition) -> list[Step]:
        """For a charge or an errand, `if he can` asks whether he can get there."""
        first, actor = steps[0], self.script.actor
        goes = first.order.startswith((f"{MOVE} to ", "fetch ", f"{HEAD} to "))
        if when is IF_POSSIBLE and goes and actor and isinstance(first.target, Piece):
            when = condition_on(Test.REACHES, actor, first.target)
        elif when is IF_POSSIBLE and first.place and first.place.is_point and first.place.relation == "to":
            first = replace(first, order=f"{MOVE} to {first.place.subject}", place=None)
        return [
            replace(first, when=when),
            *(replace(step, when=IF_NOT if when is IF_NOT else IF_SO) for step in steps[1:]),
        ]

    def _add_alternative(self, clause: Clause, steps: list[Step], when: Condition | None, before: list[Step]) -> None:
        script = self.script
        if not before or when not in (None, IF_POSSIBLE, IF_NOT):
            raise NotUnderstood((clause.chunk.link + clause.chunk.words).quoted)
        del script.steps[self._clause_began :]
        is_errand = before[-1].order.startswith(("fetch ", "follow ", f"{HEAD} "))
        if len(before) == len(steps) == 1 and before[0].when in (None, IF_POSSIBLE) and not is_errand:
            last = IF_POSSIBLE if when is IF_POSSIBLE else None
            script.steps.append(
                replace(steps[0], order=f"{before[0].order} else {steps[0].order}", when=last, place=None)
            )
            return
        script.steps += before if before[0].when else self._conditional(before, IF_POSSIBLE)
        self._clause_began, self._branch = len(script.steps), IF_NOT
        script.steps += [replace(step, when=IF_NOT) for step in steps]
