"""An order as the bot has understood it, with the name of whoever a description turned out to mean."""

import re
from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent
from rules.core.offers.keywords import split_arguments
from rules.core.offers.naming import described
from rules.core.offers.offer import DONE, MOVE
from rules.core.orders.queue import Activation, Goal
from rules.core.state.pieces import Piece

_NEAREST = re.compile(r"(?:nearest|closest) .+", re.IGNORECASE)
_RELATIVE = re.compile(r"(?:behind|between|in front of|on|toward|away from) ", re.IGNORECASE)
_SHELTER = re.compile(r"(?:cover|hide)$", re.IGNORECASE)


def restated(bound: Bound[Any], intent: Intent, activation: Activation) -> Syntax:
    """The action with each argument that was typed or is a piece. What was left to the bot is left out."""
    offer, parts = bound.offer, []
    typed = split_arguments(offer, offer.parameters(), intent) if intent.words else intent.arguments
    for (keyword, shown), (parameter, _) in zip(bound.phrases(), bound.described, strict=True):
        value = bound.arguments.get(parameter.name)
        if isinstance(value, Piece):
            is_friendly = offer.doer is not None and value.team == offer.doer.team and "on" in parameter.keywords
            parts += ["on" if keyword and is_friendly else keyword, _in_full(value)]
        elif parameter.name in typed or not parameter.automatic:
            lead = "" if _RELATIVE.match(shown.label) else keyword
            parts += [lead, _with_the_nearest_named(shown.label, offer.world, offer.doer)]
    answers = [f"{topic} {policy}" for topic, policy in intent.answers.items()]
    answers = [each for each in answers if each not in map(str.lower, activation.answers)]
    return (
        ""
        if offer.verb == DONE
        else " ".join(filter(None, [offer.written or offer.verb, *parts, *(f"({each})" for each in answers)]))
    )


def goal_restated(view: World[Any], goal: Goal) -> Syntax:
    target = view.state.pieces.get(goal.target or "")
    verb = f"{MOVE} to" if goal.kind == "head" else goal.kind
    first = f"{verb} {_in_full(target)}" if target else f"{MOVE} {goal.place}"
    return f"{first}, then {goal_restated(view, goal.then)}" if goal.then else first


def _in_full(piece: Piece) -> str:
    return f"{piece.name} ({piece.role})" if piece.role else piece.name


def _with_the_nearest_named(place: Syntax, world: World[Any], actor: Piece | None) -> Syntax:
    place = _SHELTER.sub(r"\g<0> from nearest enemy", place)
    with suppress(Refusal):
        figures = [piece for piece in world.on_board() if piece.group is None]
        if (found := _NEAREST.search(place)) and (nearest := described(found[0], actor, figures)):
            return f"{place[: found.start()]}{_in_full(nearest[0])}"
    return place
