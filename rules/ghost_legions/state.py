"""A battle's options and state.

A unit is one `unit` piece, which takes its orders and carries its hits, and a `figure` piece for each other member.
"""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.geometry.space import EDGE_BEARINGS, Point
from rules.core.model.base import Frozen, Model, PieceId, SeatId
from rules.core.model.ranges import ValueRange
from rules.core.state.game_state import GameState, RivalOptions
from rules.core.state.pieces import Piece

FIGURE, OBJECTIVE = "figure", "objective"
HITS, DAMAGE = "hits", "damage"
SAVE, STRENGTH, POINTS, MP, AP, FP = "save", "strength", "points", "mp", "ap", "fp"
ACTIVATED = "activated"
DEPLOYMENT, BATTLE = "deployment", "battle"

STANDARD_POINTS = 400
MOST_POINTS = 1000


class LegionsOptions(RivalOptions):
    round_limit: int | None = Field(default=12, ge=1, le=1000)
    points: int = Field(default=STANDARD_POINTS, ge=250, le=MOST_POINTS)
    winning_score: int = Field(default=6, ge=1, le=50)
    map: Literal["random", "crossroads", "old-abbey", "high-moor"] | Annotated[str, Field(max_length=64)] = "random"
    """The built-in maps are listed for autocomplete. Any other name is looked for in the game's packs."""
    objectives: int | None = Field(default=None, ge=1, le=3)
    deploy_in_turn: bool = False
    home_objectives: bool = False
    machines_rout: bool = True
    flat_saves: bool = False
    shoot_then_charge: bool = False
    rough_ground: bool = False
    zero_fp: bool = False
    spotters: bool = False
    free_melee: bool = False
    fresh_hits: bool = False
    guns_stand: bool = False


class Edge(StrEnum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class SetUpStep(Frozen):
    """A part of the set-up that one seat has yet to accept."""

    seat: SeatId
    units: bool = False
    objective: bool = False


class Heading(Frozen):
    """Where an unfinished move was going, and the most that the unit may have moved in all on getting there."""

    point: Point
    limit: float


class Activation(Model):
    """What the acting unit has rolled and spent. How many AP its movement cost follows from whether it shoots."""

    ap: int
    """What was left after buying off hits."""
    moved: float = 0
    moves: int = 0
    fired: int = 0
    """The AP spent on its volley."""
    blind: bool = False
    """It was sent off before its roll, or fell short, so its next order may have been written for another spot."""
    heading: Heading | None = None


class LegionsState(GameState):
    options: LegionsOptions
    armies: dict[SeatId, str] = Field(default_factory=dict)
    edges: dict[SeatId, Edge] = Field(default_factory=dict)
    chooser: SeatId | None = None
    """Who won the roll-off for edges."""
    duties: list[SetUpStep] = Field(default_factory=list)
    placed: dict[SeatId, PieceId] = Field(default_factory=dict)
    """The objective that each seat places."""
    score_1: Annotated[int, ValueRange(0, 999)] = 0
    score_2: Annotated[int, ValueRange(0, 999)] = 0
    """The seats' scores are plain numbers, so that a GM can set them."""
    turn: SeatId | None = None
    activation: Activation | None = None
    kits: dict[PieceId, tuple[str, ...]] = Field(default_factory=dict)
    """What each figure carries."""

    @property
    def scores(self) -> dict[SeatId, int]:
        return dict(zip(self.seats, (self.score_1, self.score_2), strict=False))

    def award_points(self, seat: SeatId, points: int = 1) -> None:
        total = max(0, min(999, self.scores[seat] + points))
        if seat == self.seats[0]:
            self.score_1 = total
        else:
            self.score_2 = total

    def opponent(self, seat: SeatId) -> SeatId:
        return next(other for other in self.seats if other != seat)

    def home_edge(self, piece: Piece) -> float | None:
        return EDGE_BEARINGS.get(self.edges.get(piece.controller or "", ""))


Battlefield: TypeAlias = World[LegionsState]
Battle: TypeAlias = Context[LegionsState]
