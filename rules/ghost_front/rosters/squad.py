"""A squad as it is kept between missions."""

from pydantic import Field

from rules.core.model.base import Model, Syntax
from rules.core.model.names import MAX_NAME
from rules.core.rosters.roster import Count, Roster
from rules.ghost_front.profiles import Rating, Slot

SQUAD_SIZE = 4
ANALYSIS_POINTS: Syntax = "AP"


class OwnedWeapon(Model):
    """One hunter's own copy of a weapon."""

    weapon: str
    ratings: dict[str, Rating] = Field(default_factory=dict)
    """Suitability that has been improved, by entity class."""
    extra_charges: int = 0

    @property
    def improved(self) -> bool:
        return bool(self.ratings or self.extra_charges)


class Hunter(Model):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    archetype: str
    faction: str
    arms: dict[Slot, OwnedWeapon]
    tool: str
    trauma: int = 0
    """Mental Health not yet regained."""
    panics: list[str] = Field(default_factory=list)
    missions: int = 0
    captures: int = 0
    times_fled: Count = 0


class Squad(Roster):
    faction: str
    hunters: list[Hunter] = Field(default_factory=list)
    analysis_points: int = 0
    facilities: list[str] = Field(default_factory=list)
    missions: int = 0
    wins: int = 0
    captures: int = 0
    fallen: list[str] = Field(default_factory=list)
