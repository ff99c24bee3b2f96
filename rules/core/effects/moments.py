"""Named moments at which effects act. A reaction replaces an outcome by changing the moment's fields."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from rules.core.geometry.path import Path
from rules.core.model.base import kind_of
from rules.core.state.pieces import Piece


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Named:
    name: ClassVar[str]
    names: ClassVar[set[str]] = set()

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, eq=False)(cls)
        cls.name = kind_of(cls).replace("_", "-")
        _Named.names.add(cls.name)


class Moment(_Named):
    """A point in the rules at which effects can act.

    `piece` is whose moment it is, `other` whom they act on, and `slot` the equipment in use.

        Content names a subclass in lower case with hyphens, as `round-start`. A moment also describes the situation
    when a value is worked out, so that conditions can look at it.
    """

    piece: Piece | None = None
    other: Piece | None = None
    slot: str | None = None


class RoundStart(Moment):
    pass


class RoundEnd(Moment):
    pass


class ActivationStart(Moment):
    pass


class ActivationEnd(Moment):
    pass


class AfterMove(Moment):
    path: Path
    how: str


class PickUp(Moment):
    """`piece` has taken or examined the token `other`."""


class EffectEnd(Moment):
    """An effect is ending. Only that effect hears this."""


class StepEnd(Moment):
    """The engine has finished one action, so an effect lasting until now has covered exactly that."""
