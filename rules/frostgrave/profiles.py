"""The models of the numbers in Frostgrave's content."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, ValidationInfo, field_validator

from rules.core.content.script import NOTHING, ConditionScript, Named, Reader
from rules.core.model.base import Frozen
from rules.core.model.text_keys import InvalidValue, text_key
from rules.core.tables.in_content import counted_ids

STATS = ("move", "fight", "shoot", "armour", "will", "health")
ADDED_FIELDS = (
    *("sort", "at_most", "extra_rings", "ring_sockets", "holds", "spares_slot", "bearers", "carries"),
    *("slots", "fits", "replaces", "sale", "teaches", "found_only", "scroll_of"),
    *("repeats", "stands_in_for", "ammunition"),
    *("counts_as", "to", "length", "wholly_within", "travels", "sees_landing"),
)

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
Category: TypeAlias = Literal[
    "line-of-sight", "self-only", "area-effect", "touch", "reaction", "out-of-game", "out-of-game-a", "out-of-game-b"
]
Bestiary: TypeAlias = Literal["mixed", "core", "thaw", "pacts", "fireheart", "forest", "bog", "ice", "mountain"]

SpellName: TypeAlias = Annotated[str, Named("entry", among=("spell",))]
SchoolName: TypeAlias = Annotated[str, Named("school")]
GearName: TypeAlias = Annotated[str, Named("entry", among=("gear",))]
ItemName: TypeAlias = Annotated[str, Named("entry", among=("item", "potion", "gear"))]
FigureName: TypeAlias = Annotated[str, Named("entry", among=("soldier", "creature", "spellcaster", "captain"))]
ItemSort: TypeAlias = Annotated[str, Named("sort of item")]

_ENCOUNTERED = Named("entry", among=("creature", "soldier"))
_MOST_ENCOUNTERED = 20
_BEFORE_A_GAME = frozenset(("out-of-game", "out-of-game-b"))


class BaseProfile(Frozen):
    """A base or one of its resources. Its clauses that work between games are the whole warband's."""

    price: int = 0
    bearers: Literal["wizard", "casters", "soldiers", "warband"] = "casters"
    """Who bears its other clauses in every game."""
    repeats: bool = False
    """A base may have several."""


class InjuryProfile(Frozen):
    upkeep: tuple[int, ...] = ()
    """The gold that holds it off for a game, for each time that it has been suffered."""
    retires: bool = False
    """A second one ends the figure's career."""


class FigureProfile(Frozen):
    """A figure's numbers. A soldier's printed Move and Armour already count the gear that it wears."""

    move: int
    fight: int
    shoot: int = 0
    armour: int
    will: int
    health: int
    label: str = ""
    cost: int | None = None
    specialist: bool = False
    gear: tuple[Annotated[str, Named("gear")], ...] = ()
    traits: tuple[Annotated[str, Named("trait")], ...] = ()
    counts_as: tuple[Annotated[str, Named("sort of figure", defines=True)], ...] = ()
    """The sorts of figure, besides its own id, that it is for rules such as "+3 against frost giants"."""
    bounty: int = 0
    for_hire: bool = True
    """If not, it joins a warband only as its text says."""
    joins_with: ItemName | None = None
    """An item, each copy of which lets its owner hire one such soldier after all."""
    legendary: bool = False
    only_one: bool = False
    needs_resource: Annotated[str, Named("entry", among=("base-resource",))] | None = None
    slots: int | None = None
    """For items, where that is not the usual number."""
    carries: tuple[ItemSort, ...] = ()
    """The only sorts of item that those slots take."""
    stands_in_for: FigureName | None = None
    """The soldier in whose place it may be kennelled."""
    black_powder: bool = False
    spells: dict[SpellName, int] = Field(default_factory=dict)
    """A creature's Casting Numbers."""
    use: "ItemProfile | None" = None
    """How its own action is aimed, if it has steps for `invoked`."""


class Carried(Frozen):
    """How gear or an item goes with others. A sort is a `sort`, an id, a kind, the gear that it replaces, or `item`."""

    sort: Annotated[str, Named("sort of item", defines=True)] | None = None
    """Such as `ring`, `amulet`, or `armour` for a suit that may be light or heavy."""
    at_most: dict[ItemSort, int] = Field(default_factory=dict)
    """How many of each sort its bearer may have, itself included."""
    extra_rings: int = 0
    ring_sockets: int = 0
    """Each takes a second copy of a ring that is worn."""
    holds: dict[ItemSort, int] = Field(default_factory=dict)
    """How many of each sort then need no slot."""
    spares_slot: bool = False
    """It leaves a soldier's item slot free."""
    bearers: tuple[FigureName, ...] = ()
    """The only profiles that may carry it."""


class GearProfile(Carried):
    slots: int = 1
    weapon: bool = False
    damage: int = 0
    range: float | None = None
    reloads: bool = False
    tags: tuple[Annotated[str, Named("tag", defines=True)], ...] = ("missile",)
    """What sort of attack its shots are."""
    in_melee: GearName | None = None
    """The weapon that a thrown or fired one counts as in a fight."""
    price: int = 0
    issued: bool = False
    """It comes with a soldier or creature, and nobody else can have it."""
    black_powder: bool = False


