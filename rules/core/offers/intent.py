"""What somebody wants to do, as text that is bound to the board only when it runs."""

from typing import TypeVar

from pydantic import Field

from rules.core.geometry.path import Path
from rules.core.geometry.places import Route
from rules.core.geometry.space import Position
from rules.core.model.base import Frozen, Syntax
from rules.core.state.pieces import Piece

T = TypeVar("T")


class Intent(Frozen):
    verb: str
    actor: str | None = None
    words: str = ""
    """What was typed after the verb. The offer shares it out among its parameters by their keywords."""
    arguments: dict[str, str] = Field(default_factory=dict)
    answers: dict[str, str] = Field(default_factory=dict)
    """Standing orders, by topic, for this action alone."""


def intend(verb: str, actor: Piece | None = None, /, **arguments: Piece | Syntax | int) -> Intent:
    """An exact intent, as an automatic player or a button makes one."""
    texts = {name: value.handle if isinstance(value, Piece) else str(value) for name, value in arguments.items()}
    return Intent(verb=verb, actor=actor.handle if actor else None, arguments=texts)


class Arguments(dict[str, object]):
    """Parameters' values by name. One that is optional and was left out is absent."""

    def piece(self, name: str) -> Piece:
        return self._typed(name, Piece)

    def word(self, name: str) -> str:
        return self._typed(name, str)

    def number(self, name: str) -> int:
        return self._typed(name, int)

    def position(self, name: str) -> Position:
        return self._typed(name, Position)

    def route(self, name: str) -> Route:
        return self._typed(name, Route)

    def path(self, name: str) -> Path:
        return self.route(name).path

    def first(self, shape: type[T]) -> T | None:
        """The first value of a type, whatever its parameter is called."""
        return next((value for value in self.values() if isinstance(value, shape)), None)

    def plus(self, name: str, value: object) -> "Arguments":
        return Arguments({**self, name: value})

    def _typed(self, name: str, shape: type[T]) -> T:
        value = self[name]
        if not isinstance(value, shape):
            raise TypeError(f"{name} is not a {shape.__name__}")
        return value
