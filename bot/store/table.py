"""A table: the people, settings and desk round one game. All of it lives outside the snapshot, so undo keeps it."""

from enum import StrEnum
from typing import Literal

from pydantic import Field, JsonValue

from rules.core.engine.desk import Desk
from rules.core.model import GM, Frozen, Model, SeatId

MOST_DEADLINE_HOURS = 30 * 24


class Status(StrEnum):
    LOBBY = "lobby"
    LIVE = "live"
    ENDED = "ended"


class Person(Frozen):
    id: int
    name: str


class Seat(Model):
    """With no person, the automatic player has it."""

    person: Person | None = None
    roster_id: int | None = None
    roster: dict[str, JsonValue] | None = None
    acted_at: int = 0
    """The last step of its player's latest post."""


class Proposal(Model):
    """Something that all the players must agree to. It lapses when the game moves on."""

    kind: Literal["undo", "end"]
    step: int
    """The first step to undo."""
    agreed: list[int]


class Lapse(StrEnum):
    """What becomes of a turn that its player does not take."""

    REMIND = "remind"
    PASS = "pass"
    AUTO = "auto"


class Deadline(Frozen):
    """`hours` counts only a player's waking hours."""

    hours: int = Field(ge=1, le=MOST_DEADLINE_HOURS)
    then: Lapse


class Table(Model):
    format: int = 1
    id: int = 0
    game: str
    guild_id: int | None = None
    channel_id: int | None = None
    """None for a private sitting, which is played in messages that only its player sees."""
    status: Status = Status.LOBBY
    gms: list[Person] = Field(default_factory=list)
    seats: dict[SeatId, Seat] = Field(default_factory=dict)
    options: dict[str, JsonValue] = Field(default_factory=dict)
    content: str | None = None
    """The digest of the content that it pinned at the start."""
    desk: Desk
    spent_seeds: list[tuple[str, int]] = Field(default_factory=list)
    """Seeds that were made public before the game was reopened, each with the number of draws made by then."""
    waiting: dict[SeatId, float] = Field(default_factory=dict)
    """Whom the game is waiting on, and since when."""
    proposal: Proposal | None = None
    campaign_id: int | None = None
    deadline: Deadline | None = None
    fork: bool = False
    """It was imported from one viewer's sight of an unfinished game."""
    replaced_pictures: list[str] = Field(default_factory=list)
    """Digests of those that the last change took off the board. They are kept until the next, for an undo."""

    def seats_of(self, user_id: int) -> list[SeatId]:
        return [seat for seat, held in self.seats.items() if held.person and held.person.id == user_id]

    def is_gm(self, user_id: int) -> bool:
        return any(gm.id == user_id for gm in self.gms)

    def people(self, seat: SeatId) -> list[Person]:
        if seat == GM:
            return self.gms
        person = self.seats[seat].person if seat in self.seats else None
        return [person] if person else []

    @property
    def everybody(self) -> set[int]:
        return self.players | {gm.id for gm in self.gms}

    @property
    def players(self) -> set[int]:
        return {seat.person.id for seat in self.seats.values() if seat.person}
