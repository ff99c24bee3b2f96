"""All that one game's content may name: its words, moments, values and flags."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, NamedTuple

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import COMMON_MOMENTS, Moment
from rules.core.effects.words import Words
from rules.core.model.ranges import FRACTIONS, OWN_COUNTER, ValueRange
from rules.core.state.events import DieRolled
from rules.core.state.pieces import MONSTERS, Piece

_NONE: Mapping[str, ValueRange] = MappingProxyType({})
_OWN_STAT = replace(OWN_COUNTER, step=FRACTIONS)


class Adjustable(NamedTuple):
    """What the rules read of one kind of piece during a game, and so what a GM can change to any purpose.

    `statuses` and `counters` are those that it may lack just now.
    """

    values: Collection[str] = ()
    statuses: Collection[str] = ()
    counters: Collection[str] = ()
    commanded: bool = False
    """A player who is given it can order it about."""


@dataclass
class Customs:
    """What the words that every game shares must know of one game."""

    die: int = 6
    """The sides of the die for a `chance`."""
    die_rolled: type[DieRolled] = DieRolled
    wild: str = MONSTERS
    """The side of a figure that the bot runs."""
    working: str = ""
    """The moment at which a spell or item does its work, which is what `amend` changes."""
    working_later: str = ""
    """The same, for one that has no work to do in a game."""
    subject: Callable[[Any, Piece], Piece | None] = field(default=lambda scope, piece: piece)
    """The figure that a step is really done to, if any, where a game lets figures turn a rule aside."""
    recalled: Callable[[Any, str], Piece | None] = field(default=lambda scope, key: None)
    """The figure that was remembered by an id that no piece has, where a game's memories outlive its pieces."""
    after_ending: list[Callable[[Any, HeldEffect], None]] = field(default_factory=list)
    """What the game does whenever an effect has ended, before its terrain and pieces go."""


class Vocabulary(Words):
    """One game's words, and the names that they and its clauses may use.

    `names` lists what the game's own code reads, by what it is: `flag`, `status`, `piece` (the kinds of piece),
    `memory` and any more that its words ask for.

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
        names: Mapping[str, Collection[str]] = MappingProxyType({}),
        ranges: Mapping[str, ValueRange] = _NONE,
        counters: Mapping[str, ValueRange] = _NONE,
        adjustable: Mapping[str | None, Adjustable] | None = None,
        at_the_end: Collection[str] = (),
        customs: Customs | None = None,
    ) -> None:
        super().__init__(parent)
        self.values = frozenset(values)
        self.names = names
        self.moments: dict[str, type[Moment]] = {moment.name: moment for moment in COMMON_MOMENTS}
        self.ranges = ranges
        self.counters = counters
        self.at_the_end = at_the_end
        self.customs = customs or Customs()
        self._adjustable = adjustable

    def announces(self, *moments: type[Moment]) -> None:
        """Declare the game's own moments that content may listen for."""
        self.moments |= {moment.name: moment for moment in moments}

    def adjustable(self, piece: Piece | None) -> Adjustable:
        """What can be adjusted on a piece.

        With none, the values that a modifier on the whole battlefield would reach.
        """
        if self._adjustable is None:
            return Adjustable(self.values, commanded=True)
        if piece is None:
            return Adjustable({value for each in self._adjustable.values() for value in each.values})
        return self._adjustable.get(piece.kind, Adjustable())

    def adjustable_names(self, what: str) -> set[str]:
        """The kinds of `piece`, or the names of `status` or `counter`, that `adjustable` and the ranges mention."""
        kinds = self._adjustable or {}
        found: Mapping[str, Iterable[str]] = {
            "piece": filter(None, kinds),
            "status": (name for each in kinds.values() for name in each.statuses),
            "counter": (*(name for each in kinds.values() for name in each.counters), *self.counters, *self.ranges),
        }
        return {name for name in found.get(what, ()) if not name.endswith(":")}

    def stat_range(self, name: str) -> ValueRange:
        return self.ranges.get(name, _OWN_STAT)

    def counter_range(self, name: str) -> ValueRange:
        stem, colon, _ = name.partition(":")
        if declared := self.counters.get(stem + colon):
            return declared
        stat = self.ranges.get(name)
        return replace(stat, least=min(0, stat.least), step=1) if stat else OWN_COUNTER
