"""The models of the numbers in Ghost Front's content, and the kinds of entry that have them."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.content.script import Named
from rules.core.geometry.board import Look, Tag
from rules.core.model.base import Frozen
from rules.core.model.text_keys import InvalidValue, text_key


class Kind(StrEnum):
    ARCHETYPE = "archetype"
    HUNTER_CLASS = "hunter-class"
    FACTION = "faction"
    WEAPON = "weapon"
    TRAIT = "trait"
    ABILITY = "ability"
    TOOL = "tool"
    HUNTER_PANIC = "archetype-panic"
    ENTITY_CLASS = "entity-class"
    ENTITY_ABILITY = "entity-ability"
    ENTITY_EQUIPMENT = "entity-equipment"
    ENTITY_PANIC = "entity-panic"
    CONDITION = "condition"
    THEATER = "theater"
    WEATHER = "weather"
    BONUS = "bonus-reward"
    OBJECTIVE = "secondary-objective"
    TERRAIN = "terrain"
    MAP = "map"
    SQUAD = "ready-squad"
    PURCHASE = "purchase"
    FACILITY = "facility"


class Slot(StrEnum):
    """A class of weapon. A hunter's counter of the same name holds its charges; with none left it is in Cooldown."""

    LONG = "long-range"
    SHORT = "short-range"
    CLOSE = "close-combat"


SLOTS = tuple(Slot)


class Rating(StrEnum):
    UNSUITABLE = "unsuitable"
    SUITABLE = "suitable"
    VERY_SUITABLE = "very-suitable"


def _names(kind: Kind) -> Named:
    return Named("entry", among=(kind,))


_Faction = Annotated[str, _names(Kind.FACTION)]
_Size = Annotated[float, Field(ge=0.2, le=30)]
_EntityClass = Annotated[str, _names(Kind.ENTITY_CLASS)]


class ArchetypeProfile(Frozen):
    """A hunter archetype's numbers. With no `mental_health`, the hunter is immune."""

    hunter_class: Annotated[str, _names(Kind.HUNTER_CLASS)]
    move: int = Field(ge=1, le=24)
    combat: int
    toughness: int
    agility: int = Field(ge=1, le=6)
    mental_health: int | None = Field(default=None, ge=1, le=30)
    threshold: int = Field(default=0, ge=0)
    abilities: tuple[Annotated[str, _names(Kind.ABILITY)], ...] = ()
    factions: tuple[_Faction, ...] = ()
    """Those that may field it; with none named, all may."""


class HunterClassProfile(Frozen):
    roll: Literal["hit", "scan", "trap"]
    """The roll that Friends and Foes change."""
    verbs: tuple[Annotated[str, Named("verb")], ...] = ()


class FactionProfile(Frozen):
    side: Literal["Allied", "Axis"]
    foe: _Faction
    friend: _Faction


class WeaponProfile(Frozen):
    """A weapon's numbers. `very_suitable` and `unsuitable` name entity classes. Against any other it is Suitable."""

    slot: Slot
    damage: int = Field(ge=0, le=6)
    charges: int = Field(default=3, ge=1, le=9)
    traits: tuple[Annotated[str, _names(Kind.TRAIT)], ...] = Field(default=(), max_length=2)
    very_suitable: tuple[_EntityClass, ...] = ()
    unsuitable: tuple[_EntityClass, ...] = ()

    @model_validator(mode="after")
    def _only_guns_are_rated(self) -> Self:
        if self.slot is Slot.CLOSE and (self.very_suitable or self.unsuitable):
            raise InvalidValue(text_key("ghost-front.rated-melee-weapon"))
        return self


class ToolProfile(Frozen):
    factions: tuple[_Faction, ...] = ()
    """Those that may carry it; with none named, all may."""


class EntityClassProfile(Frozen):
    codename: str = ""
    move: int = Field(ge=0, le=24)
    combat: int
    toughness: int
    agility: int
    trap: int
    rated_as: _EntityClass | None = None
    """The class whose suitability it borrows, if weapons have no rating for its own."""


class BehaviourProfile(Frozen):
    harmless: bool = False


class ObjectiveProfile(Frozen):
    needs_rival: bool = False
    needs: Literal["site", "asset"] | None = None
    """What must be put on the board for it, whether or not anybody holds it."""


class TerrainProfile(Frozen):
    look: Look
    tags: tuple[Tag, ...] = ()
    width: tuple[_Size, _Size]
    depth: tuple[_Size, _Size]
    height: float = Field(default=0, ge=0, le=12)
    shape: Literal["rectangle", "circle", "blob"] = "rectangle"
    count: int = Field(default=0, ge=0, le=8)
    """How many a generated map has."""


class MapProfile(Frozen):
    pieces: tuple[tuple[Annotated[str, _names(Kind.TERRAIN)], float, float, _Size, _Size, float], ...] = Field(
        max_length=60
    )
    """Each is a terrain entry, the x and y of its centre, its width and depth, and its turn in degrees."""


class SquadProfile(Frozen):
    lines: str
    """The squad as a player would write it."""


class PriceProfile(Frozen):
    cost: int = Field(ge=0)
    restores: bool = False
    """For a facility: hunters come home to full Mental Health."""
