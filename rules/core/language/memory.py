"""What an effect remembers, under names that its author makes up. An effect that it gives starts with the same."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, JsonValue, TypeAdapter

from rules.core.content.script import Named
from rules.core.effects.nodes import (
    Amount,
    AnAmount,
    APlace,
    ASelection,
    Condition,
    Foreseen,
    Selection,
    Step,
    Steps,
    foresee,
    perform,
)
from rules.core.geometry.space import Body, Position
from rules.core.language.places import spot
from rules.core.language.roles import IT
from rules.core.language.scopes import Acting, Looking
from rules.core.model.base import whole
from rules.core.state.pieces import Piece

Noting: TypeAlias = Annotated[str, Named("memory", defines=True)]
Noted: TypeAlias = Annotated[str, Named("memory")]

_POSITION = TypeAdapter(Position)
_GAME = 0
"""In place of a round: a mark that lasts the game."""


def inherited(scope: Looking) -> dict[str, JsonValue]:
    """What an effect hands on to one that it gives: all but what the game itself noted."""
    own = scope.world.vocabulary.names.get("private memory", ())
    return {name: value for name, value in scope.memory.items() if name not in own}


class Remember(Step, word="remember"):
    """Remember a number, a figure or a place; or with none of them, just the name."""

    remember: Noting
    number: AnAmount | None = None
    figure: ASelection | None = None
    place: APlace | None = None

    def run(self, scope: Acting) -> bool:
        value: JsonValue = whole(self.number.number(scope)) if self.number else True
        if self.figure:
            value = piece.id if (piece := self.figure.first(scope)) else None
        elif self.place:
            value = asdict(body.position) if (body := self.place.locate(scope)) else None
        scope.memory[self.remember] = value
        return value is not None


class Forget(Step, word="forget"):
    """Forget what was remembered or marked under a name."""

    forget: Noted

    def run(self, scope: Acting) -> bool:
        return scope.memory.pop(self.forget, None) is not None


class Remembers(Condition, word="remembers"):
    """Something other than 0 is remembered under a name."""

    remembers: Noted

    def holds(self, scope: Looking) -> bool:
        return bool(scope.memory.get(self.remembers))


class RememberedNumber(Amount, word="remembered"):
    """The number that is remembered under a name, or 0."""

    remembered: Noted

    def number(self, scope: Looking) -> float:
        value = scope.memory.get(self.remembered)
        return value if isinstance(value, int | float) else 0


class Remembered(Selection, word="remembered"):
    """The figure or place that is remembered under a name, or the figures that are marked with it."""

    remembered: Noted

    def select(self, scope: Looking) -> Sequence[Piece]:
        value, pieces = scope.memory.get(self.remembered), scope.world.state.pieces
        keys = _marked(scope, self.remembered) if isinstance(value, dict) else [value]
        recalled = scope.world.vocabulary.customs.recalled
        return [piece for key in keys if isinstance(key, str) and (piece := pieces.get(key) or recalled(scope, key))]

    def locate(self, scope: Looking) -> Body | None:
        value = scope.memory.get(self.remembered)
        if isinstance(value, dict) and "x" in value:
            return spot(_POSITION.validate_python(value))
        return super().locate(scope)


def _marked(scope: Looking, name: str) -> list[str]:
    marks = scope.memory.get(name)
    lasting = (_GAME, scope.world.state.round + 1)
    return [key for key, until in marks.items() if until in lasting] if isinstance(marks, dict) else []


def _mark(scope: Looking, name: str, keys: Iterable[str], lasts: Literal["game", "round"]) -> None:
    marks = scope.memory.get(name)
    until = _GAME if lasts == "game" else scope.world.state.round + 1
    scope.memory[name] = {**(marks if isinstance(marks, dict) else {}), **dict.fromkeys(keys, until)}


class Mark(Step, word="mark"):
    """Add figures to those that are remembered under a name."""

    mark: Noting
    to: ASelection = IT
    lasts: Literal["game", "round"] = "game"

    def run(self, scope: Acting) -> bool:
        _mark(scope, self.mark, keys := [piece.id for piece in self.to.select(scope)], self.lasts)
        return bool(keys)


class Once(Step, word="once"):
    """Take steps only the first time. Steps that share a name share their one time."""

    once: str = Field(min_length=1, max_length=40)
    """Any name."""
    per: Literal["game", "round"] = "game"
    each: Literal["figure", "player"] | None = None
    """Once for each figure that is `it`, or for each such figure's player."""
    do: Steps

    def run(self, scope: Acting) -> bool:
        if not self.is_open(scope):
            return False
        _mark(scope, self._name, [self._key(scope)], self.per)
        return perform(self.do, scope)

    def foresee(self, scope: Looking, chance: float) -> Iterable[Foreseen]:
        return foresee(self.do, scope, chance * self.is_open(scope))

    def is_open(self, scope: Looking) -> bool:
        return self._key(scope) not in _marked(scope, self._name)

    @property
    def _name(self) -> str:
        return f"once:{self.once}"

    def _key(self, scope: Looking) -> str:
        piece = scope.it if self.each else None
        return "" if piece is None else piece.id if self.each == "figure" else piece.controller or ""


class Spend(Step, word="spend"):
    """Spend some of this effect's uses, or with a negative amount regain them."""

    spend: AnAmount

    def run(self, scope: Acting) -> None:
        effect = scope.held.effect
        effect.spent = max(0, effect.spent + self.spend.whole(scope))
