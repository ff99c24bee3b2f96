"""The two kinds of stored value, and the names that stand for things in them."""

import re
from typing import Any, ClassVar, Self, TypeAlias

from pydantic import BaseModel, ConfigDict

PieceId: TypeAlias = str
SeatId: TypeAlias = str
Number: TypeAlias = int | float
Audience: TypeAlias = tuple[SeatId, ...] | None
"""The seats that may see something. None is everybody."""

GM: SeatId = "gm"
"""The referee's own seat. It plays no side and sees what the GM has hidden, never a player's secrets."""

PUBLIC: SeatId = "public"
"""The viewer who stands for the whole channel."""

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Model(BaseModel):
    """Stored data that rules change in place."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


AS_MODEL = ConfigDict(extra="forbid", allow_inf_nan=False)
"""For a pydantic dataclass that stands in for a `Model`. With slots, its fields are read ten times as fast."""


class Frozen(BaseModel):
    """Stored data that never changes."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True, frozen=True)


def kind_of(cls: type) -> str:
    """A class's name in snake case: `OutOfRange` is `out_of_range`."""
    return _WORD_START.sub("_", cls.__name__).lower()


def sees(viewer: SeatId, audience: Audience) -> bool:
    return audience is None or viewer in audience


def whole(number: float) -> Number:
    """3.0 as 3, so that whole numbers stay whole through arithmetic and storage."""
    return int(number) if number == int(number) else number


class Tagged(Frozen):
    """A value that is stored with its class's tag, and read back as that class.

    Write `class Moved(Event, tag="core.moved")`. The tag is stored for good, whatever the class is later called, and
    its second half is the `kind`. A base class that is never stored has `tag=None`.
    """

    _classes: ClassVar[dict[str, type["Tagged"]]] = {}
    kind: ClassVar[str]
    tag: ClassVar[str]

    def __init_subclass__(cls, *, tag: str | None) -> None:
        super().__init_subclass__()
        if tag is not None:
            cls.tag, cls.kind = tag, tag.partition(".")[2]
            known = Tagged._classes.setdefault(tag, cls)
            if (known.__module__, known.__name__) != (cls.__module__, cls.__name__):
                raise TypeError(f"{tag} is already the tag of {known.__module__}.{known.__name__}")

    def stored(self) -> dict[str, Any]:
        return {"tag": self.tag, **self.model_dump(mode="json")}

    @classmethod
    def restored(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        fields = dict(value) if isinstance(value, dict) else {}
        found = Tagged._classes.get(str(fields.pop("tag", None)))
        if found is None or not issubclass(found, cls):
            raise ValueError(f"not a known {kind_of(cls)}")
        return found.model_validate(fields)
