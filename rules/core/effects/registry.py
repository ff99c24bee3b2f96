"""The functions that content may name: conditions, and reactions to moments."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from rules.core.content import Entry
from rules.core.effects.instance import Effect
from rules.core.pieces import Piece

F = TypeVar("F", bound=Callable[..., object])

HIDDEN_EFFECT = "hidden"


@dataclass(slots=True, eq=False)
class Held:
    """An effect with its definition and whoever bears it."""

    effect: Effect
    entry: Entry
    bearer: Piece | None

    @property
    def piece(self) -> Piece:
        """The bearer, for effects that always have one."""
        if self.bearer is None:
            raise LookupError(f"{self.entry.id} has no bearer")
        return self.bearer

    @property
    def name(self) -> str:
        """Its name as the whole table may hear it."""
        public = self.effect.seen_by is None and (self.bearer is None or self.bearer.seen_by is None)
        return self.entry.name if public else HIDDEN_EFFECT

    @property
    def exhausted(self) -> bool:
        return self.entry.uses is not None and self.effect.spent >= self.entry.uses


class Vocabulary:
    """One game's names for values, conditions and reactions. A function's name, with hyphens, is its name in content.

    A condition is `(world, held, moment, *words) -> bool`. A reaction is `(context, held, moment, **args)`, and
    returns False if it chose to do nothing, so that no use is spent.
    """

    def __init__(self, values: Iterable[str] = (), parent: "Vocabulary | None" = None) -> None:
        self.values = frozenset(values)
        self._conditions: dict[str, Callable[..., object]] = {}
        self._reactions: dict[str, Callable[..., object]] = {}
        self._parent = parent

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
