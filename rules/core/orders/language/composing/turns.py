"""A post's turns as they are being written, with a composer for each figure in each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.offers.source import Actor
from rules.core.orders.language.composing.addressee import Addressee
from rules.core.orders.language.composing.composer import Composer, Told
from rules.core.orders.language.composing.findings import Findings
from rules.core.orders.language.steps.script import Script
from rules.core.orders.phrases import Phrases
from rules.core.orders.queue import Activation, Fallback, Turn
from rules.core.state.pieces import Piece


@dataclass
class TurnDraft:
    composers: list[Composer] = field(default_factory=list)
    rest: Fallback | None = None
    for_the_rest: list[tuple[Addressee, Told]] = field(default_factory=list)
    """What was said of everybody else, which waits until it is known who they are."""

    @property
    def scripts(self) -> list[Script]:
        return [each.script for each in self.composers]

    @property
    def size(self) -> int:
        """How many things have been ordered."""
        return sum(len(each.steps) for each in self.scripts) + len(self.for_the_rest) + bool(self.rest)

    def put_in_written_order(self) -> None:
        self.composers.sort(key=lambda each: next((step.span for step in each.script.steps if step.span), (0, 0)))

    def composer_of(self, actor: Actor) -> Composer | None:
        """A figure activates once a round, so its lines join up wherever they are written."""
        candidates = self.composers if actor else self.composers[-1:]
        return next((each for each in candidates if each.script.actor is actor), None)

    def coming_to(self, actor: Actor) -> list[Activation]:
        """The orders of those who have been sent to a figure."""
        sent = (each for each in self.scripts if any(step.place and step.target is actor for step in each.steps))
        return [each.activation() for each in sent] if actor else []

    def without_orders(self, own: Sequence[Piece]) -> list[Piece]:
        named = {each.actor.id for each in self.scripts if each.actor and each.steps}
        return [piece for piece in own if piece.id not in named]

    def finished(self, findings: Findings) -> Turn:
        activations = [
            _answered(findings.finished(each), each.phrases) for each in self.scripts if each.steps or each.answers
        ]
        return Turn(activations=[each for each in activations if each.orders], rest=self.rest)


def _answered(activation: Activation, phrases: Phrases) -> Activation:
    """An answer written by itself, as in `buy off up to 2, move`, goes with every action of the activation."""
    shared = {topic: it for text in activation.answers for topic, it in phrases.answers(text)[1].items()}
    for index, order in enumerate(activation.orders):
        intents = tuple(each.model_copy(update={"answers": shared | each.answers}) for each in order.intents)
        goal = order.goal and order.goal.model_copy(update={"answers": shared})
        activation.orders[index] = order.model_copy(update={"intents": intents, "goal": goal})
    return activation