class SchoolProfile(Frozen):
    aligned: tuple[SchoolName, ...]
    opposed: SchoolName | None = None


class Aimed(Frozen):
    """What a spell, potion or item is pointed at. `to` is a second choice, such as where a Leap ends."""

    target: AimKind = "nothing"
    """`other` is any figure but the user. `treasure` is a token on the ground, and the central one only once it has
    been moved; `loot` is any token, or a figure that carries one. `space` is a place with room for a new figure,
    `destination` is where the user goes, and `casting` is a spell in play."""
    to: AimKind = "nothing"
    """`landing` is where the target ends up, `heading` is which way a wall runs, `partner` is a second figure,
    `errand` is a place or foe to send it to, and `choice` is one of `choices`."""
    range: float | None = None
    reach: float | None = None
    """How far the second choice may be from the first; or, with none, the radius that is affected."""
    only: ConditionScript = NOTHING
    """Conditions on a target figure, written as in a clause's `when`."""
    needs: ConditionScript = NOTHING
    """Conditions on the user."""
    choices: tuple[Annotated[str, Named("choice", defines=True)], ...] = ()
    laden_reach: float | None = None
    sees_landing: bool = False
    travels: Literal["directly", "on-foot", "in-sight", "in-an-arc"] = "directly"
    """How whatever it moves must get to the landing."""
    length: float = 0
    """Of a wall or the like, which runs from the first place toward a `heading`."""
    wholly_within: float | None = None
    """How far from the user either of its ends may be."""
    moves_treasure: bool = False
    spares: tuple[GearName, ...] = ()
    """Weapons that it cannot be put on."""
    on_ammunition: bool = False
    tactic: Tactic | None = None
    """What the automatic player uses it for. Left out, that is told from its steps."""
    worth: float = 0
    """How much the automatic player wants it to succeed: about the damage of an equally good attack, or 0 for never.

    Left out, that is told from its steps."""


class SpellProfile(Aimed):
    school: SchoolName
    casting: int
    categories: tuple[Category, ...] = ("line-of-sight",)
    fumbles: bool = False
    """A natural 1 fails, and cannot be empowered."""
    in_combat: bool = False
    """It may be cast while in combat."""
    replaces_move: bool = False
    """It may take the place of a move, as anything but a spell may unless it is a `deed`."""
    cancellable: bool = False
    cancel_takes_action: bool = False
    found_only: bool = False
    """Its grimoire is never for sale."""

    @property
    def in_game(self) -> bool:
        return not self.categories or not (_BEFORE_A_GAME | {"out-of-game-a"}).issuperset(self.categories)

    @property
    def before_game(self) -> bool:
        return not _BEFORE_A_GAME.isdisjoint(self.categories)


class ItemProfile(Aimed, Carried):
    price: int | None = None
    sale: int | None = None
    ingredients: int | None = None
    greater: bool = False
    replaces: GearName | None = None
    """The ordinary weapon or armour of which it is a magic version."""
    fits: tuple[FigureName, ...] = ()
    """The creatures to which it is grafted, if it is not carried."""
    slots: int | None = None
    """How many it fills, where that is not the usual number."""
    from_vault: Literal["wizard", "casters", "warband"] | None = None
    """Whom it works on without being carried. Each bears it in a game. One for the `warband` may be carried too.

    Copies count once, unless it has a `modify` that `stacks`."""
    while_carried: Annotated[str, Named("entry", among=("trait",))] | None = None
    """A potion's own clauses wait until it is used. This trait's hold before that, and may `drink` it."""
    names_spell: bool = False
    scroll_of: SpellName | None = None
    """The spell of which it is a scroll, under a name of its own."""
    teaches: tuple[SchoolName, int] | None = None
    """A school, and how much less it sells for with each spell of it that has been learnt."""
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


class AbilityProfile(ItemProfile):
    """A trait, trick, brand or the like. It may be used as an item is, or be a weapon."""

    weapon: bool = False
    damage: int = 0
    reloads: bool = False
    tags: tuple[Annotated[str, Named("tag", defines=True)], ...] = ()


FigureProfile.model_rebuild()


class EncountersProfile(Frozen):
    bestiary: Bestiary | None = None
    """On the table for level 1, whose id ends in `-1`. Those of the other levels end in `-2` and `-3`."""
    rows: tuple[str, ...] = Field(min_length=20, max_length=20)
    """For each face of a d20: creatures, as `ghoul x4, wraith`, or another encounter table."""

    @field_validator("rows")
    @classmethod
    def _name_creatures(cls, rows: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        for row in rows if isinstance(info.context, Reader) else ():
            for name, count in counted_ids(row):
                tables = ("encounters",) if name == row else ()
                info.context.check_name(Named("entry", among=(*_ENCOUNTERED.among, *tables)), name)  # type: ignore[union-attr]
                if not 1 <= count <= _MOST_ENCOUNTERED:
                    raise InvalidValue(text_key("core.whole-number-between", least=1, most=_MOST_ENCOUNTERED))
        return rows


class CriticalProfile(Frozen):
    spells: tuple[SpellName, ...] = ()


class WardenSpellProfile(Frozen):
    school: Literal["beast", "earth", "storm", "vine", "wave"]
    casting: int
    categories: tuple[Category, ...]


class WarbandProfile(Frozen):
    lines: str
