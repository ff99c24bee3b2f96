"""The state of one Incident, and the names that its rules share."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.geometry.space import Position, touching
from rules.core.model.base import Frozen, Model, PieceId
from rules.core.model.ranges import ValueRange
from rules.core.state.game_state import GameState, Options
from rules.core.state.pieces import Piece
from rules.nightmares.crew import CREW_SIZE, FINALE, Crew, Deployment, Setting
from rules.nightmares.profiles import Attribute

HUNTER, MONSTER = "hunter", "monster"
POINT, PORTAL, NEXUS, TASK, LURE = "point", "portal", "nexus", "task", "lure"
HUNTERS, SPAWN = "hunters", "dark-spawn"
"""The two sides."""

ACTING, ACTED, WAITING = "acting", "acted", "waiting"
DOWN, PRONE, CLOSED, DRAINED, DONE_WITH = "down", "prone", "closed", "drained", "finished"
FLED, LEFT, SLAIN = "fled", "left", "slain"
HEALTH, CHARGES, HITS = "health", "charges", "hits"


class Phase(StrEnum):
    SCENE = "scene"
    DEPLOY = "deploy"
    HUNTERS = "hunters"
    SPAWN = "dark-spawn"


class Deed(StrEnum):
    """Each is worth one Experience, once for each Hunter."""

    WALKED_OUT = "walked-out"
    KILLED = "killed"
    SEARCHED = "searched"
    CLOSED = "closed"
    HEALED = "healed"


class IncidentOptions(Options):
    incident: int | None = Field(default=None, ge=1, le=FINALE)
    hunters: int = Field(default=CREW_SIZE, ge=1, le=CREW_SIZE)
    map: str | None = Field(default=None, max_length=64)
    family: str | None = Field(default=None, max_length=64)
    creepy: bool = False
    alphas: bool = True
    homeless_network: bool = False
    three_challenges: bool = False
    three_spells: bool = False
    top_face_succeeds: bool = False
    rolled_moves: bool = True
    armour_limit: int = Field(default=2, ge=0, le=6)
    armour_penalty: int = Field(default=1, ge=0, le=3)
    atrocity_armour: Literal[8, 10] | None = None
    atrocity_wounds: Literal[3, 4] | None = None
    shoot_into_melee: bool = False
    unlimited_arcana: bool = False
    printed_tenacious: bool = False
    printed_dread: bool = False
    printed_mission: bool = False

    @property
    def paced(self) -> bool:
        """Whether the house rules that stop the mission being rushed are on."""
        return not (self.printed_mission or self.as_printed)


class Record(Model):
    """What one Hunter has done in this Incident. A stand-in, or a GM's own figure, is no `member` of the crew."""

    member: int | None = None
    deeds: list[Deed] = Field(default_factory=list)
    horrors: list[str] = Field(default_factory=list)
    """The profiles that it has rolled Terror for."""
    dreaded: int = 0
    """The last turn on which it rolled Dread."""
    extracted: int = 0
    """The last turn on which it drew Arcana from the Nexus."""
    connection: str | None = None
    """Its district, until the Connection is used."""


class Corpse(Frozen):
    profile: str
    position: Position


class IncidentState(GameState):
    options: IncidentOptions
    crew: Crew = Field(default_factory=lambda: Crew(name="Hunters"))
    kept: bool = False
    """The result advances the crew's Case."""
    as_brought: Crew | None = None
    """A kept crew as it was before its Case was rolled for or a Favor called in."""
    incident: Annotated[int, ValueRange(1, FINALE, strict=True)] = 1
    family: str = ""
    place: str = ""
    setting: Setting | None = None
    challenges: dict[Attribute, int] = Field(default_factory=dict)
    deployment: Deployment | None = None
    edge: str | None = None
    """The edge that the crew chose. It may shuffle along it until somebody acts."""
    last_turn: Annotated[int, ValueRange(1, 1000)] = 6
    clues: Annotated[int, ValueRange(0, 999, strict=True)] = 0
    arcana: Annotated[int, ValueRange(0, 9999, strict=True)] = 0
    nexus_opened: bool = False
    nexus_shut: bool = False
    nexus_turn: Annotated[int, ValueRange(0, 9999)] = 0
    """The last turn on which the Nexus took a success."""
    records: dict[PieceId, Record] = Field(default_factory=dict)
    corpses: list[Corpse] = Field(default_factory=list)
    slain: list[str] = Field(default_factory=list)
    """The names and labels of this turn's dead, which no arrival takes."""

    @property
    def finale(self) -> bool:
        return self.incident == FINALE

    def in_melee(self, hunter: Piece) -> bool:
        """For the report, which can only ask the state. The rules use `adjacent_foes`."""
        fighters = (each for each in self.pieces.values() if each.kind in (HUNTER, MONSTER) and each.position)
        foes = (each for each in fighters if each.team != hunter.team and not each.out and DOWN not in each.statuses)
        return hunter.position is not None and any(touching(hunter.body, foe.body) for foe in foes)

    def record(self, piece_id: PieceId) -> Record:
        """A blank one is not stored: use `note` to change it."""
        return self.records.get(piece_id) or Record()

    def note(self, piece_id: PieceId) -> Record:
        return self.records.setdefault(piece_id, Record())

    def credit(self, piece_id: PieceId, deed: Deed) -> None:
        if piece_id in self.records and deed not in self.records[piece_id].deeds:
            self.records[piece_id].deeds.append(deed)


Night: TypeAlias = World[IncidentState]
Play: TypeAlias = Context[IncidentState]
