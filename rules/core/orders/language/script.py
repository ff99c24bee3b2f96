"""One figure's orders as they are being read, which can be tried out to see what its next words must mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.model.name_spans import Span
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import DONE
from rules.core.offers.source import Actor
from rules.core.orders.language.descriptions import Thing
from rules.core.orders.language.places import Place
from rules.core.orders.phrases import Phrases
from rules.core.orders.preview import after_orders
from rules.core.orders.queue import Activation, Condition, Order, Turn


@dataclass(frozen=True)
class Step:
    """One order in the short syntax."""

    order: Syntax
    line: int = 0
    span: Span | None = None
    when: Condition | None = None
    target: Thing | None = None
    is_a_charge: bool = False
    is_unread: bool = False
    """Some of its words are passed on just as they were typed."""
    place: Place | None = None
    """Where it moves to, if that was said in plain words, which the next step may then take over."""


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

    def order(self, step: Step) -> Order:
        order = self.phrases.order(step.order, self.actor, step.line).model_copy(update={"span": step.span})
        return (
            order.model_copy(update={"when": step.when, "text": f"{order.text} {step.when.text}"})
            if step.when
            else order
        )

    def activation(self) -> Activation:
        name = typed_name(self.actor) if self.actor else ""
        return Activation(
            actor=self.actor.id if self.actor else None,
            name=name,
            orders=self._orders(self.steps),
            answers=self.answers,
        )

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

    def without_steps(self) -> "Script":
        return replace(self, steps=[])

    def _orders(self, steps: Sequence[Step]) -> list[Order]:
        """`Stay, shoot` does not end at `stay`, and a goal that follows another waits for it."""
        orders: list[Order] = []
        doing = [step for step in steps if not self._only_waits(step)]
        for step in (step for step in steps if step in doing or step is steps[-1] or not doing):
            order, last = self.order(step), orders[-1] if orders else None
            if last and last.goal and last.goal.kind == "fetch" and order.goal and not (order.when or order.intents):
                text = f"{last.text}, {order.text}"
                goal = last.goal.model_copy(update={"then": order.goal, "text": f"{last.goal.text}, {order.text}"})
                orders[-1] = last.model_copy(update={"goal": goal, "text": text})
            else:
                orders.append(order)
        return orders

    def _only_waits(self, step: Step) -> bool:
        found = self.phrases.exact_verb(step.order)
        is_pass = found is not None and found[0].verb == DONE and not found[1]
        return is_pass and self.actor is not None and step.when is None and step.order.lower() != DONE
