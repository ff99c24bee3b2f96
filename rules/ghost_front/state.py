"""A mission's options and state. Whatever a GM may want to edit is on the pieces; this holds what ties them."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, ConfigDict, Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.geometry.board import Board
from rules.core.geometry.space import EDGE_BEARINGS, Point
from rules.core.model.base import Model, PieceId, SeatId
from rules.core.model.ranges import ValueRange
from rules.core.state.game_state import GameState, RivalOptions
from rules.core.state.pieces import Piece
from rules.ghost_front.profiles import Slot
from rules.ghost_front.rosters.squad import Squad

SKIRMISH_ROUNDS = 10

HouseRule = Literal["rare_echoes", "short_handed", "strain", "prowling", "reluctant_escape", "training"]


class FrontOptions(RivalOptions):
    mode: Literal["co-op", "skirmish"] = "co-op"
    captures: Literal[1, 2, 3, "all"] = 2
    map: str = "random"
    weather: str = "random"
    bonus: str = "random"
    secondaries: bool | None = None
    """Left unset, only a skirmish has them."""
    equipment: Literal["by-size", "three"] = "by-size"
    long_lock: Literal["any-range", "within-10"] = "any-range"
    close_lock: Literal["within-10", "in-contact"] = "within-10"
    trap_tries: Literal["per-hunter", "per-entity"] = "per-hunter"
    agility: Literal["printed", "nimble"] = "printed"
    rare_echoes: bool = True
    short_handed: bool = True
    strain: bool = True
    prowling: bool = True
    reluctant_escape: bool = True
    training: bool = False

    def house(self, rule: HouseRule) -> bool:
        """Whether a house rule is in force."""
        return not self.as_printed and bool(getattr(self, rule))

    @property
    def skirmish(self) -> bool:
        return self.mode == "skirmish"

    @property
    def quota(self) -> int | None:
        """The captures that win, or None if the board must be cleared."""
        return None if self.captures == "all" or self.skirmish or self.as_printed else self.captures

    @property
    def last_round(self) -> int | None:
        return self.round_limit or (SKIRMISH_ROUNDS if self.skirmish else None)

    @property
    def has_secondaries(self) -> bool:
        return self.skirmish if self.secondaries is None else self.secondaries


Edge: TypeAlias = Literal["south", "north", "west", "east"]


class Phase(StrEnum):
    HUNTERS = "hunters"
    ENTITIES = "entities"


class Restriction(StrEnum):
    """What an entity's activation has ruled out. With any of them it makes no attack in that round."""

    HIDING = "hiding"
    BOLTING = "bolting"
    """It does nothing but run."""
    SKIPPED = "skipped"


class Turn(Model):
    """One figure's round so far. An entity has only `curb`."""

    begun: bool = False
    done: bool = False
    movement_spent: bool = False
    special_spent: bool = False
    moved: bool = False
    acted: bool = False
    """It has taken an action of its player's choosing."""
    move_only: bool = False
    holding_breath: bool = False
    unseen: bool = False
    """Hold Breath worked."""
    harmed: bool = False
    brawled: bool = False
    curb: Restriction | None = None


class _UntouchedTurn(Turn):
    model_config = ConfigDict(frozen=True)


_UNTOUCHED = _UntouchedTurn()


class Lock(Model):
    hunter: PieceId
    entity: PieceId
    side: str
    slot: Slot
    round: int
    usable: bool = True
    """False for an Unsuitable gun, which adds a trap die but does not count toward Threshold."""
    echo: bool = False
    """It has been lost, and still counts toward Threshold."""


class Tether(Model):
    hunter: PieceId
    entity: PieceId
    anchor: Point
    rounds: int


class Shot(Model):
    hunter: PieceId
    target: PieceId
    slot: Slot
    round: int


class EntityHistory(Model):
    """What has happened to one entity."""

    revealed: int = 0
    attackers: list[PieceId] = Field(default_factory=list)
    slipped: bool = False
    """It has got free of a Lock."""
    tried: dict[str, int] = Field(default_factory=dict)
    """The round of each side's last trap attempt."""


