"""A battle's options and state."""

from enum import StrEnum
from typing import Literal, TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.model.base import Model, PieceId, SeatId
from rules.core.state.game_state import GameState, RivalOptions
from rules.core.state.pieces import Piece
from rules.frostgrave.rosters.options import CampaignOptions
from rules.frostgrave.rosters.warband import Item, Member, Record, Report, Warband
from rules.frostgrave.scenario_setup import Start


class BattleOptions(CampaignOptions, RivalOptions):
    scenario: str = Field(default="standard", max_length=100)
    table: int = Field(default=36, ge=24, le=48)
    deployment: int = Field(default=6, ge=2, le=9)
    place_treasure: bool = False
    criticals: bool = True
    wounded: bool = True
    resist_floor: bool = True
    scroll_roll: Literal[12, 14] = 14
    encounters: bool = True
    traps: bool = False


class Phase(StrEnum):
    SETUP = "setup"
    ORDERS = "orders"
    INITIATIVE = "initiative"
    WIZARD = "wizard"
    GREAT_CREATURE = "great creature"
    APPRENTICE = "apprentice"
    SOLDIER = "soldier"
    CREATURE = "creature"
    END = "end"


class Activation(Model):
    taken: int = 0
    deeds: int = 0
    """Actions that were neither a move nor allowed in place of one."""
    moved: bool = False
    charged: bool = False
    over: bool = False
    """Something has cost it whatever actions were left."""


class Slot(Model):
    """One seat's share of a phase. In a spellcaster's phase, `nearby` are the soldiers who may act too."""

    nearby: list[PieceId] = Field(default_factory=list)
    escorts_left: int = 0
    group: list[PieceId] = Field(default_factory=list)


class OutOfTurn(Model):
    """A figure's leave to act at once."""

    piece: PieceId
    actions: int | None = None
    """With none, it is a whole activation."""
    extra: bool = True
    """It is besides the figure's own activation in this turn."""


class Interruption(OutOfTurn):
    """A figure that is acting out of turn, and the turn as it stood."""

    slots: dict[SeatId, Slot]
    activations: dict[PieceId, Activation]
    active: PieceId | None
    had_acted: bool
    had_moved: bool


class BattleState(GameState):
    options: BattleOptions
    warbands: dict[SeatId, Warband] = Field(default_factory=dict)
    """The rosters that are kept between games, as they came."""
    soldiers_before: dict[SeatId, list[Member]] = Field(default_factory=dict)
    """A kept warband's soldiers, before any spell cast for this game changed its ranks."""
    vaults_before: dict[SeatId, list[Item]] = Field(default_factory=dict)
    """Its vault, likewise."""
    brought: dict[SeatId, Warband] = Field(default_factory=dict)
    """The rosters that are not kept, until their players accept the set-up."""
    members: dict[PieceId, str] = Field(default_factory=dict)
    """Each permanent member's name on its roster."""
    warband_names: dict[SeatId, str] = Field(default_factory=dict)
    records: dict[PieceId, Record] = Field(default_factory=dict)
    """The record that each member came with, if it has one."""
    feats: dict[PieceId, Record] = Field(default_factory=dict)
    """The foes that each figure has felled in this game, and the treasure that it has taken off the table."""
    reports: dict[SeatId, Report] = Field(default_factory=dict)
    edges: dict[SeatId, int] = Field(default_factory=dict)
    """The bearing of each seat's board edge."""
    starts: dict[SeatId, Start] = Field(default_factory=dict)
    """The start that each seat has taken, where the scenario gives them."""
    order: list[SeatId] = Field(default_factory=list)
    """This turn's initiative order."""
    to_come: list[SeatId] = Field(default_factory=list)
    """The seats whose share of this phase has not begun."""
    slots: dict[SeatId, Slot] = Field(default_factory=dict)
    activations: dict[PieceId, Activation] = Field(default_factory=dict)
    activated: list[PieceId] = Field(default_factory=list)
    moved: list[PieceId] = Field(default_factory=list)
    """Who has taken a move action this turn."""
    gained: dict[PieceId, int] = Field(default_factory=dict)
    """Extra actions, for the activation that each figure is in or else its next."""
    encores: list[PieceId] = Field(default_factory=list)
    """Who may activate again in this turn, once for each mention."""
    favours: list[PieceId] = Field(default_factory=list)
    """Who has been let act again or out of turn in this turn, once for each time."""
    out_of_turn: list[OutOfTurn] = Field(default_factory=list)
    """Who is waiting to interrupt the turn."""
    interruption: Interruption | None = None
    phase_ended: bool = False
    """The end of this phase has been announced, and somebody is acting before the next."""
    summoners: dict[PieceId, SeatId] = Field(default_factory=dict)
    """Whose magic brought each summoned creature."""
    founders: dict[PieceId, SeatId] = Field(default_factory=dict)
    """Whose warband each figure was in when the first turn began."""
    unprepared: list[tuple[PieceId, str]] = Field(default_factory=list)
    """Each spellcaster, with each spell that it has yet to try before the game."""
    brewed: list[tuple[PieceId, str]] = Field(default_factory=list)
    """Each spellcaster, with a potion that it made for this game."""
    handed: list[tuple[PieceId, Item]] = Field(default_factory=list)
    """Each figure, with a potion or item that came to it from another in this game."""

    def credit(self, piece_id: PieceId, feat: Record) -> None:
        self.feats[piece_id] = self.feats.get(piece_id, Record()) + feat

    def home_edge(self, piece: Piece) -> float | None:
        return self.edges.get(piece.controller or "")


View: TypeAlias = World[BattleState]
Play: TypeAlias = Context[BattleState]
