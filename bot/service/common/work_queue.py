"""The order in which a busy bot does its work."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from bot.service.common.locks import Locks
from bot.service.common.services import Services
from bot.service.common.timed_semaphore import TimedSemaphore

T = TypeVar("T")

_POSTS_AT_ONCE, _LONGEST_POST = 10, 2.0
_LONGEST_THOUGHT = 0.08
_REPORTS_PATIENCE = 2.0
_NOTICEABLE_WAIT = 0.03
_BACKLOG_WAIT = 0.5


class WorkQueue:
    """Threads share one interpreter, so several at once all finish late, and keep the event loop waiting too."""

    def __init__(self, _: Services) -> None:
        self._posts = TimedSemaphore(_POSTS_AT_ONCE, _LONGEST_POST)
        self._doors = Locks()
        self._placed: set[int] = set()
        self._thinking = TimedSemaphore(1, _LONGEST_THOUGHT)

    @asynccontextmanager
    async def post(self, record_id: int) -> AsyncIterator[None]:
        """Held from loading a game to reporting it, so that a backlog waits without its games in memory.

        A game's posts keep their order and share one place, so that a flurry in one channel holds up no other.
        """
        async with AsyncExitStack() as held:
            async with self._doors[record_id]:
                if record_id not in self._placed:
                    await held.enter_async_context(self._posts.turn())
                    self._placed.add(record_id)
                    held.callback(self._placed.remove, record_id)
            yield

    async def think(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Work is `urgent` if somebody is typing while it runs."""
        async with self._thinking.turn(0 if urgent else _REPORTS_PATIENCE):
            return await asyncio.to_thread(work)

    @property
    def pressed(self) -> bool:
        """Work that is merely nice to have should stop."""
        return self._thinking.longest_wait > _NOTICEABLE_WAIT

    @property
    def behind(self) -> bool:
        """Reports are falling due faster than they can be written, so each should be brief."""
        return self._posts.longest_wait > 0 or self._thinking.longest_wait > _BACKLOG_WAIT
