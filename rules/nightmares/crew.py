"""A crew as it is kept between games: its Hunters, its shared pools and its Case."""

from enum import StrEnum

from pydantic import Field

from rules.core.model.base import Model
from rules.core.model.names import MAX_NAME
from rules.core.rosters.roster import Roster
from rules.nightmares.profiles import Method, Sides

CREW_SIZE = 5
FINALE = 6


class Deployment(StrEnum):
    ADVANTAGE = "advantage"
    STANDARD = "standard"
    COMPLICATIONS = "complications"


class Hunter(Model):
    """Everything but the name and the numbers is the id of a content entry."""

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
    """The three that a Weaver keeps when the table limits spells."""
    perks: list[str] = Field(default_factory=list)
    """Advances and Upgrades."""
    honed: dict[str, int] = Field(default_factory=dict)
    """Extra Damage, by weapon."""
    scars: list[str] = Field(default_factory=list)
    """Dark Secrets and Odd Touches."""
    incidents: int = 0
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
