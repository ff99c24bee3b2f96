"""A seat's legal actions, worked out once and then narrowed by each key that the player types."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import islice, tee
from typing import Any, TypeAlias

from cachetools import LRUCache

from bot import budget
from bot.model.game_record import Person
from bot.service.common.notices import NoGameHere
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.games.post_finalizer import PostFinalizer
from bot.service.games.session import Session
from bot.store import log
from bot.store.database import Transaction
from rules.core.context.world import World
from rules.core.model.lazy import lazy
from rules.core.model.names import fold
from rules.core.offers.binding import Bound
from rules.core.offers.listing import completions

Pair: TypeAlias = tuple[str, str]
"""A label, and the value that choosing it sends."""

MOST = 25
MOST_PATHS = 8
"""Finding a path is most of what a list costs, and a phone shows few rows. Typing brings up any other move."""
_MOST_TRIED = 400
_SEATS_KEPT = 32
_LONGEST_QUEUE = 12
"""A list that came later than these would be of no use, and working on it would hold up posts."""


def fits(typed: str, label: str) -> bool:
    spaced = f" {fold(label)}"
    return all(f" {part}" in spaced for part in fold(typed).split())


@dataclass
class Candidate:
    """A way to take an offer. If it is a move, its path is found only when it is about to be shown."""

    bound: Bound[Any]
    label: str
    """The words that it can be found by."""
    describe: Callable[[Bound[Any]], Pair]
    walked: bool = False
    """An earlier key has found its path, so it costs nothing now."""

    def fits(self, typed: str) -> bool:
        """A move `to` somewhere is shown as `toward` it if it falls short, which is not known yet."""
        may_fall_short = not self.bound.checked and not {"to", "off", "on", "within"}.isdisjoint(self.label.split())
        return fits(typed, f"{self.label} toward" if may_fall_short else self.label)

    @lazy
    def pair(self) -> Pair | None:
        """None if there turns out to be no path."""
        bound, self.walked = self.bound, True
        walked = bound if bound.checked else next(completions(bound.offer, bound.intent.arguments, paths=True), None)
        return self.describe(walked) if walked else None

    @lazy
    def bare_pair(self) -> Pair:
        """A move taken on trust, as menus take it, with no distance."""
        return self.describe(self.bound)


class SeatSuggestions:
    """For one seat, while the game stands still."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._lock = asyncio.Lock()
        self._keys = 0
        self._sources: dict[Hashable, list[Iterator[Candidate]]] = {}

    @lazy
    def view(self) -> World[Any]:
        return self.session.view()

    async def consult(self, suggest: Callable[["SeatSuggestions"], list[Pair]]) -> list[Pair]:
        """One key at a time, since two threads cannot read one source. Discord shows only the last key's list."""
        self._keys += 1
        key = self._keys

        def listed() -> list[Pair]:
            return budget.within(budget.LIST_SECONDS, lambda: suggest(self)) if key == self._keys else []

        async with self._lock:
            return await self.session.work_queue.think(listed, urgent=True)

    def narrowed(self, key: Hashable, sources: Callable[[], Iterable[Iterator[Candidate]]], typed: str) -> list[Pair]:
        """What fits the typed text, each source taking its turn. They are opened once for a key, and read lazily."""
        if (opened := self._sources.get(key)) is None:
            opened = self._sources[key] = [tee(islice(source, _MOST_TRIED), 1)[0] for source in sources()]
        fitting = [(each for each in copy(source) if each.fits(typed)) for source in opened]
        return shown_in_turn(fitting, self._may_measure)

    def _may_measure(self, moves_above: int) -> bool:
        """A pressed bot measures only the first move, and one that is behind not even that."""
        work_queue = self.session.work_queue
        return not (work_queue.behind or (moves_above and work_queue.pressed))

    def forget(self) -> None:
        """The sources refer back to it, which would keep a whole game in memory until the next full collection."""
        self._sources.clear()


class _Kept(LRUCache[tuple[log.Latest, int], SeatSuggestions]):
    def popitem(self) -> tuple[tuple[log.Latest, int], SeatSuggestions]:
        key, shortlist = super().popitem()
        shortlist.forget()
        return key, shortlist


class SuggestionCache:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._kept = _Kept(_SEATS_KEPT)
        self._in_hand = 0
        services.service(GameService).listeners.append(self._outdate)

    async def consult(
        self, channel_id: int | None, person: Person, suggest: Callable[[SeatSuggestions], list[Pair]]
    ) -> list[Pair]:
        if self._in_hand >= _LONGEST_QUEUE:
            return []
        self._in_hand += 1
        try:
            shortlist = await self._of(channel_id, person)
            return await shortlist.consult(suggest)
        finally:
            self._in_hand -= 1

    async def _of(self, channel_id: int | None, person: Person) -> SeatSuggestions:
        if (latest := await log.latest_in(self._services.database, channel_id or 0)) is None:
            raise NoGameHere
        key = latest, person.id
        if (shortlist := self._kept.get(key)) is None:
            shortlist = self._kept[key] = SeatSuggestions(
                await self._services.service(GameService).load(latest.record_id, person)
            )
        return shortlist

    async def _outdate(self, _transaction: Transaction, session: Session, _finalizer: PostFinalizer) -> None:
        for key in [key for key in self._kept if key[0].record_id == session.record.id]:
            self._kept.pop(key).forget()


def shown_in_turn(
    sources: Iterable[Iterator[Candidate]], may_measure: Callable[[int], bool] = lambda _: True
) -> list[Pair]:
    """`may_measure` is asked before each new path. A move that it refuses is listed bare, until a later key."""
    pairs: list[Pair] = []
    moves = 0
    for candidate in _in_turn(sources):
        is_move = not candidate.bound.checked
        if is_move and moves == MOST_PATHS:
            continue
        trusted = is_move and not candidate.walked and not may_measure(moves)
        if pair := candidate.bare_pair if trusted else candidate.pair:
            moves += is_move
            pairs.append(pair)
            if len(pairs) == MOST:
                break
    return pairs


def _in_turn(sources: Iterable[Iterator[Candidate]]) -> Iterator[Candidate]:
    while sources:
        unfinished = []
        for source in sources:
            if first := next(source, None):
                unfinished.append(source)
                yield first
        sources = unfinished
