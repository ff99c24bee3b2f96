"""What a noun phrase has said, and the things that still fit it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias, TypeGuard

from rules.core.geometry.board import Terrain
from rules.core.orders.language.words import Words
from rules.core.state.pieces import Piece

Thing: TypeAlias = Piece | Terrain

OF_THE_ACTOR = "-of-actor"
"""Ends a rank such as `east` if it is the nearest that way, and not the furthest."""


class Side(Enum):
    OWN = auto()
    ENEMY = auto()
    EITHER = auto()


@dataclass
class Description:
    words: Words
    things: list[Thing] = field(default_factory=list)
    named: Piece | None = None
    """The piece with exactly this name, label or role, which may be on the wrong side for what is meant."""
    sort: str = ""
    """The sort that it names, if it names one rather than an individual."""
    side: Side | None = None
    number: int | None = None
    ranks: list[str] = field(default_factory=list)
    plural: bool = False
    count: int | None = None
    bare: bool = True
    """It has no article or adjective."""
    anybody: bool = False
    """Any that fits will do."""
    is_generic: bool = False
    """Its noun, such as `one`, says nothing of what it is."""
    beside: "Description | Words | None" = None
    """What it is next to: a thing, or else a square or a pronoun."""
    within: float | None = None
    """How many inches from that it must be, for the words to be true of it."""
    way: str = ""
    """Which side of that it is on."""
    colour: list[str] = field(default_factory=list)
    """Adjectives that mean nothing to the rules."""

    @property
    def has_a_figure(self) -> bool:
        return any(map(is_figure, self.things))

    @property
    def is_anybody_at_all(self) -> bool:
        return self.anybody and not self.sort

    def narrow(
        self, things: Sequence[Thing], *, sort: str | None = None, named: Sequence[Piece] = (), plural: bool = False
    ) -> bool:
        """Keeps only these things, unless that would leave none. Says whether it did."""
        kept = [thing for thing in things if not self.things or is_among(thing, self.things)]
        if not kept:
            return False
        self.bare &= not self.things
        self.things, self.plural = kept, plural or self.plural
        self.named = named[0] if len(named) == 1 else None
        self.sort = self.sort if sort is None else sort
        return True


def is_figure(thing: Thing | None) -> TypeGuard[Piece]:
    """Whether it is on some side, as a token or a wall is not."""
    return isinstance(thing, Piece) and bool(thing.team)


def is_among(thing: Thing, things: Iterable[Thing | None]) -> bool:
    return any(each is thing for each in things)


def shares_an_id(thing: Thing, things: Iterable[Thing]) -> bool:
    """Like `is_among`, for things that may be seen at different moments of the turn."""
    return any(each.id == thing.id for each in things)


def pieces_among(things: Iterable[Thing | None]) -> list[Piece]:
    return [thing for thing in things if isinstance(thing, Piece)]
