"""The worlds of one stored position: the rules' own, and each viewer's."""

from typing import Generic, TypeVar

from rules.core.content.entries import Content
from rules.core.context.cached_world import CachedWorld
from rules.core.context.world import World
from rules.core.game.definition import Game, Task
from rules.core.model.base import GM, SeatId
from rules.core.model.lazy import lazy
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)


class Worlds(Generic[S]):
    """The cached views of one stored position.

    It never changes, so what is found in choosing an action serves for checking it too.
    """

    def __init__(self, game: Game[S], content: Content, state: S) -> None:
        self.state, self.content, self._game = state, content, game
        self.rules: World[S] = CachedWorld(state, content, game.vocabulary)
        self.rules.under_rules = True
        self._views: dict[SeatId, World[S]] = {}

    def view(self, viewer: SeatId) -> World[S]:
        if viewer not in self._views:
            view = self._game.seen(self.state, self.content, viewer)
            # Only the GM can see more than the rules do.
            self._views[viewer] = self.rules if view.state is self.state and viewer != GM else view
        return self._views[viewer]

    @lazy
    def next_task(self) -> Task[S] | None:
        return None if self.state.outcome else self._game.next_task(self.rules)
