"""The two kinds of stored value, and the names that stand for things in them."""

import re
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict

PieceId: TypeAlias = str
SeatId: TypeAlias = str
Syntax: TypeAlias = str
"""Words that are read, never composed for people: what players type, or a name by which content or a stored game knows
something. Rules may hold these. Any other words are a `TextKey`."""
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
