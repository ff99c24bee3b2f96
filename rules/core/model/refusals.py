"""Why something cannot be done, as typed values. Each is worded by the template macro of the same name."""

from dataclasses import dataclass, field
from typing import dataclass_transform

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules.core.model.base import Frozen, kind_of
from rules.core.model.text_keys import Text


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Refusal(Exception):
    """Why something cannot be done. Subclasses are dataclasses whose fields say what was wrong and what would work."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)

    def __str__(self) -> str:
        return repr(self)


class Reason(Frozen):
    """A refusal as it is stored, to be worded later."""

    kind: str
    fields: dict[str, JsonValue]

    @classmethod
    def of(cls, refusal: Refusal) -> "Reason":
        return cls(kind=kind_of(type(refusal)), fields=to_jsonable_python(vars(refusal)))


class OverLimit(Refusal):
    """A limit has been passed. `what` is the plural noun that was counted, such as "dice" or "figures"."""

    what: Text
    limit: int


class UnknownName(Refusal):
    text: str
    candidates: tuple[str, ...]


class NearName(UnknownName):
    """The name resembles the candidates, but could as well be some other thing's name."""


class AmbiguousName(Refusal):
    text: str
    candidates: tuple[str, ...]


class OutOfRange(Refusal):
    target: Text
    distance: float
    limit: float


class NoSight(Refusal):
    target: Text
    blocker: str | None = None
