"""What can go wrong with orders. Only their owner hears why."""

from rules.core.model.name_spans import Span
from rules.core.model.refusals import Reason, Refusal
from rules.core.model.text_keys import Text
from rules.core.state.events import Event
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref


class BadOrder(Refusal):
    line: int
    text: str
    reason: Reason


class NotUnderstood(Refusal):
    text: str


class UnknownCondition(Refusal):
    text: str


class TwoReadings(Refusal):
    """The `text` at this `span` of a post could mean each of `labels`, which each of `wordings` would mean alone."""

    text: str
    labels: tuple[str, ...]
    wordings: tuple[str, ...]
    span: Span


class OrderOutOfReach(Refusal):
    """An order fails where the figure will be by then.

    `reason` holds in `square`, where the figure's earlier orders leave it. It might be sent to `fetch` instead.
    """

    reason: Reason
    square: str
    fetch: Text | None


class OnlyAnAnswer(Refusal):
    name: str
    answer: str


class NoActionLeft(Refusal):
    pass


class NoOrders(Refusal):
    pass


class NothingToRepeat(Refusal):
    pass


class UnaddressedOrder(Refusal):
    example: str
    names: tuple[str, ...]


class OneActionOnly(Refusal):
    pass


class OrderFailed(Event, tag="core.order_failed"):
    """A queued order could not be carried out. `then` is the `Fallback` that was applied."""

    name: str
    text: str
    reason: Reason
    then: str


class OrderWentStale(Event, tag="core.order_went_stale"):
    """What everybody can see of a failed order: the `verb` that was meant, and any that was used `instead`."""

    usual_importance = Importance.ORDER

    piece: Ref
    verb: str
    instead: str | None = None
    target: Ref | None = None

    @property
    def thread(self) -> str:
        return self.kind


class OrdersInterrupted(Event, tag="core.orders_interrupted"):
    """Something new came to light, so the rest of the orders wait."""


class OrdersUnused(Event, tag="core.orders_unused"):
    """Some orders were not used. `missed` is the round whose activation the figure lost, if that is why."""

    name: str
    texts: tuple[str, ...]
    missed: int | None = None
