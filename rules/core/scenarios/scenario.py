"""A scenario as its author wrote it. Names and places stay as text until it is loaded into a game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field, StringConstraints

from rules.core.edits.notices import MAX_NARRATION
from rules.core.edits.pieces import MAX_AT_ONCE
from rules.core.edits.terrain import TerrainDescription
from rules.core.geometry.board import MAX_TERRAIN
from rules.core.maps.plan import MAX_MAP_SQUARES, MAX_WALLS, Plan, Wall
from rules.core.model.base import Frozen, Syntax
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.ranges import MAX_AMOUNT
from rules.core.model.refusals import Reason, Refusal
from rules.core.scenarios.notices import BadScenario, UnreadableReward
from rules.core.state.pieces import MAX_PIECES
from rules.core.tables.table import RollTable

FORMAT = 2
MAX_PARTS = 40
"""Of each: creatures, triggers, rewards and tables."""
MAX_TABLE_ROWS = 1000
"""In all."""
NOTE = "(note)"
"""Ends a reward that is only to be announced."""

Name: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Words: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]
Story: TypeAlias = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NARRATION)]
Player: TypeAlias = Annotated[int, Field(ge=1, le=8)]
Count: TypeAlias = Annotated[int, Field(ge=1, le=MAX_AT_ONCE)]
Keep: TypeAlias = Literal["pieces", "terrain", "both", "nothing"]
Victor: TypeAlias = Literal["finder wins", "players win", "players lose", "as it stands"]

_PRIZE = re.compile(r"\+?([0-9]{1,5}) ?([^\W\d_][\w ]{0,31}?) ?(\(note\))?", re.IGNORECASE)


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


class Trigger(Frozen):
    """Something that a scenario does in play.

    Its parts happen in the order of these fields. With no `at`, a spawn appears where the trigger sprang.
    """

    when: Words
    narrate: Story = ""
    reveal: Words = ""
    table: Words = ""
    spawn: Words = ""
    at: Words = ""
    count: Count = 1
    reward: Words = ""
    end: Victor | None = None


class Reward(Frozen):
    prize: Words
    to: Literal["winners", "everyone"] = "winners"


class Scenario(Frozen):
    format: int = FORMAT
    name: Name
    game: Words
    briefing: Story = ""
    options: Annotated[str, StringConstraints(max_length=300)] = ""
    """The game's options, as `/game options` takes them."""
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
    trigger: tuple[Trigger, ...] = Field(default=(), max_length=MAX_PARTS)
    reward: tuple[Reward, ...] = Field(default=(), max_length=MAX_PARTS)
    table: tuple[RollTable, ...] = Field(default=(), max_length=MAX_PARTS)
    wall: tuple[Wall, ...] = Field(default=(), max_length=MAX_WALLS)

    @property
    def plan(self) -> Plan | None:
        return (
            Plan(columns=self.columns, rows=self.rows, walls=self.wall) if min(self.columns, self.rows) >= 1 else None
        )

    def own_creature(self, name: str) -> Creature | None:
        return next((creature for creature in self.creature if fold(creature.name) == fold(name)), None)

    def own_table(self, name: str) -> RollTable | None:
        return next((table for table in self.table if fold(name) in map(fold, table.names)), None)


class Prize(NamedTuple):
    amount: int
    currency: str
    note: bool


def read_prize(text: str) -> Prize:
    found = _PRIZE.fullmatch(" ".join(text.replace(",", "").split()))
    if found is None:
        raise UnreadableReward(text[:60])
    return Prize(int(found[1]), found[2].lower(), bool(found[3]))


@contextmanager
def blaming(field: Syntax) -> Iterator[None]:
    """Says which part of the scenario a refusal is about."""
    try:
        yield
    except BadScenario:
        raise
    except Refusal as refusal:
        raise BadScenario(field, Reason.of(refusal)) from refusal
