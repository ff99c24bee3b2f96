"""Keeps each typing player's suggestions from one key to the next, until their game changes."""

from collections.abc import Callable

from cachetools import LRUCache

from bot.model.game_record import Person
from bot.service.autocomplete.candidates import Pair
from bot.service.autocomplete.seat_suggestions import SeatSuggestions
from bot.service.common.notices import NoGameHere
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.games.post_finalizer import PostFinalizer
from bot.service.games.session import Session
from bot.store import log
from bot.store.database import Transaction

_SEATS_KEPT = 64
_MOST_KEYS_WAITING = 64
"""A list behind these could not arrive in time to be shown."""


class _Seats(LRUCache[tuple[log.LatestStep, int], SeatSuggestions]):
    def popitem(self) -> tuple[tuple[log.LatestStep, int], SeatSuggestions]:
        key, seat = super().popitem()
        seat.forget()
        return key, seat


class SuggestionCache:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._seats = _Seats(_SEATS_KEPT)
        self._waiting = 0
        services.service(GameService).listeners.append(self._outdate)

    async def list_with(
        self, channel_id: int | None, person: Person, suggest: Callable[[SeatSuggestions], list[Pair]], *, typing: bool
    ) -> list[Pair]:
        """Makes a list from this person's cached suggestions.

        A list that a command needs, rather than somebody who is `typing`, is always whole.
        """
        if typing and self._waiting >= _MOST_KEYS_WAITING:
            return []
        self._waiting += 1
        try:
            return await (await self._seat(channel_id, person)).list_with(suggest, typing=typing)
        finally:
            self._waiting -= 1

    async def _seat(self, channel_id: int | None, person: Person) -> SeatSuggestions:
        if (latest := await log.latest_in(self._services.database, channel_id or 0)) is None:
            raise NoGameHere
        key = latest, person.id
        if (seat := self._seats.get(key)) is None:
            session = await self._services.service(GameService).load(latest.record_id, person)
            seat = self._seats.setdefault(key, SeatSuggestions(session))
        return seat

    async def _outdate(self, _transaction: Transaction, session: Session, _finalizer: PostFinalizer) -> None:
        for key in [key for key in self._seats if key[0].record_id == session.record.id]:
            self._seats.pop(key).forget()
