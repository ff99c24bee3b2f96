"""Games' background work, a few games at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from bot.service.common.timed_semaphore import TimedSemaphore

Chore: TypeAlias = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class Backlog:
    """Runs each game's background work as a task of its own.

    Neither a game that is broken nor one that is kept waiting holds up the others.
    """

    def __init__(self, at_once: int, longest_turn: float) -> None:
        self._places = TimedSemaphore(at_once, longest_turn)
        self._in_hand: dict[int, asyncio.Task[None]] = {}

    def start(self, record_id: int, *chores: Chore) -> None:
        """Starts a game's chores, which run in order.

        Nothing is done if the game's earlier ones are unfinished, so ask again later.
        """
        if record_id not in self._in_hand:
            self._in_hand[record_id] = task = asyncio.create_task(self._work(record_id, chores))
            task.add_done_callback(lambda _: self._in_hand.pop(record_id))

    async def cancel(self) -> None:
        for task in self._in_hand.values():
            task.cancel()
        await asyncio.gather(*self._in_hand.values(), return_exceptions=True)

    async def _work(self, record_id: int, chores: tuple[Chore, ...]) -> None:
        async with self._places.turn():
            for chore in chores:
                try:
                    await chore()
                except Exception:
                    log.exception("A timer failed for game %d", record_id)
