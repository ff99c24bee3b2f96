"""What is printed on each kind of card: the models of the content's profiles."""

from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import ConfigDict, Field, model_validator

from rules.core.model.base import Frozen
from rules.core.model.text_keys import InvalidValue, text_key

LAST_SECTOR = 3
GATE = 4
"""The Sector that holds nothing but the Gatekeeper."""


class Trait(StrEnum):
    MEMORY = "memory"
    THINKING = "critical-thinking"
    EMPATHY = "empathy"
    DECISIONS = "informed-decisions"
    REASON = "reason"
    JUDGMENT = "judgment"
    CONSCIENCE = "conscience"
    TRIBALISM = "tribalism"
    FEAR = "fear"
    SORROW = "sorrow"
    ANGER = "anger"


class Spirit(StrEnum):
    """The Gatekeeper Track's categories, from left to right."""

    HATE = "hate"
    MISERY = "misery"
    CRUELTY = "cruelty"
    PARANOIA = "paranoia"
    CHAOS = "chaos"


class Wall(StrEnum):
    """A room's walls, anticlockwise, which is the order in which exits are blocked."""

    NORTH = "north"
    WEST = "west"
    SOUTH = "south"
    EAST = "east"


class Corner(StrEnum):
    NORTH_WEST = "north-west"
    SOUTH_WEST = "south-west"
    SOUTH_EAST = "south-east"
    NORTH_EAST = "north-east"


class Deed(StrEnum):
    """What a Mission can count."""

    KILLS = "kills"
    ROOMS = "rooms"
    FIRST_STRIKES = "first-strikes"
    POINTS_PAID = "points-paid"
    TRADES = "trades"


Count: TypeAlias = Annotated[int, Field(ge=0, le=9)]
Cost: TypeAlias = Annotated[dict[Trait, Annotated[int, Field(ge=1, le=9)]], Field(min_length=1)]
Torch: TypeAlias = Literal["torch-1", "torch-2", "torch-3", "torch-4", "torch-5", "torch-6"]
Flare: TypeAlias = Literal["flare-1", "flare-2", "flare-3", "flare-4", "flare-5", "flare-6"]
Find: TypeAlias = Literal["colonel"] | Torch | Flare


def _with_traits(schema: dict[str, Any]) -> None:
    schema["properties"] |= {trait.value: {"type": "integer"} for trait in Trait}


class CardEffect(Frozen):
    """What a card does. Traits are written beside the rest, as in `{ fear = -1, block = 1 }`."""

    model_config = ConfigDict(json_schema_extra=_with_traits)

    traits: dict[Trait, int] = Field(default_factory=dict)
    empty: Trait | None = None
    block: Count = 0
    unblock: Count = 0
    door: Literal["blue", "red"] | None = None
    summon: Literal[1, 2, 3, "roll"] | None = None
    extinguish: Count = 0
    finds: tuple[Find, ...] = ()
    shield: Count = 0
    strikes: Count = 0
    """More strikes this round, each at its usual cost."""
    wound: Count = 0
    """Strikes that land for nothing."""
    forewarn: bool = False
    unseen: Count = 0
    respite: bool = False
    """One Option out of combat, at its usual cost."""

    @model_validator(mode="before")
    @classmethod
    def _gather_traits(cls, fields: object) -> object:
        if not isinstance(fields, dict):
            return fields
        traits = {key: value for key, value in fields.items() if key in list(Trait)}
        return {"traits": traits} | {key: value for key, value in fields.items() if key not in traits}

    def parts(self) -> list[tuple[str, object]]:
        """The fields that do something, in the order in which they happen."""
        return [(name, value) for name, value in vars(self).items() if value]


class TraitCard(Frozen):
    short: str
    group: Literal["weapon", "scale", "defence"] | None = None
    cap: int = Field(ge=1)
    preset: int = Field(default=1, ge=1)
    needs: Trait | None = None
    """It cannot be spent while that one is empty."""
    vital: bool = False
    drain: Count = 0
    """Memory lost on entering a room while it is empty."""


class Difficulty(Frozen):
    points: int = Field(ge=len(Trait))


class SubRoom(Frozen):
    doors: tuple[Cost, ...] = Field(min_length=1, max_length=2)
    finds: tuple[Find, ...] = Field(min_length=1)


class RoomCard(Frozen):
    blue: tuple[Wall, ...] = Field(min_length=1)
    red: tuple[Wall, ...] = ()
    yellow: tuple[Corner, ...] = ()
    icons: tuple[Spirit, ...] = ()
    encounters: Count = 0
    finds: tuple[Find, ...] = ()
    sub_room: SubRoom | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.yellow or self.icons or self.encounters or self.finds or self.sub_room)


class EnemyCard(Frozen):
    first_strike: Count
    against: Trait = Trait.SORROW
    always_first: bool = False
    strikes: int = Field(ge=1, le=9)
    costs: tuple[Cost, ...] = Field(min_length=1)
    """Any one of these pays for a strike."""
    attack: CardEffect
    first_attack: CardEffect = Field(default_factory=CardEffect)
    reward: CardEffect = Field(default_factory=CardEffect)


class EntityCard(EnemyCard):
    sector: int = Field(ge=1, le=LAST_SECTOR)


class GatekeeperCard(EnemyCard):
    spirit: Spirit


class BonusCard(Frozen):
    """What the Gatekeeper of one spirit gains when another category fills."""

    gatekeeper: Spirit
    category: Spirit
    at_once: CardEffect = Field(default_factory=CardEffect)
    each_round: CardEffect = Field(default_factory=CardEffect)

    @model_validator(mode="after")
    def _end_summoning(self) -> Self:
        if self.each_round.summon:
            raise InvalidValue(text_key("ghost-star.endless-summons"))
        return self


class Use(Frozen):
    """One half of a Colonel card, or a Flare that is kept. `says` labels its button."""

    says: str = Field(min_length=1, max_length=40)
    timing: Literal["any", "combat", "calm"] = "any"
    does: CardEffect


class ColonelCard(Frozen):
    options: tuple[Use, Use]


class LightCard(Frozen):
    """A Torch or a Flare."""

    number: int | None = Field(default=None, ge=1)
    """Its place in its row, from the left. Those with none follow, in the order in which they are written."""


class FlareCard(LightCard):
    found: CardEffect = Field(default_factory=CardEffect)
    use: Use | None = None


class Goal(Frozen):
    deed: Deed
    target: int = Field(ge=1)
    says: str = Field(min_length=1, max_length=40)
    reward: CardEffect


class MissionCard(Frozen):
    options: tuple[Goal, Goal]
