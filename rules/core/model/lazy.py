"""A property that is worked out on first use."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property  # noqa: TID251
from typing import Any, TypeVar

T = TypeVar("T")


def lazy(compute: Callable[[Any], T]) -> cached_property[T]:
    """`cached_property` as it is from Python 3.12. In 3.11 all instances share a lock, so one game waits on another."""
    # Not a subclass, which pydantic would take for a field.
    unlocked = cached_property(compute)
    vars(unlocked)["lock"] = nullcontext()
    return unlocked
