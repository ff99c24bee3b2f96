"""What the shared words are handed."""

from typing import Any, TypeAlias

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.scope import Scope

Looking: TypeAlias = Scope[World[Any]]
Acting: TypeAlias = Scope[Context[Any]]


def dice_of(scope: Looking) -> Context[Any] | None:
    """What can roll, unless the rule is only being looked at."""
    return scope.world if scope.firing and isinstance(scope.world, Context) else None