class Side(Model):
    """One squad in the field. `keeper` is the seat whose roster takes the result home."""

    squad: Squad
    seats: tuple[SeatId, ...]
    edge: Edge
    keeper: SeatId | None = None
    members: list[PieceId] = Field(default_factory=list)
    """The pieces of the squad's hunters, in its order."""
    captures: list[PieceId] = Field(default_factory=list)
    """Who sprang the trap, for each capture."""
    earned: list[tuple[str, int]] = Field(default_factory=list)
    """Analysis Points so far, each with the name of its source."""
    feats: dict[str, int] = Field(default_factory=dict)
    """Progress toward every bonus and objective, so that it shows nothing of which objective is the secret one."""
    blackout: int | None = None
    last_reveal: int = 0


def centre_sighted(board: Board) -> Board:
    """The board with sight traced between the centres of the bases alone, as the book does."""
    return board.model_copy(update={"flank_sight": False})


class FrontState(GameState):
    options: FrontOptions
    board: Annotated[Board, AfterValidator(centre_sighted)] | None = None
    theater: str | None = None
    sides: dict[str, Side] = Field(default_factory=dict)
    initiative: list[str] = Field(default_factory=list)
    """In a skirmish, the sides in the order that they next activate a hunter."""
    turns: dict[PieceId, Turn] = Field(default_factory=dict)
    locks: list[Lock] = Field(default_factory=list)
    """Oldest first."""
    tethers: list[Tether] = Field(default_factory=list)
    shots: list[Shot] = Field(default_factory=list)
    """This round's and the last's."""
    last_weapons: dict[PieceId, Slot] = Field(default_factory=dict)
    hauntings: dict[PieceId, EntityHistory] = Field(default_factory=dict)
    stirring: list[PieceId] = Field(default_factory=list)
    """The entities still to activate in this Entity Phase."""
    spent_contacts: Annotated[int, ValueRange(0, 999, strict=True)] = 0
    sites: dict[str, str] = Field(default_factory=dict)
    """The terrain piece named for each objective that needs one."""
    asset_bearer: PieceId | None = None

    def turn(self, hunter: Piece) -> Turn:
        """A figure's round so far, for reading. To change it, use `turn_for`."""
        return self.turns.get(hunter.id, _UNTOUCHED)

    def turn_for(self, hunter: Piece) -> Turn:
        return self.turns.get(hunter.id) or self.turns.setdefault(hunter.id, Turn())

    def haunting(self, entity: Piece) -> EntityHistory:
        """What has happened to an entity, for reading. To change it, use `haunting_for`."""
        return self.hauntings.get(entity.id) or EntityHistory()

    def haunting_for(self, entity: Piece) -> EntityHistory:
        return self.hauntings.setdefault(entity.id, EntityHistory(revealed=self.round))

    def forget_absent_pieces(self) -> None:
        """Drop whatever names a piece that is not here, as when the GM has hidden it from this view."""
        self.locks = [lock for lock in self.locks if lock.entity in self.pieces and lock.hunter in self.pieces]
        self.tethers = [tether for tether in self.tethers if tether.entity in self.pieces]
        self.shots = [shot for shot in self.shots if shot.hunter in self.pieces and shot.target in self.pieces]
        self.stirring = [entity for entity in self.stirring if entity in self.pieces]
        self.turns = {key: turn for key, turn in self.turns.items() if key in self.pieces}
        self.hauntings = {key: haunting for key, haunting in self.hauntings.items() if key in self.pieces}

    def side_of(self, piece: Piece) -> Side | None:
        return self.sides.get(piece.team or "")

    def home_edge(self, piece: Piece) -> float | None:
        return EDGE_BEARINGS[side.edge] if (side := self.sides.get(piece.team or "")) else None


Mission: TypeAlias = World[FrontState]
Play: TypeAlias = Context[FrontState]
