"""What is stored: a crew between Incidents, one Incident's options and state, and the names that its rules share."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.geometry.space import EDGE_BEARINGS, Position, touching
from rules.core.model.base import Frozen, Model, PieceId
from rules.core.model.names import MAX_NAME
from rules.core.model.ranges import ValueRange
from rules.core.rosters.roster import UNNAMED, Count, Roster
from rules.core.state.game_state import GameState, PacedOptions
from rules.core.state.pieces import Piece
from rules.nightmares.profiles import Attribute, Method, Sides

CREW_SIZE = 5
FINALE = 6


class Deployment(StrEnum):
    ADVANTAGE = "advantage"
    STANDARD = "standard"
    COMPLICATIONS = "complications"


class Hunter(Model):
    """A Hunter as its crew's roster keeps it. Everything but the name and the numbers is the id of a content entry."""

    name: str = Field(min_length=1, max_length=MAX_NAME)
    calling: str
    method: Method = "melee"
    """A Warden's speciality."""
    body: Sides
    mind: Sides
    spirit: Sides
    ability: str
    skills: list[str]
    connection: str
    favors: list[str] = Field(default_factory=list)
    kit: list[str] = Field(default_factory=list)
    """Weapons, gear, Esoterica and whatever is in a Wright's satchel."""
    spells: list[str] = Field(default_factory=list)
    """The three that a Weaver keeps when the game limits spells."""
    perks: list[str] = Field(default_factory=list)
    """Advances and Upgrades."""
    honed: dict[str, int] = Field(default_factory=dict)
    """Extra Damage, by weapon."""
    scars: list[str] = Field(default_factory=list)
    """Dark Secrets and Odd Touches."""
    incidents: int = 0
    kills: Count = 0
    clues_found: Count = 0
    times_down: Count = 0
    fallen: bool = False
    """Out of action at the end of the last Incident, and neither brought back nor replaced yet."""
    absent: bool = False
    """Fled, and so sits out the next Incident."""


class Setting(Model):
    """Where an Incident happens, with whom and when."""

    district: str
    organisation: str
    time: str


class Case(Model):
    incident: int = Field(default=1, ge=1, le=FINALE)
    mystery: str | None = None
    family: str | None = None
    setting: Setting | None = None
    deployment: Deployment | None = None
    """With `setting`, this is kept only for an Incident that must be fought again."""
    network_used: bool = False


class Crew(Roster):
    hunters: list[Hunter] = Field(default_factory=list)
    experience: int = 0
    arcana: int = 0
    clues: int = 0
    """Spare ones, which buy Favors."""
    stash: list[str] = Field(default_factory=list)
    """Esoterica that nobody is wearing."""
    case: Case = Field(default_factory=Case)
    cases_won: int = 0
    cases_lost: int = 0
    incidents: int = 0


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
    """A deed that is worth one Experience, once for each Hunter."""

    WALKED_OUT = "walked-out"
    KILLED = "killed"
    SEARCHED = "searched"
    CLOSED = "closed"
    HEALED = "healed"


class IncidentOptions(PacedOptions):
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


class HunterRecord(Model):
    """What one Hunter has done in this Incident. A stand-in, or a GM's own figure, is no `member` of the crew."""

    member: int | None = None
    deeds: list[Deed] = Field(default_factory=list)
    kills: int = 0
    clues_found: int = 0
    times_down: int = 0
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
    crew: Crew = Field(default_factory=lambda: Crew(name=UNNAMED))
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
    came_from: str | None = None
    """That edge, for as long as the Engagement lasts."""
    last_turn: Annotated[int, ValueRange(1, 1000)] = 6
    clues: Annotated[int, ValueRange(0, 999, strict=True)] = 0
    arcana: Annotated[int, ValueRange(0, 9999, strict=True)] = 0
    nexus_opened: bool = False
    nexus_shut: bool = False
    nexus_turn: Annotated[int, ValueRange(0, 9999)] = 0
    """The last turn on which the Nexus took a success."""
    records: dict[PieceId, HunterRecord] = Field(default_factory=dict)
    corpses: list[Corpse] = Field(default_factory=list)
    slain: list[str] = Field(default_factory=list)
    """The names and labels of this turn's dead, which no arrival takes."""

    @property
    def finale(self) -> bool:
        return self.incident == FINALE

    def in_melee(self, hunter: Piece) -> bool:
        """Whether the Hunter is in melee, for the report, which can only ask the state.

        The rules use `adjacent_foes`.
        """
        fighters = (each for each in self.pieces.values() if each.kind in (HUNTER, MONSTER) and each.position)
        foes = (each for each in fighters if each.team != hunter.team and not each.out and DOWN not in each.statuses)
        return hunter.position is not None and any(touching(hunter.body, foe.body) for foe in foes)

    def record(self, piece_id: PieceId) -> HunterRecord:
        """What a Hunter has done in this Incident. A blank one is not stored: use `note` to change it."""
        return self.records.get(piece_id) or HunterRecord()

    def note(self, piece_id: PieceId) -> HunterRecord:
        return self.records.setdefault(piece_id, HunterRecord())

    def credit(self, piece_id: PieceId, deed: Deed) -> None:
        if record := self.records.get(piece_id):
            record.deeds += [deed] * (deed not in record.deeds)
            record.kills += deed is Deed.KILLED
            record.clues_found += deed is Deed.SEARCHED

    def home_edge(self, piece: Piece) -> float | None:
        return EDGE_BEARINGS.get(self.came_from or "")


View: TypeAlias = World[IncidentState]
Play: TypeAlias = Context[IncidentState]
