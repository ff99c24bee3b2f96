"""The numbers of each kind of content entry."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.content.script import Named
from rules.core.geometry.board import Look, Tag
from rules.core.model.base import Frozen

Sides: TypeAlias = Literal[6, 8, 10]
Attribute: TypeAlias = Literal["body", "mind", "spirit"]
Method: TypeAlias = Literal["melee", "ranged"]
Recipient: TypeAlias = Literal["self", "ally", "hunter", "ready", "wounded", "fallen", "acted", "foe", "place"]

ATTRIBUTES: tuple[Attribute, ...] = ("body", "mind", "spirit")
CARRIED = ("weapon", "gear")
SATCHEL = ("contraption", "concoction")
ESOTERICA = "esoterica"
ITEMS = ("gear", ESOTERICA, *SATCHEL)

_Calling: TypeAlias = Annotated[str, Named("entry", among=("class",))]
_Caste: TypeAlias = Annotated[str, Named("entry", among=("caste",))]
_District: TypeAlias = Annotated[str, Named("entry", among=("district",))]
_Trait: TypeAlias = Annotated[str, Named("entry", among=("trait",))]


class HunterClass(Frozen):
    """A class of Hunter."""

    attribute: Attribute
    fighter: bool = False
    """It picks melee or ranged attacks as its speciality, and may carry Awkward weapons."""
    relic: bool = False
    satchel: bool = False


class Skill(Frozen):
    calling: _Calling


class ReadyHunter(Frozen):
    calling: _Calling
    method: Method = "melee"
    body: Sides
    mind: Sides
    spirit: Sides
    ability: Annotated[str, Named("entry", among=("ability",))]
    skills: tuple[Annotated[str, Named("entry", among=("skill",))], ...]
    connection: _District
    favors: tuple[Annotated[str, Named("entry", among=("organisation",))], ...] = ()
    kit: tuple[Annotated[str, Named("entry", among=("weapon", *ITEMS))], ...] = ()
    spells: tuple[Annotated[str, Named("entry", among=("spell",))], ...] = ()


class Weapon(Frozen):
    """A weapon's numbers. With no `range` it is a melee weapon. A `blast` is thrown, and gone afterwards."""

    slots: int = Field(ge=0, le=3)
    range: float = Field(default=0, ge=0)
    rate: int = Field(default=1, ge=1, le=10)
    damage: int = Field(default=0, ge=0)
    quiet: bool | None = None
    """Left out, a melee weapon is quiet and a ranged one is not."""
    blast: float = Field(default=0, ge=0)
    spray: bool = False
    keywords: tuple[Annotated[str, Named("entry", among=("keyword",))], ...] = ()

    @property
    def method(self) -> Method:
        return "ranged" if self.range else "melee"

    @property
    def loud(self) -> bool:
        return bool(self.range) if self.quiet is None else not self.quiet

    @property
    def template(self) -> bool:
        return self.spray or self.blast > 0


class Item(Frozen):
    """An item's numbers.

    With no `on`, it works by being carried. One used on a `place` is thrown, or put down if it can be `placed`.
    """

    slots: int = Field(default=0, ge=0)
    on: Recipient | None = None
    instant: bool = False
    """It costs neither a die nor the Free Move."""
    escapes: int = 0
    """It works only in melee, with at most this many foes."""
    blast: float = 0
    placed: bool = False
    protective: bool = False


class Spell(Frozen):
    on: Recipient
    lightest: int = Field(default=1, ge=1)
    heaviest: int = Field(default=3, ge=1, le=10)
    range: float = 12
    teardrop: bool = False


class OddTouchProfile(Frozen):
    """An Odd Touch. With a `range`, it sends a Hunter that far."""

    range: float = 0


class Purchase(Frozen):
    """An Advance or an Upgrade. `choose` is what else the buyer must name."""

    cost: int = Field(ge=1)
    choose: Literal["skill", "weapon", "esoterica"] | None = None
    calling: _Calling | None = None
    one_case: bool = False


class Caste(Frozen):
    """A caste of Dark Spawn. With no `actions`, it has a Hunter's three dice and loses them to Wounds."""

    label: str = Field(max_length=2)
    die: Sides
    actions: int = Field(default=0, ge=0, le=10)
    health: int = Field(default=1, ge=1)
    move: float = Field(default=6, ge=0)
    radius: float = Field(default=0.5, gt=0, le=2)


class Monster(Frozen):
    """A kind of creature.

    `alpha` is the trait that an Alpha of its kind adds. An Atrocity with no `ability` rolls for one.
    """

    family: Annotated[str, Named("entry", among=("family",))]
    caste: _Caste
    traits: tuple[_Trait, ...] = ()
    alpha: _Trait | None = None
    ability: Annotated[str, Named("entry", among=("atrocity-ability",))] | None = None


class Group(Frozen):
    caste: _Caste
    count: int = Field(ge=1, le=12)


class Wave(Frozen):
    """What arrives on each turn of one Incident."""

    groups: tuple[Group, ...]


class Organisation(Frozen):
    anywhere: bool = False
    network: bool = False


class Challenge(Frozen):
    district: _District
    attribute: Attribute


class Task(Frozen):
    """A job that a GM puts on the board."""

    successes: int = Field(ge=1)
    penalty: int = Field(default=0, ge=0)


class Feature(Frozen):
    """A rectangle of terrain: its centre, then its width and depth."""

    name: str
    look: Look
    box: tuple[float, float, float, float]
    height: float = 0
    tags: tuple[Tag, ...] = ()


class Map(Frozen):
    features: tuple[Feature, ...]


PROFILES: dict[str, type[Frozen]] = {
    "class": HunterClass,
    "hunter": ReadyHunter,
    "skill": Skill,
    "weapon": Weapon,
    **dict.fromkeys(ITEMS, Item),
    "spell": Spell,
    "odd-touch": OddTouchProfile,
    "advance": Purchase,
    "upgrade": Purchase,
    "caste": Caste,
    "creature": Monster,
    "wave": Wave,
    "organisation": Organisation,
    "challenge": Challenge,
    "task": Task,
    "map": Map,
}
