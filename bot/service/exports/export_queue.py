"""The queue of exports and imports, which can take seconds and must not hold up anybody's turn."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bot import budget
from bot.service.common.services import Services
from rules.core.model.refusals import OverLimit

T = TypeVar("T")

FILES_A_MINUTE = 5


class ExportQueue:
    def __init__(self, services: Services) -> None:
        self._clock = services.clock
        self._one_at_a_time = asyncio.Lock()
        self._requests: list[tuple[float, int]] = []

    def admit(self, user_id: int) -> None:
        now = self._clock().timestamp()
        self._requests = [(at, visitor) for at, visitor in self._requests if at > now - 60]
        if sum(visitor == user_id for _, visitor in self._requests) >= FILES_A_MINUTE:
            raise OverLimit("exports and imports in a minute", FILES_A_MINUTE)
        self._requests.append((now, user_id))

    async def do(self, work: Callable[[], T]) -> T:
        """One job at a time, in a thread."""
        async with self._one_at_a_time:
            return await asyncio.to_thread(budget.within, budget.FILE_SECONDS, work)
