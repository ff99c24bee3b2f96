"""The models of the numbers in this game's content."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from rules.core.content.script import Named
from rules.core.geometry.board import Look, Tag
from rules.core.geometry.space import Point
from rules.core.model.base import Frozen, Syntax
from rules.core.model.names import MAX_NAME

TROOP, GRADE, WEAPON, MELEE_KIT, COVER = "troop", "grade", "weapon", "melee-kit", "cover"
UNIT, ARMY, MAP = "unit", "army", "map"


class Aliased(Frozen):
    aliases: tuple[str, ...] = ()
    """Other names that a player may type for it."""


class Troop(Aliased):
    """What a unit is made of. One with `damage` points is a machine: a single vehicle or gun, with its own save."""

    pace: int
    """Centimetres for each AP."""
    radius: float
    cost: int = 0
    mp: int = 0
    """A figure's bonus, or the MP of a machine whose list gives none."""
    damage: int | None = None
    save: int | None = None
    armoured: bool = False

    @property
    def is_machine(self) -> bool:
        return self.damage is not None


class Grade(Aliased):
    save: int
    cost: int


class Kit(Aliased):
    """Anything carried, as it counts in melee. What is held `in_hand` shares one capped bonus."""

    mp: int = 0
    in_hand: bool = True
    bayonet: bool = False
    """It goes first to those whose weapon `takes_bayonet`."""


class Weapon(Kit):
    range: float
    soft: int
    armour: int
    cost: int
    rolled: bool = False
    """`soft` and `armour` are the sides of a die, rolled for each volley."""
    indirect: bool = False
    takes_bayonet: bool = False

    def power(self, *, armoured: bool) -> int:
        return self.armour if armoured else self.soft

    def mean_power(self, *, armoured: bool) -> float:
        power = self.power(armoured=armoured)
        return (power + 1) / 2 if self.rolled else power


class Cover(Frozen):
    needs: int


MOST_COUNT = 999
"""Far past any legal number, but small enough that an illegal army can still be priced and shown."""
Count = Annotated[int, Field(le=MOST_COUNT)]


class Unit(Frozen):
    """One line of an army list. `kit` counts the figures that carry each weapon and piece of melee kit."""

    name: Syntax = Field(default="Unit", min_length=1, max_length=MAX_NAME)
    troop: Annotated[str, Named("entry", among=(TROOP,))] = "foot"
    size: Count = 1
    grade: Annotated[str, Named("entry", among=(GRADE,))] = "light"
    kit: dict[Annotated[str, Named("entry", among=(WEAPON, MELEE_KIT))], Count] = Field(default_factory=dict)
    mp: int | None = None


class Draft(Frozen):
    """A ready unit as a ready army takes it."""

    unit: Annotated[str, Named("entry", among=(UNIT,))]
    name: str | None = None
    size: int | None = None


class ReadyArmy(Frozen):
    units: tuple[Draft, ...]


class Feature(Frozen):
    """A piece of terrain. Its `twin` lies opposite, through the centre, so that neither edge is the better."""

    name: str
    twin: str
    look: Look
    tags: tuple[Tag, ...]
    centre: Point
    size: tuple[float, float]
    height: float
    degrees: float = 0
    shape: Literal["rectangle", "blob"] = "rectangle"


class Map(Frozen):
    features: tuple[Feature, ...]


PROFILES: dict[str, type[BaseModel]] = {
    TROOP: Troop,
    GRADE: Grade,
    WEAPON: Weapon,
    MELEE_KIT: Kit,
    COVER: Cover,
    UNIT: Unit,
    ARMY: ReadyArmy,
    MAP: Map,
}
