"""The functions that content may name: conditions, and reactions to moments."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from rules.core.content.entries import Entry
from rules.core.model.ranges import FRACTIONS, OWN_COUNTER, ValueRange
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece

F = TypeVar("F", bound=Callable[..., object])

HIDDEN_EFFECT = "hidden"

_NONE: Mapping[str, ValueRange] = MappingProxyType({})
_OWN_STAT = replace(OWN_COUNTER, step=FRACTIONS)


class NoBearer(LookupError):
    """An effect that needs a figure lies on the battlefield, as a GM could once put it. It does nothing there."""


@dataclass(slots=True, eq=False)
class HeldEffect:
    """An effect with its definition and whoever bears it."""

    effect: Effect
    entry: Entry
    bearer: Piece | None

    @property
    def piece(self) -> Piece:
        """The bearer, for effects that always have one."""
        if self.bearer is None:
            raise NoBearer(self.entry.id)
        return self.bearer

    @property
    def name(self) -> str:
        """Its name as everybody may hear it."""
        return self.entry.name if self._is_public else HIDDEN_EFFECT

    @property
    def id(self) -> str:
        """Its entry's id, as everybody may hear it."""
        return self.entry.id if self._is_public else HIDDEN_EFFECT

    @property
    def _is_public(self) -> bool:
        return self.effect.seen_by is None and (self.bearer is None or self.bearer.seen_by is None)

    @property
    def exhausted(self) -> bool:
        return self.entry.uses is not None and self.effect.spent >= self.entry.uses


class Adjustable(NamedTuple):
    """What the rules read of one kind of piece during a game, and so what a GM can change to any purpose.

    `statuses` and `counters` are those that it may lack just now.
    """

    values: Collection[str] = ()
    statuses: Collection[str] = ()
    counters: Collection[str] = ()
    commanded: bool = False
    """A player who is given it can order it about."""


class Vocabulary:
    """One game's names for values, conditions and reactions. A function's name, with hyphens, is its name in content.

    A condition is `(world, held, moment, *words) -> bool`. A reaction is `(context, held, moment, **args)`, and
    returns False if it chose to do nothing, so that no use is spent.

    `ranges` bound the stats and other values, and `counters` the counters. A counter that runs down from a stat of
    the same name needs no range of its own. A key such as `spell:` covers every name that starts with it.

    `adjustable` goes by kind of piece, with None for the battlefield alone. Without it, any piece can bear a modifier
    to any value. Values in `at_the_end` are read only as the game ends.
    """

    def __init__(
        self,
        values: Iterable[str] = (),
        parent: "Vocabulary | None" = None,
        *,
        ranges: Mapping[str, ValueRange] = _NONE,
        counters: Mapping[str, ValueRange] = _NONE,
        adjustable: Mapping[str | None, Adjustable] | None = None,
        at_the_end: Collection[str] = (),
    ) -> None:
        self.values = frozenset(values)
        self.ranges = ranges
        self.counters = counters
        self.at_the_end = at_the_end
        self._adjustable = adjustable
        self._conditions: dict[str, Callable[..., object]] = {}
        self._reactions: dict[str, Callable[..., object]] = {}
        self._parent = parent

    def adjustable(self, piece: Piece | None) -> Adjustable:
        """What can be adjusted on a piece.

        With none, the values that a modifier on the whole battlefield would reach.
        """
        if self._adjustable is None:
            return Adjustable(self.values, commanded=True)
        if piece is None:
            return Adjustable({value for each in self._adjustable.values() for value in each.values})
        return self._adjustable.get(piece.kind, Adjustable())

    def stat_range(self, name: str) -> ValueRange:
        return self.ranges.get(name, _OWN_STAT)

    def counter_range(self, name: str) -> ValueRange:
        stem, colon, _ = name.partition(":")
        if declared := self.counters.get(stem + colon):
            return declared
        stat = self.ranges.get(name)
        return replace(stat, least=min(0, stat.least), step=1) if stat else OWN_COUNTER

    def condition(self, function: F) -> F:
        return _register(self._conditions, function)

    def reaction(self, function: F) -> F:
        return _register(self._reactions, function)

    def find_condition(self, name: str) -> Callable[..., object] | None:
        return self._conditions.get(name) or (self._parent.find_condition(name) if self._parent else None)

    def find_reaction(self, name: str) -> Callable[..., object] | None:
        return self._reactions.get(name) or (self._parent.find_reaction(name) if self._parent else None)


def _register(functions: dict[str, Callable[..., object]], function: F) -> F:
    name = function.__name__.strip("_").replace("_", "-")
    if functions.setdefault(name, function) is not function:
        raise TypeError(f"{name} is registered twice")
    return function
