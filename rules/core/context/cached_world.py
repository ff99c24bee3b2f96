"""A world in which nothing is changing, so that what is looked up once need not be looked up again."""

from typing import Any, TypeVar

from rules.core.content.clauses import Clause
from rules.core.content.entries import Content
from rules.core.context.world import World
from rules.core.effects.vocabulary import HeldEffect, Vocabulary
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)
C = TypeVar("C", bound=Clause)


class CachedWorld(World[S]):
    """For a view. Listing one seat's actions asks the same few questions of it hundreds of times."""

    def __init__(self, state: S, content: Content, vocabulary: Vocabulary) -> None:
        super().__init__(state, content, vocabulary)
        self._clauses: dict[tuple[str, type], list[tuple[HeldEffect, Any]]] = {}
        self._in_play: dict[tuple[str, ...], list[Piece]] = {}
        self._on_board: dict[tuple[str, ...], list[Piece]] = {}

    def clauses(self, concern: str, shape: type[C]) -> list[tuple[HeldEffect, C]]:
        if (concern, shape) not in self._clauses:
            self._clauses[concern, shape] = super().clauses(concern, shape)
        return self._clauses[concern, shape].copy()

    def in_play(self, *kinds: str) -> list[Piece]:
        if kinds not in self._in_play:
            self._in_play[kinds] = super().in_play(*kinds)
        return self._in_play[kinds].copy()

    def on_board(self, *kinds: str) -> list[Piece]:
        if kinds not in self._on_board:
            self._on_board[kinds] = super().on_board(*kinds)
        return self._on_board[kinds].copy()
