"""The four kinds of clause in which content says what an effect does. Games supply the names that they use."""

from abc import abstractmethod
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, ModelWrapValidatorHandler, ValidationInfo, model_validator

from rules.core.content.script import (
    NOTHING,
    AmountScript,
    ConditionScript,
    EntryName,
    MomentName,
    Named,
    Reader,
    Some,
    StepScript,
    ValueName,
)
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
    when: ConditionScript = NOTHING
    """Conditions that must all hold. In them, `it` is the figure whose value, action or moment it is."""
    spends: bool = False
    """It costs one of the effect's uses, and does nothing once they are gone."""

    @abstractmethod
    def concerns(self) -> tuple[str, ...]:
        """The keys under which the resolver looks this clause up."""

    @model_validator(mode="wrap")
    @classmethod
    def _at_its_moment(cls, fields: object, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        if not isinstance(info.context, Reader):
            return handler(fields)
        with info.context.listening_to(fields.get("on") if isinstance(fields, dict) else None):
            return handler(fields)


class Modify(Clause):
    """Changes a named value. Every `becomes` applies first, then `add`, `times`, and the bounds.

    Bounds that go with an `add` limit only that, and do so before any `times`.
    """

    value: ValueName
    becomes: float | None = None
    add: float = 0
    per: AmountScript = NOTHING
    """An amount by which `add` is multiplied."""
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

    grants: Some[Annotated[str, Named("flag", defines=True)]] = ()
    forbids: Some[Annotated[str, Named("flag", defines=True)]] = ()

    def concerns(self) -> tuple[str, ...]:
        return (*(f"grants {name}" for name in self.grants), *(f"forbids {name}" for name in self.forbids))


class React(Clause):
    """Takes steps at a moment. Lower `order` goes first.

    Among equals, the battlefield's effects go first, then each piece's in order of arrival, oldest effect first. A use
    is spent only if some step did something.
    """

    on: MomentName
    do: StepScript
    order: int = 0

    def concerns(self) -> tuple[str, ...]:
        return (f"on {self.on}",)


class Amend(Clause):
    """Changes other entries while they are being cast, used or sprung. What they leave in play stays changed."""

    entries: Some[EntryName]
    profile: dict[str, JsonValue] = Field(default_factory=dict)
    """New values for how it is aimed, such as its `range`."""
    steps: dict[Annotated[str, Named("step")], dict[str, JsonValue]] = Field(default_factory=dict)
    """New fields for every step of each kind that it has, as in `{ attack = { damage = 2 } }`."""
    without: Some[Annotated[str, Named("step")]] = ()
    """Kinds of step to leave out, such as `limit-castings`."""
    first: StepScript = NOTHING
    """Steps before its own."""
    instead: StepScript = NOTHING
    """Steps in place of its own."""
    also: StepScript = NOTHING
    """Steps after its own."""
    modify: Some[Modify] = ()
    """These and the next two join its own clauses."""
    permit: Some[Permit] = ()
    react: Some[React] = ()

    def concerns(self) -> tuple[str, ...]:
        return tuple(f"amends {entry}" for entry in self.entries)


CLAUSES = ("modify", "permit", "react", "amend")
"""The fields of an entry that hold clauses."""
