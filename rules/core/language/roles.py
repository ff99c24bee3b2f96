"""Selections of one piece, by the part that it plays."""

from abc import abstractmethod
from collections.abc import Sequence

from rules.core.effects.nodes import Selection
from rules.core.language.scopes import Looking
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece


class Role(Selection):
    @abstractmethod
    def first(self, scope: Looking) -> Piece | None: ...

    def select(self, scope: Looking) -> Sequence[Piece]:
        piece = self.first(scope)
        return (piece,) if piece else ()


class It(Role, word="it"):
    """The figure in hand: that of the nearest `each`, else the target of a spell or item, else the `actor`."""

    def first(self, scope: Looking) -> Piece | None:
        return scope.it


class Bearer(Role, word="bearer"):
    """The figure that has this entry, or is casting or using it."""

    def first(self, scope: Looking) -> Piece | None:
        return scope.held.bearer


class Actor(Role, word="actor"):
    """The figure whose moment it is, such as the one that has moved, is rolling or has been hurt."""

    def first(self, scope: Looking) -> Piece | None:
        return scope.moment.piece


class Other(Role, word="other"):
    """The moment's second figure: whom the `actor` attacks or aims at, or who has hurt it."""

    def first(self, scope: Looking) -> Piece | None:
        return scope.moment.other


class Source(Role, word="source"):
    """The figure that gave this effect, such as a spell's caster."""

    def first(self, scope: Looking) -> Piece | None:
        state: GameState = scope.world.state
        return state.pieces.get(scope.held.effect.source or "")


class Active(Role, word="active"):
    """The figure that is in the middle of its activation."""

    def first(self, scope: Looking) -> Piece | None:
        return scope.world.active


class Nobody(Role, word="nobody"):
    """No figure."""

    def first(self, scope: Looking) -> Piece | None:
        return None


IT, BEARER, NOBODY = It(), Bearer(), Nobody()
