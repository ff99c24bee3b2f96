"""How a clause fits on to the move before it: by cutting that short, taking it over, or making it again."""

from dataclasses import replace

from rules.core.orders.language.english import directions
from rules.core.orders.language.english.verbs import FIGHTING, MOVING, Sense
from rules.core.orders.language.lexing.verb import Verb
from rules.core.orders.language.parsing.clause import Clause
from rules.core.orders.language.steps.blows import charge
from rules.core.orders.language.steps.scene import Scene
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.step import FETCH, Step
from rules.core.orders.phrases import HEAD
from rules.core.orders.queue import IF_POSSIBLE

_MAKE_THEIR_OWN_WAY = (*MOVING, Sense.CHARGE, Sense.FETCH, Sense.GUARD, Sense.HELP, Sense.STAY)
_AT_A_TARGET = ("at", "on", "into", "versus")
_AT_A_PLACE = ("in", "inside", "behind", "on")
_CLOSE_IF_THEY_MUST = (Sense.HEAL, Sense.OWN)


def make_way(script: Script, began: int, clause: Clause) -> Clause:
    """Leaves an action for a clause, out of the steps since `began`: a journey is cut short, and `go and` dropped.

    Returns the clause, which takes over the going: `go and sit in the wood` is a move, however short.
    """
    steps = script.steps
    if steps[began:] and _supplies_the_object(clause, steps[-1]):
        del steps[began:]
    place = steps[-1].place if steps[began:] else None
    if place is None or clause.holds:
        return clause
    is_vague = not place.is_said or (place.only_turns and _says_where(clause))
    if is_vague and _makes_its_own_way(script, clause.sense or Sense.MOVE):
        del steps[began:]
        if clause.verb and clause.sense is Sense.STAY and clause.rest.first in _AT_A_PLACE:
            return replace(clause, verb=Verb(Sense.MOVE, clause.verb.words), terse=False)
    elif steps[-1].is_a_journey:
        steps[-1] = steps[-1].as_one_move()
    elif steps[-1].when is IF_POSSIBLE and steps[began:-1]:
        del steps[-1]
    return clause


def led_up_to(scene: Scene, steps: list[Step], *, may_repeat: bool) -> list[Step]:
    """Lets these steps take over a move to their own target, or makes that move as often as they need."""
    script, first = scene.script, steps[0]
    if not script.steps or script.steps[-1].when:
        return steps
    last = script.steps[-1]
    if first.verb == last.verb == scene.book.waiting and not steps[1:]:
        script.steps.pop()  # `Keeps a spell back, ready for anything within 2`
        return [replace(first, order=f"{last.order} {first.after_verb.removeprefix(last.after_verb)}".strip())]
    if (last.is_an_errand or not may_repeat) and _says_it_again(last, steps[-1]):
        script.steps.pop()
        return [last.with_first_choice(steps[-1].first_choice) if last.is_an_attack else last]
    if steps[-1].is_a_charge and _says_it_again(last, steps[-1]):
        return steps[-1:]  # The first charge has done the moving.
    if last.place is None:
        return steps
    if last.target and last.has_the_target_of(first) and last.place.is_straight_for_it:
        if first.begins_with(FETCH, HEAD) or first.verb == scene.book.charge:
            script.steps.pop()
            return steps
        if steps[-1].is_an_attack and len(steps) > 1:
            script.steps.pop()
            return charge(scene, scene.pointer.to(last.target))
    if last.place.is_destination and not (first.needs_no_approach or script.allows(first.order)):
        script.steps += [last for _ in scene.moves_before(last.order, first.order)]
    return steps


def _supplies_the_object(clause: Clause, last: Step) -> bool:
    """`Both thugs charge, Wat at the troll`, or `get out of there, run south`."""
    if last.stands_in_for is None or last.when or not clause.rest or "then" in clause.chunk.joints:
        return False
    if last.stands_in_for is Sense.FLEE:
        return clause.verb is None or clause.sense in MOVING
    return clause.sense in FIGHTING - {Sense.ZAP} or (clause.verb is None and clause.rest.first in _AT_A_TARGET)


def _says_where(clause: Clause) -> bool:
    """`And sit in the wood`, but neither `then sit in the wood` nor `and go left`."""
    is_a_way = clause.rest.without(directions.LENGTH).fits(directions.HEADING, directions.A_LITTLE)
    return clause.chunk.joints == ("and",) and bool(clause.rest) and not is_a_way


def _makes_its_own_way(script: Script, sense: Sense) -> bool:
    if sense is Sense.ATTACK:
        return script.actor is not None and not script.game.reach(script.view, script.actor).shot
    return sense in _MAKE_THEIR_OWN_WAY or (sense in _CLOSE_IF_THEY_MUST and script.steps[-1].is_a_bare_move)


def _says_it_again(last: Step, step: Step) -> bool:
    """`Charge him and hit him` is one attack."""
    is_its_blow = last.is_a_charge and step.is_an_attack and step.has_the_target_of(last)
    return is_its_blow or ((last.is_a_stance or last.is_an_errand) and last.order == step.order)
