"""A scenario as its author wrote it. Names and places stay as text until it is loaded into a game."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, JsonValue, StringConstraints, model_validator

from rules.core.content.entries import Provenance
from rules.core.edits.terrain import TerrainDescription
from rules.core.geometry.board import MAX_TERRAIN
from rules.core.maps.plan import MAX_MAP_SQUARES, MAX_WALLS, Plan, Wall
from rules.core.model.base import Frozen
from rules.core.model.names import fold
from rules.core.model.ranges import MAX_AMOUNT
from rules.core.scenarios.fields import Count, Name, Player, Story, Words
from rules.core.scenarios.rule import Rule, ScenarioPart
from rules.core.scenarios.shorthand import Shorthand
from rules.core.state.pieces import MAX_PIECES
from rules.core.tables.table import RollTable

FORMAT = 3
MAX_PARTS = 40
"""Of each: creatures, parts and tables."""
MAX_RULES = 80
MAX_TABLE_ROWS = 1000
"""In all."""

Keep: TypeAlias = Literal["pieces", "terrain", "both", "nothing"]


class Deployment(Frozen):
    player: Player
    at: Words


class Creature(Frozen):
    """A scenario's own creature.

    A copy of one of the game's own, its `base`. `traits`, if given, replaces its list of effects.
    """

    name: Name
    base: Words
    stats: dict[Name, Annotated[int | float, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]] = Field(default={}, max_length=40)
    traits: tuple[Words, ...] | None = Field(default=None, max_length=MAX_PARTS)


class Placement(Frozen):
    what: Words
    at: Words
    name: Name | None = None
    count: Count = 1
    hidden: bool = False
    reach: float = Field(default=0, ge=0, le=200)
    player: Player | None = None


class Scenario(Frozen):
    format: int = FORMAT
    name: Name
    game: Words
    briefing: Story = ""
    options: Annotated[str, StringConstraints(max_length=300)] = ""
    """The game's options, as `/game options` takes them."""
    provenance: Provenance = Provenance.HOUSE
    """Whether it is a book's."""
    setup: dict[str, JsonValue] | None = None
    """How the game itself sets up, in that game's own fields. A scenario that has one is loaded before the start."""
    size: Words = ""
    """The board's, as `36x24`. With none it is the game's own."""
    keep: Keep = "pieces"
    """What stays of the game's own set-up. The players' figures always do."""
    picture: str | None = None
    """The digest of a map picture."""
    columns: float = Field(default=0, ge=0, le=MAX_MAP_SQUARES)
    rows: float = Field(default=0, ge=0, le=MAX_MAP_SQUARES)
    """The map's own grid, if it has one. It is stretched over the board with the picture and the walls."""
    terrain: tuple[TerrainDescription, ...] = Field(default=(), max_length=MAX_TERRAIN)
    deploy: tuple[Deployment, ...] = Field(default=(), max_length=8)
    creature: tuple[Creature, ...] = Field(default=(), max_length=MAX_PARTS)
    piece: tuple[Placement, ...] = Field(default=(), max_length=MAX_PIECES)
    rule: tuple[Rule, ...] = Field(default=(), max_length=MAX_RULES)
    part: tuple[ScenarioPart, ...] = Field(default=(), max_length=MAX_PARTS)
    table: tuple[RollTable, ...] = Field(default=(), max_length=MAX_PARTS)
    wall: tuple[Wall, ...] = Field(default=(), max_length=MAX_WALLS)

    @model_validator(mode="before")
    @classmethod
    def _with_rules(cls, fields: object) -> object:
        """Convert triggers and rewards. Format 1 keeps its number until its names have been checked in a game."""
        if not isinstance(fields, dict):
            return fields
        short = {key: fields[key] for key in Shorthand.model_fields if key in fields}
        converted = {key: value for key, value in fields.items() if key not in short}
        if short and isinstance(rules := fields.get("rule", ()), list | tuple):
            converted["rule"] = [*rules, *Shorthand.model_validate(short).as_rules(len(rules) + 1)]
        return converted | ({"format": FORMAT} if fields.get("format") == 2 else {})

    @property
    def is_unchecked(self) -> bool:
        return self.format < FORMAT

    @property
    def kept(self) -> Keep:
        """As `keep`, but the terrain that its own `setup` builds stays, unless it has a map."""
        has_map = self.size or self.picture or self.plan or self.terrain
        return "both" if self.setup is not None and self.keep == "pieces" and not has_map else self.keep

    @property
    def plan(self) -> Plan | None:
        return (
            Plan(columns=self.columns, rows=self.rows, walls=self.wall) if min(self.columns, self.rows) >= 1 else None
        )

    def own_creature(self, name: str) -> Creature | None:
        return next((creature for creature in self.creature if fold(creature.name) == fold(name)), None)

    def own_table(self, name: str) -> RollTable | None:
        return next((table for table in self.table if fold(name) in map(fold, table.names)), None)
