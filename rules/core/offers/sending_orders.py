"""The one thing that a seat does while a game by post waits for a round's orders."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from rules.core.context.context import Context
from rules.core.model.base import SeatId, Syntax
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import DONE, Forecast, Offer
from rules.core.offers.refusals import NotOffered
from rules.core.offers.source import Actor
from rules.core.state.events import OrdersSent
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)


def senders(state: GameState, seat: SeatId) -> Sequence[Actor]:
    """Who can act for a seat while orders are awaited."""
    return [None] if seat in state.awaited else []


class SendOrders(Offer[S]):
    """The seat's queued orders are its last word for this round. With none, its figures hold."""

    verb = DONE
    aliases: ClassVar[tuple[Syntax, ...]] = ("ready",)
    needs_actor = False

    def check(self) -> None:
        if not self.state.awaited:
            raise NotOffered(self.verb, ())

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="no-orders")

    def perform(self, context: Context[S], arguments: Arguments) -> None:
        context.state.awaited.remove(self.seat)
        context.emit(OrdersSent(seat=self.seat))
