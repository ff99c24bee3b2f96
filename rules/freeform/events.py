"""What happens in a freeform game."""

from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event, Readied
from rules.core.state.pieces import Ref


class TokenAdded(Event, tag="freeform.token_added"):
    seat: SeatId
    piece: Ref
    square: str


class TokenRemoved(Event, tag="freeform.token_removed"):
    piece: Ref

    @property
    def fallen(self) -> Ref:
        return self.piece


class CounterChanged(Event, tag="freeform.counter_changed"):
    """A token's counter has changed. With no `now`, the counter has been taken off."""

    piece: Ref
    counter: str
    was: int | None
    now: int | None


class TokenMarked(Event, tag="freeform.token_marked"):
    piece: Ref
    status: str
    on: bool


class DiceRolled(Event, tag="freeform.dice_rolled"):
    seat: SeatId
    dice: str
    faces: tuple[int, ...]
    total: int


class TurnEnded(Readied, tag="freeform.turn_ended"):
    pass


class OrderDrawn(Event, tag="freeform.order_drawn"):
    order: tuple[SeatId, ...]


class AlreadyRested(Refusal):
    name: str


class UnreadableCounter(Refusal):
    text: str
