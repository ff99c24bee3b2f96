"""The order in which a busy bot does its work, and how much of it may wait."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TypeVar

from bot.service.common.locks import Locks
from bot.service.common.notices import TooBusy
from bot.service.common.services import Services
from bot.service.common.timed_semaphore import TimedSemaphore

T = TypeVar("T")

MOST_POSTS = 500
"""In hand or waiting. The last of them waits about half a minute."""
MOST_POSTS_IN_A_GAME = 50
"""So that one channel cannot fill the queue."""

_POSTS_AT_ONCE, _LONGEST_POST = 16, 2.0
_LONGEST_JOB = 0.08
_REPORTS_PATIENCE = 2.0


class WorkQueue:
    """Runs heavy work one job at a time, and bounds how many posts may wait.

    Threads share one interpreter, so several at once all finish late, and keep the event loop waiting too.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self._places = TimedSemaphore(_POSTS_AT_ONCE, _LONGEST_POST)
        self._order = Locks()
        self._placed: set[int] = set()
        self._posts = Counter[int]()
        self._jobs = TimedSemaphore(1, _LONGEST_JOB)

    @asynccontextmanager
    async def post(self, record_id: int) -> AsyncIterator[None]:
        """A post's place, held from loading its game to reporting it, so that waiting posts hold no games in memory.

        A game's posts keep their order and share one place, so that a flurry in one channel holds up no other.
        """
        full = self._posts.total() >= MOST_POSTS or self._posts[record_id] >= MOST_POSTS_IN_A_GAME
        if full and not self._services.changed_by_this_task:
            raise TooBusy
        self._posts[record_id] += 1
        async with AsyncExitStack() as held:
            held.callback(self._count_off, record_id)
            async with self._order[record_id]:
                if record_id not in self._placed:
                    await held.enter_async_context(self._places.turn())
                    self._placed.add(record_id)
                    held.callback(self._placed.remove, record_id)
            yield

    async def run(self, job: Callable[[], T], *, urgent: bool = False) -> T:
        """Runs a list or a report in a thread, one at a time. A job is `urgent` if somebody is typing meanwhile."""
        async with self._jobs.turn(0 if urgent else _REPORTS_PATIENCE):
            return await asyncio.to_thread(job)

    def _count_off(self, record_id: int) -> None:
        self._posts[record_id] -= 1
        if not self._posts[record_id]:
            del self._posts[record_id]
