"""What Frostgrave's words are handed, and the names that they take."""

from typing import Annotated, Literal, TypeAlias

from rules.core.content.script import Named, Some
from rules.core.effects.moments import AfterMove
from rules.core.effects.scope import Scope
from rules.core.state.pieces import Piece
from rules.frostgrave.moments import Invocation, Invoked, SettingOut
from rules.frostgrave.state import Play, View

Seeing: TypeAlias = Scope[View]
Playing: TypeAlias = Scope[Play]

Tags: TypeAlias = Some[Annotated[str, Named("tag", defines=True)]]
Way: TypeAlias = Annotated[str, Named("way of moving")]
SpellName: TypeAlias = Annotated[str, Named("entry", among=("spell",))]
StatName: TypeAlias = Literal["move", "fight", "shoot", "armour", "will", "health"]
FIGURE_KINDS = ("creature", "soldier")
CHOSEN = "chosen"
"""In place of a name: whatever the spell's caster or the item's user chose."""


def invocation_of(scope: Seeing) -> Invocation | None:
    return scope.moment if isinstance(scope.moment, Invocation) else None


def move_of(scope: Seeing) -> AfterMove | None:
    """The move that has just been made, or is about to be."""
    moment = scope.moment
    if isinstance(moment, SettingOut):
        return AfterMove(piece=moment.piece, path=moment.path, how="move")
    return moment if isinstance(moment, AfterMove) else None


def choice_of(scope: Seeing) -> str | None:
    return scope.moment.choice if isinstance(scope.moment, Invocation) else None


def author(scope: Seeing) -> Piece | None:
    """The figure whose doing the rule is. A trap is nobody's."""
    bearer = scope.held.bearer
    return bearer if bearer and bearer.side and scope.held.entry.kind != "trap" else None


def is_deliberate(scope: Seeing) -> bool:
    """Whether the rule is a spell that is being cast or an item that is being used."""
    return isinstance(scope.moment, Invoked) and author(scope) is not None
