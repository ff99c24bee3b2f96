"""A run's state and options. The mind is the captain's counters; Torches and Flares are her effects."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.model.base import Model
from rules.core.model.ranges import ValueRange
from rules.core.state.game_state import GameState, Options
from rules.ghost_star.profiles import GATE, Corner, Deed, Spirit, Trait, Wall

CAPTAIN = "captain"
ENTITY = "entity"
GATEKEEPER = "gatekeeper"

DOCKED, EXPLORING, AT_THE_GATE = "setup", "station", "gate"
"""The phases of a run."""

Trade: TypeAlias = tuple[Trait, Trait]
"""The trait that gives up a point, and the one that gains."""


class StarOptions(Options):
    difficulty: Literal["normal", "hard", "supernova"] = "normal"
    memory_cap: int | None = Field(default=None, ge=5, le=50)
    rotate_rooms: bool = False
    one_exit_rooms: bool = False
    rooms_per_sector: int | None = Field(default=None, ge=1, le=100)
    endless_torch: bool = False
    late_first_attack: bool = False


class Room(Model):
    """The card in the Live Area, as it lies, with what is still to be resolved on it."""

    card: str
    doors: dict[Wall, Literal["blue", "red"]] = Field(default_factory=dict)
    blocked: list[Wall] = Field(default_factory=list)
    corners: list[Corner] = Field(default_factory=list)
    encounters: int = 0
    searched: bool = False
    locked: bool = False
    """Its sub-room has yet to be opened."""
    respite: Literal["free", "paid"] | None = None
    """An Option that may be taken here out of combat."""


class OpenOption(Model):
    """Option 1 or 2, paid for and not yet finished."""

    number: int
    strikes: int
    trades: list[Trade] = Field(default_factory=list)
    by_hand: bool = False
    """The player opened it by name, so it waits for `done` rather than ending with the strike."""


class Mission(Model):
    card: str
    progress: dict[Deed, int] = Field(default_factory=dict)
    passed_over: int | None = None


class StarState(GameState):
    options: StarOptions
    sector: Annotated[int, ValueRange(1, GATE, strict=True)] = 1
    rooms_in_sector: Annotated[int, ValueRange(0, 9999)] = 0
    room: Room | None = None
    option: OpenOption | None = None
    track: dict[Spirit, int] = Field(default_factory=dict)
    gatekeeper: str | None = None
    hand: list[str] = Field(default_factory=list)
    missions: list[Mission] = Field(default_factory=list)
    avoided: list[int] = Field(default_factory=list)
    """The Sectors in which Torch 4 has been used."""
    unseen: Annotated[int, ValueRange(0, 99)] = 0
    """Rooms still to be crossed undetected."""
    shields: Annotated[int, ValueRange(0, 99)] = 0
    forewarned: bool = False
    deeds: dict[Deed, int] = Field(default_factory=dict)

    def record(self, deed: Deed, count: int = 1) -> None:
        for tally in (self.deeds, *(mission.progress for mission in self.missions)):
            tally[deed] = tally.get(deed, 0) + count


Station: TypeAlias = World[StarState]
Run: TypeAlias = Context[StarState]
