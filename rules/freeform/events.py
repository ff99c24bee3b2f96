"""What happens at a freeform table."""

from rules.core.events import Event
from rules.core.model import SeatId
from rules.core.pieces import Ref
from rules.core.refusals import Refusal


class TokenAdded(Event):
    seat: SeatId
    piece: Ref
    square: str


class TokenRemoved(Event):
    piece: Ref


class CounterChanged(Event):
    """With no `now`, the counter has been taken off."""

    piece: Ref
    counter: str
    was: int | None
    now: int | None


class TokenMarked(Event):
    piece: Ref
    status: str
    on: bool


class DiceRolled(Event):
    seat: SeatId
    dice: str
    faces: tuple[int, ...]
    total: int


class TurnEnded(Event):
    seat: SeatId


class OrderDrawn(Event):
    order: tuple[SeatId, ...]


class AlreadyRested(Refusal):
    name: str


class UnreadableCounter(Refusal):
    text: str
