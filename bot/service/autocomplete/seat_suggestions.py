"""One seat's legal actions in one position, worked out once and then narrowed by each key that the player types."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from itertools import islice, tee
from math import inf
from time import monotonic
from typing import Any

from bot import budget
from bot.service.autocomplete.candidates import Candidate, Pair, shown_in_turn
from bot.service.games.session import Session
from bot.service.play import drafts
from rules.core.context.world import World
from rules.core.model.lazy import lazy
from rules.core.state.pieces import Piece

_MOST_TRIED = 400
_SECONDS_FOR_A_KEY = 2.5
"""Discord throws away a list that takes three seconds to arrive."""


class SeatSuggestions:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lock = asyncio.Lock()
        self._keys = 0
        self._due = inf
        self._sources: dict[Hashable, list[Iterator[Candidate]]] = {}

    @lazy
    def view(self) -> World[Any]:
        return self.session.view()

    @lazy
    def worlds_ahead(self) -> list[tuple[World[Any], Piece]]:
        """By post: each figure, in the world that its next drafted order would find."""
        session = self.session
        figures = self.view.commanded_by(session.seat) if drafts.waits_for_orders(session) else []
        worlds = {piece.id: drafts.world_for(session, piece, drafts.own_orders(session, piece)) for piece in figures}
        actors = ((world, key, session.game.actors(world, session.seat)) for key, world in worlds.items())
        return [(world, actor) for world, key, able in actors for actor in able if actor and actor.id == key]

    async def list_with(self, suggest: Callable[["SeatSuggestions"], list[Pair]], *, typing: bool) -> list[Pair]:
        """Makes one list at a time, since two threads cannot read one source.

        While somebody is `typing`, Discord shows only their last key's list, and only if it comes in time.
        """
        self._keys += 1
        key, due = self._keys, monotonic() + _SECONDS_FOR_A_KEY if typing else inf

        def listed() -> list[Pair]:
            self._due = due
            wanted = not typing or (key == self._keys and self._in_time())
            return budget.within(budget.LIST_SECONDS, lambda: suggest(self)) if wanted else []

        async with self._lock:
            return await self.session.work_queue.run(listed, urgent=True)

    def narrowed(self, key: Hashable, sources: Callable[[], Iterable[Iterator[Candidate]]], typed: str) -> list[Pair]:
        """The suggestions that fit the typed text, each source taking its turn.

        They are opened once for a key, and read lazily.
        """
        if (opened := self._sources.get(key)) is None:
            opened = self._sources[key] = [tee(islice(source, _MOST_TRIED), 1)[0] for source in sources()]
        return shown_in_turn([(each for each in copy(source) if each.fits(typed)) for source in opened], self._in_time)

    def forget(self) -> None:
        """Drops the sources, which refer back to it and so would keep a game in memory until a full collection."""
        self._sources.clear()

    def _in_time(self) -> bool:
        return monotonic() < self._due
