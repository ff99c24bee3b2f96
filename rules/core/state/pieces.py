"""Anything that stands in a game: a figure, a token, a marker or a card in play."""

from pydantic import Field, TypeAdapter
from pydantic.dataclasses import dataclass

from rules.core.geometry.space import Body, Point, Position
from rules.core.model.base import AS_MODEL, GM, Audience, Frozen, Number, PieceId, SeatId, Syntax
from rules.core.model.names import MAX_NAME
from rules.core.state.effect import Effect

MAX_PIECES = 200
MAX_LABEL = 3
_MOST_OLD_NAMES = 8
REACH = "reach"
"""A marker's stat: how near a figure must come. Boards draw it as a ring."""
LEFT = "left"
"""How a figure goes `out` by walking off the board, which is no defeat."""

MONSTERS = "monsters"
"""In place of a seat: the side of a figure that nobody controls."""
_ALSO_CALLED: dict[str, tuple[Syntax, ...]] = {
    "health": ("hp", "hit points"),
    "move": ("movement",),
    "shoot": ("shooting",),
    "will": ("willpower",),
}


def stat_names(stat: str) -> tuple[str, ...]:
    return (stat, *_ALSO_CALLED.get(stat, ()))


class Ref(Frozen):
    """A piece as an event names it, which stays readable after the piece has gone."""

    id: PieceId
    name: str
    label: str = ""
    point: Point | None = None
    seen_by: Audience = None
    kind: str = ""
    side: str = ""
    """As `Piece.shown_side`."""


class LastMove(Frozen):
    points: tuple[Point, ...]
    round: int


@dataclass(slots=True, kw_only=True, config=AS_MODEL)
class Piece:
    """Anything that stands in a game.

    `stats` are base values: read the current ones through `World.stat`. `counters` are things that run down.
    """

    id: PieceId = ""
    kind: str
    name: str = Field(min_length=1, max_length=MAX_NAME)
    label: str = Field(default="", max_length=MAX_LABEL)
    role: str = Field(default="", max_length=MAX_NAME)
    """What a named figure is, numbered across the board, such as "Thug 2". Empty where its name says so."""
    also_called: tuple[str, ...] = ()
    """Names that it had before this one. It still answers to them, though another piece may too."""
    profile: str | None = None
    """The content entry that it was made from."""
    portrait: str | None = None
    """The digest of an uploaded picture."""
    owner: SeatId | None = None
    side: str | None = None
    """Pieces of different sides are enemies. A token has none."""
    group: PieceId | None = None
    """The piece, such as a unit's leader, that takes orders for this one."""
    position: Position | None = None
    radius: float = Field(default=0.5, ge=0)
    height: float = Field(default=1.25, ge=0)
    stats: dict[str, Number] = Field(default_factory=dict)
    counters: dict[str, int] = Field(default_factory=dict)
    statuses: list[str] = Field(default_factory=list)
    effects: list[Effect] = Field(default_factory=list)
    seen_by: Audience = None
    out: str | None = None
    """How it left play, such as "fled". It stays in the state for the result."""
    last_move: LastMove | None = None

    def copy(self) -> "Piece":
        """A deep copy, written out since every step makes one of every piece."""
        new = object.__new__(Piece)
        new.id = self.id
        new.kind = self.kind
        new.name = self.name
        new.label = self.label
        new.role = self.role
        new.also_called = self.also_called
        new.profile = self.profile
        new.portrait = self.portrait
        new.owner = self.owner
        new.side = self.side
        new.group = self.group
        new.position = self.position
        new.radius = self.radius
        new.height = self.height
        new.stats = self.stats.copy()
        new.counters = self.counters.copy()
        new.statuses = [*self.statuses]
        new.effects = [*map(Effect.copy, self.effects)]
        new.seen_by = self.seen_by
        new.out = self.out
        new.last_move = self.last_move
        return new

    @property
    def controller(self) -> SeatId | None:
        for effect in reversed(self.effects):
            if effect.control:
                return effect.control.seat
        return self.owner

    @property
    def team(self) -> str | None:
        """The side that it fights for now."""
        side = self.side
        for effect in self.effects:
            if effect.control:
                side = effect.control.side
        return side

    @property
    def shown_side(self) -> str:
        """Whose colours it wears: its controller's seat, `MONSTERS`, or nothing for a token."""
        return self.controller or (MONSTERS if self.team else "")

    @property
    def lurking(self) -> bool:
        """Whether only the GM knows of it. It takes no part in play until revealed, or the rules would give it away."""
        return self.seen_by == (GM,)

    @property
    def reach(self) -> Number:
        """How near to a marker counts as contact."""
        return self.stats.get(REACH, 0) if self.side is None else 0

    @property
    def body(self) -> Body:
        if self.position is None:
            raise LookupError(f"{self.id} is not on the board")
        return Body(self.position, self.radius, self.height)

    @property
    def handle(self) -> str:
        """Text that names this piece and no other, wherever a name is read."""
        return f"#{self.id}"

    @property
    def ref(self) -> Ref:
        point = self.position.point if self.position else None
        return Ref(
            id=self.id,
            name=self.name,
            label=self.label,
            point=point,
            seen_by=self.seen_by,
            kind=self.kind,
            side=self.shown_side,
        )

    def names(self) -> tuple[str, ...]:
        """All that it answers to, with the one that is shown first."""
        return tuple(filter(None, (self.name, self.label, self.role, *self.also_called)))

    @property
    def exact_role(self) -> str:
        """Its role, if that singles it out. `Wizard` is a kind, so it fits any wizard and not just the first."""
        return "" if self.role.lower() == self.kind else self.role

    def exact_names(self) -> tuple[str, ...]:
        """The `names` that mean this piece rather than any of its kind."""
        return tuple(filter(None, (self.name, self.label, self.exact_role, *self.also_called)))

    def rename(self, name: str) -> None:
        """Give it another name. Orders that were written with the last few still find it."""
        self.also_called = tuple(each for each in (*self.also_called, self.name) if each != name)[-_MOST_OLD_NAMES:]
        self.name = name

    def is_enemy_of(self, other: "Piece") -> bool:
        own, theirs = self.team, other.team
        return own is not None and theirs is not None and own != theirs

    def is_ally_of(self, other: "Piece") -> bool:
        return self.id != other.id and (own := self.team) is not None and own == other.team

    def effect(self, definition: str) -> Effect | None:
        return next((effect for effect in self.effects if effect.definition == definition), None)

    def set_status(self, status: str, on: bool = True) -> None:
        self.statuses = [held for held in self.statuses if held != status] + ([status] if on else [])


STORED_PIECE = TypeAdapter(Piece)
