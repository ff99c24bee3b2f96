"""What every game's state holds. A game subclasses `GameState` and `Options`, giving each new field a default."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue

from rules.core.geometry.board import Board
from rules.core.model.attachments import Attachment
from rules.core.model.base import Frozen, Model, PieceId, SeatId
from rules.core.model.ranges import ValueRange
from rules.core.model.text_keys import Text
from rules.core.state.campaign import CampaignState
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece

POINTS = ":points"
"""The key in `GameState.counts` of the points that rules have scored."""


class Skill(StrEnum):
    """How well the automatic player plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def _live_if_phases(pace: object) -> object:
    return "live" if pace == "phases" else pace


class Options(Frozen):
    as_printed: bool = False
    """Turns every house rule off."""
    round_limit: int | None = Field(default=None, ge=1, le=1000)

    @property
    def by_post(self) -> bool:
        """Whether everybody gives each round's orders at once, and they then run with no further wait."""
        return False

    def paced_for(self, people: int) -> Self:
        """The options with the pace settled for so many people, if it was left open."""
        return self


class PacedOptions(Options):
    """The options of a game that several people can play."""

    pace: Annotated[Literal["post", "live"] | None, BeforeValidator(_live_if_phases)] = None
    """Left open, it is settled as the game starts."""

    @property
    def by_post(self) -> bool:
        return self.pace == "post" and not self.as_printed

    def paced_for(self, people: int) -> Self:
        return self.model_copy(update={"pace": "post"}) if people > 1 and not (self.pace or self.as_printed) else self


class RivalOptions(PacedOptions):
    """The options of a game in which the automatic player can be somebody's rival."""

    opponent: Skill = Skill.NORMAL


class Secret(Model):
    value: JsonValue
    seen_by: tuple[SeatId, ...] = ()
    attachment: Attachment | None = None


class Deck(Model):
    """A deck of cards. Nobody sees `cards`, whose last is the top one. Everybody sees `discards`."""

    cards: list[str] = Field(default_factory=list)
    discards: list[str] = Field(default_factory=list)


class LedgerLine(Frozen):
    """A gain or loss of something that lasts between games, such as gold or experience."""

    seat: SeatId
    currency: str
    amount: int
    reason: Text


class Outcome(Frozen):
    """How a game ended. `rosters` holds each seat's roster as it leaves, and `ledger` explains the difference."""

    ending: str
    winners: tuple[SeatId, ...] = ()
    drawn: tuple[SeatId, ...] = ()
    """Rivals who share first place."""
    conceded: bool = False
    """Its players called it, and have all lost by doing so."""
    scores: dict[SeatId, int] = Field(default_factory=dict)
    rosters: dict[SeatId, dict[str, JsonValue]] = Field(default_factory=dict)
    ledger: tuple[LedgerLine, ...] = ()
    rewards: tuple[LedgerLine, ...] = ()
    """The lines of `ledger` that a scenario pays."""


class GameState(Model):
    """The state of a game.

    Anything secret belongs in `secrets`, `decks`, or a piece or effect with `seen_by`: views remove those.
    """

    options: Options
    seats: tuple[SeatId, ...]
    round: Annotated[int, ValueRange(1, 9999)] = 0
    """0 during set-up, when it cannot be set."""
    phase: str = "setup"
    active: PieceId | None = None
    """The piece in the middle of its activation."""
    awaited: list[SeatId] = Field(default_factory=list)
    """By post: the seats that have yet to send this round's orders. No figure acts until they all have."""
    board: Board | None = None
    backdrop: str | None = None
    """The digest of a map picture that the GM uploaded."""
    pieces: dict[PieceId, Piece] = Field(default_factory=dict)
    effects: list[Effect] = Field(default_factory=list)
    secrets: dict[str, Secret] = Field(default_factory=dict)
    decks: dict[str, Deck] = Field(default_factory=dict)
    counts: dict[str, dict[str, int]] = Field(default_factory=dict)
    """The public counters of rules, by name and then by holder: a seat, a piece's handle, or nothing for the game."""
    serials: dict[str, int] = Field(default_factory=dict)
    campaign: CampaignState = CampaignState()
    outcome: Outcome | None = None

    def given_names(self) -> list[str]:
        """What things here are called. A workshop gives its roster's figures, which are not pieces."""
        terrain = self.board.terrain if self.board else ()
        names = [name for piece in self.pieces.values() for name in (piece.name, piece.role, *piece.also_called)]
        return [*filter(None, names), *(each.name for each in terrain)]

    def home_edge(self, piece: Piece) -> float | None:
        """The bearing of the edge that a figure's side came on from, if it has one."""
        return None

    def next_id(self, prefix: str) -> str:
        self.serials[prefix] = self.serials.get(prefix, 0) + 1
        return f"{prefix}-{self.serials[prefix]}"
