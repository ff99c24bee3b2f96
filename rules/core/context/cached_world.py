"""A world in which nothing is changing, so that what is looked up once need not be looked up again."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, NamedTuple, TypeVar

from rules.core.content.clauses import Clause, Whose
from rules.core.content.entries import Content
from rules.core.context.world import World
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.vocabulary import Vocabulary
from rules.core.model.base import PieceId
from rules.core.model.lazy import lazy
from rules.core.model.names import fold
from rules.core.state.effect import concerns_made_up
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)
T = TypeVar("T")
C = TypeVar("C", bound=Clause)


class _Clauses(NamedTuple):
    """The clauses about a concern. `own` holds, by bearer, those that apply to nobody else, and `shared` the rest."""

    all: Sequence[tuple[HeldEffect, Any]]
    shared: list[tuple[HeldEffect, Any]]
    own: dict[PieceId, list[tuple[HeldEffect, Any]]]


_NO_CLAUSES = _Clauses((), [], {})


@lru_cache(maxsize=16)
def _folded(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(fold, names))


def _by_bearer(found: Sequence[tuple[HeldEffect, Clause]]) -> _Clauses:
    clauses = _Clauses(found, [], {})
    for held, clause in found:
        if held.bearer and clause.whose is Whose.OWN:
            clauses.own.setdefault(held.bearer.id, []).append((held, clause))
        else:
            clauses.shared.append((held, clause))
    return clauses


class CachedWorld(World[S]):
    """A view that caches its look-ups.

    Listing one seat's actions asks the same few questions of it hundreds of times.
    """

    def __init__(self, state: S, content: Content, vocabulary: Vocabulary) -> None:
        super().__init__(state, content, vocabulary)
        self._clauses: dict[tuple[str, type], _Clauses] = {}
        self._remembered: dict[Hashable, Any] = {}
        self._in_play: dict[tuple[str, ...], list[Piece]] = {}
        self._on_board: dict[tuple[str, ...], list[Piece]] = {}

    def clauses(self, concern: str, shape: type[C], about: Piece | None = None) -> Sequence[tuple[HeldEffect, C]]:
        found = self._clauses.get((concern, shape))
        if found is None:
            found = _by_bearer(super().clauses(concern, shape)) if self._is_in_play(concern) else _NO_CLAUSES
            self._clauses[concern, shape] = found
        if about is None or not found.own:
            return found.all
        if (own := found.own.get(about.id)) is None:
            return found.shared
        return found.all if found.shared else own

    def _may_be_made_up(self, concern: str) -> bool:
        return concern in self._effects_in_play[1]

    def _is_in_play(self, concern: str) -> bool:
        """Whether any effect has a clause about this. Most have none, which one pass over the pieces tells for all."""
        definitions, made_up = self._effects_in_play
        return concern in made_up or not definitions.isdisjoint(self.content.concerning(concern))

    @lazy
    def _effects_in_play(self) -> tuple[set[str], set[str]]:
        """The definitions of the effects in play, and the concerns of those that were made up in play."""
        effects = self.state.effects + [effect for piece in self.state.pieces.values() for effect in piece.effects]
        return {effect.definition for effect in effects}, concerns_made_up(effects)

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._remembered:
            self._remembered[key] = compute()
        value: T = self._remembered[key]
        return value

    def _called(self, folded: str) -> Sequence[Piece]:
        return self._by_name.get(folded, ()) if folded in self._names else ()

    @lazy
    def _names(self) -> frozenset[str]:
        """Every piece's names, folded.

        Most texts that are looked up name nobody, and the names seldom change from one position to the next.
        """
        pieces = self.state.pieces.values()
        return _folded(tuple([name for p in pieces for name in (p.name, p.label, p.role, *p.also_called)]))

    @lazy
    def _by_name(self) -> dict[str, list[Piece]]:
        index: dict[str, list[Piece]] = {}
        for piece in self.pieces():
            for name in set(map(fold, piece.exact_names())):
                index.setdefault(name, []).append(piece)
        return index

    def in_play(self, *kinds: str) -> list[Piece]:
        if kinds not in self._in_play:
            found = [piece for piece in self.in_play() if piece.kind in kinds] if kinds else super().in_play()
            self._in_play[kinds] = found
        return self._in_play[kinds].copy()

    def on_board(self, *kinds: str) -> list[Piece]:
        if kinds not in self._on_board:
            self._on_board[kinds] = super().on_board(*kinds)
        return self._on_board[kinds].copy()


def remembered_for_each_piece(find: Callable[[World[S], Piece], T]) -> Callable[[World[S], Piece], T]:
    """Makes a view work out `find` once for each of its own pieces. Callers share the result, so none may change it."""

    @wraps(find)
    def remembering(world: World[S], piece: Piece) -> T:
        if isinstance(world, CachedWorld) and world.state.pieces.get(piece.id) is piece:
            return world.remembered((find, piece.id), partial(find, world, piece))
        return find(world, piece)

    return remembering
