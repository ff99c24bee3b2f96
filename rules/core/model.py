"""The two kinds of stored value, and the names that stand for things in them."""

import re
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict

PieceId: TypeAlias = str
SeatId: TypeAlias = str

GM: SeatId = "gm"
"""The referee's own seat. It plays no side and sees what the GM has hidden, never a player's secrets."""

PUBLIC: SeatId = "public"
"""The viewer who stands for the whole channel."""

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


class Model(BaseModel):
    """Stored data that rules change in place."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Frozen(BaseModel):
    """Stored data that never changes."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True, frozen=True)


def kind_of(cls: type) -> str:
    """The name under which a class is stored and worded: `OutOfRange` is `out_of_range`."""
    return _WORD_START.sub("_", cls.__name__).lower()
