"""The events and refusals of a GM's commands."""

from typing import Literal

from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event


class WhisperSent(Event, tag="service.whisper_sent"):
    """A GM has whispered to a seat. The words are in `step`, which only its reader and the GM can see."""

    seat: SeatId
    step: int

    @property
    def button(self) -> tuple[str, str, str]:
        return "whisper", "Read whisper", str(self.step)


class Whispered(Event, tag="service.whispered"):
    seat: SeatId
    text: str


class GmActsFor(Event, tag="service.gm_acts_for"):
    seat: SeatId


class GmMovesOn(Event, tag="service.gm_moves_on"):
    """A GM has ended a seat's turn or, with no `seat`, the whole phase."""

    seat: SeatId | None
    sensibly: bool


class MonstersByHand(Event, tag="service.monsters_by_hand"):
    on: bool


class MonsterSkipped(Event, tag="service.monster_skipped"):
    pass


class FacesSet(Event, tag="service.faces_set"):
    count: int


class SeatHandedOver(Event, tag="service.seat_handed_over"):
    seat: SeatId
    automatic: bool


class GmChanged(Event, tag="service.gm_changed"):
    how: Literal["add", "hand-over", "remove", "rescue"]
    user_id: int


class Flagged(Event, tag="service.flagged"):
    by: SeatId
    step: int
    reason: str

    @property
    def button(self) -> tuple[str, str, str]:
        return "unflag", "Withdraw flag", str(self.step)


class RulingMade(Event, tag="service.ruling_made"):
    title: str
    text: str
    campaign: bool
    titled: bool = True
    """Otherwise the title was made from its first words."""


class RulingWithdrawn(Event, tag="service.ruling_withdrawn"):
    title: str


class NotYourWhisper(Refusal):
    pass


class SecretQuestionIsTheirs(Refusal):
    seat: SeatId


class NoMonsterWaiting(Refusal):
    by_hand: bool


class NotWaitingOnThem(Refusal):
    seat: SeatId


class SeatedElsewhere(Refusal):
    seat: SeatId


class BotChosen(Refusal):
    pass


class GmAlready(Refusal):
    pass


class NoSuchGm(Refusal):
    pass


class LastGm(Refusal):
    pass


class AlreadyDisputed(Refusal):
    step: int


class NoDispute(Refusal):
    pass


class HalfACorrection(Refusal):
    pass


class BlankText(Refusal):
    pass


class NoSuchNote(Refusal):
    count: int
