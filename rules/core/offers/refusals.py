"""Why an action is not on offer, in any game."""

from rules.core.model.base import SeatId
from rules.core.model.refusals import Reason, Refusal
from rules.core.model.text_keys import Text


class GameOver(Refusal):
    pass


class NotYourTurn(Refusal):
    waiting: tuple[SeatId, ...]


class NotYourFigure(Refusal):
    name: str
    controller: SeatId | None
    yours: tuple[str, ...]


class CannotActNow(Refusal):
    """This figure cannot act just now.

    `busy` is the figure that must finish its activation first, if that is the cause.
    """

    name: str
    ready: tuple[str, ...]
    busy: str | None = None


class WhichFigure(Refusal):
    verb: str
    candidates: tuple[str, ...]


class UnknownVerb(Refusal):
    text: str
    verbs: tuple[str, ...]


class NotOffered(Refusal):
    verb: str
    verbs: tuple[str, ...]


class Forbidden(Refusal):
    name: str
    verb: Text
    by: str


class MissingArgument(Refusal):
    verb: str
    parameter: str
    examples: tuple[str, ...]


class UnexpectedWords(Refusal):
    verb: str
    text: str


class NothingToChoose(Refusal):
    parameter: Text


class WrongTarget(Refusal):
    name: str
    candidates: tuple[str, ...]


class BadNumber(Refusal):
    text: str
    low: int
    high: int


class NotOnBoard(Refusal):
    """This piece is not on the board.

    `how` is how it left play, if it has. `square` is its label, where that was typed and also spells a square.
    """

    name: str
    how: str | None = None
    square: str | None = None


class PieceCarried(Refusal):
    name: str
    carrier: str
    square: str | None = None


class PerhapsOneName(Refusal):
    """What followed a keyword was not found, and may be the end of the new name before it."""

    reason: Reason
    verb: str
