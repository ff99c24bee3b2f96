"""What the engine itself has to report, or to refuse."""

from rules.core.events import Event
from rules.core.model import SeatId
from rules.core.refusals import Reason, Refusal


class AnswersDropped(Event):
    """A suspended step asked something different when it ran again, so it starts over with the same dice."""


class GmChangedSomething(Event):
    """All that the table hears of a change to something hidden."""


class QuestionVoided(Event):
    pass


class DiceSupplied(Event):
    faces: tuple[int, ...]


class FacesDiscarded(Event):
    faces: tuple[int, ...]


class ActionQueued(Event):
    seat: SeatId
    verb: str
    asked: tuple[SeatId, ...]


class ActionWithdrawn(Event):
    seat: SeatId


class ActionLapsed(Event):
    verb: str
    reason: Reason


class Rewound(Event):
    """Steps from `first` on are void. With `redone`, step `first` is resolved again with its own dice."""

    by: SeatId
    first: int
    void_dice: int
    redone: bool = False
    later: int = 0
    """How many other steps a redo undid."""


class AnswerFirst(Refusal):
    labels: tuple[str, ...]


class SetUpNotVoidable(Refusal):
    pass


class NoQuestion(Refusal):
    pass


class AlreadyQueued(Refusal):
    asked: tuple[SeatId, ...]


class NothingToUndo(Refusal):
    pass


class PastTheBarrier(Refusal):
    """`cause` is "dice", "reveal" or "other player"."""

    step: int
    cause: str
