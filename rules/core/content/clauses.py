"""The vocabulary in which content says what an effect does. Games supply the names that the clauses use."""

from abc import abstractmethod
from enum import StrEnum
from typing import Literal

from pydantic import Field, JsonValue

from rules.core.model.base import Frozen


class Whose(StrEnum):
    """Whose value, action or moment a clause concerns."""

    OWN = "own"
    """The bearer's; for an area, anyone's in it; for an effect on the whole battlefield, anyone's."""
    AGAINST = "against"
    """That of whoever is acting on the bearer."""
    ALLIES = "allies"
    ENEMIES = "enemies"
    OTHERS = "others"
    ANYONE = "anyone"


class Clause(Frozen):
    whose: Whose = Whose.OWN
    within: float | None = None
    """Only pieces this near the bearer."""
    when: tuple[str, ...] = ()
    """Registered conditions that must all hold: `moved`, `not moved`, or with an argument `size-at-least 2`."""
    spends: bool = False
    """It costs one of the effect's uses, and does nothing once they are gone."""

    @abstractmethod
    def concerns(self) -> tuple[str, ...]:
        """The keys under which the resolver looks this clause up."""


class Modify(Clause):
    """Changes a named value. Every `becomes` applies first, then `add`, `times`, and the bounds.

    Bounds that go with an `add` limit only that, and do so before any `times`.
    """

    value: str
    becomes: float | None = None
    add: float = 0
    times: float = 1
    rounds: Literal["up", "down"] | None = None
    """Which way to a whole number, after `times`."""
    at_least: float | None = None
    at_most: float | None = None
    stacks: bool = False
    """Each copy of the effect counts. Otherwise only one does."""

    def concerns(self) -> tuple[str, ...]:
        return (f"value {self.value}",)


class Permit(Clause):
    """Grants or forbids verbs, or flags that the rules look for, such as `flying`. Forbidding wins.

    Forbidding `kind:spell` or `effect:fog` puts those of a piece's effects to sleep.
    """

    grants: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()

    def concerns(self) -> tuple[str, ...]:
        return (*(f"grants {name}" for name in self.grants), *(f"forbids {name}" for name in self.forbids))


class React(Clause):
    """At a moment, runs the function registered as `do` with `args`. Lower `order` goes first.

    Among equals, the battlefield's effects go first, then each piece's in order of arrival, oldest effect first.
    """

    on: str
    do: str
    args: dict[str, JsonValue] = Field(default_factory=dict)
    order: int = 0

    def concerns(self) -> tuple[str, ...]:
        return (f"on {self.on}",)
