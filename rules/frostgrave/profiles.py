"""The shapes of the numbers in Frostgrave's content."""

from typing import Literal, TypeAlias

from pydantic import Field

from rules.core.model import Frozen

STATS = ("move", "fight", "shoot", "armour", "will", "health")

AimKind: TypeAlias = Literal[
    "nothing",
    "figure",
    "other",
    "friend",
    "enemy",
    "point",
    "space",
    "landing",
    "destination",
    "heading",
    "treasure",
    "loot",
    "errand",
    "structure",
    "weapon",
    "partner",
    "spell",
    "casting",
    "soldier",
    "choice",
    "health",
]
Tactic: TypeAlias = Literal["harm", "blast", "burst", "help", "heal", "summon", "speed", "cancel"]


class FigureProfile(Frozen):
    """A soldier's printed Move and Armour already count the gear that it wears."""

    move: int
    fight: int
    shoot: int = 0
    armour: int
    will: int
    health: int
    label: str = ""
    cost: int | None = None
    specialist: bool = False
    gear: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    counts_as: tuple[str, ...] = ()
    """The sorts of figure, besides its own id, that it is for rules such as "+3 against frost giants"."""
    bounty: int = 0
    for_hire: bool = True
    """If not, it joins a warband only as its text says."""
    joins_with: str | None = None
    """An item, each copy of which lets its owner hire one such soldier after all."""
    legendary: bool = False
    only_one: bool = False
    needs_resource: str | None = None
    slots: int | None = None
    """For items, where that is not the usual number."""
    black_powder: bool = False
    spells: dict[str, int] = Field(default_factory=dict)
    """A creature's Casting Numbers."""


class GearProfile(Frozen):
    slots: int = 1
    weapon: bool = False
    damage: int = 0
    range: float | None = None
    reloads: bool = False
    tags: tuple[str, ...] = ("missile",)
    """What sort of attack its shots are."""
    in_melee: str | None = None
    """The weapon that a thrown or fired one counts as in a fight."""
    price: int = 0
    issued: bool = False
    """It comes with a soldier or creature, and nobody else can have it."""
    black_powder: bool = False


class SchoolProfile(Frozen):
    aligned: tuple[str, ...]
    opposed: str | None = None


class Aimed(Frozen):
    """What a spell, potion or item is pointed at. `to` is a second choice, such as where a Leap ends."""

    target: AimKind = "nothing"
    to: AimKind = "nothing"
    range: float | None = None
    reach: float | None = None
    """How far the second choice may be from the first; or, with none, the radius that is affected."""
    only: tuple[str, ...] = ()
    """Conditions on a target figure, written as in a clause's `when`."""
    needs: tuple[str, ...] = ()
    """Conditions on the user."""
    choices: tuple[str, ...] = ()
    laden_reach: float | None = None
    sees_landing: bool = False
    travels: Literal["directly", "on-foot", "in-sight", "in-an-arc"] = "directly"
    """How whatever it moves must get to the landing."""
    length: float = 0
    """Of a wall or the like, which runs from the first place toward a `heading`."""
    wholly_within: float | None = None
    """How far from the user either of its ends may be."""
    moves_treasure: bool = False
    spares: tuple[str, ...] = ()
    """Weapons that it cannot be put on."""
    on_ammunition: bool = False
    after_game: str | None = None
    """What it does after a game: one of `postgame.rites`."""
    after_amount: int = 0
    tactic: Tactic | None = None
    worth: float = 0
    """How much the automatic player wants it to succeed; about the damage of an equally good attack."""


class SpellProfile(Aimed):
    school: str
    casting: int
    categories: tuple[str, ...]
    fumbles: bool = False
    """A natural 1 fails, and cannot be empowered."""
    in_combat: bool = False
    """It may be cast while in combat."""
    replaces_move: bool = False
    cancellable: bool = False
    cancel_takes_action: bool = False

    @property
    def in_game(self) -> bool:
        return any(not category.startswith("out-of-game") for category in self.categories)


class ItemProfile(Aimed):
    price: int | None = None
    sale: int | None = None
    ingredients: int | None = None
    greater: bool = False
    replaces: str | None = None
    """The ordinary weapon or armour of which it is a magic version."""
    fits: tuple[str, ...] = ()
    """The creatures to which it is grafted, if it is not carried."""
    slots: int | None = None
    """How many it fills, where that is not the usual number."""
    holds: dict[str, int] = Field(default_factory=dict)
    """How many potions or scrolls share its slot."""
    from_vault: Literal["wizard", "casters"] | None = None
    """Whom it works on without being carried."""
    broken_by: str | None = None
    """An injury to its bearer that destroys it."""
    names_spell: bool = False
    black_powder: bool = False
    deed: bool = False
    """Using it cannot take the place of a move."""
    in_combat: bool = False
    """Though a deed, it may be used while in combat."""
    strikes: int | None = None
    """The damage modifier of a mutation that is a melee weapon."""
    free: bool = False
    """Using it takes no action."""
    drains: bool = False
    """Uses that are spent never come back."""
    ammunition: bool = False
    """A magic arrow or bolt, which needs no quiver."""


class ScenarioProfile(Frozen):
    """A `solo` scenario is played by one side against the creatures, under the solo and co-op rules."""

    solo: bool = False
    table: int | None = None
    treasure: Literal["spread", "high", "far", "near"] = "spread"
    central_worth: int = 1
    soldiers: int | None = None
    turns: int | None = None
    goal: Literal["treasure", "seals", "beacon"] = "treasure"
    guards: tuple[str, ...] = ()
    spawns: tuple[str, ...] = ()
    experience: int = 0
    """For winning."""


class WarbandProfile(Frozen):
    lines: str
