"""A game's record: its people, settings and referee's state. All of it is outside the snapshot, so undo keeps it."""

import zlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, TypeAlias

from pydantic import Field, JsonValue

from rules.core.engine.referee_state import RefereeState
from rules.core.model.base import GM, Frozen, Model, SeatId
from rules.core.model.formats import Document, Format
from rules.core.orders.queue import Fallback, Queue

MOST_DEADLINE_HOURS = 30 * 24

RosterSource: TypeAlias = Literal["named", "campaign", "usual"]
"""Why a seat has its roster: its player named it, the campaign's team shares it, or it is theirs in the campaign."""


def _with_referee_state(record: Document) -> Document:
    return {"referee_state" if key == "desk" else key: value for key, value in record.items()}


def _with_no_new_waits(record: Document) -> Document:
    """By post, `ask` was the default and never stopped a turn. Now that it does, it would slow a running game."""
    if record.get("options", {}).get("pace") != "post":
        return record
    state = record["referee_state"]
    queues = {
        seat: queue | {"on_stale": Fallback.INTENT} if queue.get("on_stale") == Fallback.ASK else queue
        for seat, queue in state["queues"].items()
    }
    return record | {"referee_state": state | {"queues": queues}}


RECORD_FORMAT = Format("game", [_with_referee_state, _with_no_new_waits])


class Status(StrEnum):
    LOBBY = "lobby"
    LIVE = "live"
    ENDED = "ended"


class Person(Frozen):
    id: int
    name: str


class Seat(Model):
    """A player's place in a game. With no person, the automatic player has it."""

    person: Person | None = None
    roster_id: int | None = None
    roster: dict[str, JsonValue] | None = None
    roster_from: RosterSource = "named"
    acted_at: int = 0
    """The last step of its player's latest post."""


class SavedOrders(Model):
    """A player's own orders, which nobody else who takes their seat may read."""

    queue: Queue
    standing: dict[str, str]


class Tenure(Model):
    """One person's time in a seat, or as a GM, in steps. It is what makes a secret theirs, and a result."""

    seat: SeatId
    person: Person
    first: int
    last: int | None = None
    """None while they still hold it."""
    left_with: SavedOrders | None = None
    """Until they come back."""

    def covers(self, step: int) -> bool:
        return self.first <= step and (self.last is None or step <= self.last)


class Proposal(Model):
    """Something that others must agree to. It lapses when the game moves on, or its people change."""

    kind: Literal["undo", "end"]
    step: int
    """The first step to undo."""
    by: SeatId
    needed: list[SeatId]
    """Those who have yet to agree. Any one GM speaks for them all."""


class Lapse(StrEnum):
    """What becomes of a turn that its player does not take."""

    REMIND = "remind"
    PASS = "pass"
    AUTO = "auto"


class Deadline(Frozen):
    """How long a turn may take, and what happens then. `hours` counts only a player's waking hours."""

    hours: int = Field(ge=1, le=MOST_DEADLINE_HOURS)
    then: Lapse


class KeyFrame(Model):
    """The last snapshot that was stored whole: its format, or 0 if that is not known, and the changes stored since."""

    format: int = 0
    changes: int = 0


class CampaignChange(Model):
    added: dict[str, int] = Field(default_factory=dict)
    scenario_before: str | None = None
    scenario_after: str | None = None


