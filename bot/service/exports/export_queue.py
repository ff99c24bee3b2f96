"""The queue of exports and imports, which can take seconds and must not hold up anybody's turn."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot import budget
from bot.service.common.capacity import Capacity
from bot.service.common.services import Services
from rules.core.model.refusals import OverLimit

T = TypeVar("T")

FILES_A_MINUTE = 5
_MOST_WAITING = 20
"""Each holds a whole log or file in memory."""


class ExportQueue:
    def __init__(self, services: Services) -> None:
        self._clock = services.clock
        self._one_at_a_time = asyncio.Lock()
        self._capacity = Capacity()
        self._requests: list[tuple[float, int]] = []

    @contextmanager
    def admitted(self, user_id: int) -> Iterator[None]:
        """A request's place, to hold from before its data is read."""
        now = self._clock().timestamp()
        self._requests = [(at, visitor) for at, visitor in self._requests if at > now - 60]
        if sum(visitor == user_id for _, visitor in self._requests) >= FILES_A_MINUTE:
            raise OverLimit("exports and imports in a minute", FILES_A_MINUTE)
        with self._capacity.place(_MOST_WAITING):
            self._requests.append((now, user_id))
            yield

    async def do(self, work: Callable[[], T]) -> T:
        """One job at a time, in a thread."""
        async with self._one_at_a_time:
            return await asyncio.to_thread(budget.within, budget.FILE_SECONDS, work)
