"""The table `setup` of a Frostgrave scenario."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import Field, model_validator

from rules.core.content.scenario_entries import ScenarioProfile, Setup
from rules.core.content.script import NOTHING, AmountScript, ConditionScript, Holds, Named, Script, Some, Sort
from rules.core.model.base import Frozen
from rules.core.model.text_keys import InvalidValue, text_key
from rules.core.state.pieces import MAX_LABEL

MOST_PLAYERS = 4
MOST_TOKENS = 12

Edge: TypeAlias = Literal["south", "north", "west", "east"]
Role: TypeAlias = Literal["attacker", "defender"]
Winners: TypeAlias = Literal["as-it-stands", "players", "nobody", "attacker", "defender"]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Players: TypeAlias = Annotated[int, Field(ge=1, le=MOST_PLAYERS)]
SelectionScript: TypeAlias = Annotated[Script, Holds(Sort.SELECTION)]


class Treasure(Frozen):
    """The treasure tokens."""

    layout: Literal["spread", "row", "none"] = "spread"
    """`spread` is the book's: a central token, and two for each player. A `row` runs across the table."""
    count: AmountScript = NOTHING
    """How many lie in a row, up to 12. Usually one for each player."""
    down: Share = 0.5
    """Where a row lies, from 0 at the north edge to 1 at the south."""
    raised: bool = False
    """Each token lies on a vault."""
    worth: int = Field(default=1, ge=0, le=10_000)
    """What a token scores."""
    central_worth: int | None = Field(default=None, ge=0, le=10_000)
    """What the central token scores, if not the same."""

    def points(self, *, central: bool) -> int:
        return self.central_worth if central and self.central_worth is not None else self.worth


class Marker(Frozen):
    """Markers of one sort, with open ground around them. All but lures are numbered."""

    what: Annotated[str, Named("entry", among=("marker",))]
    name: str | None = Field(default=None, min_length=1, max_length=30)
    """In place of that entry's name."""
    label: str | None = Field(default=None, min_length=1, max_length=MAX_LABEL - 1)
    """What the picture shows. Usually the start of its name."""
    at: tuple[tuple[Share, Share], ...] = Field(min_length=1, max_length=9)
    """Each one's place: from 0 at the west to 1 at the east, and from 0 at the north to 1 at the south."""
    lure: bool = False
    """A creature that sees nobody heads for it."""
    counters: dict[Annotated[str, Named("counter")], Annotated[int, Field(ge=0, le=99)]] = Field(default_factory=dict)


class Start(Frozen):
    """Where one warband deploys."""

    edge: Edge
    depth: int | None = Field(default=None, ge=2, le=12)
    """How far in from the edge, in place of the option `deployment`."""
    role: Role | None = None
    """What the condition `plays` asks about."""


class Aim(Frozen):
    """What the players are after, besides treasure. The status line and the automatic players go by it."""

    text: str = Field(default="", max_length=100)
    use: SelectionScript = NOTHING
    """The pieces to go to, and there take the action that a rule offers."""
    defend: SelectionScript = NOTHING
    """The pieces to keep enemies from."""
    within: float = Field(default=3, ge=0, le=12)
    """How near to those an enemy does harm."""


class Ending(Frozen):
    """The game ends between two actions, as soon as some conditions hold."""

    when: ConditionScript
    winners: Winners = "as-it-stands"
    called: Literal["scenario", "seals-broken", "beacon-out"] = "scenario"
    """Which of the game's own headings the result has."""


class BattleSetup(Setup):
    """How a game of Frostgrave is set up. Left empty, it is the standard game."""

    solo: bool = False
    """The players are one side against the creatures, under the solo and co-op rules."""
    players: tuple[Players, Players] | None = None
    """The fewest and the most. Usually 2 to 4, or solo 1 to 4."""
    table: int | None = Field(default=None, ge=18, le=60)
    """The side of the table, in place of the option."""
    turns: int | None = Field(default=None, ge=1, le=1000)
    """The game ends after so many."""
    outlasting: Winners = "as-it-stands"
    """Who wins if the game lasts that long."""
    ending: Some[Ending] = Field(default=(), max_length=8)
    """Further ways for the game to end. The first that holds counts."""
    soldiers: int | None = Field(default=None, ge=1, le=20)
    """For a quick game: each warband brings only so many, casts nothing beforehand and starts at once."""
    lessons: bool = False
    """Prompts teach the first three turns."""
    experience: int = Field(default=0, ge=0, le=10_000)
    """For winning. It counts toward a game's limit."""
    treasure: Treasure = Treasure()
    marker: tuple[Marker, ...] = Field(default=(), max_length=6)
    guards: Some[Annotated[str, Named("entry", among=("creature", "soldier"))]] = Field(default=(), max_length=60)
    """Creatures that start a quarter of the table north of each token and marker in turn."""
    guards_each: bool = False
    """There is a set of guards for each player."""
    deploy: tuple[Annotated[tuple[Start, ...], Field(min_length=1, max_length=MOST_PLAYERS)], ...] = ()
    """A list of starts for each number of players that has one. With any other number, edges are as usual."""
    starts_by: Literal["seat", "roll-off"] = "seat"
    """The order in which the players take those starts."""
    aim: Aim = Aim()

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        fewest, most = self.seats
        if not (1 if self.solo else 2) <= fewest <= most:
            raise InvalidValue(text_key("frostgrave.players-of-a-scenario"))
        sizes = [len(starts) for starts in self.deploy]
        if len(set(sizes)) < len(sizes) or not all(fewest <= size <= most for size in sizes):
            raise InvalidValue(text_key("frostgrave.starts-of-a-scenario", fewest=fewest, most=most))
        roles = {start.role for starts in self.deploy for start in starts}
        for role in {self.outlasting, *(each.winners for each in self.ending)} & {*get_args(Role)} - roles:
            raise InvalidValue(text_key("frostgrave.role-of-a-scenario", role=role))
        return self

    @property
    def seats(self) -> tuple[int, int]:
        return self.players or (1 if self.solo else 2, MOST_PLAYERS)

    @property
    def cooperative(self) -> bool:
        return self.solo

    def starts(self, players: int) -> tuple[Start, ...]:
        return next((starts for starts in self.deploy if len(starts) == players), ())


BattleScenario = ScenarioProfile[BattleSetup]
