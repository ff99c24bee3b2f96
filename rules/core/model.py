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


class Frozen(BaseModel):
    """Stored data that never changes."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True, frozen=True)


def kind_of(cls: type) -> str:
    """The name under which a class is stored and worded: `OutOfRange` is `out_of_range`."""
    return _WORD_START.sub("_", cls.__name__).lower()


def sees(viewer: SeatId, audience: Audience) -> bool:
    return audience is None or viewer in audience


def whole(number: float) -> Number:
    """3.0 as 3, so that whole numbers stay whole through arithmetic and storage."""
    return int(number) if number == int(number) else number


class Tagged(Frozen):
    """A value that is stored with the name of its class, and read back as that class."""

    _classes: ClassVar[dict[str, type["Tagged"]]] = {}
    kind: ClassVar[str]
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = kind_of(cls)
        # The tag names the package and not the module, so that a class can move between files.
        cls.tag = f"{cls.__module__.split('.')[:2][-1]}.{cls.kind}"
        known = Tagged._classes.setdefault(cls.tag, cls)
        if known.__module__ != cls.__module__:
            raise TypeError(f"{cls.tag} is already defined in {known.__module__}")

    def stored(self) -> dict[str, Any]:
        return {"tag": self.tag, **self.model_dump(mode="json")}

    @classmethod
    def restored(cls, value: object) -> Self:
        if isinstance(value, cls):
            return value
        fields = dict(value) if isinstance(value, dict) else {}
        found = Tagged._classes.get(str(fields.pop("tag", None)))
        if found is None or not issubclass(found, cls):
            raise ValueError(f"not a known {cls.kind}")
        return found.model_validate(fields)
