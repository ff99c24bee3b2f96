"""One figure's orders as they are being read, which can be tried out to see what its next words must mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import Route
from rules.core.model.base import SeatId, Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import DONE
from rules.core.offers.source import Actor
from rules.core.orders.language.steps.step import FETCH, Step
from rules.core.orders.language.things.description import Thing, pieces_among
from rules.core.orders.phrases import Phrases
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Activation, Order, Turn
from rules.core.state.pieces import Piece


@dataclass
class Script:
    game: Game[Any]
    view: World[Any]
    seat: SeatId
    phrases: Phrases
    actor: Actor
    is_for_now: bool = False
    """It is an action to take at once, unseen, so nothing is added to an order in the short syntax."""
    comers: Sequence[Activation] = ()
    """The orders of those who have been sent to this figure, which may save it a walk."""
    steps: list[Step] = field(default_factory=list)
    answers: list[Syntax] = field(default_factory=list)
    _worlds: dict[tuple[Syntax, ...], World[Any]] = field(default_factory=dict)

    @property
    def targets(self) -> list[Piece]:
        """The pieces that its steps are aimed at, in order."""
        return pieces_among(thing for step in self.steps for thing in self._aimed_at(step))

    @property
    def is_staying(self) -> bool:
        """Whether the last that it was told is to stay where it is."""
        return bool(self.steps) and self._only_waits(self.steps[-1])

    def order(self, step: Step) -> Order:
        order = self.phrases.order(step.order, self.actor, step.line).model_copy(update={"span": step.span})
        if step.when is None:
            return order
        return order.model_copy(update={"when": step.when, "text": f"{order.text} {step.when.text}"})

    def activation(self) -> Activation:
        actor, name = (self.actor.id, typed_name(self.actor)) if self.actor else (None, "")
        return Activation(actor=actor, name=name, orders=self._orders(), answers=self.answers)

    def world(self, *more: Syntax) -> World[Any]:
        """The seat's view once these steps, and then `more`, have run."""
        steps = [*self.steps, *map(Step, more)]
        key = tuple(f"{step.order} {step.when}" for step in steps)
        if key not in self._worlds:
            actor = self.actor.id if self.actor else None
            orders = [self.order(step) for step in steps if not self._only_waits(step)]
            turn = Turn(activations=[*self.comers, Activation(actor=actor, name="", orders=orders)])
            after = after_orders(self.game, self.view, self.seat, turn, actor)
            self._worlds[key] = self.game.seen(after.state, after.content, self.seat)
        return self._worlds[key]

    def attempt(self, *orders: Syntax) -> Bound[Any] | Refusal:
        """The last of some further orders, as it would be taken or refused after all the others."""
        try:
            return bind(self.game, self.world(*orders[:-1]), self.seat, self.phrases.intent(orders[-1], self.actor))
        except Refusal as refusal:
            return refusal

    def allows(self, *orders: Syntax) -> bool:
        return isinstance(self.attempt(*orders), Bound)

    def route(self, order: Syntax) -> Route | None:
        """The way that a further order would go, if it is a move and can be made."""
        result = self.attempt(order)
        return result.arguments.first(Route) if isinstance(result, Bound) else None

    def without_steps(self) -> "Script":
        return replace(self, steps=[])

    def _aimed_at(self, step: Step) -> list[Thing | None]:
        """A step that was passed on as typed has no `target`, but its order knows."""
        return [step.target] if step.target else [self.view.state.pieces.get(aim.id) for aim in self.order(step).aims]

    def _orders(self) -> list[Order]:
        """`Stay, shoot` does not end at `stay`, and a goal that follows a fetch waits for it."""
        orders: list[Order] = []
        doing = [step for step in self.steps if not self._only_waits(step)]
        for step in self.steps:
            if step in doing or step is self.steps[-1] or not doing:
                order = self.order(step)
                if orders and (chained := _after_fetching(orders[-1], order)):
                    orders[-1] = chained
                else:
                    orders.append(order)
        return orders

    def _only_waits(self, step: Step) -> bool:
        found = self.phrases.exact_verb(step.order)
        is_pass = found is not None and found[0].verb == DONE and not found[1]
        return is_pass and self.actor is not None and step.when is None and step.order.lower() != DONE


def _after_fetching(first: Order, then: Order) -> Order | None:
    """The two as one, if the first is a fetch and the second only a goal."""
    if not (first.goal and first.goal.kind == FETCH and then.goal) or then.when or then.intents:
        return None
    goal = first.goal.model_copy(update={"then": then.goal, "text": f"{first.goal.text}, {then.text}"})
    return first.model_copy(update={"goal": goal, "text": f"{first.text}, {then.text}"})