class GameRecord(Model):
    """One game in a channel, or one private sitting: all that is stored of it but its log and snapshots."""

    format: int = RECORD_FORMAT.current
    id: int = 0
    game: str
    guild_id: int | None = None
    channel_id: int | None = None
    """None for a private sitting, which is played in messages that only its player sees."""
    status: Status = Status.LOBBY
    host: int | None = None
    """Who opened it."""
    gms: list[Person] = Field(default_factory=list)
    tenures: list[Tenure] = Field(default_factory=list)
    has_filled: bool = False
    """Its host has been told that the lobby is full."""
    deserted: bool = False
    """Its last player has left, so nothing is played until somebody sits down."""
    seats: dict[SeatId, Seat] = Field(default_factory=dict)
    options: dict[str, JsonValue] = Field(default_factory=dict)
    content: str | None = None
    """The digest of the content that it last played by."""
    referee_state: RefereeState
    key_frame: KeyFrame = Field(default_factory=KeyFrame)
    spent_seeds: list[tuple[str, int]] = Field(default_factory=list)
    """Seeds that were made public before the game was reopened, each with the number of draws made by then."""
    waiting: dict[SeatId, float] = Field(default_factory=dict)
    """Whom the game is waiting on, and since when."""
    proposal: Proposal | None = None
    campaign_id: int | None = None
    counted: CampaignChange | None = None
    """What its result did to its campaign's terms, for an undo."""
    held_up: list[int] = Field(default_factory=list)
    """Paired players who have tried to join with a roster that could not play."""
    deadline: Deadline | None = None
    fork: bool = False
    """It was imported from one viewer's sight of an unfinished game."""
    replaced_pictures: list[str] = Field(default_factory=list)
    """Digests of those that the last change took off the board. They are kept until the next, for an undo."""

    def seats_of(self, user_id: int) -> list[SeatId]:
        return [seat for seat, held in self.seats.items() if held.person and held.person.id == user_id]

    def is_gm(self, user_id: int) -> bool:
        return any(gm.id == user_id for gm in self.gms)

    def unseen_from(self, seats: Iterable[SeatId]) -> int | None:
        """The first step since any of these seats' players last posted."""
        return min(
            (self.seats[seat].acted_at + 1 for seat in seats if seat in self.seats and self.people(seat)), default=None
        )

    def people(self, seat: SeatId) -> list[Person]:
        if seat == GM:
            return self.gms
        person = self.seats[seat].person if seat in self.seats else None
        return [person] if person else []

    def seats_held_at(self, user_id: int, step: int) -> set[SeatId]:
        """The seats that a person held at a step, the GM's among them."""
        return {each.seat for each in self.tenures if each.person.id == user_id and each.covers(step)}

    def holder_at(self, seat: SeatId, step: int) -> Person | None:
        """Who held a seat at a step.

        An imported log is older than every tenure, and goes with the first people to sit down.
        """
        step = max(step, min((each.first for each in self.tenures), default=0))
        return next((each.person for each in self.tenures if each.seat == seat and each.covers(step)), None)

    def seats_ever_held(self, user_id: int) -> set[SeatId]:
        return {each.seat for each in self.tenures if each.person.id == user_id and each.seat != GM}

    def answerable(self, seat: SeatId) -> Person | None:
        """Whose result a seat's is: that of the first person to play it, even if they have left."""
        return next((each.person for each in self.tenures if each.seat == seat), self.seats[seat].person)

    def note_holders(self, step: int) -> bool:
        """Brings the tenures up to date as from this step. Returns whether anybody has come or gone."""
        present = {(seat, person.id): person for seat in (GM, *self.seats) for person in self.people(seat)}
        running = {(each.seat, each.person.id): each for each in self.tenures if each.last is None}
        for key in running.keys() - present.keys():
            running[key].last = step - 1
            if self.status is Status.LOBBY and key[0] != GM:
                self.tenures.remove(running[key])
        self.tenures += [Tenure(seat=key[0], person=present[key], first=step) for key in present if key not in running]
        return running.keys() != present.keys()

    def forget(self, user_id: int) -> None:
        self.tenures = [each for each in self.tenures if each.person.id != user_id]
        self.held_up = [each for each in self.held_up if each != user_id]
        self.host = None if self.host == user_id else self.host

    @property
    def position(self) -> int:
        """A number that changes when the game does or, in the lobby, its players or options. Talk leaves it be."""
        return (
            self.referee_state.posts[-1]
            if self.referee_state.posts
            else zlib.crc32(f"{sorted(self.players)}{self.options}".encode())
        )

    @property
    def everybody(self) -> set[int]:
        return self.players | {gm.id for gm in self.gms}

    @property
    def players(self) -> set[int]:
        return {seat.person.id for seat in self.seats.values() if seat.person}
