"""What the engine itself has to report, or to refuse."""

from rules.core.model.base import SeatId
from rules.core.model.refusals import Reason, Refusal
from rules.core.model.text_keys import Text
from rules.core.state.events import Event


class AnswersDropped(Event, tag="core.answers_dropped"):
    """A suspended step asked something different when it ran again, so it starts over."""

    same_dice: bool = True


class StepRetold(Event, tag="core.step_retold"):
    """A suspended step came to its question another way when it ran again, so all of it is told afresh."""

    same_dice: bool


class QuestionVoided(Event, tag="core.question_voided"):
    pass


class DiceSupplied(Event, tag="core.dice_supplied"):
    faces: tuple[int, ...]


class FacesDiscarded(Event, tag="core.faces_discarded"):
    faces: tuple[int, ...]


class ActionQueued(Event, tag="core.action_queued"):
    seat: SeatId
    verb: str
    asked: tuple[SeatId, ...]


class ActionWithdrawn(Event, tag="core.action_withdrawn"):
    seat: SeatId


class ActionLapsed(Event, tag="core.action_lapsed"):
    verb: str
    reason: Reason


class Rewound(Event, tag="core.rewound"):
    """The game has been rewound.

    Steps from `first` on are void. With `redone`, step `first` is resolved again with its own dice.
    """

    by: SeatId
    first: int
    void_dice: int
    redone: bool = False
    later: int = 0
    """How many other steps a redo undid."""


class AnswerFirst(Refusal):
    labels: tuple[Text, ...]


class SetUpNotVoidable(Refusal):
    pass


class NoQuestion(Refusal):
    pass


class AlreadyQueued(Refusal):
    asked: tuple[SeatId, ...]


class NothingToUndo(Refusal):
    pass


class PastTheBarrier(Refusal):
    """A player may not undo this far alone. `cause` is "dice", "reveal" or "other player"."""

    step: int
    cause: str
