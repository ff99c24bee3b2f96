"""The events that surround a game, such as joining and leaving, and the refusals that services share."""

from typing import Literal

from renderers.markdown import Markdown
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event


class GameOpened(Event, tag="service.table_opened"):
    pass


class Joined(Event, tag="service.joined"):
    seat: SeatId


class GameFilled(Event, tag="service.table_filled"):
    user_id: int
    """Its host."""


class Left(Event, tag="service.left"):
    """A player has left their seat.

    In play, the automatic player takes the seat over, unless that leaves the game `deserted`.
    """

    seat: SeatId
    in_play: bool
    deserted: bool = False


class OptionsChanged(Event, tag="service.options_changed"):
    options: dict[str, str]


class SeedCommitted(Event, tag="service.seed_committed"):
    commitment: str


class SeedRevealed(Event, tag="service.seed_revealed"):
    seed: str


class Proposed(Event, tag="service.proposed"):
    by: SeatId
    what: Literal["undo", "end"]
    step: int
    needed: tuple[SeatId, ...]


class ContentUpdated(Event, tag="service.content_updated"):
    """A running game has taken a newer release's built-in content."""


class Reopened(Event, tag="service.reopened"):
    """A game goes on after its secrets and its seed were shown."""


class Abandoned(Event, tag="service.abandoned"):
    """The game was closed before it began."""


class RollLogged(Event, tag="service.table_roll"):
    """A quick roll made in the game's channel. `text` is the Markdown that was posted."""

    user_id: int
    text: str

    @property
    def markdown(self) -> Markdown:
        return Markdown(self.text)


class Worded(Refusal):
    """A refusal that has been put into its own game's words."""

    text: Markdown


class NoGameHere(Refusal):
    pass


class GameAlreadyHere(Refusal):
    title: str


class NotStarted(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class NotSeated(Refusal):
    lobby: bool


class AlreadySeated(Refusal):
    pass


class GameFull(Refusal):
    most: int


class NobodySeated(Refusal):
    pass


class NotAskedToAgree(Refusal):
    needed: tuple[SeatId, ...]
    campaign: bool


class RedoNeedsRivals(Refusal):
    seats: tuple[SeatId, ...]
    step: int


class NotYourButton(Refusal):
    seat: SeatId


class StaleButton(Refusal):
    pass


class StaleForm(Refusal):
    pass


class AlreadyApplied(Refusal):
    pass


class NoSuchStep(Refusal):
    step: int


class DamagedGame(Refusal):
    record_id: int


class TooBusy(Refusal):
    """A queue is full. Nothing was done, so it is never raised for a command that has already stored something."""


class DrawingTooFast(Refusal):
    limit: int


class FacesDuringPlay(Refusal):
    pass


class NotYourFlag(Refusal):
    pass


class NotRosterOwner(Refusal):
    name: str
    user_id: int


class SittingDue(Event, tag="service.sitting_due"):
    """These seats have a sitting to play after the game.

    `shared` means one sitting, which any of the seats may play.
    """

    seats: tuple[SeatId, ...]
    shared: bool = False

    @property
    def button(self) -> tuple[str, str, str]:
        return "afterwards", "After the game", ""


class SittingOver(Event, tag="service.sitting_over"):
    game: str

    @property
    def button(self) -> tuple[str, str, str]:
        return "saved", "Show roster", self.game
